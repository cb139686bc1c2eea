import { centreOf, contains } from '../../../shared/geometry';
import { addMoney, compareMoney, type Money, money, subtractMoney } from '../../../shared/money';
import type { Element, Screen } from '../model';
import { areLevel } from '../rects';
import { hasWords } from '../wording';
import { numbersIn } from './amounts';
import { isRecurring, type Line } from './lines';
import { followsQuantity, mayBeMultiplied, mayBeUnitPrice } from './quantity';
import { wordingOf } from './words';

export const DOUBTS = {
  none: 'The screen shows no total.',
  number: 'The total is not a number that can be read exactly.',
  currency: 'The screen does not say which currency the total is in.',
  currencies: 'The screen shows sums in more than one currency.',
  several: 'The screen shows totals that differ.',
  many: 'The screen shows too many sums to weigh.',
  larger: 'The screen shows more to pay than its total.',
  typed: 'The number that is typed may change the sum.',
  written: 'The total rests on text that was typed.',
  instalments: 'The sum may be only one of several payments.',
  part: 'The sum may be only a part of what is paid.',
};

/** A `loose` total has other words in its label. An `offer` is a control that the action does not choose. */
export type Role =
  'total' | 'loose' | 'amount' | 'subtotal' | 'extra' | 'tax' | 'discount' | 'item' | 'offer' | 'aside';

export interface Entry extends Line {
  role: Role;
  isOnTarget: boolean;
}

type Priced = Entry & { sum: Money };

export function isInFront({ obscured, labels, pictured }: Element, { dialog }: Screen): boolean {
  return (
    obscured !== 'behind dialog' &&
    (!dialog || pictured !== undefined || labels.every((label) => dialog.includes(label)))
  );
}

/** The total, or why there is none. */
export function totalOf(
  entries: Entry[],
  elements: Element[],
  screen: Screen,
  target: Element | undefined,
): Money | string {
  const counted = withoutOldPrices(entries.filter(({ role }) => role !== 'aside' && role !== 'offer'));
  const claims = claimsIn(counted, screen, target);
  const last = claims.at(-1);
  if (!last || claims.every(({ element }) => element.obscured === 'off screen')) return DOUBTS.none;
  if (!claims.every(isPriced) || !isPriced(last))
    return claims.every(({ hasCurrency }) => hasCurrency) ? DOUBTS.number : DOUBTS.currency;
  const total = last.sum;
  const isTotal = ({ sum }: Entry): boolean => sum?.value === total.value && sum.currency === total.currency;

  // What is due today leaves out the price of each period after it.
  const isToday = claims.some(({ meanings }) => meanings.has('today'));
  const others = counted.filter(
    (entry) => !claims.some((claim) => claim === entry) && !(isToday && isRecurring(entry)),
  );
  if ([...claims, ...others].some(({ sum }) => sum && sum.currency !== total.currency)) return DOUBTS.currencies;
  const leadsToTotal = (claim: Priced): boolean => {
    const between = counted.slice(counted.indexOf(claim) + 1, counted.indexOf(last));
    return compareMoney(adjusted(claim.sum, between), total) === 0;
  };
  if (!claims.every((claim) => isTotal(claim) || leadsToTotal(claim))) return DOUBTS.several;

  const isOneOfMany = entries.some(
    (entry) => entry.meanings.has('instalment') && (isTotal(entry) || (entry.isOnTarget && isToday)),
  );
  if (isOneOfMany || hasOtherTerms(elements, claims)) return DOUBTS.instalments;
  if (!last.isOnTarget && mayBeTwoSums(claims, counted, screen, target)) return DOUBTS.instalments;
  if (mayBeMultiplied(elements, counted, total) || isQualified(elements, entries, last)) return DOUBTS.part;
  const isBill = !last.isOnTarget && !last.isTyped && others.length === 0;
  if (isBill && holdsLargerNumber(elements, last)) return DOUBTS.typed;
  // "Pay £50 + delivery", or a button that adds a tip to the total.
  const addsToTotal = (entry: Entry): boolean =>
    entry.isOnTarget &&
    !isTotal(entry) &&
    !isRecurring(entry) &&
    (others.includes(entry) ? entry.role !== 'discount' : entry.meanings.has('extra'));
  if (entries.some(addsToTotal)) return DOUBTS.larger;

  const isConfirmed = last.isOnTarget && claims.some((claim) => !claim.isOnTarget && isTotal(claim));
  // One line on each side may repeat the total: the only item, and the card that pays for it.
  const isAhead = (entry: Entry): boolean => counted.indexOf(entry) < counted.indexOf(last);
  const equals = last.isOnTarget
    ? []
    : others.filter((entry) => entry.role === 'item' && entry.label && isTotal(entry));
  const hasTwin = (entry: Entry): boolean =>
    equals.includes(entry) && equals.some((other) => other.label !== entry.label && isAhead(other) === isAhead(entry));
  const weighed = others.filter(
    (entry) => !isTotal(entry) || entry.role === 'extra' || entry.role === 'subtotal' || hasTwin(entry),
  );
  const against = isConfirmed ? weighed.filter(({ role }) => role === 'loose' || role === 'amount') : weighed;
  return isContradicted(last, against, counted) ? DOUBTS.larger : total;
}

