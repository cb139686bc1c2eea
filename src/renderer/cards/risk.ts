import type { Card } from '../../shared/session';
import { isRiskyEffect } from '../../shared/verdict';

/** Whether a card is drawn in amber, which is kept for actions that can do harm and for likely banks. */
export function isRisky({ kind, effect, warnings }: Card): boolean {
  return kind === 'app' ? warnings.length > 0 : kind === 'action' && isRiskyEffect(effect);
}
