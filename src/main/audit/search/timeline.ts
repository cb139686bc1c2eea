import type { TaskPage } from '../../../shared/task';
import type {
  EntryDetail,
  Facets,
  Frame,
  Page,
  PastCase,
  Query,
  SessionSummary,
  TaskQuery,
} from '../../../shared/timeline';
import { parseCheckpoint, summarizeSession } from '../chain/checkpoint';
import { INDEX_CHAIN } from '../chain/event';
import { buildEntry, frameOf, parseEntryId } from '../entry';
import type { EventRow, Store } from '../store';
import { recordedTasks, taskMembers } from '../tasks/recorded';
import { taskPage } from '../tasks/summary';
import { facetsOf, pageOf } from './matching';
import { BLOCK_ROWS } from './seal';
import { entriesOutdated, lastIndexed } from './search-index';
import { expressionOf, filterToken, filterValue } from './tokens';

/** Rows from `low` up to but not including `high`. */
interface Range {
  low: number;
  high: number;
}

function rangeOfDates(store: Store, { from, to }: Query): Range {
  if (from === undefined && to === undefined) return { low: 0, high: Number.MAX_SAFE_INTEGER };
  const [first, last] = store
    .sql('SELECT min(block), max(block) FROM spans WHERE latest >= ? AND earliest < ?')
    .raw()
    .get(from ?? Number.MIN_SAFE_INTEGER, to ?? Number.MAX_SAFE_INTEGER) as [number | null, number | null];
  return { low: (first ?? 0) * BLOCK_ROWS, high: ((last ?? -1) + 1) * BLOCK_ROWS };
}

const OPENS_ENTRY = `step IS NULL AND chain != '${INDEX_CHAIN}'`;

/** Newest first, and read one at a time: after a migration, the whole record is still to be indexed. */
function entriesIn(store: Store, { low, high }: Range): IteratorObject<EventRow> {
  const sql = `SELECT * FROM events WHERE id >= ? AND id < ? AND ${OPENS_ENTRY} ORDER BY id DESC`;
  return Iterator.from(store.sql<EventRow>(sql).iterate(low, high));
}

function indexedCandidates(store: Store, query: Query, before: number): Iterable<EventRow> {
  const dates = rangeOfDates(store, query);
  const range = { low: dates.low, high: Math.min(dates.high, before) };
  const expression = expressionOf(query);
  if (expression === '') return entriesIn(store, range);
  const matching = `SELECT events.* FROM search CROSS JOIN events ON events.id = search.rowid
    WHERE search MATCH ? AND search.rowid >= ? AND search.rowid < ? AND ${OPENS_ENTRY} ORDER BY search.rowid DESC`;
  // FTS5 only seeks to a bound that is an integer, and a JavaScript number is bound as a real.
  return store.sql<EventRow>(matching).iterate(expression, BigInt(range.low), BigInt(range.high));
}

/** Every entry that may match, newest first: those not yet indexed, then the index's hits and those changed since. */
export function* candidates(store: Store, query: Query, abandoned: Set<string>): Generator<[number, EntryDetail]> {
  const load = (row: EventRow): [number, EntryDetail] => [
    row.id,
    buildEntry(store.withFollowUps(row), abandoned.has(row.chain)),
  ];
  const before = query.cursor ?? Number.MAX_SAFE_INTEGER;
  if (query.session !== undefined && query.task !== undefined) {
    for (const seq of taskMembers(store, query.session, query.task, abandoned).toReversed()) {
      const row = store.event(query.session, seq) as EventRow;
      if (row.id < before) yield [row.id, { ...load(row)[1], task: query.task }];
    }
    return;
  }
  const indexed = lastIndexed(store);
  for (const row of entriesIn(store, { low: indexed + 1, high: before })) yield load(row);
  if (indexed === 0) return;
  const recent = entriesOutdated(store, indexed).filter((row) => row.id < before);
  for (const row of indexedCandidates(store, query, Math.min(before, indexed + 1))) {
    while ((recent.at(-1)?.id ?? -1) > row.id) yield load(recent.pop() as EventRow);
    if (recent.at(-1)?.id === row.id) recent.pop();
    yield load(row);
  }
  for (const row of recent.reverse()) yield load(row);
}

function reading<Result>(store: Store, work: (abandoned: Set<string>) => Result): Result {
  const abandoned = store.abandonedSessions();
  return store.read(() => work(abandoned));
}

export function search(store: Store, query: Query, maxMisses?: number): Page {
  return reading(store, (abandoned) => pageOf(candidates(store, query, abandoned), query, maxMisses));
}

export function step(store: Store, id: string): EntryDetail | undefined {
  const { session, seq } = parseEntryId(id);
  return reading(store, (abandoned) => {
    const first = store.event(session, seq);
    return first?.step === null ? buildEntry(store.withFollowUps(first), abandoned.has(session)) : undefined;
  });
}

export function sessions(store: Store): SessionSummary[] {
  const sql = `SELECT chains.id, link, checkpoint FROM chains
    CROSS JOIN events ON events.chain = chains.id AND events.seq = 1 ORDER BY events.id DESC`;
  return reading(store, (abandoned) =>
    store
      .sql<{ id: string; link: string; checkpoint: string }>(sql)
      .all()
      .flatMap(({ id, link, checkpoint }) => {
        const head = parseCheckpoint(checkpoint);
        return (head && summarizeSession(JSON.parse(link), head, !abandoned.has(id))) ?? [];
      }),
  );
}

export function tasks(store: Store, query: TaskQuery): TaskPage {
  const ids = query.session ? [query.session] : sessions(store).map(({ id }) => id);
  return reading(store, (abandoned) => taskPage(ids, (session) => recordedTasks(store, session, abandoned), query));
}

function mapActions<Item>(store: Store, session: string, pick: (action: EntryDetail) => Item[]): Item[] {
  return reading(store, (abandoned) =>
    store
      .entries(session)
      .map((rows) => buildEntry(rows, abandoned.has(session)))
      .filter((entry) => entry.kind === 'action')
      .flatMap(pick)
      .toArray(),
  );
}

export function filmstrip(store: Store, session: string): Frame[] {
  return mapActions(store, session, (action) => [frameOf(action)]);
}

export function cases(store: Store, session: string): PastCase[] {
  return mapActions(store, session, ({ id, summary, decision, decider, case: known }) =>
    known ? [{ id, summary, decision, decider, case: known }] : [],
  );
}

export function facets(store: Store): Facets {
  store.db.exec("CREATE VIRTUAL TABLE IF NOT EXISTS temp.vocabulary USING fts5vocab (main, search, 'row')");
  const tokens = store.sql<string>('SELECT term FROM vocabulary WHERE term >= ? AND term < ?').pluck();
  const indexed = (name: string): Record<string, string>[] =>
    tokens
      .all(filterToken(name, ''), `${filterToken(name, '')}g`)
      .map((token) => ({ [name]: filterValue(name, token) }));
  return store.read(() => {
    const unindexed = entriesIn(store, { low: lastIndexed(store) + 1, high: Number.MAX_SAFE_INTEGER })
      .map((row) => buildEntry([row]))
      .map(({ agent, app, tool }) => ({ agent, app, tool }));
    return facetsOf([...unindexed, ...['agent', 'app', 'tool'].flatMap(indexed)]);
  });
}
