import { type ReactNode, useId } from 'react';
import { doing } from '../../shared/rule-words';
import type { Card } from '../../shared/session';
import { Button } from '../ui/button';
import { Untrusted } from '../ui/untrusted';
import { GuardedButton } from './guarded-button';
import type { Reply } from './reply';

/** The answers that also save a rule to the profile. */
export function Rules({ card: { rules }, reply }: { card: Card; reply: Reply }): ReactNode {
  const place = useId();
  if (!rules) return null;
  const { always, never, where } = rules;
  return (
    // biome-ignore lint/a11y/useSemanticElements: it only tells a screen reader where the two buttons apply
    <div className="card-options row" role="group" aria-labelledby={place}>
      <span id={place} className="muted">
        {(always ?? never)?.hosts ? 'At' : 'In'} <Untrusted>{where}</Untrusted>:
      </span>
      {never?.kinds && (
        <Button size="small" onPress={() => reply.send({ choice: 'deny', remember: true })}>
          Never allow {doing(never.kinds)}
        </Button>
      )}
      {always?.kinds && (
        <GuardedButton
          minor
          card={reply.element}
          ready={reply.ready}
          onPress={() => reply.send({ choice: 'approve', remember: true })}
        >
          Always allow {doing(always.kinds)}
        </GuardedButton>
      )}
    </div>
  );
}
