import { resultOfError } from '../../gate/failure';
import type { Result } from '../../gate/result';
import type { Observation } from '../../observe/observer';
import { isWhole } from '../../screen/query/find';
import type { ToolContext } from '../../session/tool-context';

/** How long the screen after one step serves to find the target of the next. The gate reads it again in any case. */
const FRESH_MS = 250;

/** Calls one of the agents' tools inside `context`. */
export type CallTool = (context: ToolContext, tool: string, args: Record<string, unknown>) => Promise<Result>;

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

export interface Wait<Found> {
  summary: string;
  /** Why the step fails if nothing is found in time. */
  failure: string;
  timeoutMs: number;
  /** Set where it is an absence that is looked for, which a partial reading cannot show. */
  needsWhole?: boolean;
  find(observation: Observation): Found | undefined;
}

/** A flow's way to the phone: the agents' tools, and looks that pass the gate as theirs do. */
export class Driver {
  /** The screen after the last call. */
  observation: Observation | undefined;

  readonly #context: ToolContext;
  readonly #call: CallTool;
  #seenAt = 0;
  #actedAt = performance.now();

  constructor(context: ToolContext, call: CallTool) {
    this.#context = context;
    this.#call = call;
  }

  async call(tool: string, args: Record<string, unknown>, context = this.#context): Promise<void> {
    const result = await this.#call(context, tool, args).catch(resultOfError);
    this.#saw(result);
    if (result.status !== 'done') throw new StepFailure(result);
    this.restartClock();
  }

  /** A lookup's time counts from the last command that could change the screen. In Maestro, a script is one too. */
  restartClock(): void {
    this.#actedAt = performance.now();
  }

  timeLeft(timeoutMs: number): number {
    return Math.max(0, Math.round(timeoutMs - (performance.now() - this.#actedAt)));
  }

  stopBeforeLaunch(app: string): Promise<void> {
    return this.call('stop_app', { app }, this.#context.launching(app));
  }

  /** As `wait`, but with no look of its own if the screen that the last call left will do. */
  async locate<Found>(wait: Wait<Found>): Promise<Found> {
    const { observation } = this;
    const isFresh = observation && !observation.hidden && performance.now() - this.#seenAt < FRESH_MS;
    return (isFresh ? wait.find(observation) : undefined) ?? this.wait(wait);
  }

  /** One recorded step, which looks until `find` gives something. A screen that cannot be read gives nothing. */
  async wait<Found>({ summary, failure, timeoutMs, needsWhole, find }: Wait<Found>): Promise<Found> {
    let found: Found | undefined;
    let mismatch = false;
    const canTell = ({ isRead, screen }: Observation): boolean =>
      isRead && (!needsWhole || (isWhole(screen) && !screen.covered?.length));
    const result = await this.#context.nested({ tool: 'wait_for', arguments: { timeout_ms: timeoutMs } }).perform({
      needs: 'current',
      resolve: () => ({ kind: 'look', purpose: summary }),
      watch: {
        timeoutMs,
        isOver(observation) {
          found = canTell(observation) ? find(observation) : undefined;
          return found !== undefined;
        },
      },
      reply({ observation: after }) {
        if (after.hidden) return { status: 'denied', message: 'The screen is withheld.', after };
        if (found !== undefined) return { after };
        mismatch = canTell(after);
        return { status: 'failed', message: mismatch ? failure : 'The screen could not be read in full.', after };
      },
    });
    this.#saw(result);
    if (found === undefined || result.status !== 'done') throw new StepFailure(result, mismatch);
    return found;
  }

  #saw({ after }: Result): void {
    this.observation = after;
    this.#seenAt = performance.now();
  }
}
