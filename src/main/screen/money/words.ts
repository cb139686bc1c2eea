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

let phrases: { needle: string; meaning: Meaning }[] | undefined;

/** The longest first, so that "balance due" is not a balance. A space at an end of a needle is the edge of a word. */
function allPhrases(): NonNullable<typeof phrases> {
  phrases ??= Object.values(words.languages)
    .flatMap((lists) => Object.entries(lists) as [Meaning, string][])
    .flatMap(([meaning, list]) =>
      list.split(', ').map((phrase) => ({
        meaning,
        needle: UNSPACED.test(phrase) ? spaced(phrase) : ` ${spaced(phrase)} `.replace(/ \*|\* /g, ''),
      })),
    )
    .sort((a, b) => b.needle.trim().length - a.needle.trim().length);
  return phrases;
}

export function wordingOf(label: string): Wording {
  let text = ` ${spaced(label.replaceAll('*', ' '))} `;
  const meanings = new Set<Meaning>();
  for (const { needle, meaning } of text.trim() ? allPhrases() : []) {
    for (let at = text.indexOf(needle); at >= 0; at = text.indexOf(needle)) {
      const [start, end] = UNSPACED.test(needle)
        ? [at, at + needle.length]
        : [text.lastIndexOf(' ', at), text.indexOf(' ', at + needle.length - 1)];
      text = `${text.slice(0, start)} | ${text.slice(end)}`;
      meanings.add(meaning);
    }
  }
  return { meanings, isKnown: !/[\p{L}\p{M}]{3}/u.test(text) && !UNSPACED.test(text) };
}
