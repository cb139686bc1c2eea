import { z } from 'zod';
import type { SessionSummary } from '../../../shared/timeline';
import { isRiskyEffect } from '../../../shared/verdict';
import { digestSchema, FORMAT, type Link, timeSchema } from './event';

export const CHECKPOINT_TYPE = 'application/vnd.chaperone.checkpoint+json';

/**
 * The signed head of a chain. Each event replaces it, so a chain that was cut short has no checkpoint that fits.
 * It carries the counts that the list of sessions needs, which are then signed too.
 */
const checkpointSchema = z.object({
  v: z.literal(FORMAT),
  chain: z.string(),
  /** The signer's fingerprint. */
  key: z.string(),
  seq: z.int().min(0),
  hash: digestSchema.nullable(),
  actions: z.int(),
  denied: z.int(),
  risky: z.int(),
  ended: z.object({ at: timeSchema, interrupted: z.boolean() }).optional(),
  /** The `seq` of the latest erasure. Earlier events may lack their parts. */
  erased: z.int().optional(),
  retention: z.object({ days: z.int().optional(), megabytes: z.int().optional() }).optional(),
  /** The `seq` of an event that was appended with no valid checkpoint before it. */
  brokenAt: z.int().optional(),
});

export type Checkpoint = z.infer<typeof checkpointSchema>;

export function parseCheckpoint(text: string): Checkpoint | undefined {
  try {
    return checkpointSchema.parse(JSON.parse(text));
  } catch {
    return undefined;
  }
}

export function emptyCheckpoint(chain: string, key: string): Checkpoint {
  return { v: FORMAT, chain, key, seq: 0, hash: null, actions: 0, denied: 0, risky: 0 };
}

export function advance(before: Checkpoint, { seq, at, meta }: Link, hash: string): Checkpoint {
  const next = { ...before, seq, hash };
  if (meta.kind === 'intent') next.actions += 1;
  if (meta.kind === 'intent' && isRiskyEffect(meta.effect)) next.risky += 1;
  if (meta.kind === 'outcome' && meta.status === 'denied') next.denied += 1;
  if (meta.kind === 'end') next.ended = { at, interrupted: meta.interrupted };
  if (meta.kind === 'erasure') next.erased = seq;
  if (meta.kind === 'retention') next.retention = { days: meta.days, megabytes: meta.megabytes };
  return next;
}

export function summarizeSession(first: Link, head: Checkpoint, alive: boolean): SessionSummary | undefined {
  if (first.meta.kind !== 'start') return undefined;
  const { mode, device, profile } = first.meta;
  const { chain: id, ended, actions, denied, risky } = head;
  const unended = alive ? 'live' : 'interrupted';
  const state = ended ? (ended.interrupted ? 'interrupted' : 'ended') : unended;
  const erased = head.erased !== undefined;
  return { id, startedAt: first.at, endedAt: ended?.at, state, mode, device, profile, actions, denied, risky, erased };
}
