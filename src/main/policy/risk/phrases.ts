import { wordsOf } from '../text';

interface Entry<T> {
  words: string[];
  /** The last word may go on. */
  stem: boolean;
  atStart: boolean;
  atEnd: boolean;
  tag: T;
}

export interface Found<T> {
  tag: T;
  start: number;
  end: number;
}

/**
 * Phrases to look for by whole word. An entry is a list of them, set apart by commas. In one phrase,
 * a closing `*` lets the last word go on, an opening `^` ties it to the start of the text, and a closing `$` to the end.
 */
export class Phrases<T = true> {
  readonly #lists: [list: string, tag: T][];
  /** Made at first use, so that the app does not spend its start on it. */
  #byOpening: Map<string, Entry<T>[]> | undefined;

  constructor(lists: [list: string, tag: T][]) {
    this.#lists = lists;
  }

  static of(...lists: string[]): Phrases {
    return new Phrases(lists.map((list) => [list, true]));
  }

  findAll(words: string[]): Found<T>[] {
    this.#byOpening ??= Map.groupBy(this.#lists.flatMap(entriesIn), (entry) => opening(entry.words[0] ?? ''));
    const byOpening = this.#byOpening;
    return words.flatMap((word, start) =>
      (byOpening.get(opening(word)) ?? [])
        .filter((entry) => matchesAt(entry, words, start))
        .map(({ tag, words: { length } }) => ({ tag, start, end: start + length })),
    );
  }

  has(words: string[]): boolean {
    return this.findAll(words).length > 0;
  }

  /** Whether every word is part of some phrase. */
  covers(words: string[]): boolean {
    return words.length > 0 && this.blank(words).every((word) => word === '');
  }

  /** The words with every phrase blanked out, so that the rest keep their places. */
  blank(words: string[]): string[] {
    const rest = [...words];
    for (const { start, end } of this.findAll(words)) rest.fill('', start, end);
    return rest;
  }
}

function entriesIn<T>([list, tag]: [string, T]): Entry<T>[] {
  return list
    .split(',')
    .map((phrase) => phrase.trim())
    .map((phrase) => ({
      words: wordsOf(phrase),
      stem: /\*\$?$/.test(phrase),
      atStart: phrase.startsWith('^'),
      atEnd: phrase.endsWith('$'),
      tag,
    }))
    .filter(({ words }) => words[0]);
}

/** A stem has at least this many letters, so a word shares them with every phrase that it can begin. */
function opening(word: string): string {
  return word.slice(0, 3);
}

function matchesAt<T>(entry: Entry<T>, words: string[], start: number): boolean {
  const last = entry.words.length - 1;
  if ((entry.atStart && start > 0) || (entry.atEnd && start + last !== words.length - 1)) return false;
  return entry.words.every((word, index) =>
    entry.stem && index === last ? words[start + index]?.startsWith(word) : words[start + index] === word,
  );
}
