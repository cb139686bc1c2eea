/** The two clocks drift apart by less than this between readings, unless the computer slept or its clock was set. */
const DRIFT_MS = 1000;
const READ_EVERY_MS = 5000;

let skew = Date.now() - performance.now();
let sleptMs = 0;

/** `performance.now()` stands still during sleep, which shows as the time of day jumping ahead of it. */
function nowWithSleep(): number {
  const now = performance.now();
  const jump = Date.now() - now - skew;
  skew += jump;
  if (jump > DRIFT_MS) sleptMs += jump;
  return now + sleptMs;
}

// Otherwise a clock that was set back could cancel out a later sleep.
setInterval(nowWithSleep, READ_EVERY_MS).unref();

/**
 * Measures time for limits that are safer ending early, such as a budget or a grant. Setting the clock back does not
 * slow it. It counts sleep, and so also a clock that is set forward.
 */
export class Stopwatch {
  readonly #startedAt = nowWithSleep();

  get elapsedMs(): number {
    return nowWithSleep() - this.#startedAt;
  }

  /** The time of day at which it will read `ms`, for showing. */
  reaches(ms: number): number {
    return Math.floor(Date.now() + ms - this.elapsedMs);
  }
}
