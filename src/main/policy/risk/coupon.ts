import words from '../../../../resources/words/money.json';
import type { Element, Screen } from '../../screen/model';
import { labelRisks, read } from './label';
import { Phrases } from './phrases';
import { fieldBeside } from './wrappers';

const COUPON = Phrases.of(words.coupons);
const APPLYING = Phrases.of(words.coupons, words.applies);

/** Whether its words, with those of a field beside it, say only that it applies a coupon. A gift card is not one. */
export function namesCoupon(element: Element, { elements }: Screen): boolean {
  const { labels } = element;
  const field = fieldBeside(element, elements);
  const said = [...labels, ...(field?.labels ?? [])].map(read);
  return said.some((text) => COUPON.has(text)) && said.every((text) => APPLYING.covers(text)) && labels.length > 0;
}

/** Whether it also leaves the paying to a later button. */
export function onlyAppliesCoupon(element: Element, screen: Screen): boolean {
  const paysLater = (other: Element): boolean =>
    other.role === 'button' &&
    other.obscured !== 'behind dialog' &&
    other.bounds.y > element.bounds.y &&
    labelRisks(other.label).includes('pay') &&
    !APPLYING.covers(read(other.label));
  return namesCoupon(element, screen) && screen.elements.some(paysLater);
}
