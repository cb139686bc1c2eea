import type { AuthenticationResponseJSON } from '@simplewebauthn/browser';
import type { AgentTag } from './agent-label';
import type { RecordedApprover } from './approver';
import type { Case } from './case';
import type { Consequence, Sequel } from './consequence';
import type { Area } from './geometry';
import type { Card, Fact } from './session';
import type { Spend } from './spend';
import type { Verdict } from './verdict';

export const STATUSES = ['done', 'pending', 'denied', 'failed', 'unknown'] as const;

export type Status = (typeof STATUSES)[number];

/**
 * Only `approve` lets an action run. `answer` settles a question, whose answer is the message. After `self` ("I did it
 * myself") and `correct` the action is withdrawn; the corrected text follows as an action of its own.
 */
export const CHOICES = ['approve', 'deny', 'answer', 'self', 'correct'] as const;

/** How each choice reads before "by you". */
export const CHOICE_WORDS: Record<Ruling['choice'], string> = {
  approve: 'Approved',
  deny: 'Denied',
  answer: 'Answered',
  self: 'Done by hand',
  correct: 'Corrected',
};

export interface Passkey {
  /** The COSE key, in base64url. */
  publicKey: string;
  origin: string;
  response: AuthenticationResponseJSON;
}

/** Who answered on a paired device. The name is untrusted. */
export interface Approver {
  name: string;
  passkey?: Passkey;
}

/** How a card was settled. `nobody` stands for a session with no person to ask, `script` for the demo. */
export interface Ruling {
  choice: (typeof CHOICES)[number];
  by: 'person' | 'script' | 'nobody';
  message?: string;
  approver?: RecordedApprover;
  /** That of the passkey's `subject`. It is kept only beside a subject that the record holds anyway. */
  salt?: string;
}

/** A paired device's answer to the question about an app. */
export type AppAnswer = Pick<Ruling, 'choice' | 'approver' | 'salt'> & { app: string };

/** How a flow would find a target again. `id` and `text` are plain text, not patterns. */
export interface Locator {
  id?: string;
  text?: string;
  /** Its place among its equals, from the top and then from the left. Absent if it had none. */
  index?: number;
  /** Whether it stood in something that scrolls. */
  scrolls?: boolean;
}

export interface StepTarget {
  role: string;
  label: string;
  id: string;
  area: Area;
  locator?: Locator;
}

/** What is known of an action before the device is touched. Everything in it is already redacted. */
export interface Intent extends AgentTag {
  /** The number of its task in the session. Absent in what was recorded before there were tasks. */
  task?: number;
  tool: string;
  /** The kind of its card, unless that is about an action. */
  asks?: Card['kind'];
  arguments: Record<string, unknown>;
  summary: string;
  /** The agent's own reason. */
  claim?: string;
  app?: string;
  appName?: string;
  target?: StepTarget;
  details?: Fact[];
  consequence?: Consequence;
  /** What its card showed besides the summary, details and reasons. Absent if nobody was asked. */
  card?: Pick<Card, 'binds' | 'warnings' | 'changes'>;
  /** Absent where the action failed before it could be judged. */
  verdict?: Verdict;
  /** What another profile would need to judge it again. */
  case?: Case;
  /** What it adds to the money spent, if it runs. */
  spend?: Spend;
  profileHash: string;
}

export interface Outcome {
  status: Exclude<Status, 'pending'>;
  message?: string;
  /** Nothing was sent: the screen changed while it waited, or the person did it or corrected it. `message` says which. */
  withdrawn?: true;
  sequel?: Sequel;
}

/** Something that happened to a session and is not an agent's action. */
export type Happening =
  | 'pause'
  | 'continue'
  | 'takeover'
  | 'hand-back'
  | 'agent-joined'
  | 'agent-left'
  | 'task'
  | 'task-ended'
  | 'flow'
  | 'flow-ended'
  | 'grant'
  | 'grant-ended'
  | 'app-access'
  | 'profile'
  | 'link'
  | 'note';

/** The outcome of an action whose flow was stopped. Receipts know a stop by these words, also in older records. */
export const RUN_CANCELLED = 'The person cancelled the run.';
/** What follows the reason in the outcome of an action whose session was stopped. */
export const SESSION_OVER = 'Nothing more will run until they start another.';
