import words from '../../../../resources/words/money.json';
import type { Money } from '../../../shared/money';
import type { Element } from '../model';
import { hasSumAfterFor, isPrice, numbersIn } from './amounts';
import type { Line } from './lines';
import { wordingOf } from './words';

const COUNT = `(?:${words.counts.replaceAll(', ', '|')})`;
/** A letter of a script that sets its words apart. */
const LETTER = /[[\p{L}\p{M}]--[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}]]/v.source;
const IN_WORDS = new RegExp(`(?<!${LETTER})${COUNT}(?!${LETTER})`, 'iv');

/** From 2 to 99. A larger number is mostly part of a name, as in "500 coins". */
function hasQuantity(text: string): boolean {
  return IN_WORDS.test(text) || numbersIn(text).some(({ sign, digits }) => !sign && /^([2-9]|[1-9]\d)$/.test(digits));
}

/** As in "3 tickets at $20", or "$20" above "each". The sum in "3 tickets for $20" is the whole. */
export function mayBeUnitPrice(texts: string[]): boolean {
  const isCounted = texts.some(hasQuantity) && !texts.some(hasSumAfterFor);
  return isCounted || texts.some((text) => wordingOf(text).meanings.has('subtotal'));
}

/** As the sum in "Pay for 3 tickets at $20" does. */
export function followsQuantity({ source, text }: Line): boolean {
  return hasQuantity(source.slice(0, source.indexOf(text))) && !hasSumAfterFor(source);
}

/** As a screen's only price may be, beside a stepper or "Qty: 3". "3 lines" counts too, unless the sum is the button's. */
export function mayBeMultiplied(elements: Element[], counted: Line[], total: Money, isOnTarget: boolean): boolean {
  if (counted.some(({ meanings, sum }) => meanings.has('total') || sum?.value !== total.value)) return false;
  const ownDigits = counted.flatMap(({ text }) => text.match(/\d+/g) ?? []);
  const texts = elements.flatMap(({ control, labels, value }) => value ?? (control ? [] : labels));
  const countsGoods = (text: string): boolean => !isPrice(text) && hasQuantity(/^(\S+) \p{L}+$/u.exec(text)?.[1] ?? '');
  if (!isOnTarget && texts.some(countsGoods)) return true;
  return texts
    .map((text) => /^(?:\p{L}+: ?|[x×] ?)?(\d\d?)$/u.exec(text)?.[1] ?? '')
    .some((number) => Number(number) > 1 && !ownDigits.includes(number));
}
