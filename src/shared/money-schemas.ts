// Apart from money.ts and spend.ts, so that the companion page loads without zod.
import { z } from 'zod';

/** `value` is an exact decimal with at least the currency's usual decimals, and `currency` an ISO 4217 code. */
export const moneySchema = z.object({
  value: z.string().regex(/^-?\d+(\.\d+)?$/),
  currency: z.string().regex(/^[A-Z]{3}$/),
});

/** What one action adds to the money spent. */
export const spendSchema = z.object({
  /** The same for the steps of one purchase, such as Checkout and then Pay. */
  purchase: z.string(),
  /** Its total, less what the earlier steps of its purchase have counted. */
  sum: moneySchema.optional(),
  /** It may pay a sum that is not known. */
  unread: z.literal(true).optional(),
});
