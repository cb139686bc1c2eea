import type { EntryDetail } from '../../../shared/timeline';
import { INDEX_CHAIN } from '../chain/event';
import { buildEntry } from '../entry';
import { INDEX_VERSION, versionOf } from '../schema';
import type { EventRow, Store } from '../store';
import { BLOCK_ROWS, changeIndex } from './seal';
import { indexText } from './tokens';

// Indexing costs more than recording, so it follows a little behind, outside any action's commit. `upkeep.indexed` is
// the last row that it has seen, and a search reads the later ones directly.

/** In characters. */
const LONG_SCREEN = 30_000;

export function hasUsableIndex(store: Store): boolean {
  return versionOf(store.db) >= INDEX_VERSION;
}

export function lastIndexed(store: Store): number {
  if (!hasUsableIndex(store)) return 0;
  return store.sql<number>('SELECT indexed FROM upkeep').pluck().get() ?? 0;
}

/** The first events of the entries that rows in this range belong to, oldest first. */
function entriesTouched(store: Store, after: number, through: number): EventRow[] {
  const sql = `SELECT * FROM events WHERE id IN (
      SELECT first.id FROM events AS later
      JOIN events AS first ON first.chain = later.chain AND first.seq = coalesce(later.step, later.seq)
      WHERE later.id > ? AND later.id <= ? AND later.chain != '${INDEX_CHAIN}')
    ORDER BY id`;
  return store.sql<EventRow>(sql).all(after, through);
}

/** The first events of indexed entries that have had a follow-up since, oldest first. */
export function entriesOutdated(store: Store, indexed: number): EventRow[] {
  const sql = `SELECT * FROM events WHERE id IN (
      SELECT first.id FROM events AS later
      CROSS JOIN events AS first ON first.chain = later.chain AND first.seq = later.step
      WHERE later.id > ? AND first.id <= ?)
    ORDER BY id`;
  return store.sql<EventRow>(sql).all(indexed, indexed);
}

/** The entry as it was when `through` was the last row. */
export function indexedEntry(store: Store, first: EventRow, through: number): EntryDetail {
  const [, ...rest] = store.withFollowUps(first);
  return buildEntry([first, ...rest.filter((row) => row.id <= through)]);
}

/** Index texts that were worked out earlier, by the JSON of their entry. One erased since then no longer matches. */
type Prepared = Map<string, string>;

function readEntry(store: Store, first: EventRow, through: number, prepared: Prepared): [EntryDetail, string] | [] {
  try {
    const entry = indexedEntry(store, first, through);
    const key = JSON.stringify(entry);
    const terms = prepared.get(key) ?? indexText(entry);
    prepared.set(key, terms);
    return [entry, terms];
  } catch (error) {
    // An event that was tampered with is for verification to report. It must not stop later ones being indexed.
    if (error instanceof SyntaxError || error instanceof TypeError) return [];
    throw error;
  }
}

export function indexEntry(store: Store, first: EventRow, through: number, prepared: Prepared = new Map()): void {
  const [entry, terms] = readEntry(store, first, through, prepared);
  if (!entry) return;
  store.sql('REPLACE INTO search (rowid, terms) VALUES (?, ?)').run(BigInt(first.id), terms);
  store
    .sql(`INSERT INTO spans VALUES (?, ?, ?) ON CONFLICT DO UPDATE
      SET earliest = min(earliest, excluded.earliest), latest = max(latest, excluded.latest)`)
    .run(Math.floor(first.id / BLOCK_ROWS), entry.at, entry.at);
}

/** Whether the next `rows` rows to index belong to a step with a screen so long that it takes a noticeable time. */
export function hasLongScreenNext(store: Store, rows: number): boolean {
  const after = lastIndexed(store);
  return entriesTouched(store, after, after + rows)
    .flatMap((first) => store.withFollowUps(first))
    .some(({ screen }) => (screen?.length ?? 0) > LONG_SCREEN);
}

/** Indexes up to `rows` more rows, and says whether any are left. */
export function indexSome(store: Store, rows: number): boolean {
  if (lastIndexed(store) >= store.lastRow()) return false;
  const nextBatch = (): { through: number; entries: EventRow[] } => {
    const after = lastIndexed(store);
    const through = Math.min(after + rows, store.lastRow());
    return { through, entries: entriesTouched(store, after, through) };
  };
  // The slow part comes before the write lock is taken, so that it does not hold up an action's commit.
  const prepared: Prepared = new Map();
  store.read(() => {
    const { through, entries } = nextBatch();
    for (const first of entries) readEntry(store, first, through, prepared);
  });
  return store.write(() => {
    const { through, entries } = nextBatch();
    changeIndex(store, () => {
      for (const first of entries) indexEntry(store, first, through, prepared);
      store.sql('UPDATE upkeep SET indexed = ?').run(through);
      return entries;
    });
    return through < store.lastRow();
  });
}
