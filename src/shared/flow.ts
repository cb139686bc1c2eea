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
  /** Its value under `env`. Without one, it must be given. */
  preset?: string;
}

/** What a flow that can be read would do. */
export interface FlowOutline {
  apps: string[];
  parameters: Parameter[];
  /** The variables that stand for secrets. */
  secrets: string[];
  /** One sentence each, with variables left as they are written. */
  steps: string[];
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

export type StepState = 'waiting' | 'running' | 'done' | 'skipped' | 'stopped';

/** The run that is under way in a session, or the last one. */
export interface FlowRun {
  id: string;
  name: string;
  hash: string;
  steps: { text: string; state: StepState }[];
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
