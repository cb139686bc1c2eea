import { isRemoteKey, type Key, type Platform } from '../../../shared/device';
import { resultOfError } from '../../gate/failure';
import type { Result } from '../../gate/result';
import type { Call, Step } from '../../gate/step';
import type { Observation } from '../../observe/observer';
import type { Action } from '../../policy/action';
import { isWhole } from '../../screen/query/find';
import { focusedElement } from '../../screen/query/target';
import type { ToolContext } from '../../session/tool-context';

/** How long the screen after one step serves to find the target of the next. The gate reads it again in any case. */
const FRESH_MS = 250;
/** How long a field may take to get the focus, or a list that has ended to load more. */
export const SETTLING_MS = 2000;

/** Calls one of the agents' tools inside `context`. */
export type CallTool = (context: ToolContext, tool: string, args: Record<string, unknown>) => Promise<Result>;

type Watch = NonNullable<Step['watch']>;

/** Ends a step with a result other than `done`. */
export class StepFailure extends Error {
  readonly result: Result;
  /** The screen was read and is not what the step expects, which is all that `optional` excuses. */
  readonly mismatch: boolean;

  constructor(result: Result, mismatch = false) {
    super(result.message);
    this.result = result;
    this.mismatch = mismatch;
  }
}

export function failure(message: string, mismatch = false): StepFailure {
  return new StepFailure({ status: 'failed', message }, mismatch);
}

export interface Wait<Found> {
  summary: string;
  /** Why the step fails if nothing is found in time. */
  failure: string;
  timeoutMs: number;
  /** Set where it is an absence that is looked for, which a partial reading cannot show. */
  needsWhole?: boolean;
  find(observation: Observation): Found | undefined;
  /** Why the screen on which nothing was found does not show that it is not there. */
  doubt?(observation: Observation): string | undefined;
}

/** A flow's way to the phone: the agents' tools, and steps of its own that pass the gate as theirs do. */
export class Driver {
  /** The screen after the last call. */
  observation: Observation | undefined;
  readonly context: ToolContext;

  readonly #call: CallTool;
  #seenAt = 0;
  #actedAt = performance.now();

  constructor(context: ToolContext, call: CallTool) {
    this.context = context;
    this.#call = call;
  }

  get platform(): Platform {
    return this.context.session.device.platform;
  }

  async call(tool: string, args: Record<string, unknown>, context = this.context): Promise<void> {
    this.#acted(await this.#call(context, tool, args).catch(resultOfError));
  }

  /** For an action that no tool offers. `call` is what the record and the profile's rules know it by. */
  async act<Done extends Action>(
    call: Call,
    resolve: (observation: Observation) => Done,
    needs: Step['needs'] = 'current',
  ): Promise<{ action: Done; before: Observation }> {
    let done: { action: Done; before: Observation } | undefined;
    const step: Step = {
      needs,
      resolve({ observation }) {
        done = { action: resolve(observation), before: observation };
        return done.action;
      },
    };
    this.#acted(await this.context.nested(call).perform(step));
    if (!done) throw failure('The step named no action.');
    return done;
  }

  async press(key: Key): Promise<void> {
    if (!isRemoteKey(key)) return this.call('press', { key });
    await this.act({ tool: 'press', arguments: { key } }, ({ screen }) => {
      this.context.device.check?.({ kind: 'key', key });
      return { kind: 'press', key, focused: focusedElement(screen) };
    });
  }

  /** A lookup's time counts from the last command that could change the screen. In Maestro, a script is one too. */
  restartClock(): void {
    this.#actedAt = performance.now();
  }

  timeLeft(timeoutMs: number): number {
    return Math.max(0, Math.round(timeoutMs - (performance.now() - this.#actedAt)));
  }

  stopBeforeLaunch(app: string): Promise<void> {
    return this.call('stop_app', { app }, this.context.launching(app));
  }

  look(): Promise<Observation> {
    return this.locate({ summary: 'Read the screen', failure: '', timeoutMs: SETTLING_MS, find: (seen) => seen });
  }

  /** As `wait`, but with no look of its own if the screen that the last call left will do. */
  async locate<Found>(wait: Wait<Found>): Promise<Found> {
    const fresh = this.#fresh();
    return (fresh && wait.find(fresh)) ?? this.wait(wait);
  }

  /** One recorded step, which looks until `find` gives something. A screen that cannot be read gives nothing. */
  async wait<Found>({ summary, failure, timeoutMs, needsWhole, find, doubt }: Wait<Found>): Promise<Found> {
    let found: Found | undefined;
    let mismatch = false;
    const canTell = ({ isRead, screen }: Observation): boolean =>
      isRead && (!needsWhole || (isWhole(screen) && !screen.covered?.length));
    const isOver = (observation: Observation): boolean => {
      found = canTell(observation) ? find(observation) : undefined;
      return found !== undefined;
    };
    const result = await this.#watch(summary, { timeoutMs, isOver }, (after) => {
      if (found !== undefined) return undefined;
      const unsure = canTell(after) ? doubt?.(after) : 'The screen could not be read in full.';
      mismatch = unsure === undefined;
      return unsure ?? failure;
    });
    if (found === undefined || result.status !== 'done') throw new StepFailure(result, mismatch);
    return found;
  }

  /** As `locate`, but it is no failure if the time runs out. */
  async pause(summary: string, timeoutMs: number, isOver: Watch['isOver']): Promise<Observation> {
    const fresh = this.#fresh();
    if (fresh && (await isOver(fresh))) return fresh;
    const result = await this.#watch(summary, { timeoutMs, isOver });
    if (!result.after || result.status !== 'done') throw new StepFailure(result);
    return result.after;
  }

  async #watch(summary: string, watch: Watch, problemOn?: (last: Observation) => string | undefined): Promise<Result> {
    const call = { tool: 'wait_for', arguments: { timeout_ms: watch.timeoutMs } };
    const result = await this.context.nested(call).perform({
      needs: 'current',
      resolve: () => ({ kind: 'look', purpose: summary }),
      watch,
      reply({ observation: after }) {
        if (after.hidden) return { status: 'denied', message: 'The screen is withheld.', after };
        const message = problemOn?.(after);
        return message === undefined ? { after } : { status: 'failed', message, after };
      },
    });
    this.#saw(result);
    return result;
  }

  #fresh(): Observation | undefined {
    const { observation } = this;
    return !observation?.hidden && performance.now() - this.#seenAt < FRESH_MS ? observation : undefined;
  }

  #acted(result: Result): void {
    this.#saw(result);
    if (result.status !== 'done') throw new StepFailure(result);
    this.restartClock();
  }

  #saw({ after }: Result): void {
    this.observation = after;
    this.#seenAt = performance.now();
  }
}
