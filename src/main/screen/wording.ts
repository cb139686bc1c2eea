/** Android wraps names and numbers in these. Overrides are not among them: those change what a person reads. */
const DIRECTION_MARKS = /[\u061c\u200e\u200f\u202a-\u202c\u2066-\u2069\ufeff]/g;
/** Joiners and the emoji selector stay, since Persian, the Indic scripts and emoji need them. */
const UNSEEN = /(?!\u200c|\u200d|\ufe0f)[\p{Cc}\p{Cf}\p{Zl}\p{Zp}\p{Default_Ignorable_Code_Point}]/gu;
const CLOCK = /(?<![\p{Nd}\p{Sc}])\p{Nd}{1,2}(?:[:：∶]\p{Nd}{2}){1,2}(?!\p{Nd})(?:\s?[ap]\.?m\b\.?)?/giu;
const DURATION =
  /(?<![\p{Nd}\p{Sc}.,])\p{Nd}{1,3}\s?(?:(?:s|secs?|seconds?|mins?|minutes?|h|hrs?|hours?|сек|мин)(?![\p{L}/])|秒|分钟|分鐘|分前|小时|時間|초|분)/giu;

const AGE = /(?<!\p{Nd})\p{Nd}{1,3}\s?\p{L}{1,7}\.?(?: ago\b| назад|前| 전)/gu;

export function hasWords(text: string): boolean {
  return /\p{L}/u.test(text);
}

export function tidy(text: string): string {
  return text.replace(DIRECTION_MARKS, '').trim();
}

/** In double quotes and on one line, with nothing in it that a reader cannot see. */
export function quote(text: string): string {
  return JSON.stringify(text).replace(UNSEEN, (found) => `\\u{${found.codePointAt(0)?.toString(16)}}`);
}

/** The same before and after a clock or a countdown ticks. */
export function timeless(text: string): string {
  return text.replace(CLOCK, '◷').replace(DURATION, '◷');
}

/** The same before and after "2 min ago" becomes "3 min ago". A time of day stays, as an alarm's must. */
export function ageless(text: string): string {
  return text.replace(AGE, '◷');
}

/** What a digit of any script stands for. Each script has its ten in a row, from zero. */
export function digitValue(digit: string): number {
  const code = digit.codePointAt(0) ?? 0;
  let value = 0;
  while (/\p{Nd}/u.test(String.fromCodePoint(code - value - 1))) value++;
  return value % 10;
}

export function shorten(text: string, length: number): string {
  return text.length <= length ? text : `${text.slice(0, length - 1).replace(/[\ud800-\udbff]$/, '')}…`;
}

export function distinct(texts: string[]): string[] {
  return [...new Set(texts)].filter((text) => text !== '');
}
