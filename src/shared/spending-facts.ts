import { formatMoney } from './money';
import type { Fact } from './session';
import { describeSpent, sumUp } from './spend';
import type { Entry } from './timeline';

/** What a step paid, or would have paid. */
export function spendingFacts({ amount, spent, status }: Entry): Fact[] {
  if (!spent) return amount && status !== 'pending' ? [{ label: 'Not spent', value: formatMoney(amount) }] : [];
  const sum = describeSpent(sumUp([spent]));
  const rest = amount && amount.value !== spent.sum?.value && `, as part of a purchase of ${formatMoney(amount)}`;
  return [{ label: status === 'unknown' ? 'Perhaps spent' : 'Spent', value: `${sum}${rest || ''}` }];
}
