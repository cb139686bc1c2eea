import { Activity as ActivityIcon } from 'lucide-react';
import { memo, type ReactNode, useState } from 'react';
import { chaperone } from '../bridge';
import { foldEntries, hasSeveralAgents } from '../ui/entry-fold';
import { FoldButton } from '../ui/entry-fold-button';
import { EntryRow } from '../ui/entry-row';
import { Section } from '../ui/page';
import { Empty, Loading, Notice } from '../ui/status';
import { useLive } from '../ui/use-live';
import { On } from './on';

/** Every answer brings new objects, of which only a row or two say anything new. */
const SteadyRow = memo(EntryRow, (was, now) => JSON.stringify(was) === JSON.stringify(now));

export function Activity({ session, name }: { session: string; name?: string }): ReactNode {
  const { value: page, error } = useLive(session, () => chaperone.recentActivity({ session }));
  const [unfolded, setUnfolded] = useState(false);
  const entries = page?.entries ?? [];
  // The newest stays, so that an agent that only looks is seen to be at work.
  const folded = foldEntries(entries, entries[0]?.status && entries[0].id);
  const named = hasSeveralAgents(entries);
  return (
    <Section
      actions={folded.length < entries.length && <FoldButton unfolded={unfolded} onChange={setUnfolded} />}
      title={
        <>
          Activity
          <On name={name} />
        </>
      }
    >
      {error && (
        <Notice tone="danger" title="The record could not be read">
          {error}
        </Notice>
      )}
      {!page && !error && <Loading>Reading the record…</Loading>}
      <ol>
        {(unfolded ? entries : folded).map((entry) => (
          <li key={entry.id}>
            <SteadyRow entry={entry} named={named} />
          </li>
        ))}
      </ol>
      {page?.next !== undefined && <p className="muted small">Earlier actions are in the Timeline.</p>}
      {page && page.next === undefined && !page.entries.some(({ status }) => status) && (
        <Empty icon={ActivityIcon} title="No actions yet">
          Each thing that an agent does or asks for shows here.
        </Empty>
      )}
    </Section>
  );
}
