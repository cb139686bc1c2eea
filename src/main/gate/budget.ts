import type { Profile } from '../../shared/profile';
import type { Budget } from '../../shared/session';
import { Stopwatch } from '../system/stopwatch';

const MINUTE_MS = 60_000;

type Limits = Profile['limits'];

/** How much of its actions and minutes a session or a key has used. Looking costs time, but no action. */
export class BudgetMeter {
  readonly #stopwatch = new Stopwatch();
  readonly #owner: string;
  #actions = 0;
  /** On the `performance.now()` clock, since setting the time forward must not lift a rate limit. */
  readonly #lastMinute: number[] = [];

  constructor(owner: 'session' | 'key' = 'session') {
    this.#owner = owner;
  }

  view(limits: Limits): Budget {
    const endsAt = limits?.minutes === undefined ? undefined : this.#stopwatch.reaches(limits.minutes * MINUTE_MS);
    return { actions: this.#actions, actionLimit: limits?.actions, endsAt };
  }

  /** Why the limits rule out one more step, if they do. */
  objection(limits: Limits, counted: boolean): string | undefined {
    const { minutes = Infinity, actions: actionLimit = Infinity } = limits ?? {};
    if (this.#stopwatch.elapsedMs >= minutes * MINUTE_MS)
      return `The ${this.#owner}'s budget of ${minutes} minutes is used up.`;
    if (!counted) return undefined;
    if (this.#actions >= actionLimit) return `The ${this.#owner}'s budget of ${actionLimit} actions is used up.`;
    const now = performance.now();
    const rate = limits?.actionsPerMinute;
    const freeAt = rate === undefined ? 0 : (this.#lastMinute.at(-rate) ?? -Infinity) + MINUTE_MS;
    if (freeAt <= now) return undefined;
    return `The limit is ${rate} actions per minute. The next may run in ${Math.ceil((freeAt - now) / 1000)} s.`;
  }

  count(): void {
    const now = performance.now();
    this.#actions++;
    while ((this.#lastMinute[0] ?? now) <= now - MINUTE_MS) this.#lastMinute.shift();
    this.#lastMinute.push(now);
  }
}
