import type { Status } from '../../shared/record';
import type { Observation } from '../observe/observer';

/** How a step or a whole call ended. */
export interface Result {
  status: Status;
  /** Chaperone's or the person's own words, with what to do next. */
  message: string;
  /** Whatever came from the phone, or may quote it. */
  quoted?: string;
  images?: Buffer[];
  /** The screen afterwards. The agent is told how it differs from the one that it last saw. */
  after?: Observation;
}

/** Ends a step early with a result other than `done`. */
export class Refusal extends Error {
  readonly status: 'denied' | 'failed';
  readonly quoted: string | undefined;

  constructor(status: 'denied' | 'failed', message: string, quoted?: string) {
    super(message);
    this.status = status;
    this.quoted = quoted;
  }

  get result(): Result {
    return { status: this.status, message: this.message, quoted: this.quoted };
  }
}

export function joinLines(...lines: (string | false | undefined)[]): string {
  return lines.filter(Boolean).join('\n');
}
