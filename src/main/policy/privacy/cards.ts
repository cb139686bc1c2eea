import { nameOf } from './code-shapes';
import { LINK, type Span } from './cues';
import { boxRuns, type Page, spansOf, startingIn, type Value, valueAt } from './page';

/** Thirteen digits or more, in groups that may stand in different views. */
const DIGIT_GROUPS = /(?<![a-z\d]|\d\.)\d{4}(?:(?:[ \n.-]| - | {2})?\d){9,}/g;
/** The prefixes and lengths that card networks issue. An IMEI also passes the Luhn check, but has none of these. */
const ISSUED =
  /^(?:4\d{12}|3[47]\d{13}|3[0689]\d{12}|(?:[46]\d|5[0-8]|2[2-7]|3[05]|8[126]|9[78])\d{14}|(?:[46]\d|5[0678]|35|22)\d{15,17})$/;
/** A label for a screen reader sets each digit apart. */
const SPELLED_OUT = /(?<!\d ?)\d(?:,? \d){12,18}(?! ?\d)/g;
const IBAN_OPENING = /\b[a-z]{2}\d\d (?:[a-z]{4} )?$/;
const CVV_AFTER_CUE = new RegExp(
  `^(?:[\\s:="'()/#-]|cv[vc]2?|code|number|${LINK}){0,12}?(\\d{3,4})(?![\\w/]|[.,-]\\d| digit)`,
);
const CVV_AFTER_EXPIRY =
  /^[\s,|]{1,3}(?:[a-z][a-z .:]{0,20}\s)?\d\d ?[/|] ?\d\d(?:\d\d)?[\s,|]{1,3}(\d{3,4})(?![\w/]|[.,]\d)/;
/** Three digits in a view of their own, a few views on. Captions and values may come column by column. */
const CVV_BELOW = /^(?:.{0,30}\n){1,5}?(\d{3})(?=\n|$)/;

export function findCards(page: Page): Value[] {
  const runs = spansOf(DIGIT_GROUPS, page.plain).flatMap((run) => {
    const groups = spansOf(/\d+/g, page.plainAt(run), run.start);
    return isOtherNumber(page, run, groups) ? [] : [groups];
  });
  const labelled = page.mentions('card', 'cvv') ? boxRuns(page, /^\d{4,8}$/) : [];
  const spelled = spansOf(SPELLED_OUT, page.plain).filter((span) =>
    isCardNumber(page.plainAt(span).replace(/\D/g, '')),
  );
  const cards = [...runs, ...labelled]
    .flatMap((groups) => cardsAmong(page, groups))
    .concat(spelled.map((span) => [span]));
  const aboutCards = cards.length > 0 || page.mentions('card');
  const captions = page.cues.filter(({ kind }) => kind === 'cvv' || (kind === 'code' && aboutCards));
  const cvvs = [
    ...captions.flatMap(({ end }) => digitsAfter(page, end, CVV_AFTER_CUE, CVV_BELOW)),
    ...cards.flatMap((groups) => digitsAfter(page, groups.at(-1)?.end ?? 0, CVV_AFTER_EXPIRY, CVV_BELOW)),
  ];
  return [...cards.map((groups) => valueAt('card', ...groups)), ...cvvs.map((span) => valueAt('card', span))];
}

/** One in ten tracking numbers passes the Luhn check. Four groups of four are a card whatever they are called. */
function isOtherNumber(page: Page, run: Span, groups: Span[]): boolean {
  if (IBAN_OPENING.test(page.plain.slice(Math.max(0, run.start - 11), run.start))) return true;
  const name = nameOf(page, { start: 0, end: run.end }, run);
  return name?.cue.kind === 'reference' && groups.length !== 4 && !page.plainAt(run).includes('\n');
}

/** The digits that end the first of the patterns to match at `from`. */
function digitsAfter(page: Page, from: number, ...patterns: RegExp[]): Span[] {
  const text = page.plain.slice(from, from + 200);
  const [all = '', digits] = patterns.map((pattern) => pattern.exec(text)).find(Boolean) ?? [];
  return digits ? [{ start: from + all.length - digits.length, end: from + all.length }] : [];
}

/** A card number may have other numbers on either side, such as its expiry date. */
function cardsAmong(page: Page, groups: Span[]): Span[][] {
  const cards: Span[][] = [];
  for (let first = 0; first < groups.length; first++) {
    const card = cardFrom(page, groups.slice(first, first + 5));
    if (!card) continue;
    cards.push(card);
    first += card.length - 1;
  }
  return cards;
}

/** Under its caption, a number with a slip in it is still most of a card number. */
function cardFrom(page: Page, groups: Span[]): Span[] | undefined {
  const start = groups[0]?.start ?? 0;
  const cue = startingIn(page.cues, start - 30, start).at(-1);
  const captioned = cue?.kind === 'card' && !/\d/.test(page.plain.slice(cue.end, start));
  let digits = '';
  for (const [index, group] of groups.entries()) {
    if (index < 3 && group.end - group.start < 4) return undefined;
    digits += page.plainAt(group);
    if (isCardNumber(digits) || (captioned && /^\d{15,19}$/.test(digits))) return groups.slice(0, index + 1);
  }
  return undefined;
}

/** An issued prefix and length, and the Luhn check. */
function isCardNumber(digits: string): boolean {
  if (!ISSUED.test(digits)) return false;
  const values = [...digits].reverse().map((digit, place) => Number(digit) * (1 + (place % 2)));
  return values.reduce((sum, value) => sum + (value > 9 ? value - 9 : value), 0) % 10 === 0;
}
