import type { TaskSummary } from '../../../shared/task';
import type { EntryDetail } from '../../../shared/timeline';
import { buildEntry } from '../entry';
import type { EntryRows, EventRow, Store } from '../store';
import { numbered } from './numbering';
import { tasksOf } from './summary';

interface SessionTasks {
  /** The hash of the session's last event when it was read. */
  head: string | null;
  tasks: TaskSummary[];
  /** The `seq` of each task's entries. */
  members: Map<number | undefined, number[]>;
}

/** Of sessions that are over. Any later event, such as an erasure, changes the head. */
const known = new Map<string, SessionTasks>();

/** Without their screens. Content is left out from the moment of an erasure, which takes a while. */
function entriesOf(store: Store, session: string, erased: number, isOver: boolean): EntryDetail[] {
  const sql = `SELECT seq, step, link, iif(seq < ?, NULL, content) AS content, NULL AS screen
    FROM events WHERE chain = ? ORDER BY seq`;
  const steps = Map.groupBy(store.sql<EventRow>(sql).iterate(erased, session), ({ seq, step }) => step ?? seq);
  return [...numbered(steps.values().map((rows) => buildEntry(rows as EntryRows, isOver)))];
}

function read(store: Store, session: string, abandoned: Set<string>): SessionTasks | undefined {
  const head = store.checkpoint(session);
  if (!head) return undefined;
  if (known.get(session)?.head === head.hash) return known.get(session);
  const isLive = !head.ended && !abandoned.has(session);
  const entries = entriesOf(store, session, head.erased ?? 0, abandoned.has(session));
  const groups = Map.groupBy(entries, ({ task }) => task).entries();
  const members = new Map(groups.map(([task, own]) => [task, own.map(({ seq }) => seq)]));
  const found = { head: head.hash, tasks: tasksOf(entries, isLive), members };
  if (!isLive) known.set(session, found);
  return found;
}

/** Oldest first. */
export function recordedTasks(store: Store, session: string, abandoned: Set<string>): TaskSummary[] {
  return read(store, session, abandoned)?.tasks ?? [];
}

/** The `seq` of each of a task's entries, in order. */
export function taskMembers(store: Store, session: string, task: number, abandoned: Set<string>): number[] {
  return read(store, session, abandoned)?.members.get(task) ?? [];
}
