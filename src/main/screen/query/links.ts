import { fold } from '../../../shared/fold';
import type { Point } from '../../../shared/geometry';
import type { PicturedLine } from '../model';

/** A shorter word is narrower than the error in its place. */
const NARROWEST = 3;

/** Where some words are among the lines of a sentence, if they are there once. They may run over a line's end. */
export function placeOfWords(lines: PicturedLine[], words: string): Point | undefined {
  const letters = lines.filter(({ isLegible }) => isLegible).flatMap(lettersOf);
  const wanted = fold(words).replace(/\s/g, '');
  const text = letters.map(({ letter }) => letter).join('');
  const start = text.indexOf(wanted);
  if (start < 0 || text.includes(wanted, start + 1) || sum(wanted.split('').map(widthOf)) < NARROWEST) return undefined;
  const pieces = Map.groupBy(letters.slice(start, start + wanted.length), ({ y }) => y);
  const [longest = []] = [...pieces.values()].sort((a, b) => b.length - a.length);
  const [first, last] = [longest[0], longest.at(-1)];
  return first && last && { x: Math.round((first.x + last.x) / 2), y: first.y };
}

/** A reading gives only the line's box, so each letter is placed by how wide such letters usually are. */
function lettersOf({ text, bounds }: PicturedLine): (Point & { letter: string })[] {
  const letters = fold(text).split('');
  const widths = letters.map(widthOf);
  const y = Math.round(bounds.y + bounds.height / 2);
  return letters.flatMap((letter, at) => {
    const share = (sum(widths.slice(0, at)) + widthOf(letter) / 2) / sum(widths);
    return /\s/.test(letter) ? [] : { letter, x: bounds.x + share * bounds.width, y };
  });
}

function widthOf(letter: string): number {
  if (/\p{sc=Han}/u.test(letter)) return 1.8;
  if (/[mw]/.test(letter)) return 1.5;
  return /[\sijlftr.,:;'!]/.test(letter) ? 0.5 : 1;
}

function sum(numbers: number[]): number {
  return numbers.reduce((total, each) => total + each, 0);
}
