import words from '../../../../resources/words/money.json';
import { fold } from '../../../shared/fold';

export type Meaning =
  | 'total'
  /** "Amount" or "Pay": the total only where no other sum could be. */
  | 'amount'
  | 'transfer'
  /** A part of the total, or a price that leaves something out. */
  | 'subtotal'
  /** Delivery, a fee or a tip. */
  | 'extra'
  | 'tax'
  | 'discount'
  /** A sum that is not paid: a balance, an old price, a threshold. */
  | 'aside'
  | 'included'
  | 'today'
  /** What is paid after this payment. */
  | 'later'
  | 'renewal'
  /** Each day, week or month. */
  | 'periodic'
  /** Each year, or for several months. */
  | 'yearly'
  | 'instalment'
  /** Words that can stand beside "total" and leave it the total. */
  | 'filler';

export interface Wording {
  meanings: Set<Meaning>;
  /** Whether every word is listed. "Order total" is, and "Colgate Total" is not. */
  isKnown: boolean;
}

const UNSPACED = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}\p{sc=Thai}]/u;

function spaced(text: string): string {
  return fold(text.replaceAll('\u200c', ' '))
    .replace(/[^\p{L}\p{M}\p{N}/*]+/gu, ' ')
    .replace(/ ?\/ ?/g, ' /')
    .trim();
}

interface Phrase {
  /** A space at an end of it is the edge of a word. */
  needle: string;
  meaning: Meaning;
}

const KEY_LENGTH = 3;
let byStart: Map<string, Phrase[]> | undefined;

function allPhrases(): Phrase[] {
  return Object.values(words.languages)
    .flatMap((lists) => Object.entries(lists) as [Meaning, string][])
    .flatMap(([meaning, list]) =>
      list.split(', ').map((phrase) => ({
        meaning,
        needle: UNSPACED.test(phrase) ? spaced(phrase) : ` ${spaced(phrase)} `.replace(/ \*|\* /g, ''),
      })),
    );
}

/** The longest first, so that "balance due" is not a balance. */
function phrasesIn(text: string): Phrase[] {
  byStart ??= Map.groupBy(allPhrases(), ({ needle }) => needle.slice(0, KEY_LENGTH));
  const found = new Set<Phrase>();
  for (let at = 0; at < text.length; at++) {
    for (let length = 1; length <= KEY_LENGTH; length++) {
      for (const phrase of byStart.get(text.slice(at, at + length)) ?? []) {
        if (text.startsWith(phrase.needle, at)) found.add(phrase);
      }
    }
  }
  return [...found].sort((a, b) => b.needle.trim().length - a.needle.trim().length);
}

export function wordingOf(label: string): Wording {
  let text = ` ${spaced(label.replaceAll('*', ' '))} `;
  const meanings = new Set<Meaning>();
  for (const { needle, meaning } of phrasesIn(text)) {
    let [done, from] = ['', 0];
    for (let at = text.indexOf(needle); at >= 0; at = text.indexOf(needle, from)) {
      const [start, end] = UNSPACED.test(needle)
        ? [at, at + needle.length]
        : [text.lastIndexOf(' ', at), text.indexOf(' ', at + needle.length - 1)];
      done += `${text.slice(from, start)} | `;
      from = end;
      meanings.add(meaning);
    }
    text = done + text.slice(from);
  }
  return { meanings, isKnown: !/[\p{L}\p{M}]{3}/u.test(text) && !UNSPACED.test(text) };
}
