import type { ReactNode } from 'react';
import { changeFacts } from '../../../shared/change-facts';
import type { Fact } from '../../../shared/session';
import type { EntryDetail } from '../../../shared/timeline';
import { Facts } from '../../cards/facts';
import { Sentence } from '../../ui/untrusted';

function Part({ title, facts }: { title: string; facts: Fact[] }): ReactNode {
  if (facts.length === 0) return null;
  return (
    <div>
      <span className="caption">{title}</span>
      <Facts facts={facts} />
    </div>
  );
}

/** What the approval card showed besides the step's summary, details and reasons. */
export function CardShown({ card }: { card: NonNullable<EntryDetail['card']> }): ReactNode {
  const { binds, warnings, changes = [] } = card;
  return (
    <>
      <Part title="Changed since the last card" facts={changes.flatMap(changeFacts)} />
      {warnings.length > 0 && (
        <div>
          <span className="caption">The card warned</span>
          {[...new Set(warnings)].map((warning) => (
            <p key={warning}>
              <Sentence>{warning}</Sentence>
            </p>
          ))}
        </div>
      )}
      <Part title="The card showed" facts={binds} />
    </>
  );
}
