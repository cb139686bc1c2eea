import type { Flow } from '../format/flow';
import type { Plan } from './plan';
import { type Attempt, type Case, hasPassed } from './results';

/** One device, in the session that it keeps for the whole suite. */
export interface Runner {
  readonly id: string;
  readonly isConnected: boolean;
  /** Never rejects. */
  run(flow: Flow): Promise<Attempt>;
}

export interface Schedule {
  runners: Runner[];
  retries: number;
  signal: AbortSignal;
  /** Called when no device is connected. Resolves once one is, or there has been time enough. */
  waitForDevice(): Promise<void>;
  started(each: Case, runner: Runner): void;
  ended(each: Case, willRetry: boolean): void;
}

/** Gives each flow to the next device that is free, and leaves the results in the plan's cases. */
export async function runSuite({ ordered, continueOnFailure, others }: Plan, schedule: Schedule): Promise<void> {
  for (const [at, each] of ordered.entries()) {
    await share([each], schedule);
    if (continueOnFailure || hasPassed(each)) continue;
    for (const later of ordered.slice(at + 1))
      later.unrun ??= { verdict: 'skipped', problem: `It comes after "${each.name}", which did not pass.` };
    break;
  }
  await share(others, schedule);
}

/** The first connected device always gets the first flow, which keeps ordered flows on one device. */
async function share(cases: Case[], schedule: Schedule): Promise<void> {
  const { runners, signal } = schedule;
  const queue = cases.filter(({ unrun }) => !unrun);
  const hasDevice = (): boolean => runners.some(({ isConnected }) => isConnected);
  // A device that goes away may hand a flow back after the others have finished, so this takes rounds.
  while (queue.length > 0 && !signal.aborted) {
    if (!hasDevice()) await schedule.waitForDevice();
    if (!hasDevice()) break;
    await Promise.all(runners.map((runner) => work(runner, queue, schedule)));
  }
  if (signal.aborted) return;
  for (const each of queue) each.unrun = { verdict: 'error', problem: 'No device was left to run it on.' };
}

async function work(runner: Runner, queue: Case[], { retries, signal, started, ended }: Schedule): Promise<void> {
  while (runner.isConnected && !signal.aborted) {
    const each = queue.shift();
    if (!each?.flow) return;
    started(each, runner);
    const attempt = await runner.run(each.flow);
    const willRetry = each.attempts.push(attempt) <= retries && attempt.mayRepeat === true && !signal.aborted;
    if (willRetry) queue.unshift(each);
    ended(each, willRetry);
  }
}
