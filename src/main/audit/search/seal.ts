import { sha256 } from '../chain/event';
import { type Signer, signerOf } from '../chain/signer';
import type { EventRow, Store } from '../store';
import {
  changedRows,
  FIRST_TOMBSTONE_ROW,
  isSameSegment,
  SEGMENT_ROWS,
  type Segment,
  STRUCTURE_ROW,
  segmentsOf,
} from './segments';

// Working the index out again from the events takes a hundred times as long as reading it. So whoever writes the index
// keeps a seal: a sum of keyed hashes, one for each stored row of the index and one for each entry that went into it.
// A write takes away the hashes of what it found and adds those of what it left. If it found something that had been
// tampered with, it takes away a hash that was never added, so no later write makes the sum right again.

const SUM_BITS = 256;

/** `spans` holds the earliest and latest time in each block of rows. Rows are not in time order if the clock is set back. */
export const BLOCK_ROWS = 128;

/** What an entry's hash says of one of its events. */
export function eventText(row: number, linkHash: string | null, content?: string, screen?: string): string {
  return `${row} ${linkHash} ${content} ${screen};`;
}

/** What a write reads without replacing it. It is small, so it is checked whole before each write. */
function settingsHash(store: Store): string {
  const sql = `SELECT quote(sql) FROM sqlite_schema
      WHERE type NOT IN ('table', 'index') OR tbl_name GLOB 'search*' OR tbl_name IN ('spans', 'upkeep')
    UNION ALL SELECT quote(k) || quote(v) FROM search_config
    UNION ALL SELECT quote(indexed) FROM upkeep
    UNION ALL SELECT id || quote(block) FROM search_data WHERE id <= ${STRUCTURE_ROW} OR id >= ${FIRST_TOMBSTONE_ROW}`;
  return sha256(JSON.stringify(store.sql<string>(sql).pluck().all().sort()));
}

/** Sums the keyed hashes of parts of the index, as one connection sees it. */
export class IndexSums {
  #segments: Map<number, Segment> | undefined;

  constructor(
    readonly store: Store,
    readonly signer: Signer,
  ) {}

  get segments(): Map<number, Segment> {
    this.#segments ??= segmentsOf(this.store);
    return this.#segments;
  }

  hash(kind: string, text: string): bigint {
    return BigInt(`0x${this.signer.mac(`index ${kind} ${text}`)}`);
  }

  /** The entry as it was when `through` was the last row. */
  entry(chain: string, seq: number, through: number): bigint {
    const first = this.store.event(chain, seq);
    if (!first || first.id > through) return 0n;
    const digest = (part: string | null): string | undefined => (part === null ? undefined : sha256(part));
    const rows = this.store.withFollowUps(first).filter(({ id }) => id <= through);
    const texts = rows.map((row) => eventText(row.id, sha256(row.link), digest(row.content), digest(row.screen)));
    return this.hash('entry', texts.join(''));
  }

  #rows(kind: string, sql: string, ...values: unknown[]): bigint {
    let sum = 0n;
    for (const text of this.store.sql<string>(sql).pluck().iterate(values)) sum += this.hash(kind, text);
    return sum;
  }

  pages(first: number, last: number, tick?: () => void): bigint {
    const { segments } = this;
    const sql = 'SELECT id, typeof(block), CAST(block AS BLOB) FROM search_data WHERE id BETWEEN ? AND ?';
    let sum = 0n;
    for (const [id, type, block] of this.store.sql<[number, string, Buffer | null]>(sql).raw().iterate(first, last)) {
      tick?.();
      // A merge leaves the last pages of a segment in place. Their hashes change, to take account of what it read.
      const usedUp = segments.get(Math.floor(id / SEGMENT_ROWS))?.lastPage === 0;
      sum += this.hash('page', `${id} ${usedUp} ${type} ${sha256(block ?? '')}`);
    }
    return sum;
  }

  /** FTS5's directory of pages. */
  directory(where = 'true', ...values: unknown[]): bigint {
    const sql = `SELECT quote(segid) || ' ' || quote(term) || ' ' || quote(pgno) FROM search_idx WHERE ${where}`;
    return this.#rows('directory', sql, ...values);
  }

  segment(id: number): bigint {
    return this.pages(id * SEGMENT_ROWS, (id + 1) * SEGMENT_ROWS - 1) + this.directory('segid = ?', id);
  }

  /** FTS5's note of which segment holds each entry, and the span of times, for one block of rows. */
  block(block: number): bigint {
    const sql = `SELECT
      (SELECT group_concat(id || quote(sz) || quote(origin), ' ') FROM search_docsize WHERE id BETWEEN ? AND ?),
      (SELECT earliest || ' ' || latest FROM spans WHERE block = ?)`;
    const statement = this.store.sql<unknown[]>(sql).raw();
    const found = statement.get(block * BLOCK_ROWS, (block + 1) * BLOCK_ROWS - 1, block) as unknown[];
    return found.some((text) => text !== null) ? this.hash('block', JSON.stringify([block, ...found])) : 0n;
  }

  /** Every stored row of the index. `tick` is called for each page. */
  all(tick?: () => void): bigint {
    const sql = `SELECT (id - (id & ${BLOCK_ROWS - 1})) / ${BLOCK_ROWS} FROM search_docsize UNION SELECT block FROM spans`;
    let sum = this.pages(STRUCTURE_ROW + 1, FIRST_TOMBSTONE_ROW - 1, tick) + this.directory();
    for (const block of this.store.sql<number>(sql).pluck().all()) sum += this.block(block);
    return sum;
  }
}

