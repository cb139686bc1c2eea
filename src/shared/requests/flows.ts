import { z } from 'zod';
import {
  type DemonstrationView,
  type FlowDraft,
  LARGEST_FLOW,
  type ListedFlow,
  LONGEST_VALUE,
  type Proposal,
} from '../flow';
import { manualInputSchema } from '../mirror';
import { entryIdSchema, sessionIdSchema } from '../timeline';
import { takes } from './request';

const name = z.string().max(255);
const hash = z.string().length(64);
const inSession = z.strictObject({ session: sessionIdSchema });

export const flowRequests = {
  listFlows: takes(z.void()).gives<{ flows: ListedFlow[]; proposals: Proposal[] }>(),
  /** With `over`, replaces that flow. With `proposal`, accepts it as this text. */
  saveFlow: takes(
    z.strictObject({
      name,
      source: z.string().max(4 * LARGEST_FLOW),
      over: z.strictObject({ name, hash }).optional(),
      proposal: z.uuid().optional(),
    }),
  ).gives(),
  deleteFlow: takes(z.strictObject({ name })).gives(),
  /** Gives the hash of what is left. */
  deleteFlowStep: takes(z.strictObject({ name, hash, step: z.int().min(1) })).gives<string>(),
  rejectFlow: takes(z.strictObject({ proposal: z.uuid() })).gives(),
  /** Asks for a file and reads it, to be looked over before it is saved. */
  importFlow: takes(z.void()).gives<{ name: string; source: string } | undefined>(),
  /** Asks where to save, and gives that path. */
  exportFlow: takes(z.strictObject({ name })).gives<string | undefined>(),

  /** Resolves once the run has begun. `hash` is that of the text which the person has seen. */
  runFlow: takes(
    inSession.extend({
      name,
      hash,
      parameters: z.array(z.tuple([name, z.string().max(LONGEST_VALUE)])).max(1000),
      fromStep: z.int().min(1).optional(),
    }),
  ).gives(),
  /** Cancels the run that is under way, or puts the last one away. */
  dismissRun: takes(inSession).gives(),

  /** If a demonstration is already under way, gives that one. */
  startDemonstration: takes(inSession).gives<DemonstrationView>(),
  /** The person's input while they demonstrate. It gives the steps if they may have changed. */
  demonstrate: takes(inSession.extend({ input: manualInputSchema })).gives<DemonstrationView | undefined>(),
  finishDemonstration: takes(inSession).gives<FlowDraft>(),
  discardDemonstration: takes(inSession).gives(),
  draftFromTimeline: takes(inSession.extend({ first: entryIdSchema, last: entryIdSchema })).gives<FlowDraft>(),
  /** `variables` has a name for each typed value that is to be a parameter or is a secret. */
  saveDraft: takes(z.strictObject({ draft: z.uuid(), name, variables: z.array(name.optional()).max(1000) })).gives(),
};
