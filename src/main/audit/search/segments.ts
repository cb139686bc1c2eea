import type { Store } from '../store';

// FTS5 keeps its index in segments, each a run of rows in `search_data`. The layout is part of SQLite's file format,
// and is described at the top of its fts5_index.c.

export const STRUCTURE_ROW = 10;
export const SEGMENT_ROWS = 2 ** 37;
/** Rows from here on list the deleted entries of a segment. */
export const FIRST_TOMBSTONE_ROW = 2 ** 53;

/** Where, among a segment's rows, the three levels of skip lists begin. Each is numbered by the page that it starts on. */
const SKIP_LISTS = [0, 1, 2].map((height) => 2 ** 36 + height * 2 ** 31);
const LAST_PAGE = 2 ** 31 - 1;
const VERSION_2_MARK = 0xff000001;

export interface Segment {
  id: number;
  /** Tells apart two segments that have had the same `id`. */
  origin: string;
  firstPage: number;
  /** 0 once a merge has used the whole segment up. Its rows stay until the merge ends. */
  lastPage: number;
  beingMerged: boolean;
}

export function segmentsOf(store: Store): Map<number, Segment> {
  const bytes = store.sql<Buffer>('SELECT block FROM search_data WHERE id = ?').pluck().get(STRUCTURE_ROW) as Buffer;
  const segments = new Map<number, Segment>();
  if (bytes.length < 8 || bytes.readUInt32BE(4) !== VERSION_2_MARK) return segments;
  let at = 8;
  const varint = (): number => {
    for (let value = 0; ; ) {
      const byte = bytes.readUInt8(at++);
      value = value * 128 + (byte & 127);
      if (byte < 128) return value;
    }
  };
  const [levels] = [varint(), varint(), varint()];
  for (let level = 0; level < levels; level++) {
    const [merging, count] = [varint(), varint()];
    for (let place = 0; place < count; place++) {
      const [id = 0, firstPage = 0, lastPage = 0, from, to] = Array.from({ length: 8 }, varint);
      segments.set(id, { id, origin: `${from}-${to}`, firstPage, lastPage, beingMerged: place < merging });
    }
  }
  return segments;
}

export function isSameSegment(before: Segment, after: Segment): boolean {
  return before.origin === after.origin && (before.lastPage === 0) === (after.lastPage === 0);
}

/** The rows that may differ between two states of one segment: a merge trims its inputs and appends to its output. */
export function changedRows(before: Segment, after: Segment): [first: number, last: number][] {
  const base = after.id * SEGMENT_ROWS;
  const ranges: [number, number][] = [];
  if (after.beingMerged || after.firstPage !== before.firstPage) {
    ranges.push([base, base + Math.min(after.firstPage, before.lastPage)]);
  }
  if (after.lastPage > before.lastPage) {
    for (const start of [0, ...SKIP_LISTS]) ranges.push([base + start + before.lastPage + 1, base + start + LAST_PAGE]);
  }
  return ranges;
}
