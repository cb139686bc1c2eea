import type { AgentTag } from './agent-label';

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
    endsAt: number;
  };
}
