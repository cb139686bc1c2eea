import { OWN_KEY } from '../../shared/agent-label';
import { counted } from '../../shared/counted';
import { listed } from '../../shared/listed';
import type { ReceiptLine, TaskSummary } from '../../shared/task';
import { parseEntryId } from '../audit/entry';
import { html, type Markup, type Piece } from '../system/html';
import { clock, quoted } from './report-steps';

function lineMarkup({ status, text, entry }: ReceiptLine): Markup {
  return html`<li class="${status}"><a href="#event-${parseEntryId(entry).seq}">${quoted(text)}</a></li>`;
}

function claims({ goal, outcome, claim, key }: TaskSummary): Piece {
  const verdict = outcome === 'done' ? 'The agent says that it is done' : 'The agent says that it failed';
  return [
    goal && html`<p class="claim">${key === OWN_KEY ? 'The flow' : 'The agent’s goal'}: <q>${quoted(goal)}</q></p>`,
    outcome && html`<p class="claim">${verdict}${claim ? html`: <q>${quoted(claim)}</q>` : '.'}</p>`,
  ];
}

function taskMarkup(task: TaskSummary): Markup {
  const { number, apps, agent, actions, startedAt, endedAt, receipt, contentGone } = task;
  const place = apps.length > 0 && html` in ${quoted(listed(apps))}`;
  const nothing = !contentGone && html`<p>Nothing was seen to be sent, paid, deleted or denied.</p>`;
  return html`<section class="panel task"><h3>Task ${number}${place}</h3>
${receipt.length > 0 ? html`<ul class="receipt">${receipt.map(lineMarkup)}</ul>` : nothing}
${contentGone && html`<p class="muted">Some of this task was withheld or erased, so lines may be missing.</p>`}${claims(task)}
<p class="muted">${quoted(agent)} · ${counted(actions, 'action')} · ${clock(startedAt)}${endedAt === undefined ? ', still under way' : html` to ${clock(endedAt)}`} UTC</p></section>
`;
}

/** Each line links to its action, which the page must hold. */
export function receiptsMarkup(tasks: TaskSummary[]): Piece {
  return tasks.length > 0 ? tasks.map(taskMarkup) : html`<p class="panel muted">No agent did anything.</p>`;
}
