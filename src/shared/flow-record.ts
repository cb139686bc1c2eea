import { z } from 'zod';
import type { RunStep } from './flow';

/** What the chain itself holds of a run, so that no erasure or withholding can change it. */
export const runLinkSchema = z.object({
  /** Counts from 1 in each session. Tries of one flow with the same values share it. */
  flow: z.int(),
  /** Absent for a run of the whole flow. */
  fromStep: z.int().optional(),
  /** Only on the event that ends the run. */
  verdict: z.enum(['passed', 'failed']).optional(),
  /** The session of the same suite in which it ran, where that is not this one. */
  elsewhere: z.string().max(64).optional(),
});

const stepSchema = z.object({
  number: z.string(),
  depth: z.int(),
  text: z.string(),
  file: z.string(),
  line: z.int(),
  state: z.enum(['done', 'excused', 'skipped', 'failed', 'not run']),
  /** The last action of a step that failed or was excused, by its place among the session's actions, from 1. */
  action: z.int().optional(),
});

const buildSchema = z
  .object({ system: z.string(), commit: z.string(), branch: z.string(), run: z.string(), url: z.string() })
  .partial();

/** Both events of a run hold this. Only the last has texts, steps and apps' versions. */
export const runContentSchema = z.object({
  name: z.string(),
  hash: z.string().optional(),
  chaperone: z.string(),
  ci: buildSchema.optional(),
  apps: z.array(z.object({ id: z.string(), version: z.string().optional() })),
  /** Each hash is that of the text as it ran, before anything in it was hidden. */
  files: z.array(z.object({ path: z.string(), hash: z.string(), text: z.string().optional() })),
  steps: z.array(stepSchema).optional(),
  /** The number of the step that ended it. */
  stoppedAt: z.string().optional(),
  problem: z.string().optional(),
});

export type RunLink = z.infer<typeof runLinkSchema>;
export type RunContent = z.infer<typeof runContentSchema>;
export type RecordedStep = z.infer<typeof stepSchema>;
export type Build = z.infer<typeof buildSchema>;

export const RECORDED_STATES: Record<RunStep['state'], RecordedStep['state']> = {
  waiting: 'not run',
  running: 'failed',
  done: 'done',
  excused: 'excused',
  skipped: 'skipped',
  stopped: 'failed',
};

export type FlowVerdict = 'passed' | 'failed' | 'unfinished';

/** One try of one flow. It has no content if that was erased or withheld. Its texts are untrusted. */
export interface RecordedRun extends Omit<RunLink, 'verdict'>, Partial<RunContent> {
  verdict: FlowVerdict;
  /** Counts from 1 for each flow. */
  try: number;
  /** A later try's verdict counts in its place. */
  retried: boolean;
  /** It failed by never beginning, as when it could not be read. */
  unrun?: true;
  /** The `seq` of its first event. */
  seq: number;
  task?: number;
}
