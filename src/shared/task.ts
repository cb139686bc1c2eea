import type { AgentTag } from './agent-label';
import type { Money } from './money';
import type { Kind } from './verdict';

/** Work with no plan that starts again after so long is another task. */
export const IDLE_TASK_MS = 10 * 60_000;

export const TASK_OUTCOMES = ['done', 'failed'] as const;

/** How the agent says that a task went. Nothing has checked it. */
export type TaskOutcome = (typeof TASK_OUTCOMES)[number];

/** A task that is under way. */
export interface TaskView extends AgentTag {
  /** Counts from 1 in each session. */
  number: number;
  startedAt: number;
  /** How many actions have changed the phone. */
  actions: number;
  /** Absent for work with no plan. */
  plan?: {
    /** The agent's own words. */
    goal: string;
    /** By name. */
    apps: string[];
    /** Of routine actions. */
    actionLimit: number;
    actionsLeft: number;
    /** Once an unknown sum has been counted, less may be left. */
    moneyLeft?: { left: Money; isKnown: boolean };
    endsAt: number;
  };
}

/** Something that a task did, may have done or was denied, as the phone showed it. */
export interface ReceiptLine {
  /** `other` where the action has no kind, as a routine one that was denied. */
  kind: Kind | 'other';
  /** It stands alone, and says its status: "Sent to Mum in Messages: “On my way”", "Denied: Pay £50.00 in Shop". */
  text: string;
  status: 'done' | 'unknown' | 'denied';
  /** The id of its entry. */
  entry: string;
}

/** A task as the record has it. Its texts are untrusted. */
export interface TaskSummary extends AgentTag {
  session: string;
  number: number;
  /** The agent's claim. Absent for work with no plan. */
  goal?: string;
  /** The agent's claim, and its words on that. */
  outcome?: TaskOutcome;
  claim?: string;
  startedAt: number;
  /** The time of its last entry. Absent while it may go on. */
  endedAt?: number;
  /** Those that it acted in: by name, or by id where no name was recorded. */
  apps: string[];
  /** Counted as a session's are, so the tasks of a session add up to it. */
  actions: number;
  /** Oldest first. */
  receipt: ReceiptLine[];
  /** Some of its content was erased or withheld, so the receipt may lack lines. */
  contentGone?: true;
}

/** Newest first. */
export interface TaskPage {
  tasks: TaskSummary[];
  next?: string;
}
