import type { Screen } from '../../screen/model';
import { decodings } from './decodings';
import { marksOf } from './marks';

interface Source {
  /** From `placeOf`, or a word such as `clipboard`. */
  id: string;
  /** As a card should say it: "Messages", "the clipboard". */
  name: string;
}

const MOST_SOURCES = 1000;
/** For each source, so that a long read in one app cannot push out a code that was read in another. */
const MOST_MARKS = 20_000;
/** Beyond this the largest source gives way, so that browsing many sites cannot push out a code either. */
const MOST_MARKS_IN_ALL = 32 * MOST_MARKS;
const LONGEST_TEXT = 20_000;

/** Where text is read or typed: an app, and in a browser one site. */
export function placeOf({ state: { app }, site }: Screen): string | undefined {
  return app && site ? `${app} ${site.replace(/^www\./, '')}` : app;
}

export function sourceOn(screen: Screen, names: { appName(app: string): string }): Source {
  const { site, state } = screen;
  const app = state.app ? names.appName(state.app) : 'an unknown app';
  return { id: placeOf(screen) ?? 'unknown', name: site ? `${app}, on ${site}` : app };
}

/** Remembers where the agent read things, to notice when it carries them elsewhere. A heuristic, held only in memory. */
export class Provenance {
  readonly #sources = new Map<string, { name: string; marks: Set<string> }>();

  saw({ id, name }: Source, texts: string[]): void {
    const marks = this.#sources.get(id)?.marks ?? new Set<string>();
    this.#sources.delete(id);
    this.#sources.set(id, { name, marks });
    for (const mark of texts.flatMap((text) => marksOf(text.slice(0, LONGEST_TEXT), 'read'))) {
      marks.delete(mark);
      marks.add(mark);
    }
    dropOldest(marks, MOST_MARKS);
    dropOldest(this.#sources, MOST_SOURCES);
    const all = Array.from(this.#sources.values(), (source) => source.marks);
    const excess = all.reduce((sum, { size }) => sum + size, 0) - MOST_MARKS_IN_ALL;
    const largest = all.reduce((a, b) => (b.size > a.size ? b : a));
    if (excess > 0) dropOldest(largest, Math.max(largest.size - excess, largest.size / 2));
  }

  /** The name of the place where part of this text was read, unless `place` has shown that part too. */
  sourceOf(text: string, place?: string): string | undefined {
    const own = place === undefined ? undefined : this.#sources.get(place)?.marks;
    const marks = decodings(text.slice(0, LONGEST_TEXT))
      .flatMap((form) => marksOf(form, 'written'))
      .filter((mark) => !own?.has(mark));
    return [...this.#sources.values()].findLast((source) => marks.some((mark) => source.marks.has(mark)))?.name;
  }
}

function dropOldest(collection: Set<string> | Map<string, unknown>, most: number): void {
  for (const key of collection.keys()) {
    if (collection.size <= most) return;
    collection.delete(key);
  }
}
