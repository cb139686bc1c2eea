import { setTimeout } from 'node:timers/promises';
import { messageOf, PlainError } from '../../../shared/errors';
import type { Host } from '../../app/host';
import { AuditReader } from '../../audit/reader';
import { FlowLibrary } from '../../flows/library';
import { checkStart } from '../../flows/replay/replay';
import { type Plan, planSuite } from '../../flows/suite/plan';
import { type Case, detailsOf, hasPassed, outcomeOf, tally } from '../../flows/suite/results';
import { runSuite } from '../../flows/suite/schedule';
import { bindVariables, maestroVariables, readAssignments } from '../../flows/variables';
import { homeFolder } from '../../paths';
import { type LoadedProfile, ProfileStore } from '../../policy/profiles/profile-store';
import type { OtherFlow } from '../../session/run-record';
import { startLog } from '../../system/log';
import { printable } from '../../system/terminal';
import { withPrivateHost } from '../private-host';
import { type SessionOptions, secretsFromEnvironment } from '../session-options';
import { untilTerminated } from '../signals';
import { type Progress, StepProgress, SuiteProgress } from './progress';
import { prepareReports, type ReportOptions, writeBundles, writeJunit } from './reports';
import { SessionRunner } from './session-runner';

/** How long a suite with no device left waits for one to come back. */
const RECONNECT_MS = 10_000;

export interface FlowRunOptions extends SessionOptions<string[]>, ReportOptions {
  env?: string[];
  fromStep?: number;
  config?: string;
  includeTags?: string[];
  excludeTags?: string[];
  retries?: number;
  allowHttp?: string[];
}

/** One `flow run`, from choosing the flows to the reports, which are written however it ends. */
export class FlowCommand {
  readonly #paths: string[];
  readonly #options: FlowRunOptions;
  readonly #home = homeFolder();
  readonly #reader = new AuditReader(this.#home);
  readonly #ended = new AbortController();
  readonly #warnings: string[] = [];
  readonly #runners: SessionRunner[] = [];
  /** The flows under way, each with its device. */
  readonly #running = new Map<Case, string>();
  #cases: Case[] = [];
  #isSingle = false;

  constructor(paths: string[], options: FlowRunOptions) {
    this.#paths = paths;
    this.#options = options;
  }

