import { randomUUID } from 'node:crypto';
import { Refusal, type Result } from './result';

/** One live request from an agent. */
export interface Request {
  /** Fires when the agent cancels or goes away. */
  signal: AbortSignal;
  /** How long the agent will wait for a reply. */
  holdMs: number;
}

/** How long a ticket lasts with no call open. */
export interface Patience {
  ms: number;
  lapse: string;
}

export const ORDINARY_PATIENCE: Patience = { ms: 5 * 60_000, lapse: 'Nobody called resume for 5 minutes.' };

/** A piece of work for one agent. It outlives any one call, but may touch the phone only while a call is open. */
export class Ticket {
  readonly id: string = `t_${randomUUID().slice(-12)}`;
  /** What a `pending` reply gives as the cause. */
  waitingFor: string | undefined;
  /** Whether anything may have been sent to the phone. */
  touched = false;
  /** Whether a call has carried the result to the agent. */
  delivered = false;
  result: Result | undefined;

  readonly #voided = new AbortController();
  readonly #calls = new Set<(result: Result) => void>();
  readonly #watchers = new Set<() => void>();
  #patience = ORDINARY_PATIENCE;
  #idle: NodeJS.Timeout | undefined;

  get signal(): AbortSignal {
    return this.#voided.signal;
  }

  get attended(): boolean {
    return this.#calls.size > 0;
  }

  /** Waits with a call for the result, or until the call's time is up. */
  attend(call: Request): Promise<Result> {
    if (this.result) {
      this.delivered = true;
      return Promise.resolve(this.result);
    }
    return new Promise((resolve) => {
      const leave = (result: Result): void => {
        clearTimeout(timeUp);
        call.signal.removeEventListener('abort', cancel);
        this.#calls.delete(leave);
        this.#countDown();
        resolve(result);
      };
      const cancel = (): void => {
        const cancelled = new Refusal('failed', 'The call was cancelled.');
        leave(cancelled.result);
        if (!this.attended) this.void(cancelled);
      };
      const timeUp = setTimeout(() => leave(this.#pending()), call.holdMs);
      this.#calls.add(leave);
      this.#countDown();
      call.signal.addEventListener('abort', cancel);
      if (call.signal.aborted) cancel();
      this.nudge();
    });
  }

  /** Resolves once `ready` holds, which is tested whenever a call arrives or `nudge` is called. Rejects if voided. */
  until(ready: () => boolean): Promise<void> {
    return new Promise((resolve, reject) => {
      const test = (): void => {
        if (!this.signal.aborted && !ready()) return;
        this.#watchers.delete(test);
        if (this.signal.aborted) reject(this.signal.reason);
        else resolve();
      };
      this.#watchers.add(test);
      test();
    });
  }

  nudge(): void {
    for (const test of this.#watchers) test();
  }

  setPatience(patience: Patience): void {
    this.#patience = patience;
    this.#countDown();
  }

  /** Nothing more is sent to the phone. The work winds down and then calls `finish`. */
  void(why: Refusal): void {
    if (this.result) return;
    this.#voided.abort(why);
    this.nudge();
  }

  finish(result: Result): void {
    this.result = result;
    this.delivered = this.attended;
    this.#countDown();
    for (const leave of this.#calls) leave(result);
  }

  #countDown(): void {
    clearTimeout(this.#idle);
    const { ms, lapse } = this.#patience;
    if (this.attended || this.result || !Number.isFinite(ms)) return;
    this.#idle = setTimeout(() => this.void(new Refusal('failed', `${lapse} Ask again if it is still needed.`)), ms);
  }

  #pending(): Result {
    const cause = this.waitingFor ?? 'It is still under way.';
    return { status: 'pending', message: `ticket: ${this.id}\n${cause} Call resume with this ticket now.` };
  }
}
