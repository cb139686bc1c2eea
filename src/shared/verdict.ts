import type { AgentTag } from './agent-label';

export const EFFECTS = ['observe', 'private', 'interact', 'consequential', 'manage'] as const;
export const DECISIONS = ['allow', 'ask', 'deny'] as const;

/** What a consequential action does, the gravest first. With `unknown`, it could do any of the others. */
export const KINDS = [
  'pay',
  'password',
  'delete',
  'account',
  'install',
  'grant',
  'send',
  'share',
  'call',
  'paste',
  'link',
  'confirm',
  'unknown',
] as const;

export type Kind = (typeof KINDS)[number];
export type Effect = (typeof EFFECTS)[number];
export type Decision = (typeof DECISIONS)[number];

export function isRiskyEffect(effect: Effect | 'none' | undefined): boolean {
  return effect === 'consequential' || effect === 'manage';
}

/** Each once, the gravest first. */
export function byGravity(kinds: Kind[]): Kind[] {
  return KINDS.filter((kind) => kinds.includes(kind));
}

export interface Verdict {
  decision: Decision;
  effect: Effect;
  /** As in its case. */
  kinds?: Kind[];
  /** Whole sentences in plain words, the weightiest first. The agent reads them too. */
  reasons: string[];
  /** The id of the grant that turned an `ask` into an `allow`. */
  grant?: string;
  /** Whether a grant could answer this `ask`, so that its card may offer one. */
  grantable?: boolean;
  /** On a denial that lasts only until the person has allowed or blocked this app. */
  undecided?: string;
}

export type GrantScope =
  | { kind: 'plan'; goal: string; apps: string[] }
  | { kind: 'app'; app: string }
  /** `control` is an element's identity. */
  | { kind: 'control'; app: string; control: string };

/** A standing approval of routine actions, for one agent. */
export interface Grant extends AgentTag {
  id: string;
  scope: GrantScope;
  /** Such as "Routine input in Messages". */
  summary: string;
  expiresAt: number;
  actionsLeft?: number;
  /** The number of the task whose plan it answers. */
  task?: number;
}
