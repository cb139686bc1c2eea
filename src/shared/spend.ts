import { z } from 'zod';
import { counted } from './counted';
import { addMoney, formatMoney, type Money, moneySchema } from './money';

/** What one action adds to the money spent. */
export const spendSchema = z.object({
  /** The same for the steps of one purchase, such as Checkout and then Pay. */
  purchase: z.string(),
  /** Its total, less what the earlier steps of its purchase have counted. */
  sum: moneySchema.optional(),
  /** It may pay a sum that is not known. */
  unread: z.literal(true).optional(),
});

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