  async run(): Promise<void> {
    prepareReports(this.#options);
    void untilTerminated().then(() => this.#ended.abort());
    const startedAt = new Date();
    const started = performance.now();
    try {
      await this.#runFlows();
    } catch (error) {
      if (this.#cases.length === 0) this.#cases = [{ name: this.#paths.join(' '), file: '', tags: [], attempts: [] }];
      for (const each of this.#cases) each.unrun ??= { verdict: 'error', problem: messageOf(error) };
      throw error;
    } finally {
      const seconds = (performance.now() - started) / 1000;
      const run = { cases: this.#cases, startedAt, seconds, warnings: this.#warnings };
      await writeJunit(run, this.#reader, this.#options).finally(async () => {
        await this.#reader.close();
        await writeBundles(this.#home, this.#sessions(), this.#options);
      });
    }
    const failed = this.#cases.find((each) => !hasPassed(each));
    if (failed && this.#isSingle) throw new PlainError(detailsOf(outcomeOf(failed)));
    if (failed) process.exitCode = 1;
  }

  async #runFlows(): Promise<void> {
    const [home, options] = [this.#home, this.#options];
    const secrets = secretsFromEnvironment(options);
    const secretNames = secrets.secrets().map(({ name }) => name);
    const { parameters, environment } = this.#variables();
    const plan = planSuite(this.#paths, {
      ...options,
      library: new FlowLibrary(home),
      check(flow) {
        checkStart(flow, options.fromStep);
        bindVariables(flow, parameters, secretNames, environment);
      },
    });
    if (options.fromStep && !plan.isSingle) throw new PlainError('--from-step is for one flow. Name its file.');
    this.#cases = [...plan.ordered, ...plan.others];
    this.#isSingle = plan.isSingle;
    const progress = plan.isSingle ? new StepProgress() : new SuiteProgress(this.#cases);
    if (this.#cases.some(({ unrun }) => !unrun)) {
      const profile = new ProfileStore(home).load(options.profile);
      startLog(home, 'flow');
      await withPrivateHost({ home, secrets }, async (host) => {
        await this.#openDevices(host, profile);
        await this.#runOn(host, plan, progress);
      });
    }
    progress.summary();
    const verdict = this.#cases.every(hasPassed) ? 'passed' : 'failed';
    for (const session of this.#sessions()) console.log(`${verdict}: recorded as session ${session}`);
  }

  #variables(): Record<'parameters' | 'environment', Map<string, string>> {
    return { parameters: readAssignments(this.#options.env ?? []), environment: maestroVariables(process.env) };
  }

  /** Throws only if none opens. */
  async #openDevices({ supervisor }: Host, profile: LoadedProfile): Promise<void> {
    const { device: devices, installHelper = false, fromStep, allowHttp } = this.#options;
    const problems: string[] = [];
    // In turn, so that the supervisor can tell when two of them are one phone.
    for (const [shard, deviceId] of devices.entries()) {
      try {
        const session = await supervisor.start({ deviceId, profile, mode: 'flow', installHelper });
        const options = { ...this.#variables(), fromStep, allowHttp, shard };
        this.#runners.push(new SessionRunner(deviceId, session, this.#reader, options));
      } catch (error) {
        if (devices.length === 1) throw error;
        problems.push(`${deviceId} cannot be used. ${messageOf(error)}`);
      }
    }
    if (this.#runners.length === 0) throw new PlainError(problems.join('\n'));
    for (const problem of problems) this.#warn(problem);
  }

  async #runOn({ supervisor }: Host, plan: Plan, progress: Progress): Promise<void> {
    const [runners, running, { signal }] = [this.#runners, this.#running, this.#ended];
    signal.addEventListener('abort', () => this.#stop('The command was ended.'));
    supervisor.events.on('change', () => {
      for (const runner of runners) {
        runner.follow();
        if (runner.current) progress.moved(runner.current, runner);
      }
    });
    let goneSince: number | undefined;
    await runSuite(plan, {
      runners,
      signal,
      retries: this.#options.retries ?? 0,
      started(each, runner) {
        goneSince = undefined;
        running.set(each, runner.id);
        progress.started(each, runner);
      },
      ended(each, willRetry) {
        running.delete(each);
        progress.ended(each, willRetry);
      },
      async waitForDevice() {
        goneSince ??= performance.now();
        const deadline = goneSince + RECONNECT_MS;
        while (performance.now() < deadline && !signal.aborted && !runners.some(({ isConnected }) => isConnected))
          await setTimeout(100);
      },
    });
    if (runners.length > 1 && !signal.aborted)
      for (const { id } of runners.filter(({ isConnected }) => !isConnected)) this.#warn(`${id} was disconnected.`);
    await this.#stop(this.#endReason());
  }

  /** Each session records every flow's verdict, so that no bundle of a failed suite reads as passed. */
  async #stop(reason: string): Promise<void> {
    for (const { session } of this.#runners) {
      const others = this.#cases.flatMap((each): OtherFlow[] => {
        const runner = this.#runners.find(({ id }) => id === this.#running.get(each));
        const ranIn = runner?.session.id ?? each.attempts.at(-1)?.session;
        const earlier = each.attempts.findLast((attempt) => attempt.session === session.id)?.run?.id;
        const isHere = ranIn === session.id;
        if (isHere && (runner ? runner.current : earlier)) return [];
        const verdict = hasPassed(each) ? 'passed' : 'failed';
        return [{ name: each.name, verdict, elsewhere: isHere ? undefined : ranIn, earlier }];
      });
      session.recordOtherFlows(others);
    }
    await Promise.allSettled(this.#runners.map(({ session }) => session.stop(reason)));
  }

  #endReason(): string {
    if (!this.#isSingle) return tally(this.#cases);
    return this.#cases.every(hasPassed) ? 'The flow ran to its end.' : 'The flow stopped.';
  }

  /** Those in which a flow ran. */
  #sessions(): string[] {
    const used = new Set(this.#cases.flatMap(({ attempts }) => attempts.map(({ session }) => session)));
    return this.#runners.map(({ session }) => session.id).filter((id) => used.has(id));
  }

  #warn(text: string): void {
    this.#warnings.push(text);
    console.error(printable(`chaperone: ${text}`));
  }
}
