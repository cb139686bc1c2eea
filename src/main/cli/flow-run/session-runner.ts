import type { FlowRun } from '../../../shared/flow';
import { withoutAdvice } from '../../../shared/you';
import type { AuditReader } from '../../audit/reader';
import type { Flow } from '../../flows/format/flow';
import type { RunOptions } from '../../flows/replay/replay';
import type { Attempt } from '../../flows/suite/results';
import type { Runner } from '../../flows/suite/schedule';
import { joinLines, type Result } from '../../gate/result';
import type { Session } from '../../session/session';
import type { ToolContext } from '../../session/tool-context';
import { logError } from '../../system/log';
import { runOwnFlow } from '../../tools/own-run';
import { wholeScreen } from '../../tools/present';

/** Runs flows one after another in one session, where each attempt is a task of its own. */
export class SessionRunner implements Runner {
  readonly id: string;
  readonly session: Session;
  readonly #reader: AuditReader;
  readonly #options: Omit<RunOptions, 'load'>;
  #previous: FlowRun | undefined;
  /** When each step that is stopped now came to be so, by its number. The hooks go on after that. */
  readonly #stops = new Map<string, number>();

  constructor(id: string, session: Session, reader: AuditReader, options: Omit<RunOptions, 'load'>) {
    this.id = id;
    this.session = session;
    this.#reader = reader;
    this.#options = options;
  }

  get isConnected(): boolean {
    return !this.session.stopped && this.session.view().link.connected;
  }

  /** That of the current attempt, once it has begun. */
  get current(): FlowRun | undefined {
    const { run } = this.session.flowRuns;
    return run === this.#previous ? undefined : run;
  }

  /** A log or a JUnit report is passed around as a bundle is, so it hides the same texts. */
  hide(text: string): string {
    return this.session.flowRuns.hide(text);
  }

  /** To be called whenever the session changes. */
  follow(): void {
    for (const { number, state } of this.current?.steps ?? []) {
      if (state !== 'stopped') this.#stops.delete(number);
      else if (!this.#stops.has(number)) this.#stops.set(number, Date.now());
    }
  }

  async run(flow: Flow): Promise<Attempt> {
    const { session } = this;
    const started = performance.now();
    const options = { ...this.#options, load: () => flow, title: flow.title };
    const { status, message, quoted } = await runOwnFlow(session, options, (result, context) =>
      this.#forLog(result, context),
    );
    const run = this.current && this.#asRecorded(this.current);
    this.#previous = session.flowRuns.run;
    const attempt = { device: this.id, session: session.id, seconds: (performance.now() - started) / 1000, run };
    if (status === 'done') return { ...attempt, verdict: 'passed' };
    if (session.stopped) return { ...attempt, verdict: 'error', problem: 'The command was ended while this flow ran.' };
    const recorded = run && (await this.#recorded(run).catch((error) => void logError('flow', error)));
    const isGone = !this.isConnected;
    return {
      ...attempt,
      verdict: isGone || status === 'unknown' ? 'error' : 'failed',
      problem: joinLines(isGone && `${this.id} was disconnected.`, message),
      quoted,
      picture: recorded?.picture,
      mayRepeat: status === 'failed' && recorded?.mayRepeat,
    };
  }

  /** The screen is given as it is stored. The one for an agent shows codes and card numbers under Test device. */
  #forLog({ status, message, action, quoted = '', after }: Result, context: ToolContext): Result {
    const clean = (text: string): string => this.hide(context.filter.forRecord(withoutAdvice(text)));
    const screen = after && !after.hidden && (after.treeProblem ?? wholeScreen(after.stored.screen, context));
    return { status, message: clean(message), quoted: joinLines(action && clean(action), clean(quoted), screen) };
  }

  #asRecorded(run: FlowRun): FlowRun {
    const steps = run.steps.map((step) => ({ ...step, text: this.hide(step.text) }));
    return { ...run, steps, log: run.log.map((line) => this.hide(line)) };
  }

  /** The record is asked, since a flow's result tells only of its first failure, and a hook may have had another. */
  async #recorded({ stoppedAt = '' }: FlowRun): Promise<Pick<Attempt, 'picture' | 'mayRepeat'>> {
    const session = this.session.id;
    const latest = await this.#reader.search({ session, limit: 20 });
    const task = latest.entries.find((entry) => entry.task)?.task;
    const query = { session, task, actionsOnly: true, limit: 1 };
    const [unknown, denied, last] = await Promise.all([
      this.#reader.search({ ...query, status: 'unknown' }),
      this.#reader.search({ ...query, status: 'denied' }),
      this.#reader.search({ ...query, to: (this.#stops.get(stoppedAt) ?? Date.now()) + 1 }),
    ]);
    const [entry] = last.entries;
    return { picture: entry?.after ?? entry?.before, mayRepeat: unknown.entries.length + denied.entries.length === 0 };
  }
}
