import { Activity as ActivityIcon } from 'lucide-react';
import { memo, type ReactNode } from 'react';
import type { Entry } from '../../shared/timeline';
import { chaperone } from '../bridge';
import { Byline } from '../ui/agent-name';
import { EntryMark } from '../ui/entry-mark';
import { outcomeOf } from '../ui/entry-status';
import { timeOfDay } from '../ui/format';
import { Section } from '../ui/page';
import { Empty, Loading, Notice } from '../ui/status';
import { Sentence } from '../ui/untrusted';
import { useLive } from '../ui/use-live';
import { On } from './on';

function Row({ entry }: { entry: Entry }): ReactNode {
  return (
    <li className="activity-row" data-aside={!entry.status || undefined}>
      <EntryMark entry={entry} />
      <div className="grow">
        <p className="two-lines">
          <Sentence>{entry.summary}</Sentence>
        </p>
        {entry.status && (
          <Byline agent={entry.agent ?? ''} keyPreview={entry.key}>
            {outcomeOf(entry)}
          </Byline>
        )}
        {entry.message && (
          <p className="muted small">
            <Sentence>{entry.message}</Sentence>
          </p>
        )}
      </div>
      <time className="muted small" dateTime={new Date(entry.at).toISOString()}>
        {timeOfDay(entry.at)}
      </time>
    </li>
  );
}

/** Every answer brings new objects, of which only a row or two say anything new. */
const SteadyRow = memo(Row, (was, now) => JSON.stringify(was) === JSON.stringify(now));

export function Activity({ session, name }: { session: string; name?: string }): ReactNode {
  const { value: page, error } = useLive(session, () => chaperone.recentActivity({ session }));
  return (
    <Section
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
        {page?.entries.map((entry) => (
          <SteadyRow key={entry.id} entry={entry} />
        ))}
      </ol>
      {page?.next !== undefined && <p className="muted small">Earlier steps are in the Timeline.</p>}
      {page && page.next === undefined && !page.entries.some(({ status }) => status) && (
        <Empty icon={ActivityIcon} title="No actions yet">
          Each thing that an agent does or asks for shows here.
        </Empty>
      )}
    </Section>
  );
}
