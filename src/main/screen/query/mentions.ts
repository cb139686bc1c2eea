import { fold } from '../../../shared/fold';
import type { Element } from '../model';
import { isNegated } from './negation';

/** How many characters on each side of a match are read. It keeps the work linear. */
const CONTEXT = 120;
const WORDS = new Intl.Segmenter('en', { granularity: 'word' });
const UNSPACED = /[\p{scx=Han}\p{scx=Hiragana}\p{scx=Katakana}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}]/u;
/** With the place in question marked by \0: inside "Bookmarks", "4.99", "opt-out" or "can't". */
const INSIDE_WORD = /[\p{L}\p{M}\p{N}]\0[\p{L}\p{M}\p{N}]|\d(?:\0[.,]|[.,]\0)\d|\p{L}(?:\0-|-\0)\p{L}|n\0't/u;

/** The folded text around some words. A line break is `\n`, and `\t` stands between two texts of an element. */
export interface Mention {
  before: string;
  after: string;
}

/** Where an element says `text` in whole words, and not under a negation. Taps, waits and scrolls all go by this. */
export function mentionsOf(element: Element, text: string): Mention[] {
  const wanted = fold(text);
  if (!holdsLetters(element, text)) return [];
  return readingsOf(element).flatMap((reading) => {
    const flat = reading.replace(/\s/g, ' ');
    const mentions: Mention[] = [];
    for (let at = flat.indexOf(wanted); at >= 0; at = flat.indexOf(wanted, at + 1)) {
      const end = at + wanted.length;
      const [before, after] = [reading.slice(Math.max(0, at - CONTEXT), at), reading.slice(end, end + CONTEXT)];
      if (isWordEdge(before, wanted + after) && isWordEdge(before + wanted, after) && !isNegated(before, after))
        mentions.push({ before, after });
    }
    return mentions;
  });
}

/** Whether `text` is anywhere in an element, even inside a word. */
export function holdsLetters(element: Element, text: string): boolean {
  const wanted = fold(text);
  const { label, labels, value = '' } = element;
  // Accents may be left out, but those that are given tell words apart: "Bạn" is a friend and "Bán" sells.
  const hasAccents = accentsIn(labels.join('') + value).includes(accentsIn(text));
  return wanted !== '' && hasAccents && [label, labels.join(' '), value].some((each) => fold(each).includes(wanted));
}

export function accentsIn(text: string): string {
  return (text.normalize('NFD').match(/[\u0300-\u036f]/g) ?? []).join('');
}

export function countWords(text: string): number {
  return [...WORDS.segment(text)].filter(({ isWordLike }) => isWordLike).length;
}

function readingsOf({ label, labels, value = '' }: Element): string[] {
  const byLine = (text: string): string => text.split('\n').map(fold).filter(Boolean).join('\n');
  return [byLine(label), labels.map(byLine).join('\t'), byLine(value)];
}

/** In a script without spaces, only a dictionary knows where a word ends. */
function isWordEdge(left: string, right: string): boolean {
  if (left === '' || right === '') return true;
  const [last, first] = [[...left.slice(-2)].at(-1) ?? '', [...right.slice(0, 2)][0] ?? ''];
  if (UNSPACED.test(last) || UNSPACED.test(first))
    return WORDS.segment(left + right).containing(left.length)?.index === left.length;
  return !INSIDE_WORD.test(`${left.slice(-2)}\0${right.slice(0, 2)}`);
}
