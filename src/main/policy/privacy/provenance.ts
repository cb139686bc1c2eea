import { decodings } from './decodings';
import { marksOf } from './marks';

interface Source {
  /** An app's id, or a word such as `clipboard`. */
  id: string;
  /** As a card should say it: "Messages", "the clipboard". */
  name: string;
}

const MOST_SOURCES = 32;
/** For each source, so that a long read in one app cannot push out a code that was read in another. */
const MOST_MARKS = 20_000;
const LONGEST_TEXT = 20_000;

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
  }

  /** The name of the place where part of this text was read, unless `currentApp` has shown that part too. */
  sourceOf(text: string, currentApp?: string): string | undefined {
    const own = currentApp === undefined ? undefined : this.#sources.get(currentApp)?.marks;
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
