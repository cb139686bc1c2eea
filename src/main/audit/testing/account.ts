import { search, sessions, step } from '../search/timeline';
import { openForReading } from '../store';

/** The actions of the latest session, oldest first. */
export function latestActions(home) {
  const store = openForReading(home);
  try {
    const [{ id }] = sessions(store);
    const actions = [];
    let cursor: number | undefined;
    do {
      const page = search(store, { session: id, actionsOnly: true, limit: 500, cursor });
      actions.push(...page.entries.map((entry) => step(store, entry.id)));
      cursor = page.next;
    } while (cursor !== undefined);
    return actions.reverse();
  } finally {
    store.close();
  }
}

/** What tells one text or tap from every other, in a call's arguments or in an input that a phone received. */
const markOf = ({ text, x, y }) => text ?? (x === undefined ? undefined : `The tap at ${x},${y}`);

export const marksOf = (inputs) => inputs.flatMap(({ text, point }) => markOf({ text, ...point }) ?? []);

/** Every way in which the record fails to tell the truth about the marks that reached the phone. */
export function faultsOf(actions, received) {
  const statuses = new Map(actions.map((action) => [markOf(action.arguments ?? {}), action.status]));
  statuses.delete(undefined);
  const arrivals = Map.groupBy(received, (mark) => mark);
  return [
    ...[...arrivals].filter(([, times]) => times.length > 1).map(([mark]) => `${mark} reached the phone twice`),
    ...received
      .filter((mark) => !['done', 'unknown'].includes(statuses.get(mark)))
      .map((mark) => `${mark} reached the phone, and the record says ${statuses.get(mark) ?? 'nothing'}`),
    ...[...statuses]
      .filter(([mark, status]) => status === 'done' && !arrivals.has(mark))
      .map(([mark]) => `${mark} reads done, and did not reach the phone`),
    ...actions.filter((action) => action.status === 'pending').map((action) => `${action.id} still reads pending`),
  ];
}
