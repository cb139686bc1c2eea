import { randomUUID } from 'node:crypto';
import type { App } from '../../shared/device';
import { Refusal } from '../../shared/errors';
import type { FlowRun } from '../../shared/flow';
import { RUN_CANCELLED } from '../../shared/record';
import type { Fact } from '../../shared/session';
import { causeIn } from '../../shared/you';
import type { CallContext } from '../gate/context';
import { resultOfError } from '../gate/failure';
import type { Journal } from '../gate/journal';
import { askPerson, asksAboutRoutine, recordAside } from '../gate/requests';
import { joinLines, type Result } from '../gate/result';
import type { Ticket } from '../gate/ticket';
import { type OtherFlow, RunRecord, recordOther } from './run-record';

const GRANT_MINUTES = 60;
const REASON = 'It covers this one run’s routine taps, swipes and typing. Anything risky is still asked on its own.';

export interface FlowTerms {
  run: FlowRun;
  /** The flow's text, then those of its subflows and scripts, by path. */
  files: ReadonlyMap<string, string>;
  /** Where its file is, unless it is a saved flow. Two folders may hold the same text, each with its own screenshots. */
  folder?: string;
  apps: App[];
  details: Fact[];
  /** For the card alone, since one might be a password. */
  parameters: Fact[];
  /** Pressing Run is the approval. No tool's argument leads here. */
  byPerson?: boolean;
}

type Replay = (moved: () => void) => Promise<Result>;

/** A session's flow runs. They go one at a time, each under an approval that lasts as long as it does. */
export class FlowRuns {
  /** The run under way, or the last one. */
  run: FlowRun | undefined;

  readonly #changed: () => void;
  /** The number of each flow that has run. With other values or from another step, it counts as another flow. */
  readonly #numbers = new Map<string, number>();
  /** Each run's key in `#numbers`, by its id. */
  readonly #keys = new Map<string, string>();
  #ticket: Ticket | undefined;
  #record: RunRecord | undefined;

  constructor(changed: () => void) {
    this.#changed = changed;
  }

  /** `replay` changes the states of the run's steps, and calls `moved` when it has. */
  async start(context: CallContext, terms: FlowTerms, replay: Replay): Promise<Result> {
    if (this.#ticket)
      throw new Refusal('failed', 'Another flow is running on this phone. Try again when it has ended.');
    const { run } = terms;
    const { ticket, grants, filter } = context;
    this.#ticket = ticket;
    const endTask = context.tasks.openRun(context.agent, run.name);
    const key = JSON.stringify([terms.folder, ...terms.files.keys(), run.hash, run.fromStep, terms.parameters]);
    this.#keys.set(run.id, key);
    const record = new RunRecord(context, terms, this.#numberOf(key));
    this.#record = record;
    this.run = run;
    this.#changed();
    const result = await this.#play(context, terms, record, replay).catch(resultOfError);
    this.#ticket = undefined;
    record.end(result);
    grants.endFor(ticket.id, 'its flow ended');
    endTask(result.status === 'done' ? 'done' : 'failed');
    run.state = result.status === 'done' ? 'done' : 'stopped';
    if (run.state === 'stopped') run.problem = filter.hideSecrets(joinLines(causeIn(result.message), result.quoted));
    this.#changed();
    return result;
  }

  /** For what leaves the window, such as a CI log: it hides what the record of `run` hides. */
  hide(text: string): string {
    return this.#record?.hide(text) ?? text;
  }

  recordOthers(journal: Journal, flows: OtherFlow[]): void {
    for (const flow of flows)
      recordOther(journal, flow, this.#numberOf(this.#keys.get(flow.earlier ?? '') ?? randomUUID()));
  }

  /** Ends the run that is under way, or else puts the last one away. */
  dismiss(): void {
    if (this.#ticket) this.#ticket.void(new Refusal('denied', RUN_CANCELLED));
    else this.run = undefined;
    this.#changed();
  }

  async #play(context: CallContext, terms: FlowTerms, record: RunRecord, replay: Replay): Promise<Result> {
    record.begin();
    const approval = await approve(context, terms);
    if (approval.status !== 'done') return approval;
    await record.askVersions();
    return replay(() => {
      record.follow();
      this.#changed();
    });
  }

  #numberOf(key: string): number {
    const number = this.#numbers.get(key) ?? this.#numbers.size + 1;
    this.#numbers.set(key, number);
    return number;
  }
}

/** A card is shown only for an agent's run, and only where it can save others. */
async function approve(context: CallContext, terms: FlowTerms): Promise<Result> {
  const { run, apps, details, parameters, byPerson } = terms;
  const { agent, ticket, grants, decider, call, tasks } = context;
  const summary = `Run the flow "${run.name}"`;
  const grant = (): string => {
    // A grant would answer for a step outside the task's apps, so it leaves those out.
    const { plan } = tasks.of(agent);
    const covered = apps.map(({ id }) => id).filter((id) => !plan || plan.apps.some((app) => app.id === id));
    const scope = { kind: 'plan' as const, goal: summary, apps: covered };
    grants.give(agent, { scope, summary: `The flow "${run.name}"`, minutes: GRANT_MINUTES, ticket: ticket.id });
    return '';
  };
  const savesCards = asksAboutRoutine(context) && decider() !== 'nobody';
  if (savesCards && !byPerson) {
    const card = { summary, reasons: [REASON], details, apps, unrecorded: parameters, claim: call.claim };
    return askPerson(context, { kind: 'plan', ...card }, grant);
  }
  const result = recordAside(context, summary, { status: 'done', message: '' });
  if (savesCards) grant();
  return result;
}
