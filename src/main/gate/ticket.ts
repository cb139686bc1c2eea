import { randomUUID } from 'node:crypto';
import { Refusal } from '../../shared/errors';
import type { Progress } from '../../shared/session';
import type { Observation } from '../observe/observer';
import { Stopwatch } from '../system/stopwatch';
import { joinLines, type Result } from './result';

/** One MCP request that is waiting for its reply. */
export interface Request {
  /** Fires when the agent cancels or goes away. */
  signal: AbortSignal;
  /** How long the agent will wait for a reply. */
  holdMs: number;
}

/** How long a ticket lasts with no request open. */
export interface Patience {
  ms: number;
  lapse: string;
}

export const ORDINARY_PATIENCE: Patience = { ms: 5 * 60_000, lapse: 'Nobody called resume for 5 minutes.' };
export const APPROVAL_PATIENCE: Patience = {
  ms: 60_000,
  lapse: 'The approval lapsed, because nobody called resume within 60 s.',
};

export const UNTIL_ANSWERED: Patience = { ms: Infinity, lapse: '' };

/** The screen that an action is meant for. It is absent if the agent has seen none. */
export type Aim = Observation | 'anywhere' | undefined;

interface Hooks {
  /** Called before the phone is first changed. If it throws, the phone is not. */
  touching(): void;
  delivered(shown: Observation | undefined): void;
}

/** The work of one call. It outlives any one request, but may touch the phone only while a request is open. */
export class Ticket {
  readonly id: string = `t_${randomUUID().slice(-12)}`;
  aim: Aim;
  /** The screen that its result shows the agent. */
  shown: Observation | undefined;
  /** What a `pending` reply gives as the cause. */
  waitingFor: string | undefined;
  /** Whether anything may have been sent to the phone. */
  touched = false;
  /** Whether a request has carried the result to the agent. */
  delivered = false;
  result: Result | undefined;
  progress: Progress | undefined;
  /** What the person said or changed on its cards. Every reply carries it, whichever step it was said at. */
  readonly told: string[] = [];
  /** Whether the person did one of its steps themselves. */
  doneByHand = false;
  /** The time of day since which no request has been open. */
  idleSince: number | undefined;
  /** Called when `idleSince` changes. */
  onIdleChange: (() => void) | undefined;

  readonly #age = new Stopwatch();
  readonly #hooks: Hooks;
  readonly #voided = new AbortController();
  readonly #requests = new Set<(result: Result) => void>();
  readonly #watchers = new Set<() => void>();
  #patience = ORDINARY_PATIENCE;
  #idle: { timer: NodeJS.Timeout; stopwatch: Stopwatch } | undefined;

  constructor(aim: Aim, hooks: Hooks) {
    this.aim = aim;
    this.#hooks = hooks;
  }

  get signal(): AbortSignal {
    return this.#voided.signal;
  }

  get attended(): boolean {
    return this.#requests.size > 0;
  }

  /** Waits with a request for the result, or until the request's time is up. */
  attend(request: Request): Promise<Result> {
    if (this.result) {
      this.#deliver();
      return Promise.resolve(this.result);
    }
    // The timer does not run while the computer sleeps.
    if (this.#idle && this.#idle.stopwatch.elapsedMs > this.#patience.ms) this.#lapse();
    return new Promise((resolve) => {
      const leave = (result: Result): void => {
        clearTimeout(timeUp);
        request.signal.removeEventListener('abort', cancel);
        this.#requests.delete(leave);
        this.#countDown();
        resolve(result);
      };
      const cancel = (): void => {
        const cancelled = new Refusal('failed', 'The call was cancelled.');
        leave(cancelled.result);
        if (!this.attended) this.void(cancelled);
      };
      const timeUp = setTimeout(() => leave(this.#pending()), request.holdMs);
      this.#requests.add(leave);
      this.#countDown();
      request.signal.addEventListener('abort', cancel);
      if (request.signal.aborted) cancel();
      this.nudge();
    });
  }

  /** Resolves once `ready` holds or `ms` have passed. `ready` is tested on each request and `nudge`. Rejects if voided. */
  until(ready: () => boolean, ms?: number): Promise<void> {
    return new Promise((resolve, reject) => {
      const end = (): void => {
        clearTimeout(timeUp);
        this.#watchers.delete(test);
        if (this.signal.aborted) reject(this.signal.reason);
        else resolve();
      };
      const test = (): void => void ((this.signal.aborted || ready()) && end());
      const timeUp = ms === undefined ? undefined : setTimeout(end, ms);
      this.#watchers.add(test);
      test();
    });
  }

  sleep(ms: number): Promise<void> {
    return this.until(() => false, ms);
  }

  nudge(): void {
    for (const test of this.#watchers) test();
  }

  setPatience(patience: Patience): void {
    this.#patience = patience;
    this.#countDown();
  }

  touch(): void {
    if (!this.touched) this.#hooks.touching();
    this.touched = true;
  }

  /** Nothing more is sent to the phone. The work winds down and then calls `finish`. */
  void(why: Refusal): void {
    if (this.result) return;
    this.#voided.abort(why);
    this.nudge();
  }

  finish(result: Result): void {
    this.result = result;
    this.aim = undefined;
    if (this.attended) this.#deliver();
    this.#countDown();
    for (const leave of this.#requests) leave(result);
  }

  #deliver(): void {
    if (!this.delivered) this.#hooks.delivered(this.shown);
    this.delivered = true;
    this.shown = undefined;
  }

  #countDown(): void {
    if (this.attended !== (this.idleSince === undefined)) {
      this.idleSince = this.attended ? undefined : Date.now();
      this.onIdleChange?.();
    }
    clearTimeout(this.#idle?.timer);
    const { ms } = this.#patience;
    const isIdle = !this.attended && !this.result && Number.isFinite(ms);
    this.#idle = isIdle ? { timer: setTimeout(() => this.#lapse(), ms), stopwatch: new Stopwatch() } : undefined;
  }

  #lapse(): void {
    this.void(new Refusal('failed', `${this.#patience.lapse} Ask again if it is still needed.`));
  }

  #pending(): Result {
    const cause = this.waitingFor ?? 'It is still under way.';
    const seconds = Math.round(this.#age.elapsedMs / 1000);
    const waited = seconds < 120 ? `${seconds} s` : `${Math.floor(seconds / 60)} minutes`;
    const advice = `${cause} You have waited ${waited}. Call resume with this ticket now.`;
    return { status: 'pending', message: joinLines(`ticket: ${this.id}`, ...this.told, advice) };
  }
}
