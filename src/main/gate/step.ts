import type { Profile } from '../../shared/profile';
import type { Fact } from '../../shared/session';
import type { Attachment } from '../audit/contract';
import type { Device, Input } from '../devices/device';
import type { Observation } from '../observe/observer';
import type { Deed } from '../policy/action';
import type { Element } from '../screen/model';
import type { Result } from './result';

/** What may be asked of a device before a verdict. None of it changes the phone or shows its screen. */
export type Lookups = Pick<Device, 'apps' | 'appName' | 'check' | 'checkText' | 'urlHandler'>;

/** What a tool has to go on while it works out what a call would do. */
export interface Scene {
  view: Observation;
  profile: Profile;
  device: Lookups;
  /** The name of the app in front. */
  where: string;
  signal: AbortSignal;
}

/** The device, as handed to a plan that has passed the gate. */
export interface Hand {
  /** The screen that the plan was judged on. */
  view: Observation;
  input(input: Input): Promise<void>;
  /** For anything else that changes the phone. It is tried once. */
  change(act: (device: Device, signal: AbortSignal) => Promise<void>): Promise<void>;
  read<T>(ask: (device: Device, signal: AbortSignal) => Promise<T>): Promise<T>;
  /** Reads the screen again, once it has settled from any input. */
  look(): Promise<Observation>;
}

export interface Done extends Partial<Result> {
  attachment?: Attachment;
}

/** One step, worked out against one screen. */
export interface Plan {
  deed: Deed;
  /** What will happen, in words taken from the phone: Tap "Send" in Messages. */
  summary: string;
  /** Present where the step lands on something on the screen, even if `element` cannot be told. */
  aim?: { element?: Element };
  /** For the card and the record. An approval is void if they change. */
  details?: Fact[];
  warnings?: string[];
  /** Text that would enter the phone, which is checked for having been read in another app. */
  outgoing?: { text: string; staysInApp: boolean };
  /** Set where the step cannot change the screen, which then is not read afterwards. */
  offScreen?: boolean;
  run(hand: Hand): Promise<Done> | Promise<void>;
}

/** One step that an agent asks for. It is planned anew whenever the screen is read again. */
export interface Move {
  /** How much of the screen `plan` needs. `fresh` never makes do with the last tree. */
  needs: 'state' | 'picture' | 'current' | 'fresh';
  /** Whether it only reads. It then costs no action, and other steps may run while it waits. */
  passive?: boolean;
  /** Text that might be a password. It is stored only once the field is known not to take one. */
  typed?: string;
  /** Routine steps that share this object share one approval, while the window and the reasons for asking stay the same. */
  series?: { approved?: string };
  plan(scene: Scene): Plan | Promise<Plan>;
}

/** A call as the agent made it. */
export interface Call {
  tool: string;
  arguments: Record<string, unknown>;
  claim?: string;
}
