import { z } from 'zod';
import type { AgentTag } from './agent-label';
import type { DeviceEntry, Link } from './device';
import type { FlowRun } from './flow';
import type { Area } from './geometry';
import type { Money } from './money';
import type { Rule } from './profile';
import type { Spent } from './spend';
import type { TaskView } from './task';
import { LONGEST_MESSAGE, LONGEST_TYPED } from './text-limits';
import type { Effect, Grant } from './verdict';

/** One line of a card, such as "Text: See you at six". The value is untrusted. */
export interface Fact {
  label: string;
  value: string;
}

/** One difference between two readings of a screen. Both sides are untrusted, and one is absent if it came or went. */
export interface Change {
  before?: string;
  after?: string;
}

export type GrantOffer = 'control' | 'app';

/** The rules that a card's "Always allow" and "Never allow" would save. */
export interface RuleOffer {
  /** The site or the app that they are bound to, by name. It is untrusted. */
  where: string;
  always?: Rule;
  never?: Rule;
}

/** A rule that a card saved in this session. */
export interface SavedRule {
  id: string;
  summary: string;
}

/** Where a batch or a flow has got to. */
export interface Progress {
  step: number;
  of: number;
}

/** A card that went with nothing done, though the person had not said no. */
export interface VoidCard extends Pick<Card, 'id' | 'summary'> {
  wasApproved: boolean;
  why: string;
}

export interface Card extends AgentTag {
  id: string;
  session: string;
  device: string;
  /** An action or a plan to approve, an app to allow or block, a request that the person take the phone, or a question. */
  kind: 'action' | 'plan' | 'app' | 'help' | 'question';
  /** The id of the app that a card of that kind asks about. */
  app?: string;
  /** What will happen, from the phone's own state: Tap "Send" in Messages. */
  summary: string;
  effect: Effect;
  /** Why the person is asked. */
  reasons: string[];
  /** The exact text to be typed, the full host of a URL, a package's hash, a plan's bounds. */
  details: Fact[];
  /** The gist of the screen that a consequential approval is bound to. If anything on it changes, the approval is void. */
  binds: Fact[];
  /** Set on a card that has come back: how the screen differs from the one on the card before it. */
  changes?: Change[];
  warnings: string[];
  /** The agent's own reason. Nothing has checked it. */
  claim?: string;
  target?: Area;
  /** The whole screen when the card was made. */
  hasPicture: boolean;
  offers: GrantOffer[];
  rules?: RuleOffer;
  /** On the first routine card of an unplanned task in an app: that app's name, for the offer to allow the rest. */
  routineIn?: string;
  /** The answers that a question offers, in the agent's words. */
  choices?: string[];
  /** The text to be typed, where the person may correct it. */
  text?: string;
  /** Whether "I did it myself" is an answer to it. */
  doable?: boolean;
  /** Whether approving it also lets agents see an app. */
  admits?: boolean;
  progress?: Progress;
  createdAt: number;
  /** Since when no call has been waiting for the answer. */
  idleSince?: number;
  /** `approved` while an approval waits for the agent to call `resume`. */
  state: 'waiting' | 'approved';
}

/** The person's words for the agent. */
export const messageSchema = z.string().max(LONGEST_MESSAGE).optional();

/** `remember` also saves the rule that the card offers for that choice. */
export const answerSchema = z.discriminatedUnion('choice', [
  z.strictObject({
    choice: z.literal('approve'),
    message: messageSchema,
    /** Takes the place of the card's `text`. */
    text: z.string().min(1).max(LONGEST_TYPED).optional(),
    /** Takes up the card's `routineIn`, until the task ends. */
    allowRoutine: z.literal(true).optional(),
    grant: z.strictObject({ scope: z.enum(['control', 'app']), minutes: z.int().min(1).max(240) }).optional(),
    remember: z.boolean().optional(),
  }),
  z.strictObject({
    choice: z.literal('deny'),
    message: messageSchema,
    remember: z.boolean().optional(),
  }),
  z.strictObject({ choice: z.literal('self'), message: messageSchema }),
  /** `pick` is a place in the card's `choices`. */
  z.strictObject({ choice: z.literal('answer'), pick: z.int().min(0).optional(), message: messageSchema }),
]);

export type Answer = z.infer<typeof answerSchema>;

/** Why agents are being held. `takeover` is the person using the mirror. */
export type Hold = 'paused' | 'takeover' | 'denials' | 'disconnected';

export interface Budget {
  actions: number;
  actionLimit?: number;
  endsAt?: number;
}

export interface SessionView {
  id: string;
  device: DeviceEntry;
  link: Link;
  profile: { id: string; name: string; hash: string };
  startedAt: number;
  hold?: Hold;
  /** As the record counts them: with looks and refusals, which use no budget. */
  actions: number;
  budget: Budget;
  spent: Spent;
  /** The profile's limit on `spent`. */
  spendLimit?: Money;
  tasks: TaskView[];
  grants: Grant[];
  savedRules: SavedRule[];
  /** The latest, until the person answers another card. */
  voidCard?: VoidCard;
  recording: boolean;
  flow?: FlowRun;
  /** Why nothing can run, such as a record that cannot be written. */
  problem?: string;
}

export interface AgentView {
  id: string;
  name: string;
  /** The preview of its key. Without one, the name is self-declared. */
  key?: string;
  /** The running sessions that its key keeps it out of. */
  barredFrom: string[];
  /** Absent while the agent waits for the person to start or assign a session. */
  session?: string;
}

/** An agent with no session whose call waits for one. `id` is the agent's. */
export interface SessionRequest extends AgentTag {
  id: string;
  createdAt: number;
}

/** Everything live that the window shows. */
export interface Overview {
  sessions: SessionView[];
  cards: Card[];
  agents: AgentView[];
  sessionRequests: SessionRequest[];
}
