import type { Workspace } from '../workspace';
import type { Command } from './commands';

/** A command as its file has it. A run fills in its placeholders, and then reads it again. */
export interface Written {
  name: string;
  value: unknown;
}

/** `unfilled` has a placeholder where a number or the like belongs, so only a run can read it. */
export type DeviceStep = (Command | { kind: 'unfilled'; optional?: boolean }) & { written: Written };

/** All that it has must hold. */
export interface Condition {
  platform?: string;
  true?: string;
  visible?: DeviceStep;
  notVisible?: DeviceStep;
}

export type Env = Map<string, string>;

/** A file's commands, or those written inside another command. */
export interface Block {
  /** Its path from the folder of the flow that is run. */
  file: string;
  appId: string;
  env: Env;
  onStart: Step[];
  steps: Step[];
  onComplete: Step[];
}

export type Control = { optional?: boolean } & (
  | { kind: 'run-flow'; when?: Condition; env: Env; block: Block; path?: string }
  | { kind: 'retry'; retries: string; env: Env; block: Block; path?: string }
  | { kind: 'repeat'; times?: string; while?: Condition; block: Block }
  | { kind: 'run-script'; when?: Condition; env: Env; path: string; source: string }
  | { kind: 'eval-script'; script: string }
  | { kind: 'assert-true'; condition: string }
);

export type Step = (DeviceStep | Control) & { line: number };

export interface Flow extends Block {
  /** That of its file, or the one that it is saved under. */
  name: string;
  /** The `name` in its header. */
  title?: string;
  tags: string[];
  properties: Record<string, string>;
  /** The SHA-256 of its text, or else of all its files. */
  hash: string;
  /** Its own text, then those of its subflows and scripts, by their paths from its folder. */
  files: Map<string, string>;
  /** The other files that its commands name, by the same paths. */
  media: Map<string, Buffer>;
  /** Where a run may read a file whose name it has to work out. A flow that can be approved has none. */
  unhashed?: { workspace: Workspace; folder: string };
}
