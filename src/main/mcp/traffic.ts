import { setImmediate as nextTurn } from 'node:timers/promises';
import { PlainError } from '../../shared/errors';
import { Queue } from '../system/queue';

export const MOST_CONNECTIONS = 32;
/** Each arrival and departure is a durable write. */
const ARRIVALS_PER_SECOND = 32;

/** Counts events in each second of the clock. */
export class Rate {
  readonly #most: number;
  #second = 0;
  #count = 0;

  constructor(most: number) {
    this.#most = most;
  }

  /** Counts one more, and tells whether it is within the limit. */
  allows(): boolean {
    const second = Math.floor(performance.now() / 1000);
    this.#count = second === this.#second ? this.#count + 1 : 1;
    this.#second = second;
    return this.#count <= this.#most;
  }
}

/** The limits that all agents share, on the socket and over HTTP. */
export class Traffic {
  readonly #arrivals = new Rate(ARRIVALS_PER_SECOND);
  readonly #line = new Queue();
  #connections = 0;

  /** Throws if there is no room. Call `leave` once for each that succeeds. */
  arrive(): void {
    if (this.#connections >= MOST_CONNECTIONS) {
      throw new PlainError(
        `${MOST_CONNECTIONS} agents are connected, which is the limit. Ask the person to close one.`,
      );
    }
    if (!this.#arrivals.allows()) throw new PlainError('Too many agents are connecting at once. Try again shortly.');
    this.#connections++;
  }

  leave(): void {
    this.#connections--;
  }

  /** Lets one waiter through for each turn of the event loop, so that a flood of calls cannot delay Stop. */
  turn(): Promise<void> {
    return this.#line.run(() => nextTurn());
  }
}
