import { hash } from 'node:crypto';
import manifest from '../../../package.json';
import type { RunStep } from '../../shared/flow';
import { RECORDED_STATES, type RecordedStep, type RunContent, type RunLink } from '../../shared/flow-record';
import { withoutAdvice } from '../../shared/you';
import { RecordError } from '../audit/contract';
import type { CallContext } from '../gate/context';
import type { Journal } from '../gate/journal';
import type { Result } from '../gate/result';
import { isBlocked } from '../policy/apps';
import { ciBuild } from '../system/ci-build';
import type { FlowTerms } from './flow-runs';
import { FlowValues } from './flow-values';

/** A flow of this session's suite that ended on another device, or did not run. */
export interface OtherFlow extends Pick<RunLink, 'verdict' | 'elsewhere'> {
  name: string;
  /** The id of an earlier try in this session. */
  earlier?: string;
}

/** Without this, the rest of its suite would read as having passed. */
export function recordOther(journal: Journal, { name, verdict = 'failed', elsewhere }: OtherFlow, flow: number): void {
  const end = elsewhere ? `${verdict} in session ${elsewhere}` : 'did not run';
  journal.happening('flow-ended', `The flow "${name}" ${end}.`, {
    run: { flow, verdict, elsewhere },
    flow: { name, chaperone: manifest.version, ci: ciBuild(), apps: [], files: [] },
  });
}

/** Writes the two events of one run: its start, and its verdict. */
export class RunRecord {
  readonly #context: CallContext;
  readonly #terms: FlowTerms;
  readonly #link: RunLink;
  readonly #task: number;
  readonly #content: RunContent;
  readonly #values: FlowValues;
  /** How many actions had been recorded when each step that is under way began. */
  readonly #begun = new Map<RunStep, number>();
  readonly #lastActions = new Map<RunStep, number | undefined>();
  #quotationsSeen = 0;

  constructor(context: CallContext, terms: FlowTerms, flow: number) {
    const { run, apps, files, parameters } = terms;
    this.#context = context;
    this.#terms = terms;
    this.#link = { flow, fromStep: run.fromStep > 1 ? run.fromStep : undefined };
    this.#task = context.tasks.of(context.agent).number;
    const given = parameters.map(({ value }) => value);
    this.#values = new FlowValues(files, given, new Set(apps.map(({ id }) => id)));
    this.#content = {
      name: run.name,
      hash: run.hash,
      chaperone: manifest.version,
      ci: ciBuild(),
      apps: apps.map(({ id }) => ({ id })),
      files: [...files].map(([path, text]) => ({ path, hash: hash('sha256', text) })),
    };
  }

  /** Throws unless it is durable: a run that is then killed must read as unfinished. */
  begin(): void {
    const { name, chaperone } = this.#content;
    if (!this.#write('flow', `Chaperone ${chaperone} runs the flow "${name}".`, this.#link, this.#content))
      throw new RecordError(`${this.#context.journal.problem} No step was run.`);
  }

  /** A version that the phone does not give is left out, and is no reason to stop. */
  async askVersions(): Promise<void> {
    const { device, ticket, profile } = this.#context;
    for (const app of this.#content.apps.filter(({ id }) => !isBlocked(profile().profile, id)))
      app.version = await device.appVersion?.(app.id, ticket.signal).catch(() => undefined);
  }

  /** Call it whenever a step's state has changed. */
  follow(): void {
    const { actions } = this.#context.journal;
    for (const step of this.#terms.run.steps) {
      const begun = this.#begun.get(step);
      if (step.state === 'running') this.#begun.set(step, begun ?? actions);
      else if (this.#begun.delete(step)) this.#lastActions.set(step, actions === begun ? undefined : actions);
    }
  }

  /** What is said of the run, without any value that could be a password, as far as its actions have shown by now. */
  hide(text: string): string {
    return this.#currentValues().hide(text);
  }

  /** The texts are stored only now, when the privacy filter knows the passwords that the run has typed. */
  end({ status, message }: Result): void {
    const { run } = this.#terms;
    const values = this.#currentValues();
    const steps = run.steps.map((step): RecordedStep => {
      const { number, depth, file, line } = step;
      const state = RECORDED_STATES[step.state];
      const action = state === 'failed' || state === 'excused' ? this.#lastActions.get(step) : undefined;
      return { number, depth, file, line, state, action, text: values.hide(step.text) };
    });
    const verdict = status === 'done' ? 'passed' : 'failed';
    const content: RunContent = {
      ...this.#content,
      files: this.#content.files.map((file) => ({ ...file, text: values.file(file.path) })),
      steps,
      stoppedAt: run.stoppedAt,
      problem: verdict === 'failed' ? values.hide(withoutAdvice(message)) : undefined,
    };
    this.#write('flow-ended', `The flow "${run.name}" ${verdict}.`, { ...this.#link, verdict }, content);
  }

  #currentValues(): FlowValues {
    const { quotations } = this.#context.journal;
    if (this.#quotationsSeen < quotations.size) this.#values.reveal(quotations);
    this.#quotationsSeen = quotations.size;
    return this.#values;
  }

  #write(kind: 'flow' | 'flow-ended', text: string, run: RunLink, flow: RunContent): boolean {
    const { journal, agent } = this.#context;
    return journal.happening(kind, text, { ...agent.tag, task: this.#task, run, flow });
  }
}
