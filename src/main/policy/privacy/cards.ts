import { LINK, type Span } from './cues';
import { boxRuns, hasCue, type Page, spansOf, startingIn, type Value, valueAt } from './page';

/** Thirteen digits or more, in groups that may stand in different views. */
const DIGIT_GROUPS = /(?<![a-z\d]|\d\.)\d{4}(?:(?:[ \n.-]| - | {2})?\d){9,}/g;
/** The prefixes and lengths that card networks issue. An IMEI also passes the Luhn check, but has none of these. */
const ISSUED = /^(?:4\d{12}|3[47]\d{13}|3[0689]\d{12}|(?:[245689]\d|3[05])\d{14}|(?:[456]\d|35|22)\d{15,17})$/;
const CVV_AFTER_CUE = new RegExp(
  `^(?:[\\s:="'()/#-]|cv[vc]2?|code|number|${LINK}){0,12}?(\\d{3,4})(?![\\w/]|[.,-]\\d| digit)`,
);
const CVV_AFTER_CARD =
  /^[\s,|]{1,3}(?:(?:[a-z][a-z .:]{0,20}\s)?\d\d ?\/ ?\d\d(?:\d\d)?[\s,|]{1,3}(\d{3,4})(?![\w/]|[.,]\d)|(\d{3})$)/m;

export function findCards(page: Page): Value[] {
  const runs = spansOf(DIGIT_GROUPS, page.plain).map((run) => spansOf(/\d+/g, page.plainAt(run), run.start));
  const labelled = hasCue(page, 'card', 'cvv') ? boxRuns(page, /^\d{4,8}$/) : [];
  const cards = [...runs, ...labelled].flatMap((groups) => cardsAmong(page, groups));
  const cvvs = [
    ...page.cues
      .filter(({ kind }) => kind === 'cvv' || (kind === 'code' && (cards.length > 0 || hasCue(page, 'card'))))
      .flatMap(({ end }) => lastGroupAt(page, CVV_AFTER_CUE, end)),
    ...cards.flatMap((groups) => lastGroupAt(page, CVV_AFTER_CARD, groups.at(-1)?.end ?? 0)),
  ];
  return [...cards.map((groups) => valueAt('card', ...groups)), ...cvvs.map((span) => valueAt('card', span))];
}

/** The digits that end a match right at `from`. */
function lastGroupAt(page: Page, pattern: RegExp, from: number): Span[] {
  const match = pattern.exec(page.plain.slice(from, from + 60));
  if (match?.index !== 0) return [];
  const end = from + match[0].length;
  return [{ start: end - (match[1] ?? match[2] ?? '').length, end }];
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
    if ((ISSUED.test(digits) && passesLuhn(digits)) || (captioned && /^\d{15,19}$/.test(digits)))
      return groups.slice(0, index + 1);
  }
  return undefined;
}

function passesLuhn(digits: string): boolean {
  const values = [...digits].reverse().map((digit, place) => Number(digit) * (1 + (place % 2)));
  return values.reduce((sum, value) => sum + (value > 9 ? value - 9 : value), 0) % 10 === 0;
}
