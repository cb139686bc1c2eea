import type { Kind } from '../../../shared/verdict';
import type { Element, Screen } from '../../screen/model';
import { amountsIn } from '../../screen/money/amounts';
import type { Hazard } from './hazard';
import { isWithin } from './wrappers';

const PRICE = /^(\p{L}{0,3}\p{Sc}\s?\d[\d.,\s]*|\d[\d.,\s]*\p{Sc})(\s?\/\s?\p{L}+)?$/u;

export function isPrice(text: string): boolean {
  return PRICE.test(text.normalize('NFKC').trim());
}

/** "Send $40" pays, and so does "Send" under a sum or "Confirm" beside a total. Sums in a list, as in a chat, do not count. */
export function moneyHazards(kinds: Kind[], element: Element, screen: Screen): Hazard[] {
  if (kinds.length === 0 || kinds.includes('pay')) return [];
  if (!element.row && amountsIn([{ labels: [element.label, ...element.labels] }]).length > 0) {
    return [{ kind: 'pay', why: 'Its label names a sum of money.' }];
  }
  const texts = screen.elements
    .filter((each) => !each.row && each.obscured !== 'behind dialog' && !isWithin(each, screen, ({ row }) => row))
    .flatMap(({ labels, value }) => (value ? [...labels, value] : labels));
  const confirmsSum = kinds.includes('confirm') && amountsIn([{ labels: texts }]).length > 0;
  const sendsSum = kinds.includes('send') && texts.some(isPrice);
  return confirmsSum || sendsSum ? [{ kind: 'pay', why: 'The page shows a sum of money that it may pay.' }] : [];
}
