import type { Profile } from '../../shared/profile';
import type { Attachment } from '../audit/contract';
import type { Depth } from '../observe/capture';
import type { Observation } from '../observe/observer';
import type { Action } from '../policy/action';
import type { Findings } from './executor';
import type { Judgement } from './judge';
import type { Result } from './result';

/** What an agent sent. */
export interface Call {
  tool: string;
  arguments: Record<string, unknown>;
  /** The agent's own reason. */
  claim?: string;
}

/** What a tool has to go on while it works out which action a call means. */
export interface Situation {
  observation: Observation;
  profile: Profile;
  /** The name of the app in front. */
  where: string;
}

export interface Reply extends Partial<Result> {
  attachment?: Attachment;
}

/** What a tool gives the gate. Nothing in it can reach the phone: it names an action, and words what came of it. */
export interface Step {
  /** How much of the screen `resolve` needs. */
  needs: Exclude<Depth, 'reread'>;
  /** Called again whenever the screen is read again. */
  resolve(situation: Situation): Action | Promise<Action>;
  /** Makes a look go on until `isOver`, the time is up, or the screen is withheld. */
  watch?: { timeoutMs: number; isOver(observation: Observation): boolean | Promise<boolean> };
  /** Called once the action is done. */
  reply?(findings: Findings): Reply | Promise<Reply>;
  /** Text that might be a password. It is stored only once the field is known not to take one. */
  typed?: string;
  /** The same step with another text, where the person may correct it. */
  corrected?(text: string): Step;
  /** Routine steps that share this object share one approval, while the window and the reasons for asking stay the same. */
  series?: { approved?: Judgement };
}