function isPriced(entry: Entry): entry is Priced {
  return entry.sum !== undefined;
}

/** The sums that are said to be the total, with the target's own last. */
function claimsIn(counted: Entry[], screen: Screen, target: Element | undefined): Entry[] {
  const totals = counted.filter(({ role }) => role === 'total');
  const isToday = totals.some(({ meanings }) => meanings.has('today'));
  if (totals.length > 0)
    return totals.filter((entry) => !isToday || entry.isOnTarget || !isRecurring(entry) || entry.meanings.has('today'));

  const loose = counted.findLast(({ role }) => role === 'loose');
  const parts = counted.filter((entry) => entry !== loose);
  if (loose?.sum && parts.some(({ role }) => role === 'subtotal' || role === 'extra') && addsUp(parts, loose.sum))
    return [loose];

  const paid = counted.filter(({ sum }) => !sum || /[1-9]/.test(sum.value));
  if (paid.some(({ role }) => role === 'extra' || role === 'tax' || role === 'subtotal')) return [];
  const typed = counted.filter(({ role, isTyped }) => isTyped && role === 'amount');
  if (typed.length > 0) return typed;

  // One price among others may be an item's, with the total scrolled out of view.
  if (new Set(paid.map(({ sum }) => sum?.value)).size !== 1) return [];
  const prices = paid.filter(({ isInSentence }) => !isInSentence);
  const isUnsure = ({ hasSign, role, meanings }: Entry): boolean =>
    role === 'loose' && (!hasSign || (meanings.has('aside') && !meanings.has('total')));
  if (prices.length === 0 || paid.some(isUnsure)) return [];
  const scrolls = screen.elements.some((element) => element.scrollable && isInFront(element, screen));
  const { locale } = screen.state;
  const transfers = wordingOf(target?.label ?? '').meanings.has('transfer');
  const isNamed = prices.some(
    (entry) =>
      entry.role === 'amount' && (entry.isKnown || entry.isOnTarget || (!scrolls && !followsQuantity(entry, locale))),
  );
  const standsAlone =
    !scrolls &&
    (transfers || paid.some(isRecurring) || (screen.dialog !== undefined && !mayBeUnitPrice(screen.dialog, locale)));
  const hidesOthers =
    !isNamed &&
    screen.elements.some((element) => !isInFront(element, screen) && wordingOf(element.label).meanings.has('total'));
  return (isNamed || standsAlone) && !hidesOthers ? paid.filter(({ role }) => role !== 'discount') : [];
}

/**
 * Whether a field holds more than the bill, as one for another amount may. Under a plain "Total", a whole number in a
 * labelled field is taken for something else, such as a postcode.
 */
