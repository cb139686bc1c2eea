import { z } from 'zod';
import type { Case } from './case';
import type { Consequence, Sequel } from './consequence';
import type { Platform } from './device';
import type { RecordedRun } from './flow-record';
import type { Money } from './money';
import { type Happening, type Intent, type Ruling, STATUSES, type Status, type StepTarget } from './record';
import type { Fact } from './session';
import type { Spend } from './spend';
import type { TaskOutcome, TaskPage } from './task';
import { DECISIONS, type Decision, EFFECTS, type Effect, type Kind } from './verdict';

export const sessionIdSchema = z.string().regex(/^\d{8}-\d{6}-[0-9a-f]{6}$/, 'not a session id');
/** A session's id, a colon, and the number of the entry's first event. */
export const entryIdSchema = z.string().regex(/^\d{8}-\d{6}-[0-9a-f]{6}:\d{1,12}$/, 'not the id of a step');
/** A session's id, a slash, and the picture's SHA-256. */
export const pictureIdSchema = z.string().regex(/^\d{8}-\d{6}-[0-9a-f]{6}\/[0-9a-f]{64}$/, 'not the id of a picture');

export const MAX_PAGE = 500;

/** Every part narrows the result. In `text`, each word must occur somewhere, and "quoted words" must occur together. */
export const querySchema = z.strictObject({
  text: z.string().max(1000).optional(),
  session: sessionIdSchema.optional(),
  /** A task's number, with `session`. */
  task: z.int().min(1).optional(),
  agent: z.string().max(1000).optional(),
  app: z.string().max(1000).optional(),
  tool: z.string().max(1000).optional(),
  /** What the profile said. What the person then said shows in `status`. */
  decision: z.enum(DECISIONS).optional(),
  status: z.enum(STATUSES).optional(),
  /** The risk. */
  effect: z.enum(EFFECTS).optional(),
  /** Milliseconds since 1970: `from` is included, `to` is not. */
  from: z.int().optional(),
  to: z.int().optional(),
  actionsOnly: z.boolean().optional(),
  limit: z.int().min(1).max(MAX_PAGE).optional(),
  /** The `next` of the page before. */
  cursor: z.int().min(0).optional(),
});

export type Query = z.infer<typeof querySchema>;

export const taskQuerySchema = z.strictObject({
  session: sessionIdSchema.optional(),
  /** By default 50, or with `session`, all of its tasks. */
  limit: z.int().min(1).max(MAX_PAGE).optional(),
  /** The `next` of the page before. */
  cursor: entryIdSchema.optional(),
});

export type TaskQuery = z.infer<typeof taskQuerySchema>;

/** What a receipt is for: a whole session, one of its tasks, or some of its entries. */
export const receiptScopeSchema = z.strictObject({
  session: sessionIdSchema,
  task: z.int().min(1).optional(),
  steps: z.array(entryIdSchema).min(1).max(100_000).optional(),
});

export type ReceiptScope = z.infer<typeof receiptScopeSchema>;

/** With `step`, an entry's id, the note belongs to that entry. Without, it is an entry of its own. */
export const newNoteSchema = z.strictObject({
  session: sessionIdSchema,
  step: entryIdSchema.optional(),
  text: z.string().trim().min(1).max(10_000),
});

export type NewNote = z.infer<typeof newNoteSchema>;

/** With neither limit, everything is kept. */
export const retentionSchema = z.strictObject({
  days: z.int().min(1).max(36_500).optional(),
  megabytes: z.int().min(1).max(10_000_000).optional(),
});

export type Retention = z.infer<typeof retentionSchema>;

/** What to leave out of a bundle. */
export const withholdingSchema = z.strictObject({
  /** Every picture and recording. */
  pictures: z.boolean().optional(),
  screenText: z.boolean().optional(),
  /** Ids of entries, which lose their content and pictures. */
  steps: z.array(entryIdSchema).max(100_000).optional(),
});

export type Withholding = z.infer<typeof withholdingSchema>;

export type Decider = Ruling['by'] | 'profile' | 'grant';

/** One row of the timeline: an agent's action, or something that happened to the session. Its texts are untrusted. */
export interface Entry {
  id: string;
  session: string;
  seq: number;
  at: number;
  kind: 'action' | 'start' | 'end' | 'attachment' | 'erasure' | Happening;
  summary: string;
  agent?: string;
  /** The preview of the agent's key. Without one, its name is self-declared. */
  key?: string;
  /** Its task's number. What was recorded before there were tasks has one only in a search by `task`. */
  task?: number;
  /** The agent's own words: an action's reason, the goal on `task`, and how it went on `task-ended`. */
  claim?: string;
  /** On `task-ended`, where the agent ended it. */
  outcome?: TaskOutcome;
  tool?: string;
  app?: string;
  /** The name that the phone gave `app`, if that was recorded. */
  appName?: string;
  /** Every action has one. */
  status?: Status;
  /** It has the status `failed` because the screen changed, or the person did it or corrected it. Nothing was sent. */
  withdrawn?: true;
  /** What the outcome said. A row has it only as the cause of what did not run as asked. */
  message?: string;
  /** On a row, the text that it typed or sent, or would have, as the record has it. */
  typed?: string;
  /** On a row, the person's words with their answer. */
  said?: string;
  decision?: Decision;
  effect?: Effect;
  /** What the action does, the gravest first. */
  kinds?: Kind[];
  /** The total that the screen showed for a payment, whether or not that ran. */
  amount?: Money;
  /** What it added to the money spent. Only an action that is `done` or `unknown` has it. */
  spent?: Spend;
  decider?: Decider;
  /** The name of the paired device that answered, and whether its passkey signed the answer. */
  approver?: string;
  passkey?: true;
  /** The answer to its card. An approved action can still be denied, as when the budget ran out meanwhile. */
  choice?: Ruling['choice'];
  target?: StepTarget;
  /** Picture ids. */
  before?: string;
  after?: string;
  notes: { at: number; text: string }[];
  /** Its content was erased, or left out of the bundle. Only what the chain itself holds is shown. */
  contentGone?: boolean;
  /** A bundle has its text only as a copy with private values hidden, for which the chain does not vouch. */
  cleaned?: boolean;
  /** Where a search matched, if that is not in the summary. */
  excerpt?: string;
}

