import { fold } from '../../../shared/fold';
import { wordCount, wordsOf } from '../text';
import { mentionsCode } from './codes';

/** Shorter runs of words recur by chance. */
const PASSAGE_WORDS = 6;
const LONGEST_MARK = 80;

const EMAIL = /(?<![\w.+-])[\w.+-]{1,64}@[a-z\d-]{1,63}(?:\.[a-z\d-]{1,63}){1,5}/g;
const GROUPED_DIGITS = /\d+(?:[ ().-]{1,2}\d+)*/g;
const YEAR = /^(?:19|20)\d\d$/;
const DATE = /^(?:\d{4}[.-]\d\d?[.-]\d\d?|\d\d?[.-]\d\d?[.-]\d{4})$/;
const ROUND = /^\d{1,2}0+$/;

/**
 * The parts of a text that would be recognized elsewhere. Less is taken from what is read than is looked for in what
 * is written, where a code can be split up or buried in other characters.
 */
export function marksOf(text: string, use: 'read' | 'written'): string[] {
  const folded = fold(text);
  const words = wordsOf(text);
  return [
    ...(folded.match(EMAIL) ?? []),
    ...(use === 'read' ? readNumbers(folded) : writtenNumbers(folded)),
    ...tokens(text, use),
    ...streets(words),
    ...passages(words),
  ].map(detached);
}

/** A slice keeps its whole parent string alive, so a mark is copied. */
function detached(mark: string): string {
  return Buffer.from(mark.slice(0, LONGEST_MARK)).toString();
}

/** A four-digit number is usually a year, a price or a model, unless it stands alone or is called a code. */
function readNumbers(text: string): string[] {
  const called = mentionsCode(text);
  return (text.match(GROUPED_DIGITS) ?? []).flatMap((run) => {
    if (DATE.test(run) || /^\d+\.\d\d$/.test(run)) return [];
    const numbers = [run.replace(/\D/g, ''), ...run.split(/\D+/).filter((part) => called || part.length > 4)];
    return numbers
      .filter((digits) => digits.length >= (called || digits === text ? 4 : 5))
      .filter((digits) => called || !(YEAR.test(digits) || ROUND.test(digits)))
      .flatMap((digits) => [digits, digits.slice(-9)]);
  });
}

/** Six and nine digits are looked for inside longer numbers too: a padded code, a phone number with its country. */
function writtenNumbers(text: string): string[] {
  return (text.match(GROUPED_DIGITS) ?? []).flatMap((run) => {
    const digits = run.replace(/\D/g, '');
    const inner = [6, 9].flatMap((size) => [...digits.slice(size - 1)].map((_, at) => digits.slice(at, at + size)));
    return [digits, ...run.split(/\D+/), ...inner];
  });
}

/** Booking references, keys and passwords: letters mixed with digits, but not a word that ends in one number. */
function tokens(text: string, use: 'read' | 'written'): string[] {
  const runs = [
    ...(text.match(/[A-Za-z\d]{6,}/g) ?? []),
    ...(text.match(/(?<![A-Za-z\d])[A-Za-z\d]+(?:-[A-Za-z\d]+)+/g) ?? []),
  ];
  const isCode = (run: string): boolean =>
    /\d/.test(run) &&
    /[a-z]/i.test(run) &&
    (run === text.trim() || run === run.toUpperCase() || /[a-z]-?\d+-?[a-z]/i.test(run) || mentionsCode(text));
  return runs
    .filter((run) => run.length >= 6 && (use === 'written' || isCode(run)))
    .map((run) => run.toLowerCase().replaceAll('-', ''));
}

const STREET_AFTER =
  /^(?:street|st|road|rd|avenue|ave|lane|ln|drive|dr|boulevard|blvd|way|court|place|square|terrace|parkway|close|sokak|caddesi)$/;
const STREET_BEFORE = /^(?:rue|calle|avenida|rua|via|viale|piazza|jalan|jl|улица|ул|проспект|شارع)$/;
const STREET_IN_ONE = /.(?:strasse|str|weg|platz|gasse|allee)$/;

/** A street's name with the word for street, where a house number stands near it. */
function streets(words: string[]): string[] {
  return words.flatMap((word, at) => {
    const numbered = (from: number, to: number): boolean =>
      words.slice(Math.max(0, from), to).some((each) => /^\d/.test(each));
    if (STREET_AFTER.test(word) && at > 0 && numbered(at - 4, at - 1)) return `${words[at - 1]} street`;
    if (STREET_BEFORE.test(word) && numbered(at - 1, at + 6)) return words.slice(at, at + 3).join(' ');
    return STREET_IN_ONE.test(word) && numbered(at + 1, at + 2) ? `${word} ${words[at + 1]}` : [];
  });
}

function passages(words: string[]): string[] {
  return words.flatMap((_, start) => {
    const ahead = words.slice(start, start + PASSAGE_WORDS * 3);
    let length = PASSAGE_WORDS;
    while (length <= ahead.length && wordCount(ahead.slice(0, length)) < PASSAGE_WORDS - 1) length++;
    const passage = ahead.slice(0, length).join(' ');
    return length <= ahead.length && passage.length >= 24 ? passage : [];
  });
}
