import type { ReactNode } from 'react';
import { OWN_KEY } from '../../../shared/agent-label';
import { counted } from '../../../shared/counted';
import type { ReceiptLine, TaskSummary } from '../../../shared/task';
import { AgentName } from '../../ui/agent-name';
import { foldLines } from '../../ui/entry-fold';
import { EntryMark } from '../../ui/entry-mark';
import { Sentence, Untrusted } from '../../ui/untrusted';
import './tasks.css';

/** What the phone showed to have happened. Past `most` lines, only their number is given. */
export function Receipt({ lines, most = Infinity }: { lines: ReceiptLine[]; most?: number }): ReactNode {
  if (lines.length === 0) return null;
  const rows = foldLines(lines);
  const more = rows.slice(most).reduce((sum, { times }) => sum + times, 0);
  return (
    <ul className="receipt" aria-label="Receipt">
      {rows.slice(0, most).map(({ entry, kind, status, text, times }) => (
        <li key={`${entry} ${text}`}>
          <EntryMark
            entry={{ kind: 'action', status, effect: 'consequential', kinds: kind === 'other' ? [] : [kind] }}
          />
          <Sentence>{text}</Sentence>
          {times > 1 && <span className="muted small">×&nbsp;{times}</span>}
        </li>
      ))}
      {more > 0 && <li className="muted small">and {more.toLocaleString()} more</li>}
    </ul>
  );
}

function titleWithoutGoal({ apps, contentGone }: TaskSummary): string {
  if (apps.length > 0) return `Work in ${apps.join(', ')}`;
  return contentGone ? 'Work whose content was removed' : 'Work that changed no app';
}

function Goal({ task }: { task: TaskSummary }): ReactNode {
  const { goal, agent, key, endedAt, contentGone } = task;
  const withoutGoal = contentGone ? 'acted' : 'gave no plan';
  return (
    <div>
      <p className="caption">
        {key === OWN_KEY ? (
          'You ran the flow'
        ) : (
          <>
            <AgentName name={agent} keyPreview={key} />{' '}
            {goal ? `says its task ${endedAt === undefined ? 'is' : 'was'}` : withoutGoal}
          </>
        )}
      </p>
      <p className="task-title two-lines">
        {goal ? (
          <q>
            <Untrusted>{goal}</Untrusted>
          </q>
        ) : (
          <Untrusted>{titleWithoutGoal(task)}</Untrusted>
        )}
      </p>
    </div>
  );
}

/** A task: its goal as the agent's claim, and its receipt as fact. `where` says when and on which phone. */
export function TaskReceipt({ task, most, where }: { task: TaskSummary; most?: number; where?: ReactNode }): ReactNode {
  const { receipt, contentGone, actions, outcome, endedAt } = task;
  const facts = [
    counted(actions, 'action'),
    endedAt === undefined && 'under way',
    outcome && `the agent says it ${outcome === 'done' ? 'is done' : 'failed'}`,
  ];
  return (
    <div className="task-receipt">
      <Goal task={task} />
      <Receipt lines={receipt} most={most} />
      {contentGone && <p className="muted small">Content was removed, so lines may be missing.</p>}
      {receipt.length === 0 && !contentGone && <p className="muted">Nothing risky ran.</p>}
      <p className="muted small">
        {where}
        {facts.filter(Boolean).join(' · ')}
      </p>
    </div>
  );
}
