import words from '../../../../resources/words/money.json';
import { decimalsOf, type Money, money } from '../../../shared/money';
import type { Element } from '../model';
import { digitValue, distinct, tidy } from '../wording';
import { cutsWord, type Sign, signAt, signOf } from './currency';

/** A number in a text. With a sign, it is a sum of money. */
export interface Amount {
  start: number;
  end: number;
  sign?: Sign;
  /** In ASCII digits, with its separators. Empty where it is not one exact number, as in "$1.2k" or "10–20 €". */
  digits: string;
  isNegative: boolean;
}

const anyOf = (list: string): string => list.replaceAll(', ', '|');

const NUMBER = /(?:(?<![\p{L}\d.,])\.)?\d+(?:[.,'٫٬]\d+|(?:(?<=(?<![\d.,])\d{1,3}) \d{3})+(?!\d))*/gu;
const RAISED_DIGITS = '⁰¹²³⁴⁵⁶⁷⁸⁹';
/** As in "12⁹⁹", "12:50 kr" and "12, 99 €". */
const SET_APART_CENTS = /^(?:[.,]? ?([⁰¹²³⁴-⁹]{2})|:(\d\d)(?= ?kr)|(?:[.,] | [.,] ?)(\d\d)(?= ?\p{Sc}|$))/u;
const NO_CENTS = /^[.,:]--?(?!\d)/;
const SPOKEN_CENTS = new RegExp(
  `^,? (?:(?:${anyOf(words.and)}) )?(\\d\\d?) ?(?:${anyOf(words.hundredths)})(?!\\p{L})`,
  'iu',
);
const MULTIPLE = new RegExp(`^ ?(?:${anyOf(words.multiples)})\\.?`, 'iu');
const MULTIPLES = words.multiples.split(', ');
const AFTER_MULTIPLE = new RegExp(`\\d ?(?:${anyOf(words.multiples)})\\.? ?$`, 'iu');
const CHINESE_SUM = /[〇零一二两三四五六七八九十百千万億亿]{1,16}[元円块]/gu;
/** How much of the text on each side of a number can belong to it. */
const REACH = 40;

/** With one form of each digit, space, dash and separator. It has the same length, so places in it hold for `text`. */
function plain(text: string): string {
  return text
    .replace(/(?![0-9])(?=[\0-\uffff])\p{Nd}/gu, (digit) => String(digitValue(digit)))
    .replace(/\s/g, ' ')
    .replace(/[‐-―−－]/g, '-')
    .replace(/[’‘ʼ]/g, "'")
    .replace(/(?<=\d)[，،](?=\d)/g, ',')
    .replace(/(?<=\d)[．·](?=\d)/g, '.');
}

/** The numbers of a text that has no direction marks, each with its sign if it has one. */
export function numbersIn(written: string): Amount[] {
  if (!/\p{Nd}/u.test(written)) return [];
  const text = plain(written);
  const found: Amount[] = [];
  for (const { 0: digits, index } of text.matchAll(NUMBER)) {
    const taken = found.at(-1)?.end ?? 0;
    if (index >= taken) found.push(amountAt(text, index, digits, taken));
  }
  return found;
}

/** What lies before `taken` belongs to an earlier number. */
function amountAt(text: string, index: number, number: string, taken: number): Amount {
  let [start, end, digits, isExact] = [index, index + number.length, number, true];
  const rest = (): string => text.slice(end, end + REACH);
  const take = (pattern: RegExp): RegExpExecArray | null => {
    const match = pattern.exec(rest());
    end += match?.[0].length ?? 0;
    return match;
  };
  const takeCents = (pattern: RegExp): void => {
    const cents = /[.,٫]\d\d?$/.test(digits) ? undefined : take(pattern)?.slice(1).join('');
    if (cents) digits += `٫${cents.replace(/\D/g, (raised) => String(RAISED_DIGITS.indexOf(raised))).padStart(2, '0')}`;
  };

  const ahead = text.slice(Math.max(taken, index - REACH), index);
  const gap = / {0,2}-? ?$/.exec(ahead)?.[0] ?? '';
  let sign = signAt('end', ahead.slice(0, ahead.length - gap.length));
  if (sign) start -= gap.length + sign.text.length;

  takeCents(SET_APART_CENTS);
  const hasNoCents = take(NO_CENTS) !== null;
  const multiple = multipleAt(rest());
  end += multiple;

  const space = /^ */.exec(rest())?.[0].length ?? 0;
  const following = signAt('start', rest().slice(space));
  if (following && endsSum(digits, sign, following, space, rest().slice(space + following.text.length))) {
    end += space + following.text.length;
    // In "$12 CAD" the code tells which dollar. In "TOP 10 €" the first is only a word.
    if (sign && !/\p{Sc}/u.test(sign.text) && /\p{Sc}/u.test(following.text)) start = index;
    if (!sign || start === index || following.currencies.length === 1) sign = following;
    takeCents(/\p{Sc}/u.test(following.text) ? /^(\d\d)(?![\d.,])/ : /^ ?(\d\d)$/);
  } else if (sign) takeCents(/^ (\d\d)$/);
  if (sign) takeCents(SPOKEN_CENTS);
  if (!sign && hasNoCents) sign = text.slice(index, end).includes(':') ? { text: '', currencies: ['SEK'] } : undefined;

  const before = text.slice(Math.max(0, start - REACH), start);
  const isWhole = !/[.,٫]\d\d?$/.test(digits);
  const isRange = /^ ?[-~] ?\d+(?![\d.,]* ?\p{L})/u.test(rest()) || (start === index && /\d ?[-~] ?$/.test(before));
  const goesOn =
    /^[\d⁰¹²³⁴-⁹…]|^[.,]*(?:…|\.\.\.)/.test(rest()) ||
    (isWhole && /^ [.,]? ?\d+(?![\d.,]* ?[\p{L}\p{Sc}%])/u.test(rest()));
  const isTail =
    start === index &&
    (AFTER_MULTIPLE.test(before) || /\d[:/]$/.test(before) || (/^\d\d?$/.test(digits) && /\d $/.test(before)));
  if (multiple > 0 || isRange || goesOn || isTail) isExact = false;

  // A dash with a space on each side only separates, as in "Pay - £5".
  const minus = /(?<![\d\p{L}\p{Sc}])-$|^- $/u.exec(before)?.[0] ?? '';
  const isNegative = minus !== '' || (start < index && gap.includes('-')) || (start < index && rest() === '-');
  return { start: Math.max(taken, start - minus.length), end, sign, digits: isExact ? digits : '', isNegative };
}

/** The length of a word such as "k" or "万" at the start of `text`. */
function multipleAt(text: string): number {
  if (!MULTIPLE.test(text) || signAt('start', text.trimStart())) return 0;
  const space = text.startsWith(' ') ? 1 : 0;
  const word = MULTIPLES.find(
    (each) => text.toLowerCase().startsWith(each, space) && !cutsWord(text, space + each.length),
  );
  return word ? space + word.length + Number(text[space + word.length] === '.') : 0;
}

/** Whether a sign after a number is that number's, and not the start of the next sum, as it is in "2 £5.00". */
function endsSum(digits: string, first: Sign | undefined, sign: Sign, space: number, after: string): boolean {
  if (/^\d/.test(after))
    return !first && space === 0 && (sign.text === '€' ? /^\d\d(?![\d.,])/.test(after) : !/\p{Sc}/u.test(sign.text));
  const next = /^ -?\d[\d.,']* ?/.exec(after)?.[0];
  if (!next || signAt('start', after.slice(next.length))) return true;
  return !first && !(/^\d\d?$/.test(digits) && /\d[.,']\d/.test(next));
}

/** The sum that `digits` stand for, unless they are malformed or can be read in two ways. */
export function moneyOf(
  { digits, sign }: Amount,
  currency: string,
  locale: Intl.Locale | undefined,
): Money | undefined {
  let [, whole = digits, mark = '', fraction = ''] = /^(.*)([.,٫])(\d+)$/.exec(digits) ?? [];
  if (mark !== '٫' && fraction.length === 3 && !/^0?$/.test(whole)) {
    const marks = whole.replace(/\d/g, '');
    const usual = (0.5).toLocaleString(locale ?? 'en', { numberingSystem: 'latn' })[1];
    if (marks === '' && decimalsOf(currency) === 3) {
      if (mark !== usual) return undefined;
    } else if (marks === '' && mark === '.' && usual === '.' && ['USD', 'GBP'].includes(currency)) return undefined;
    else if (marks === '' || marks.includes(mark)) [whole, mark, fraction] = [digits, '', ''];
  }
  const isGrouped = /^(?:\d*|[1-9]\d{0,2}([.,'٬ ])(?:\d{2,3}\1)*\d{3})$/.test(whole);
  if (digits === '' || !isGrouped || (mark && whole.includes(mark)) || fraction.length > 3) return undefined;
  const [units, decimals] = [whole.replace(/\D/g, ''), `${fraction}00`];
  return money(sign?.isToman ? `0${units}${decimals[0]}.${decimals.slice(1)}` : `0${units}.${decimals}`, currency);
}

/** The sums of money that can be recognized as such, for a person to read. A sign may be a text of its own. */
export function amountsIn(elements: Pick<Element, 'labels'>[]): string[] {
  const texts = elements.flatMap(({ labels }) => labels.map(tidy));
  const joined = texts.map((text, index) => {
    const next = texts[index + 1] ?? '';
    return /^\p{Nd}/u.test(next) && signOf(text) ? text + next : text;
  });
  return distinct(
    joined.flatMap((text) => [
      ...numbersIn(text).flatMap(({ sign, start, end }) => (sign ? text.slice(start, end) : [])),
      ...(text.match(CHINESE_SUM) ?? []).filter((sum) => !/^[百千万億亿]+.$/.test(sum) || !/\p{Nd}/u.test(text)),
    ]),
  );
}

/** Whether a text is one sum and no more, or one for each month or the like. */
export function isPrice(written: string): boolean {
  const text = tidy(written);
  const [first] = numbersIn(text);
  return first?.sign !== undefined && first.start === 0 && /^(\s?\/\s?\p{L}+)?$/u.test(text.slice(first.end));
}

export const FOR = /(^|\s)(for|für|pour|por|per|voor|za|за)\s*$/iu;

/** As "Unlock for €9.99" and "3 tickets for $20" do. */
export function hasSumAfterFor(text: string): boolean {
  return amountsIn([{ labels: [text] }]).some((sum) => FOR.test(text.slice(0, text.indexOf(sum))));
}
