import { z } from 'zod';
import { manualInputSchema } from '../mirror';
import type { ProfileEntry } from '../profile';
import { answerSchema, messageSchema, type Overview } from '../session';
import type { Page } from '../timeline';
import { takes } from './request';

const id = z.string().min(1).max(500);
const inSession = z.strictObject({ session: id });

export const sessionRequests = {
  overview: takes(z.void()).gives<Overview>(),
  listProfiles: takes(z.void()).gives<ProfileEntry[]>(),
  startSession: takes(z.strictObject({ device: id, profile: id, installHelper: z.boolean() })).gives(),
  assignAgent: takes(z.strictObject({ agent: id, session: id.optional() })).gives(),
  declineSession: takes(z.strictObject({ agent: z.string() })).gives(),
  pauseSession: takes(inSession).gives(),
  handBack: takes(inSession.extend({ message: messageSchema })).gives(),
  stopSession: takes(inSession).gives(),
  switchProfile: takes(inSession.extend({ profile: id })).gives(),
  revokeGrant: takes(inSession.extend({ grant: id })).gives(),
  undoRule: takes(inSession.extend({ rule: id })).gives(),
  answerCard: takes(z.strictObject({ card: id, answer: answerSchema })).gives(),
  cardPicture: takes(z.strictObject({ card: id })).gives<Uint8Array | undefined>(),
  recentActivity: takes(inSession).gives<Page>(),
  /** The port arrives as a `MirrorPortMessage` on the page's window. */
  openMirror: takes(inSession).gives(),
  manualInput: takes(inSession.extend({ input: manualInputSchema })).gives(),
  /** Settles when the script ends. */
  runSampleAgent: takes(z.void()).gives(),
};
