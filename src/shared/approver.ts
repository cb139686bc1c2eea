import { z } from 'zod';

/** What an answer gives besides its choice. */
const termsSchema = z.object({
  grant: z.object({ scope: z.enum(['control', 'app']), minutes: z.int() }).optional(),
  allowRoutine: z.literal(true).optional(),
  remember: z.boolean().optional(),
});

/** An approver as the record keeps them. An erasure leaves all of it, so it holds nothing from the phone. */
export const recordedApproverSchema = z.object({
  name: z.string(),
  terms: termsSchema.optional(),
  passkey: z
    .object({
      publicKey: z.string(),
      origin: z.string(),
      authenticatorData: z.string(),
      clientDataJSON: z.string(),
      signature: z.string(),
      /** The digest of all that the card showed and of the whole answer. Its salt is not kept. */
      card: z.string(),
      /** The salted digest of a corrected text, or of the id of the app that was asked about. */
      subject: z.string().optional(),
    })
    .optional(),
});

export type RecordedApprover = z.infer<typeof recordedApproverSchema>;
