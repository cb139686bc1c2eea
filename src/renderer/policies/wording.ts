import type { Rule } from '../../shared/profile';
import { doing } from '../../shared/rule-words';
import type { Decision } from '../../shared/verdict';
import type { Tone } from '../ui/status';

export const DECISION_WORDS: Record<Decision, { label: string; outcome: string; tone: Tone }> = {
  allow: { label: 'Allow', outcome: 'Allowed', tone: 'good' },
  ask: { label: 'Ask', outcome: 'Asked', tone: 'warning' },
  deny: { label: 'Deny', outcome: 'Denied', tone: 'danger' },
};

/** Why a rule that does take effect may not do what its writer expects. */
export function cautionFor({ decision, kinds, effects, tools, apps, labels, hosts }: Rule): string | undefined {
  if (decision !== 'allow') return undefined;
  const isEverywhere = !(tools ?? apps ?? labels ?? hosts);
  if (kinds) {
    if (kinds.includes('unknown')) return 'An unknown control could do anything, even pay.';
    return isEverywhere && kinds.length > 0 ? `This allows ${doing(kinds)} in any app, unasked.` : undefined;
  }
  if (effects?.includes('consequential')) {
    return isEverywhere ? 'This lets an agent send, pay and delete in any app, unasked.' : undefined;
  }
  const aboutLinks = hosts !== undefined || tools?.includes('open_url');
  return aboutLinks
    ? 'Opening a link is a risky action. To allow it, add “Risky action” and tick “Open links”.'
    : undefined;
}
