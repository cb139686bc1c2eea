import type { Entry } from '../../../shared/timeline';
import type { Listed } from '../../ui/entry-fold';
import { linesOf } from '../../ui/entry-wording';
import { partsOf } from '../step-id';

const HEIGHTS = { heading: 30, title: 30, line: 18 };

/** An entry with its place in the list. Heights are fixed, so that no row has to be measured. */
export interface Row {
  entry: Listed;
  top: number;
  height: number;
  /** The room above it for a heading, where it starts another session or day. */
  heading: number;
}

function sameGroup(one: Entry, other: Entry | undefined): boolean {
  return one.session === other?.session && new Date(one.at).toDateString() === new Date(other.at).toDateString();
}

export function layOut(entries: Listed[], named: boolean): Row[] {
  let top = 0;
  return entries.map((entry, place) => {
    const heading = sameGroup(entry, entries[place - 1]) ? 0 : HEIGHTS.heading;
    const { quoted, outcome, cause } = linesOf(entry);
    const lines = [quoted, outcome ?? (named && entry.status), entry.excerpt].filter(Boolean).length + (cause ? 2 : 0);
    const height = heading + HEIGHTS.title + lines * HEIGHTS.line;
    top += height;
    return { entry, top: top - height, height, heading };
  });
}

/** How far the row at this offset has moved, which is how far to scroll for it to stay still. */
export function shiftAt(offset: number, before: Row[], after: Row[]): number {
  const was = before.find(({ top, height }) => top + height > offset);
  const now = after.find(({ entry }) => entry.id === was?.entry.id);
  return was && now ? now.top + now.height - (was.top + was.height) : 0;
}

/** Whether the list has to read on to reach this step, as after a jump on the filmstrip. */
export function liesBeyond(step: string | undefined, rows: Row[]): boolean {
  const last = rows.at(-1)?.entry;
  const { session, seq } = partsOf(step ?? '');
  return last?.session === session && last.seq > seq;
}
