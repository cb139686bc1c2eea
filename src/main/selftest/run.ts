import type { Route, RouteId } from '../../shared/device';
import { messageOf } from '../../shared/errors';
import type { SelfTestReport, SelfTestStep } from '../../shared/selftest';
import { Interrupted, Unmet } from './settings-app';
import type { Step, Trial } from './steps';

type Job = Route['job'];

/** Shorter texts, such as "On", are also parts of ordinary words. */
const SHORTEST_QUOTE = 4;

const NOT_STARTED =
  'Sessions use the slower route instead. Close other tools that drive this phone, accept any question on it, and test again.';

/** Runs steps, keeps their results, and works out which routes to avoid. */
export class Run {
  readonly steps: SelfTestStep[] = [];
  /** The routes that failed where the other route for the same job passed. If both fail, the cause is the phone's. */
  readonly avoided: SelfTestReport['avoided'] = [];
  readonly #passed: RouteId[] = [];
  readonly #trial: Trial;
  readonly #onStep: (step: SelfTestStep) => void;
  /** Whether the last failure says nothing about a route. */
  #wasInterrupted = false;

  constructor(trial: Trial, onStep: (step: SelfTestStep) => void) {
    this.#trial = trial;
    this.#onStep = onStep;
  }

  /** Says whether the step passed, or does not apply. */
  async step(step: Step, route?: string): Promise<boolean> {
    const reason = step.skip?.(this.#trial.device);
    if (reason) {
      this.skip(step, reason, route);
      return true;
    }
    const began = performance.now();
    const failure = await step.run(this.#trial).then(
      () => undefined,
      (error: unknown) => ({ error }),
    );
    this.#trial.signal.throwIfAborted();
    this.#wasInterrupted = failure?.error instanceof Interrupted;
    this.#add(step, {
      route,
      milliseconds: Math.round(performance.now() - began),
      ...(failure ? { status: 'failed', cause: this.#causeOf(failure.error), fix: step.fix } : { status: 'ok' }),
    });
    return !failure;
  }

  skip(step: Step, cause: string, route?: string): void {
    this.#add(step, { route, status: 'skipped', milliseconds: 0, cause });
  }

  /** Runs the steps in order on each of a job's routes, with the other switched off. Says whether any route passed. */
  async onEachRoute(job: Job, steps: [Step, ...Step[]], fastNeeds?: string): Promise<boolean> {
    const { device } = this.#trial;
    const passed: Route[] = [];
    const failed: Route[] = [];
    for (const fast of device.avoid ? [false, true] : [undefined]) {
      if (fast !== undefined) device.avoid?.([...this.avoided, { job, fast: !fast }]);
      const route = this.#route(job);
      if (fast && !route.fast) await this.#unavailable(steps[0], route, fastNeeds);
      else if (await this.#inOrder(steps, route.name)) passed.push(route);
      else if (await this.#isToBlame(job)) failed.push(route);
    }
    if (passed.length > 0) this.avoided.push(...failed.map(({ name, fast }) => ({ job, name, fast })));
    this.#passed.push(...passed);
    device.avoid?.(this.avoided);
    return passed.length > 0;
  }

  hasPassed({ job, fast }: RouteId): boolean {
    return this.#passed.some((route) => route.job === job && route.fast === fast);
  }

  /** A route is not set aside for a pulled cable, a call, a lock, or an input whose effect could not be read. */
  async #isToBlame(job: Job): Promise<boolean> {
    const { settings } = this.#trial;
    return !this.#wasInterrupted && !(job === 'input' && settings.isUnreadable) && settings.isShowing();
  }

  #route(job: Job): Route {
    const { routes } = this.#trial.device.link;
    return routes.find((route) => route.job === job) ?? { job, name: 'its own', fast: false };
  }

  async #inOrder(steps: Step[], route: string): Promise<boolean> {
    let isWell = true;
    for (const step of steps) {
      if (isWell) isWell = await this.step(step, route);
      else this.skip(step, 'The step before it failed.', route);
    }
    return isWell;
  }

  /** A fast route that never started fails the step, unless it only lacks the person's consent. */
  async #unavailable(step: Step, { reason }: Route, needs: string | undefined): Promise<void> {
    if (needs) this.skip(step, needs, 'fast route');
    else await this.step({ ...step, fix: NOT_STARTED, run: () => Promise.reject(new Error(reason)) }, 'fast route');
  }

  /** A driver's message can quote the phone. */
  #causeOf(error: unknown): string {
    if (error instanceof Unmet) return error.message;
    const { device, settings } = this.#trial;
    const quotes = [...settings.seen].filter((text) => text.length >= SHORTEST_QUOTE);
    const host = device.entry.id.match(/\d+(\.\d+){3}/) ?? [];
    const hidden = [device.entry.id, device.hardwareId, ...host.slice(0, 1), device.entry.model, ...quotes];
    return hidden
      .sort((a, b) => b.length - a.length)
      .reduce((message, text) => message.replaceAll(text, '…'), messageOf(error));
  }

  #add({ id, title }: Step, result: Omit<SelfTestStep, 'id' | 'title'>): void {
    this.steps.push({ id, title, ...result });
    this.#onStep({ id, title, ...result });
  }
}
