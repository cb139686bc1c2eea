import type { Status } from '../../shared/record';
import type { Observation } from '../observe/observer';

/** How a step or a whole call ended. */
export interface Result {
  status: Status;
  /** Chaperone's or the person's own words, with what to do next. */
  message: string;
  /** Whatever came from the phone, or may quote it. */
  quoted?: string;
  /** What was sent to the phone, in the words of its card. It quotes the phone too. */
  action?: string;
  images?: Buffer[];
  /** The screen afterwards. The agent is told how it differs from the one that it last saw. */
  after?: Observation;
  /** It failed because the screen changed while it waited. */
  withdrawn?: true;
}

export function joinLines(...lines: (string | false | undefined)[]): string {
  return lines.filter(Boolean).join('\n');
}
