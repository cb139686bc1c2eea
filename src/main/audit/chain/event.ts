import { hash, randomUUID } from 'node:crypto';
import canonicalize from 'canonicalize';
import { z } from 'zod';
import { recordedApproverSchema } from '../../../shared/approver';
import { caseSchema } from '../../../shared/case';
import { consequenceSchema, SEQUELS } from '../../../shared/consequence';
import { runContentSchema, runLinkSchema } from '../../../shared/flow-record';
import { spendSchema } from '../../../shared/money-schemas';
import { CHOICES } from '../../../shared/record';
import type { Spend } from '../../../shared/spend';
import { TASK_OUTCOMES } from '../../../shared/task';
import { DECISIONS, EFFECTS, KINDS } from '../../../shared/verdict';

/** The version of links, checkpoints and bundles. docs/formats.md describes it. */
export const FORMAT = 1;

/** The chain that lists the sessions. Every other chain is named after its session. */
export const INDEX_CHAIN = 'index';

export const digestSchema = z.string().regex(/^[0-9a-f]{64}$/);
export const timeSchema = z.int().min(0).max(8.64e15);

const profileFacts = z.object({ name: z.string(), hash: z.string() });

/** The part of an event that is never erased or withheld, so nothing read from the phone or typed on it belongs here. */
const metadataSchema = z.discriminatedUnion('kind', [
  z.object({
    kind: z.literal('start'),
    mode: z.string(),
    device: z.object({
      model: z.string(),
      platform: z.enum(['android', 'ios']),
      detail: z.string(),
      simulated: z.boolean(),
      serial: z.string(),
    }),
    profile: profileFacts,
    filtered: z.literal(true).optional(),
  }),
  z.object({
    kind: z.literal('intent'),
    agent: z.string(),
    key: z.string().optional(),
    task: z.int().optional(),
    tool: z.string(),
    asks: z.enum(['action', 'plan', 'app', 'help', 'question']).optional(),
    profileHash: z.string(),
    decision: z.enum(DECISIONS).optional(),
    effect: z.enum(EFFECTS).optional(),
    grant: z.string().optional(),
  }),
  z.object({
    kind: z.literal('ruling'),
    choice: z.enum(CHOICES),
    by: z.enum(['person', 'script', 'nobody']),
    approver: recordedApproverSchema.optional(),
  }),
  z.object({ kind: z.literal('outcome'), status: z.enum(['done', 'denied', 'failed', 'unknown']) }),
  z.object({
    kind: z.literal('happening'),
    what: z.string(),
    agent: z.string().optional(),
    key: z.string().optional(),
    task: z.int().optional(),
    outcome: z.enum(TASK_OUTCOMES).optional(),
    profile: profileFacts.optional(),
    run: runLinkSchema.optional(),
    choice: z.enum(CHOICES).optional(),
    approver: recordedApproverSchema.optional(),
  }),
  z.object({ kind: z.literal('note') }),
  z.object({ kind: z.literal('attachment') }),
  z.object({ kind: z.literal('end'), interrupted: z.boolean() }),
  z.object({ kind: z.literal('erasure'), cause: z.enum(['person', 'age', 'size']) }),
  z.object({ kind: z.literal('created') }),
  z.object({ kind: z.literal('loss'), cause: z.enum(['emptied', 'replaced']), sessions: z.int() }),
  z.object({ kind: z.literal('anchor'), session: z.string(), seq: z.int(), hash: digestSchema }),
  z.object({ kind: z.literal('retention'), days: z.int().optional(), megabytes: z.int().optional() }),
]);

export const PARTS = ['content', 'screen', 'serial'] as const;

export const linkSchema = z.object({
  v: z.literal(FORMAT),
  chain: z.string(),
  seq: z.int().min(1),
  at: timeSchema,
  prev: digestSchema.nullable(),
  /** The `seq` of the event that this one follows up, as an outcome does an intent. */
  step: z.int().min(1).optional(),
  meta: metadataSchema,
  digests: z.partialRecord(z.enum(PARTS), digestSchema),
});

const factsSchema = z.array(z.object({ label: z.string(), value: z.string() }));

/** A sum in which the privacy filter has hidden something is no longer a number. */
export const recordedSpendSchema = spendSchema.or(
  spendSchema.pick({ purchase: true }).transform((spend): Spend => ({ ...spend, unread: true })),
);

export const contentSchema = z.object({
  text: z.string().optional(),
  arguments: z.record(z.string(), z.unknown()).optional(),
  claim: z.string().optional(),
  app: z.string().optional(),
  appName: z.string().optional(),
  target: z
    .object({
      role: z.string(),
      label: z.string(),
      id: z.string(),
      area: z.object({ x: z.number(), y: z.number(), width: z.number(), height: z.number() }),
      locator: z
        .object({ id: z.string(), text: z.string(), index: z.int(), scrolls: z.boolean() })
        .partial()
        .optional(),
    })
    .optional(),
  details: factsSchema.optional(),
  reasons: z.array(z.string()).optional(),
  card: z
    .object({
      binds: factsSchema,
      warnings: z.array(z.string()),
      changes: z.array(z.object({ before: z.string(), after: z.string() }).partial()).optional(),
    })
    .optional(),
  withdrawn: z.literal(true).optional(),
  /** That of the `subject` which an approver's passkey signed. */
  salt: z.string().optional(),
  case: caseSchema.optional().catch(undefined),
  consequence: consequenceSchema.optional().catch(undefined),
  sequel: z.enum(SEQUELS).optional().catch(undefined),
  kinds: z.array(z.enum(KINDS)).optional().catch(undefined),
  spend: recordedSpendSchema.optional().catch(undefined),
  picture: digestSchema.optional(),
  attachment: z.object({ kind: z.enum(['log', 'recording']), hash: digestSchema, bytes: z.int() }).optional(),
  flow: runContentSchema.optional(),
  /** A profile's JSON, as text. */
  profile: z.string().optional(),
});

export type Metadata = z.infer<typeof metadataSchema>;
export type Link = z.infer<typeof linkSchema>;
export type Content = z.infer<typeof contentSchema>;
export type Part = (typeof PARTS)[number];

/** An event as it is stored: its link in canonical JSON, and those of its salted parts that are at hand. */
export type StoredEvent = { link: string } & Record<Part, string | null>;

export interface ChainEvent {
  link: Link;
  content?: Content;
  screen?: string;
  /** In a bundle: a part is a cleaned copy, which does not match its digest. */
  cleaned?: boolean;
}

export function sha256(data: string | Uint8Array): string {
  return hash('sha256', data);
}

/** RFC 8785. */
export function canonical(value: object): string {
  return canonicalize(value) as string;
}

export const SALT_LENGTH = 32;

/** The salt keeps a digest from confirming a guess at a part that was erased or withheld. */
export function salted(text: string): string {
  return randomUUID().replaceAll('-', '') + text;
}

export function unsalted(part: string): string {
  return part.slice(SALT_LENGTH);
}

export function parseEvent({ link, content, screen }: StoredEvent): ChainEvent {
  return {
    link: JSON.parse(link),
    content: content === null ? undefined : JSON.parse(unsalted(content)),
    screen: screen === null ? undefined : unsalted(screen),
  };
}
