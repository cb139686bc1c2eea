import words from '../../../../resources/words/money.json';
import type { Money } from '../../../shared/money';
import type { Element } from '../model';
import { hasSumAfterFor, numbersIn } from './amounts';
import { localeOf } from './currency';
import type { Line } from './lines';
import { wordingOf } from './words';

const COUNTS: Record<string, string> = words.counts;
/** A letter of a script that sets its words apart. */
const LETTER = /[[\p{L}\p{M}]--[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}]]/v.source;

/** From 2 to 99. A larger number is mostly part of a name, as in "500 coins". */
function hasQuantity(text: string, locale: string | undefined): boolean {
  const counts = ['en', localeOf(locale)?.language ?? ''].flatMap((language) => COUNTS[language]?.split(', ') ?? []);
  const inWords = new RegExp(`(?<!${LETTER})(?:${counts.join('|')})(?!${LETTER})`, 'iv');
  return inWords.test(text) || numbersIn(text).some(({ sign, digits }) => !sign && /^([2-9]|[1-9]\d)$/.test(digits));
}

/** As in "3 tickets at $20", or "$20" above "each". The sum in "3 tickets for $20" is the whole. */
export function mayBeUnitPrice(texts: string[], locale: string | undefined): boolean {
  const isCounted = texts.some((text) => hasQuantity(text, locale)) && !texts.some(hasSumAfterFor);
  return isCounted || texts.some((text) => wordingOf(text).meanings.has('subtotal'));
}

/** As the sum in "Pay for 3 tickets at $20" does. */
export function followsQuantity({ source, text }: Line, locale: string | undefined): boolean {
  return hasQuantity(source.slice(0, source.indexOf(text)), locale) && !hasSumAfterFor(source);
}

/** As a screen's only price may be, beside a stepper or "Qty: 3". */
export function mayBeMultiplied(elements: Element[], counted: Line[], total: Money): boolean {
  if (counted.some(({ meanings, sum }) => meanings.has('total') || sum?.value !== total.value)) return false;
  const ownDigits = counted.flatMap(({ text }) => text.match(/\d+/g) ?? []);
  return elements
    .flatMap(({ control, labels, value }) => value ?? (control ? [] : labels))
    .map((text) => /^(?:\p{L}+: ?|[x×] ?)?(\d\d?)$/u.exec(text)?.[1] ?? '')
    .some((number) => Number(number) > 1 && !ownDigits.includes(number));
}
