export const LARGEST_FLOW = 100 * 1024;
export const LONGEST_VALUE = 2000;
export const VARIABLE_NAME = /^[A-Za-z_]\w{0,79}$/;
/** A variable so named stands for a stored secret, and is never a parameter. */
export const SECRET_PREFIX = 'SECRET_';

export const LONGEST_NAME = 255;

/** A flow's name as it is kept and compared: on one line, with its accents composed. */
export function flowName(given: string): string {
  return given
    .normalize()
    .replace(/\p{Cc}+/gu, ' ')
    .trim();
}

export interface Parameter {
  name: string;
  /** Its value under `env`, or empty if the flow can do without it. With no preset, it must be given. */
  preset?: string;
}

/** One step of a flow, a hook or a subflow. Those inside a step follow it. */
export interface OutlineStep {
  /** Such as 3, 3.1 for the first step inside that, and start.1 or end.1 for those of the hooks. */
  number: string;
  /** How many steps it is inside. */
  depth: number;
  /** One sentence, with variables left as they are written. */
  text: string;
  /** Its path from the flow's folder. */
  file: string;
  line: number;
}

/** What a flow that can be read would do. */
export interface FlowOutline {
  apps: string[];
  parameters: Parameter[];
  /** The variables that stand for secrets. */
  secrets: string[];
  steps: OutlineStep[];
}

/** A file among the flows, or an agent's proposal. It has either an outline or a problem. */
export interface ListedFlow {
  name: string;
  source: string;
  hash: string;
  outline?: FlowOutline;
  problem?: string;
}

export interface Proposal extends ListedFlow {
  id: string;
  agent: string;
  key?: string;
  session: string;
  at: number;
  claim?: string;
}

/**
 * Once a run has ended, `waiting` means not run. `excused` is an optional step that did not match, `skipped` one whose
 * condition did not hold, and `stopped` one that failed, along with the steps around it.
 */
export type StepState = 'waiting' | 'running' | 'done' | 'excused' | 'skipped' | 'stopped';

/** Inside a loop or a retry, its state is that of the latest round. */
export interface RunStep extends OutlineStep {
  state: StepState;
  /** How many rounds a loop or a retry has begun. */
  rounds?: number;
}

/** How many steps are the flow's own, and not inside another or in a hook. */
export function ownSteps(steps: OutlineStep[]): number {
  return steps.filter(({ number }) => /^\d+$/.test(number)).length;
}

/** The run that is under way in a session, or the last one. */
export interface FlowRun {
  id: string;
  name: string;
  hash: string;
  /** The first of the flow's own steps that it takes. */
  fromStep: number;
  steps: RunStep[];
  /** What its scripts have printed, without private text. */
  log: string[];
  /** The number of the step that ended it. */
  stoppedAt?: string;
  state: 'running' | 'done' | 'stopped';
  /** Why it stopped. */
  problem?: string;
}

export interface DemonstrationView {
  steps: string[];
  /** Sentences on what was done and not kept. */
  leftOut: string[];
}

/** Something typed while recording. */
export interface TypedValue {
  field: string;
  /** The suggested name of its variable. */
  variable: string;
  /** Absent for a secret, and where the text could not be read back. */
  text?: string;
  secret: boolean;
}

/** A recording that has no name yet. */
export interface FlowDraft extends DemonstrationView {
  id: string;
  values: TypedValue[];
}

/** A name that Maestro takes as a variable. */
export function variableFrom(text: string): string {
  return text
    .normalize('NFKD')
    .replace(/\p{M}/gu, '')
    .replace(/[^\p{L}\p{N}]+/gu, '_')
    .replace(/\W/gu, (letter) => `U${letter.codePointAt(0)?.toString(16)}`)
    .replace(/^_+|_+$/g, '')
    .replace(/^\d/, '_$&')
    .toUpperCase()
    .slice(0, 64);
}

export function secretVariable(secretName: string): string {
  const name = variableFrom(secretName);
  return name.startsWith(SECRET_PREFIX) ? name : `${SECRET_PREFIX}${name}`;
}
