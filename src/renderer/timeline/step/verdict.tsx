import type { ReactNode } from 'react';
import { CHOICE_WORDS } from '../../../shared/record';
import type { EntryDetail } from '../../../shared/timeline';
import { IGNORE_INPUT_MS } from '../../cards/guarded-button';
import { nameOfDecider } from '../../ui/entry-status';
import { duration } from '../../ui/format';
import { Sentence, Untrusted } from '../../ui/untrusted';
import { useForeign } from '../state';

function rulingOf(step: EntryDetail, foreign: boolean): string {
  const { at, decision, ruling, status } = step;
  if (ruling) {
    // No card can be approved this quickly, so it was approved on an earlier one, as corrected text is.
    const isCarriedOver = ruling.choice === 'approve' && ruling.at - at < IGNORE_INPUT_MS;
    const waited = ruling.by === 'person' && !isCarriedOver ? ` after ${duration(ruling.at - at)}` : '';
    return `${CHOICE_WORDS[ruling.choice]} by ${nameOfDecider(step, foreign)}${waited}`;
  }
  if (decision === 'ask' && step.withdrawn) return 'Asked, and withdrawn before an answer';
  if (decision === 'ask') return status === 'pending' ? 'Waiting for an answer' : 'Asked, and never answered';
  return `${decision === 'allow' ? 'Allowed' : 'Denied'} by ${nameOfDecider(step, foreign)}`;
}

/** Who decided, and on what grounds. */
export function Verdict({ step }: { step: EntryDetail }): ReactNode {
  const foreign = useForeign();
  if (!step.decision) return null;
  return (
    <div>
      <h4>
        <Sentence>{rulingOf(step, foreign)}</Sentence>
      </h4>
      <ul className="step-reasons muted">
        {[...new Set(step.reasons)].map((reason) => (
          <li key={reason}>
            <Sentence>{reason}</Sentence>
          </li>
        ))}
      </ul>
      {step.ruling?.message && (
        <p className="step-part">
          <span className="caption">Message to the agent</span>
          <Untrusted>{step.ruling.message}</Untrusted>
        </p>
      )}
    </div>
  );
}
