import type { AgentTag } from '../../shared/agent-label';
import type { DeviceEntry } from '../../shared/device';
import { PlainError } from '../../shared/errors';
import type { RunContent, RunLink } from '../../shared/flow-record';
import type { AppAnswer, Happening, Intent, Outcome, Ruling } from '../../shared/record';
import type { Spend } from '../../shared/spend';
import type { TaskOutcome } from '../../shared/task';

/** The record could not be written. Its message says why, such as a full disk. */
export class RecordError extends PlainError {}

/** What the screen showed. A part that policy withholds is left out. */
export interface RecordedScreen {
  jpeg?: Buffer;
  /** All pages of the snapshot, redacted. It is searchable, and goes into a bundle as the step's tree. */
  text?: string;
}

export interface Attachment {
  kind: 'log' | 'recording';
  data: Buffer;
}

export interface RecordedProfile {
  name: string;
  hash: string;
  /** The profile's JSON, of which `hash` is the SHA-256. */
  json: string;
}

export interface SessionStart {
  device: DeviceEntry;
  /** The handset's own serial, where `device.id` is something else. Both are masked in all that is recorded. */
  hardwareId?: string;
  profile: RecordedProfile;
  mode: 'window' | 'serve' | 'demo' | 'flow';
  /** Promises that private text is hidden, and covered in pictures, in all that is recorded. If not, export does it. */
  filtered?: true;
}

/** One step of a session, from its intent on. */
export interface StepRecord {
  /** The hash of the intent's event. */
  readonly hash: string;
  /** The call's `text`, as it was stored. */
  readonly typed: unknown;
  /** An action that was asked about and has no approval here reads as never run, so call this before acting. */
  ruling(ruling: Ruling): void;
  outcome(outcome: Outcome, after?: RecordedScreen, attachment?: Attachment): void;
}

export interface LedgerEntry {
  /** The preview of the key of the agent that paid. */
  key?: string;
  spend: Spend;
}

/** The payments of the last 24 hours, by every session and process. */
export interface Ledger {
  /** `change` has them to itself, by id and oldest first. What it does is durable on return. Throws if they are damaged. */
  update<Result>(change: (day: Map<string, LedgerEntry>) => Result): Result;
}

export interface HappeningFacts extends Partial<AgentTag> {
  /** On a choice about an app, where a paired device answered the question. */
  answer?: AppAnswer;
  /** The new profile, on a `profile` happening. */
  profile?: RecordedProfile;
  /** On the start and the end of a task: its number, and the agent's own words on its goal or on how it went. */
  task?: number;
  claim?: string;
  outcome?: TaskOutcome;
  /** On the start and the end of a flow's run. */
  run?: RunLink;
  flow?: RunContent;
}

/** Writes one session's chain. Each call is durable when it returns, or throws a RecordError. */
export interface SessionRecord {
  readonly id: string;
  intent(intent: Intent, before?: RecordedScreen): StepRecord;
  /** `text` is a sentence for the timeline. */
  happening(kind: Happening, text: string, facts?: HappeningFacts): void;
  /** Keeps a file that belongs to no step, such as a recording that ended by itself. Returns where it is. */
  attach(text: string, attachment: Attachment): string;
  end(reason: string): void;
}
