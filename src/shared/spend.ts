import type { z } from 'zod';
import { counted } from './counted';
import { addMoney, formatMoney, type Money } from './money';
import type { spendSchema } from './money-schemas';

export type Spend = z.infer<typeof spendSchema>;

export interface Spent {
  /** One for each currency. */
  sums: Money[];
  /** The number of purchases whose sum is not known. */
  unread: number;
}

/** Takes them oldest first, since a purchase's last step says whether its sum is known. */
export function sumUp(spends: Spend[]): Spent {
  const byCurrency = Map.groupBy(
    spends.flatMap(({ sum }) => sum ?? []),
    ({ currency }) => currency,
  );
  const lastSteps = new Map(spends.map((spend) => [spend.purchase, spend]));
  return {
    sums: [...byCurrency.values()].map((sums) => sums.reduce(addMoney)),
    unread: [...lastSteps.values()].filter(({ unread }) => unread).length,
  };
}

/** Such as "£50.00 + 1 unknown sum". Empty if nothing was spent. */
export function describeSpent({ sums, unread }: Spent): string {
  return [...sums.map(formatMoney), ...(unread > 0 ? [counted(unread, 'unknown sum')] : [])].join(' + ');
}
