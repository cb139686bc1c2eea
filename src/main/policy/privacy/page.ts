import { type Cue, type CueKind, cuesIn, type Span, simplify } from './cues';

export type PrivateKind = 'code' | 'backup-code' | 'recovery-phrase' | 'password' | 'card' | 'token';

/** A private value, by its place in a page. It has several parts where views or numbering split it. */
export interface Value {
  kind: PrivateKind;
  parts: Span[];
}

export function valueAt(kind: PrivateKind, ...parts: Span[]): Value {
  return { kind, parts };
}

/** A line that is not blank, without the space around it. */
export interface Line extends Span {
  index: number;
  /** Which of the page's texts it is in. */
  text: number;
  plain: string;
  cues: Cue[];
}

/** A rendered snapshot puts each label in quotes, after the element's ref and role. */
const SNAPSHOT_ROW = /^(\[e\d+\] [a-z ]{1,20}")(.*)"[^"]*$/;

/** The texts of a screen or a log as one text, since a caption in one may speak of a value in the next. */
export class Page {
  readonly raw: string;
  /** `raw` simplified, with every character in the same place. */
  readonly plain: string;
  readonly cues: Cue[];
  readonly #kinds: Set<CueKind>;
  readonly #texts: string[];
  #lines: Line[] | undefined;

  constructor(texts: string[]) {
    this.#texts = texts;
    this.raw = texts.join('\n');
    this.plain = simplify(this.raw);
    this.cues = cuesIn(this.plain);
    this.#kinds = new Set(this.cues.map(({ kind }) => kind));
  }

  mentions(...kinds: CueKind[]): boolean {
    return kinds.some((kind) => this.#kinds.has(kind));
  }

  /** Most screens are never split into lines, as they have no cue. */
  get lines(): Line[] {
    this.#lines ??= this.#split();
    return this.#lines;
  }

  linesWith(...kinds: CueKind[]): Line[] {
    return this.mentions(...kinds) ? this.lines.filter((line) => hasCue(line, ...kinds)) : [];
  }

  after({ index }: Line, count: number): Line[] {
    return this.lines.slice(index + 1, index + 1 + count);
  }

  before({ index }: Line, count: number): Line[] {
    return this.lines.slice(Math.max(0, index - count), index);
  }

  rawAt({ start, end }: Span): string {
    return this.raw.slice(start, end);
  }

  plainAt({ start, end }: Span): string {
    return this.plain.slice(start, end);
  }

  #split(): Line[] {
    const lines: Line[] = [];
    let [text, textEnd, cue] = [0, this.#texts[0]?.length ?? 0, 0];
    for (const row of spansOf(/\S.*/g, this.plain)) {
      while (row.start > textEnd) textEnd += 1 + (this.#texts[++text]?.length ?? 0);
      const whole = this.plainAt(row).trimEnd();
      const quoted = SNAPSHOT_ROW.exec(whole);
      const plain = quoted?.[2] ?? whole;
      const start = row.start + (quoted?.[1]?.length ?? 0);
      const end = start + plain.length;
      const cues: Cue[] = [];
      for (let next = this.cues[cue]; next && next.start < end; next = this.cues[++cue]) {
        if (next.start >= start) cues.push(next);
      }
      lines.push({ index: lines.length, text, start, end, plain, cues });
    }
    return lines;
  }
}

export function hasCue({ cues }: { cues: Cue[] }, ...kinds: CueKind[]): boolean {
  return cues.some(({ kind }) => kinds.includes(kind));
}

/**
 * Where a global pattern matches, or, if it has the `d` flag, its first group. `offset` is where the text stands in
 * its page.
 */
export function spansOf(pattern: RegExp, text: string, offset = 0): Span[] {
  const spans: Span[] = [];
  pattern.lastIndex = 0;
  for (let match = pattern.exec(text); match; match = pattern.exec(text)) {
    const [start, end] = match.indices?.[1] ?? [match.index, pattern.lastIndex];
    spans.push({ start: offset + start, end: offset + end });
  }
  return spans;
}

/** The spans, which are in order, that start in a range. A search keeps a long line with many cues quick. */
export function startingIn<T extends Span>(spans: T[], from: number, to: number): T[] {
  const firstFrom = (place: number): number => {
    let [low, high] = [0, spans.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if ((spans[middle]?.start ?? place) < place) low = middle + 1;
      else high = middle;
    }
    return low;
  };
  return spans.slice(firstFrom(from), firstFrom(to));
}

/** Runs of lines that each hold one piece of a value. Labels such as "Digit 2" may stand between them, if all alike. */
export function boxRuns({ lines }: Page, piece: RegExp): Line[][] {
  const runs: Line[][] = [];
  const labelBefore = ({ index }: Line): string | undefined => lines[index - 1]?.plain.replace(/\d/g, '');
  for (const line of lines.filter(({ plain }) => piece.test(plain))) {
    const run = runs.at(-1);
    const last = run?.at(-1);
    const step = last && line.index - last.index;
    if (last && (step === 1 || (step === 2 && labelBefore(line) === labelBefore(last)))) run?.push(line);
    else runs.push([line]);
  }
  return runs;
}
