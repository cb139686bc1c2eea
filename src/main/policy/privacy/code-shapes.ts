import words from '../../../../resources/words/private.json';
import { anyOf, type Cue, isPlainWord, LINK, phrasesIn, type Span } from './cues';
import { type Line, type Page, spansOf, startingIn } from './page';

/**
 * `six` is six digits, `digits` is four to eight, `doubtful` is a year or nine or ten digits. `mixed` is K7X9QP,
 * `wordy` is SAVE20 or abc123, and `letters` has no digit.
 */
export type Shape = 'six' | 'digits' | 'doubtful' | 'mixed' | 'wordy' | 'letters';

/** Something in a line that could be a one-time code. */
export interface Candidate extends Span {
  shape: Shape;
  /** What else it is said to be. */
  name?: Name;
}

export interface Name {
  cue: Cue;
  /** In "the code for your order is 4821", or "for your account 481926", the number is the code after all. */
  sure: boolean;
}

const DIGITS =
  '\\d{3}-\\d{3}-\\d{3}|\\d{3}[ -]\\d{3}|\\d{4}[ -]\\d{4}|\\d\\d(?:[ -]\\d\\d){2}|\\d(?:[ -]\\d){3,7}|\\d{4,10}';
const MIXED = '[a-z\\d]{3,5}-[a-z\\d]{3,5}|[a-z\\d]{4,10}';
const TOKEN = new RegExp(`(?<![a-z\\d_])(?:${DIGITS}|(?![a-z]+-\\d{4})${MIXED})(?![a-z\\d_])`, 'g');
/** Signs that make a number part of a price, a date, a time, an address or a masked number. */
const PART_BEFORE = /(?:[/+@]|[*•…]{2}(?<! \*\*|^\*\*) ?|\d[.,:-]|[$€£¥₹₽₺₩©] ?)$/;
const PART_AFTER = /^(?:[/@%°]|[.,:-]\d(?!\d? ?(?:min|分|분))| ?[€₽₺])/;
/** The other groups of a phone number. */
const GROUP_BEFORE = /(?:\+\d{1,3}|(?<![\d:.,/-])\d{2,5}\)?) $/;
const GROUP_AFTER = /^ \d{2,5}(?![\d:/]| ?(?:min|分|분))/;
const UNIT = new RegExp(`^ ?${anyOf(phrasesIn(words.units))}(?![.']\\w)`);
const NAMING = new RegExp(`^(?:[ .#("-]|${anyOf(phrasesIn(words.numberWords))})*((?:[:=]|${LINK})[ :#"]*)?$`);
const YEAR = /^(?:19|20)\d\d(?:-(?:19|20)\d\d)?$/;
const MEASURE = /^x+\d+$|^\d+-?(?:st|nd|rd|th|am|pm|mins?|hrs?|ms|[kmg]b|[a-z]{5,})$|^0x|^(?:rs|inr|usd)\d+$/;
/** The process and thread ids that open a logcat line are not codes. */
const LOG_HEADER = /^[\d-]{5,10} [\d:.]{12}[ \w]{1,30}? [vdiwef] /;

export function candidatesIn(page: Page, line: Line): Candidate[] {
  const header = LOG_HEADER.exec(line.plain)?.[0].length ?? 0;
  return spansOf(TOKEN, line.plain.slice(header), line.start + header).flatMap((span) => {
    const shape = shapeOf(page.plainAt(span), page.rawAt(span));
    return shape && !isPartOfMore(page, line, span) ? { ...span, shape, name: nameOf(page, line, span) } : [];
  });
}

function shapeOf(plain: string, raw: string): Shape | undefined {
  if (!/\d/.test(plain))
    return /^[A-Z-]{5,}$|^[a-z]{4}-[a-z]{4}$/.test(raw) && !isPlainWord(plain) ? 'letters' : undefined;
  if (/[a-z]/.test(plain)) {
    if (MEASURE.test(plain) || isPlainWord(plain)) return undefined;
    const scrambled = raw === raw.toUpperCase() || /\d[a-z]+\d|[a-z]\d+[a-z]/.test(plain);
    return scrambled && !/^[a-z]{4,}\d+$|^\d+[a-z]{3,}$|^.{4}$/.test(plain) ? 'mixed' : 'wordy';
  }
  const { length } = plain.replace(/\D/g, '');
  if (YEAR.test(plain) || length > 8) return 'doubtful';
  return length === 6 ? 'six' : 'digits';
}

function isPartOfMore(page: Page, line: Line, { start, end }: Span): boolean {
  const before = page.plain.slice(Math.max(line.start, start - 8), start);
  const after = page.plain.slice(end, Math.min(line.end, end + 12));
  if (PART_BEFORE.test(before) || PART_AFTER.test(after)) return true;
  // Six digits in a row are a code even beside another number, unless that one opens a phone number.
  if (/^\d{6}$/.test(page.plain.slice(start, end))) return /(?:\+\d\d |\b0)\d{2,4} $/.test(before);
  return GROUP_BEFORE.test(before) || GROUP_AFTER.test(after) || UNIT.test(after);
}

/** The words before a number, or the caption above it, that say it is an order, a flight, a postcode or the like. */
export function nameOf(page: Page, line: Span, { start, end }: Span): Name | undefined {
  const cue = startingIn(page.cues, start - 40, start).findLast(({ kind }) => kind !== 'otherTopic');
  if (cue?.kind !== 'reference' && cue?.kind !== 'otherNumber' && cue?.kind !== 'otherCode') return undefined;
  const naming = NAMING.exec(page.plain.slice(cue.end, start).replace('\n', ' '));
  if (!naming) return undefined;
  const couldEndPhrase = cue.kind === 'otherNumber' && naming[0] === ' ' && end - start === 6;
  if (cue.start >= line.start) return { cue, sure: cue.kind === 'otherCode' || !(naming[1] || couldEndPhrase) };
  // A sentence that happens to end in "account" is no caption.
  const isCaption = page.plain.slice(Math.max(0, cue.start - 12), cue.start).includes('\n') || cue.start < 12;
  return isCaption ? { cue, sure: true } : undefined;
}
