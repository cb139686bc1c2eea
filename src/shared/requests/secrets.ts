import { z } from 'zod';
import { appPatternSchema } from '../profile';
import { takes } from './request';

export const LONGEST_SECRET = 4096;

const name = z.string().max(1000);
const termsSchema = z.strictObject({ name, apps: z.array(appPatternSchema).max(500), anyField: z.boolean() });

export type ListedSecret = z.infer<typeof termsSchema>;

/** No request gives a value back. */
export const secretRequests = {
  listSecrets: takes(z.void()).gives<{ keychain: boolean; secrets: ListedSecret[] }>(),
  /** Replaces any secret of the same name. */
  saveSecret: takes(
    termsSchema.extend({ value: z.string().max(LONGEST_SECRET), forIos: z.boolean().optional() }),
  ).gives(),
  removeSecret: takes(z.strictObject({ name })).gives(),
};
