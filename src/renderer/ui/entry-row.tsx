import { StickyNote } from 'lucide-react';
import type { ReactNode } from 'react';
import { counted } from '../../shared/counted';
import { isRiskyEffect } from '../../shared/verdict';
import { Byline } from './agent-name';
import type { Listed } from './entry-fold';
import { EntryMark } from './entry-mark';
import { linesOf } from './entry-wording';
import { timeOfDay } from './format';
import { Name, Sentence } from './untrusted';
import './entry-row.css';

/** Enough to fill a row. The timeline's detail has the rest. */
const MOST_CHARACTERS = 300;

const inOneLine = (text: string): string => text.slice(0, MOST_CHARACTERS).replace(/\s*\n\s*/g, ' ');

interface Props {
  entry: Listed;
  /** Whether to name the agent. */
  named: boolean;
  foreign?: boolean;
  children?: ReactNode;
}

/** One entry of the record, in Activity and in the timeline's list. */
export function EntryRow({ entry, named, foreign, children }: Props): ReactNode {
  const { status, notes, effect, times } = entry;
  const { title, quoted, outcome, cause } = linesOf(entry, foreign);
  return (
    <div className="entry-row" data-aside={!status || undefined} data-risky={isRiskyEffect(effect) || undefined}>
      <EntryMark entry={entry} />
      <div className="grow">
        <div className="entry-head row">
          <p className="entry-title grow two-lines" data-tool={entry.tool} data-searched>
            <Sentence>{inOneLine(title)}</Sentence>
            {status && entry.contentGone && <i className="muted"> · content removed</i>}
          </p>
          {times && <span className="muted small">× {times}</span>}
          {notes.length > 0 && (
            <StickyNote className="entry-flag" role="img" aria-label={counted(notes.length, 'note')} />
          )}
          <time className="muted small">{timeOfDay(entry.at)}</time>
        </div>
        {quoted && (
          <p className="entry-quote small" data-searched>
            <Name>{quoted.slice(0, MOST_CHARACTERS).replaceAll('\n', ' ')}</Name>
          </p>
        )}
        {status && named ? (
          <Byline agent={entry.agent ?? ''} keyPreview={entry.key}>
            {outcome ?? 'Done'}
          </Byline>
        ) : (
          outcome && <p className="muted small truncate">{outcome}</p>
        )}
        {cause && (
          <p className="two-lines muted small" data-searched>
            <Sentence>{inOneLine(cause)}</Sentence>
          </p>
        )}
        {children}
      </div>
    </div>
  );
}
