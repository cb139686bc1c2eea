import { z } from 'zod';

/** What an action does in a person's terms, as far as the screen told before it ran. */
export const consequenceSchema = z.object({
  verb: z.enum(['send', 'share', 'delete', 'remove', 'call', 'sign-in']),
  /** Who gets the message or the call, what goes, or which site is signed in to. Absent where that cannot be told. */
  object: z.string().optional(),
  /** The message, or what a dialog says of the deletion. */
  text: z.string().optional(),
});

export type Consequence = z.infer<typeof consequenceSchema>;

/** What the screen showed after an action: a new dialog, a new error, the message still in its field, or a sign-in. */
export const SEQUELS = ['dialog', 'error', 'draft', 'signed-in'] as const;

export type Sequel = (typeof SEQUELS)[number];

const HEADINGS = { send: 'Send to', share: 'Share with', delete: 'Delete', remove: 'Remove', call: 'Call' };

/** Such as "Send to Mum". */
export function headingOf({ verb, object }: Consequence): string | undefined {
  return object && verb !== 'sign-in' ? `${HEADINGS[verb]} ${object}` : undefined;
}