export interface EntryDetail extends Entry {
  arguments?: Record<string, unknown>;
  details: Fact[];
  consequence?: Consequence;
  sequel?: Sequel;
  reasons: string[];
  card?: Intent['card'];
  profileHash?: string;
  case?: Case;
  ruling?: Ruling & { at: number };
  finishedAt?: number;
  screenBefore?: string;
  screenAfter?: string;
  attachment?: { kind: 'log' | 'recording'; hash: string; bytes: number };
}

/** Newest first. */
export interface Page {
  entries: Entry[];
  next?: number;
}

/** One action of a filmstrip. */
export type Frame = Pick<
  Entry,
  'id' | 'at' | 'summary' | 'status' | 'withdrawn' | 'effect' | 'spent' | 'target' | 'before' | 'after'
>;

/** A past action that another profile can judge again. */
export type PastCase = Pick<Entry, 'id' | 'summary' | 'decision' | 'decider'> & { case: Case };

export interface SessionSummary {
  id: string;
  startedAt: number;
  endedAt?: number;
  /** `interrupted`: its process died. */
  state: 'live' | 'ended' | 'interrupted';
  mode: string;
  /** The serial is masked. */
  device: { model: string; platform: Platform; detail: string; simulated: boolean; serial: string };
  profile: { name: string; hash: string };
  actions: number;
  denied: number;
  /** Consequential and managing actions. */
  risky: number;
  erased: boolean;
}

/** The values that the filters can take. */
export interface Facets {
  agents: string[];
  apps: string[];
  tools: string[];
}

export interface Problem {
  /** A whole sentence that names the session and the event. */
  message: string;
  session?: string;
  seq?: number;
}

/** The approvals that one passkey signed under one name, which is untrusted. `key` is the SHA-256 of its COSE key. */
export interface PasskeyCount {
  name: string;
  key: string;
  approvals: number;
}

/** `new` leaves out the sessions that were verified before, unless another program has written to the record since. */
export const verifyScopeSchema = z.enum(['all', 'new']);

export type VerifyScope = z.infer<typeof verifyScopeSchema>;

export interface Verification {
  ok: boolean;
  sessions: number;
  events: number;
  pictures: number;
  /** Of the signing key. Absent while nothing has been recorded. */
  fingerprint?: string;
  /** When everything was last checked, if this verification checked only what is new. The counts are still of all. */
  wholeCheckAt?: number;
  /** The first bad event of each chain that has one. */
  problems: Problem[];
  /** Folders that hold a damaged record which was set aside. */
  setAside: string[];
  /** Absent if there are none. */
  passkeys?: PasskeyCount[];
}

/** In bytes. */
export interface DiskUsage {
  database: number;
  files: number;
  total: number;
}

export interface Progress {
  done: number;
  total: number;
}

/** What export did to a session that was recorded before private content was filtered out. */
export const cleaningSchema = z.object({
  /** Entries that have text only as a cleaned copy. */
  entries: z.int().min(0),
  /** Pictures left out because their step has or had private text. */
  privatePictures: z.int().min(0),
  /** Pictures left out because no whole tree was stored with them. */
  uncheckedPictures: z.int().min(0),
  recordings: z.int().min(0),
});

export type Cleaning = z.infer<typeof cleaningSchema>;

/** What a bundle that verified says of itself. */
export interface BundleFacts {
  session: SessionSummary;
  fingerprint: string;
  exportedAt: number;
  events: number;
  files: number;
  /** By the person's choice. */
  withheld: Required<Withholding>;
  cleaning?: Cleaning;
  /** Each try of each flow, oldest first. Absent if the session recorded none. */
  flows?: RecordedRun[];
  /** Absent if there are none. */
  passkeys?: PasskeyCount[];
}

/** What the timeline reads from: this computer's record, or a bundle. */
export interface TimelineSource {
  search(query: Query): Promise<Page>;
  step(id: string): Promise<EntryDetail | undefined>;
  /** Newest first. */
  sessions(): Promise<SessionSummary[]>;
  tasks(query: TaskQuery): Promise<TaskPage>;
  facets(): Promise<Facets>;
  /** Oldest first. */
  filmstrip(session: string): Promise<Frame[]>;
  /** A JPEG. Absent if it was erased or withheld, or is no longer the picture that was recorded. */
  picture(id: string): Promise<Uint8Array | undefined>;
  /** An entry's log or recording, on the same terms. */
  attachment(entry: string): Promise<Uint8Array | undefined>;
}
