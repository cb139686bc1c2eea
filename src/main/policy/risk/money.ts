import type { Kind } from '../../../shared/verdict';
import type { Element, Screen } from '../../screen/model';
import { amountsIn, isPrice } from '../../screen/money/amounts';
import { linesOf } from '../../screen/money/lines';
import type { Hazard } from './hazard';
import { isWithin } from './wrappers';

/** "Send $40" pays, and so does "Send" under a sum or "Confirm" beside a total. Sums in a list, as in a chat, do not count. */
export function moneyHazards(kinds: Kind[], element: Element, screen: Screen): Hazard[] {
  if (kinds.length === 0 || kinds.includes('pay')) return [];
  if (!element.row && amountsIn([{ labels: [element.label, ...element.labels] }]).length > 0) {
    return [{ kind: 'pay', why: 'Its label names a sum of money.' }];
  }
  const page = screen.elements.filter(
    (each) => !each.row && each.obscured !== 'behind dialog' && !isWithin(each, screen, ({ row }) => row),
  );
  const texts = page.flatMap(({ labels, value }) => (value ? [...labels, value] : labels));
  const confirmsSum = kinds.includes('confirm') && amountsIn([{ labels: texts }]).length > 0;
  const sendsSum = kinds.includes('send') && (texts.some(isPrice) || namesAmount(page, screen));
  return confirmsSum || sendsSum ? [{ kind: 'pay', why: 'The page shows a sum of money that it may pay.' }] : [];
}

/** As "Amount: €40" does, or a number in a field named Amount. */
function namesAmount(page: Element[], { state }: Screen): boolean {
  return linesOf(page, state.locale).some(
    ({ isKnown, meanings }) => isKnown && (meanings.has('amount') || meanings.has('total')),
  );
}
