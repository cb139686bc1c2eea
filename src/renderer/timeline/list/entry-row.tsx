import { StickyNote, TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import { counted } from '../../../shared/counted';
import { describeSpent, sumUp } from '../../../shared/spend';
import type { Entry } from '../../../shared/timeline';
import { isRiskyEffect } from '../../../shared/verdict';
import { Byline } from '../../ui/agent-name';
import { EntryMark } from '../../ui/entry-mark';
import { outcomeOf, STATUS_LOOKS } from '../../ui/entry-status';
import { timeOfDay } from '../../ui/format';
import { Name, Sentence } from '../../ui/untrusted';
import { summaryOf, useDeciders } from '../wording';
import { fromMatch } from './highlight';

/** Enough to fill a row. The step's detail has the rest. */
const MOST_CHARACTERS = 200;

const inOneLine = (text: string): string => text.slice(0, MOST_CHARACTERS).replace(/\s*\n\s*/g, ' ');

export function EntryRow({ entry, searched }: { entry: Entry; searched: string }): ReactNode {
  const deciders = useDeciders();
  const { status, notes } = entry;
  // Most steps are like this, and saying so of each would hide those that someone decided.
  const routine = status === 'done' && entry.decider === 'profile';
  return (
    <div className="entry-row" data-aside={!status || undefined}>
      <EntryMark entry={entry} />
      <div className="grow">
        <div className="row">
          <p className="grow truncate" data-tool={entry.tool} data-searched>
            <Sentence>{inOneLine(summaryOf(entry))}</Sentence>
            {status && entry.contentGone && <i className="muted"> · content removed</i>}
          </p>
          {notes.length > 0 && (
            <StickyNote className="entry-flag" role="img" aria-label={counted(notes.length, 'note')} />
          )}
          {isRiskyEffect(entry.effect) && (
            <TriangleAlert className="entry-flag" data-risky role="img" aria-label="Risky" />
          )}
          <time className="muted small">{timeOfDay(entry.at)}</time>
        </div>
        {status && (
          <Byline agent={entry.agent ?? ''} keyPreview={entry.key}>
            {routine ? STATUS_LOOKS.done.text : outcomeOf(entry, deciders)}
            {entry.spent && ` · ${describeSpent(sumUp([entry.spent]))} spent`}
          </Byline>
        )}
        {entry.message && (
          <p className="two-lines muted small" data-searched>
            <Sentence>{inOneLine(entry.message)}</Sentence>
          </p>
        )}
        {entry.excerpt && (
          <p className="entry-excerpt small" data-searched>
            <Name>{fromMatch(entry.excerpt, searched).replaceAll('\n', ' ')}</Name>
          </p>
        )}
      </div>
    </div>
  );
}
