import { IDLE_TASK_MS, type TaskPage, type TaskSummary } from '../../../shared/task';
import type { EntryDetail, TaskQuery } from '../../../shared/timeline';
import { entryId, parseEntryId } from '../entry';
import { DEFAULT_PAGE } from '../search/matching';
import { receiptOf } from './receipt';

/** Whether it touched the phone in an app, as a look or a way out to the home screen does not. */
function actsInApp({ status, effect, case: known }: EntryDetail): boolean {
  const ran = status === 'done' || status === 'unknown';
  const onlyPassesBy = known?.reach === 'home' || (known?.view.system === true && known.app === known.view.app);
  return ran && effect !== undefined && effect !== 'observe' && !onlyPassesBy;
}

function summaryOf(number: number, entries: EntryDetail[], mayGoOn: boolean): TaskSummary {
  const [first, last] = [entries[0], entries.at(-1)] as [EntryDetail, EntryDetail];
  const actions = entries.filter(({ kind }) => kind === 'action');
  const end = entries.findLast(({ kind }) => kind === 'task-ended');
  const plan =
    entries.findLast(({ kind }) => kind === 'task') ??
    actions.findLast(({ tool, status }) => tool === 'propose_plan' && status === 'done');
  const isOpen = mayGoOn && !end && (plan !== undefined || last.status === 'pending' || !isIdle(last));
  return {
    session: first.session,
    number,
    agent: first.agent ?? '',
    key: first.key,
    goal: plan?.claim,
    outcome: end?.outcome,
    claim: end?.claim,
    startedAt: first.at,
    endedAt: isOpen ? undefined : (last.finishedAt ?? last.at),
    apps: [...new Set(actions.filter(actsInApp).flatMap(({ app, appName }) => appName ?? app ?? []))],
    actions: actions.length,
    receipt: receiptOf(actions),
    contentGone: entries.some(({ contentGone }) => contentGone) || undefined,
  };
}

function isIdle({ at, finishedAt }: EntryDetail): boolean {
  return Date.now() - (finishedAt ?? at) > IDLE_TASK_MS;
}

/** Screens are most of a session's bytes, and no task needs them. */
export function withoutScreens(entry: EntryDetail): EntryDetail {
  return { ...entry, screenBefore: undefined, screenAfter: undefined };
}

/** The tasks of one session, oldest first, from its entries with their tasks' numbers. */
export function tasksOf(entries: EntryDetail[], isLive: boolean): TaskSummary[] {
  const groups = [...Map.groupBy(entries, ({ task }) => task)].filter(([task]) => task !== undefined);
  const who = ([first]: EntryDetail[]): string => JSON.stringify([first?.agent, first?.key]);
  const latest = new Map(groups.map(([task, own]) => [who(own), task]));
  return groups.map(([task, own]) => {
    const mayGoOn = latest.get(who(own)) === task || own.some(({ kind }) => kind === 'task');
    return summaryOf(task as number, own, isLive && mayGoOn);
  });
}

/** `sessions` are newest first. Only those that the page needs are read. */
export function taskPage(sessions: string[], read: (session: string) => TaskSummary[], query: TaskQuery): TaskPage {
  const limit = query.limit ?? (query.session ? Infinity : DEFAULT_PAGE);
  const after = query.cursor === undefined ? undefined : parseEntryId(query.cursor);
  const start = after ? sessions.indexOf(after.session) : 0;
  const tasks: TaskSummary[] = [];
  for (const session of start < 0 ? [] : sessions.slice(start)) {
    if (session !== (query.session ?? session)) continue;
    for (const task of read(session).toSorted((a, b) => b.number - a.number)) {
      if (session === after?.session && task.number >= after.seq) continue;
      const last = tasks.at(-1);
      if (last && tasks.length === limit) return { tasks, next: entryId(last.session, last.number) };
      tasks.push(task);
    }
  }
  return { tasks };
}