function tagOf(store: Store, signer: Signer, sum: string): string {
  return signer.mac(`seal ${sum} ${settingsHash(store)}`);
}

function writeSeal(store: Store, signer: Signer, sum: bigint): void {
  const text = BigInt.asUintN(SUM_BITS, sum).toString(16);
  store.sql('REPLACE INTO seal VALUES (1, ?, ?)').run(text, tagOf(store, signer, text));
}

/** The sum in the seal, if this signer made it for the index's present settings. */
export function sealedSum(store: Store, signer: Signer): bigint | undefined {
  const seal = store.sql<{ sum: string; tag: string }>('SELECT sum, tag FROM seal WHERE id = 1').get();
  return seal && seal.tag === tagOf(store, signer, seal.sum) ? BigInt(`0x${seal.sum}`) : undefined;
}

export function isSameSum(one: bigint, other: bigint): boolean {
  return BigInt.asUintN(SUM_BITS, one - other) === 0n;
}

/** FTS5 would otherwise keep its latest changes in memory until the commit. */
function flush(store: Store): void {
  store.sql("INSERT INTO search (search) VALUES ('flush')").run();
}

/** Call it in the transaction that empties the index. The sum is that of nothing, so any row left over breaks the seal. */
export function sealEmptyIndex(store: Store, signer: Signer): void {
  flush(store);
  const isEmpty = store.sql('SELECT 1 FROM upkeep WHERE indexed != 0').get() === undefined;
  if (isEmpty) writeSeal(store, signer, 0n);
}

function segmentsChange(before: IndexSums, after: IndexSums): bigint {
  let change = 0n;
  for (const id of new Set([...before.segments.keys(), ...after.segments.keys()])) {
    const [old, now] = [before.segments.get(id), after.segments.get(id)];
    if (!old || !now || !isSameSegment(old, now)) {
      change += after.segment(id) - before.segment(id);
      continue;
    }
    for (const range of changedRows(old, now)) change += after.pages(...range) - before.pages(...range);
    if (now.lastPage === old.lastPage) continue;
    const lastTerm = before.store.sql('SELECT max(term) FROM search_idx WHERE segid = ?').pluck().get(id);
    change +=
      lastTerm === null ? after.directory('segid = ?', id) : after.directory('segid = ? AND term > ?', id, lastTerm);
  }
  return change;
}

const signers = new WeakMap<Store, Signer>();

/**
 * Changes the index and carries its seal forward. `work` returns the first events of the entries that it indexed or
 * erased. Call it inside `store.write`, as the transaction's only change to the index or to those entries.
 */
export function changeIndex(store: Store, work: () => EventRow[]): void {
  const signer = signers.get(store) ?? signerOf(store);
  signers.set(store, signer);
  let sum = sealedSum(store, signer);
  const entries = work();
  if (sum === undefined) {
    store.sql('DELETE FROM seal').run();
    return;
  }
  flush(store);
  const [before, after] = [new IndexSums(store.committed, signer), new IndexSums(store, signer)];
  const indexed = (sums: IndexSums): number => sums.store.sql('SELECT indexed FROM upkeep').pluck().get() as number;
  sum += before.store.read(() => {
    const [from, to] = [indexed(before), indexed(after)];
    let change = segmentsChange(before, after);
    for (const { chain, seq } of entries) change += after.entry(chain, seq, to) - before.entry(chain, seq, from);
    for (const block of new Set(entries.map(({ id }) => Math.floor(id / BLOCK_ROWS)))) {
      change += after.block(block) - before.block(block);
    }
    return change;
  });
  writeSeal(store, signer, sum);
}