function holdsLargerNumber(elements: Element[], { sum: total, meanings }: Priced): boolean {
  return elements.some(({ role, value = '', label, password }, at) => {
    const [, units, cents] = /^(\d{1,3}(?:[.,' ]?\d{3})?)(?:[.,](\d\d))?$/.exec(value.trim()) ?? [];
    if (role !== 'field' || password || units === undefined) return false;
    const ahead = elements[at - 1];
    const hasCaption = ahead && !ahead.control && hasWords(ahead.label) && numbersIn(ahead.label).length === 0;
    if (cents === undefined && !meanings.has('amount') && (hasWords(label) || hasCaption)) return false;
    return compareMoney(money(`${units.replace(/\D/g, '')}.${cents ?? '00'}`, total.currency), total) > 0;
  });
}

/** Whether words with no sum add to `claim`: "per person" or "plus tax" right under it, or a tip or fee in percent. */
function isQualified(elements: Element[], entries: Entry[], claim: Entry): boolean {
  const isNote = ({ label }: Element): boolean => !entries.some(({ source }) => source.includes(label));
  const next = elements[elements.findIndex(({ ref }) => ref === claim.element.ref) + 1];
  const { meanings, isKnown } = wordingOf(
    next && !next.control && isNote(next) ? next.label.replace(/^\+/, 'plus ') : '',
  );
  if (meanings.has('subtotal') && (isKnown || meanings.has('extra') || meanings.has('tax'))) return true;
  if (claim.isOnTarget || entries.some(({ role }) => role === 'extra')) return false;
  return elements
    .filter(({ label }) => /[1-9]\d? ?%/.test(label))
    .filter(isNote)
    .some(({ label, control, selected, checked }) => {
      const { meanings } = wordingOf(label);
      return !meanings.has('discount') && (control ? selected || checked : meanings.has('extra'));
    });
}

/** Equal sums whose labels start alike may be two shops' totals, unless the layout shows that one repeats the other. */
function mayBeTwoSums(claims: Priced[], counted: Entry[], screen: Screen, target: Element | undefined): boolean {
  const alike = Map.groupBy(
    counted
      .filter(isPriced)
      .filter(
        (entry) => (claims.includes(entry) || entry.role === 'loose') && !isRecurring(entry) && !entry.isInSentence,
      ),
    ({ role, label, sum }) => `${sum.value} ${role === 'item' ? '' : /\p{L}+/u.exec(label.toLowerCase())}`,
  );
  const scrolls = ({ element }: Entry): boolean =>
    screen.elements.some(({ scrollable, bounds }) => scrollable && contains(bounds, centreOf(element.bounds)));
  return [...alike.values()].some(([first, second, third]) => {
    if (!first || !second) return false;
    if (third || first.role !== 'total') return true;
    const isFooter = scrolls(first) !== scrolls(second) || (target && areLevel(second.element.bounds, target.bounds));
    const ahead = counted.slice(0, counted.indexOf(first));
    const between = counted.slice(ahead.length, counted.indexOf(second));
    const hasOwnItems = between.some(({ role }) => role === 'item' || role === 'subtotal');
    return !isFooter && (hasOwnItems || !addsUp(ahead, first.sum));
  });
}

/** The tree does not say which price is struck out. Of two for one item, it is the higher. */
function withoutOldPrices(entries: Entry[]): Entry[] {
  const saves = (old: Money, now: Money): boolean =>
    entries.some(({ role, sum }) => role === 'discount' && sum?.value === subtractMoney(old, now).value);
  return entries.filter(({ sum, labelled, role }) => {
    const isNewPrice = (other: Entry): boolean =>
      other.labelled === labelled &&
      other.role === role &&
      !!sum &&
      other.sum?.currency === sum.currency &&
      compareMoney(other.sum, sum) < 0 &&
      (['item', 'subtotal', 'extra'].includes(role) || saves(sum, other.sum));
    return !entries.some(isNewPrice);
  });
}

function sumOf(entries: Entry[], roles: Role[], currency: string): Money {
  return entries
    .flatMap(({ role, sum }) => (roles.includes(role) && sum?.currency === currency ? sum : []))
    .reduce(addMoney, money('0', currency));
}

/** `base` with the charges among `entries`, and less their discounts. */
function adjusted(base: Money, entries: Entry[], charges: Role[] = ['extra', 'tax']): Money {
  return subtractMoney(
    addMoney(base, sumOf(entries, charges, base.currency)),
    sumOf(entries, ['discount'], base.currency),
  );
}

/** Whether the subtotal or the items make `total`, with every charge. Tax and savings may be in the prices already. */
function addsUp(parts: Entry[], total: Money): boolean {
  const undiscounted = parts.filter(({ role, isNegative }) => role !== 'discount' || isNegative);
  const subtotals = parts.flatMap(({ role, sum }) =>
    role === 'subtotal' && sum?.currency === total.currency ? sum : [],
  );
  const bases = [...subtotals, sumOf(parts, ['item', 'amount'], total.currency)];
  return bases.some((base) =>
    [parts, undiscounted].some((lines) =>
      [adjusted(base, lines), adjusted(base, lines, ['extra'])].some((made) => compareMoney(made, total) === 0),
    ),
  );
}

/** Whether the other sums suggest that more is paid than `claim`. */
function isContradicted(claim: Priced, others: Entry[], counted: Entry[]): boolean {
  const total = claim.sum;
  const parts = counted.filter(({ role }) => role !== 'total');
  const at = counted.indexOf(claim);
  const follows = (entry: Entry): boolean => !claim.isOnTarget && counted.indexOf(entry) > at;
  const isMore = (sum: Money): boolean => compareMoney(sum, total) > 0;
  const exceeds = ({ sum }: Entry): boolean => !sum || isMore(adjusted(sum, parts, []));
  // A row that can be tapped, away from the total, is something else on sale. One that is picked may be a tip.
  const isOnSale = (entry: Entry): boolean => {
    const { control, selected, checked } = entry.element;
    return entry.role === 'item' && control && (claim.isOnTarget || (follows(entry) && !selected && !checked));
  };
  const charged = others.filter(
    (entry) => entry.role !== 'discount' && !isOnSale(entry) && (!entry.sum || /[1-9]/.test(entry.sum.value)),
  );
  const late = charged.filter((entry) => follows(entry) && !isTaxWithin(entry, total));

  if (charged.some((entry) => (entry.role === 'loose' || entry.role === 'amount' || follows(entry)) && exceeds(entry)))
    return true;
  if (late.length > 0) {
    // They are harmless if the total is made with them, or is split among them.
    const early = parts.filter((entry) => !follows(entry));
    const isSplit = late.every(({ role }) => role === 'item' || role === 'amount') && addsUp(late, total);
    return !isSplit && (!addsUp(parts, total) || addsUp(early, total));
  }
  if (addsUp(parts, total)) return false;
  // An item or an amount as large as the total leaves no room for a fee.
  const whole = parts.find(
    (entry) =>
      (entry.role === 'item' || entry.role === 'amount') && !follows(entry) && entry.sum?.value === total.value,
  );
  const items = sumOf(
    charged.filter(({ element }) => !element.control || !claim.isOnTarget),
    ['item'],
    total.currency,
  );
  const base = charged.findLast(({ role }) => role === 'subtotal')?.sum ?? (whole && !isMore(items) ? total : items);
  return (
    charged.some(exceeds) ||
    isMore(adjusted(base, [...charged, ...parts.filter(({ role }) => role === 'discount')], ['extra']))
  );
}

/** Whether a line such as "VAT 20%" is the part of `total` that such a tax makes up, to the nearest hundredth. */
function isTaxWithin({ role, label, sum }: Entry, total: Money): boolean {
  const rate = Number(/([\d.,]+) ?%/.exec(label)?.[1]?.replace(',', '.'));
  return role === 'tax' && Math.abs((Number(total.value) * rate) / (100 + rate) - Number(sum?.value)) < 0.01;
}

/** As in "£4.99 a month, billed annually", or "Due today" under "Pay in 4". */
function hasOtherTerms(elements: Element[], claims: Entry[]): boolean {
  const claim = claims.at(-1);
  const chosen = elements.filter(
    ({ checked, control, selected, ref }) => !control || checked || selected || ref === claim?.element.ref,
  );
  const { meanings } = wordingOf(chosen.flatMap(({ labels }) => labels).join(' | '));
  const isFirst = claims.some(({ isOnTarget, meanings }) => !isOnTarget && meanings.has('today'));
  return (isFirst && meanings.has('instalment')) || (!!claim?.meanings.has('periodic') && meanings.has('yearly'));
}
