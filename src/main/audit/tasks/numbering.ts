import { IDLE_TASK_MS } from '../../../shared/task';
import type { Entry } from '../../../shared/timeline';

type Numberable = Pick<Entry, 'kind' | 'at' | 'agent' | 'key' | 'task' | 'tool' | 'effect'>;

/**
 * Takes a session's entries in order, and gives a task to each action that was recorded before there were tasks: an
 * agent starts another after a long break, or with a plan once it has acted. It reads only what erasure leaves.
 */
export function* numbered<Item extends Numberable>(entries: Iterable<Item>): Generator<Item> {
  const current = new Map<string, { task: number; at: number; hasActed: boolean }>();
  let count = 0;
  for (const entry of entries) {
    if (entry.kind !== 'action' || entry.task !== undefined) {
      count = Math.max(count, entry.task ?? 0);
      yield entry;
      continue;
    }
    const who = JSON.stringify([entry.agent, entry.key]);
    const last = current.get(who);
    const isPlan = entry.tool === 'propose_plan';
    const goesOn = last && entry.at - last.at <= IDLE_TASK_MS && !(isPlan && last.hasActed);
    const task = goesOn ? last.task : ++count;
    const acts = !isPlan && entry.effect !== undefined && entry.effect !== 'observe';
    current.set(who, { task, at: entry.at, hasActed: acts || Boolean(goesOn && last.hasActed) });
    yield { ...entry, task };
  }
}
