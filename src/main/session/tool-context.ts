import type { App } from '../../shared/device';
import type { Profile } from '../../shared/profile';
import type { SessionView } from '../../shared/session';
import type { TaskOutcome, TaskView } from '../../shared/task';
import type { Grant } from '../../shared/verdict';
import { FlowSums } from '../audit/flow-sums';
import type { Capability } from '../devices/device';
import type { Agent } from '../gate/agent';
import type { CallContext, DeviceInfo } from '../gate/context';
import { cannot } from '../gate/failure';
import { passGate } from '../gate/gate';
import type { MoneyLeft } from '../gate/payments';
import { askHuman, askQuestion, proposePlan, recordAside } from '../gate/requests';
import type { Result } from '../gate/result';
import type { ScreenRecording } from '../gate/screen-recording';
import type { Call, Step } from '../gate/step';
import type { Plan } from '../gate/tasks';
import type { PrivacyFilter } from '../observe/filter';
import type { Observation } from '../observe/observer';
import type { Provenance } from '../policy/privacy/provenance';
import type { FlowRuns, FlowTerms } from './flow-runs';

interface OwnSession {
  home: string;
  flowRuns: FlowRuns;
  recording: ScreenRecording;
  view(): SessionView;
}

/** All that a tool can do with a session during one call. Only `perform` leads to the phone. */
export class ToolContext {
  readonly agent: Agent;
  readonly claim: string | undefined;
  readonly device: DeviceInfo;
  readonly filter: PrivacyFilter;
  readonly provenance: Provenance;
  /** The folder that holds everything stored. */
  readonly home: string;
  readonly recording: Pick<ScreenRecording, 'checkStart' | 'finish' | 'running'>;

  readonly #context: CallContext;
  readonly #session: OwnSession;

  constructor(context: CallContext, session: OwnSession) {
    this.#context = context;
    this.#session = session;
    this.agent = context.agent;
    this.claim = context.call.claim;
    this.device = context.device;
    this.filter = context.filter;
    this.provenance = context.provenance;
    this.home = session.home;
    this.recording = session.recording;
  }

  get profile(): Profile {
    return this.#context.profile().profile;
  }

  get session(): SessionView {
    return { ...this.#session.view(), budget: this.#context.budget.view(this.profile.limits) };
  }

  /** Fires when the call is cancelled or voided. */
  get signal(): AbortSignal {
    return this.#context.ticket.signal;
  }

  get hasPerson(): boolean {
    return this.#context.decider() !== 'nobody';
  }

  /** Whether the person has had the phone since the agent last saw its screen. */
  get personHadPhone(): boolean {
    const { aim } = this.agent;
    return typeof aim === 'object' && this.#context.leases.personHadPhoneSince(aim);
  }

  get task(): TaskView {
    return this.#context.tasks.of(this.agent).view(this.#context.payments);
  }

  get grants(): Grant[] {
    return this.#context.grants.of(this.agent);
  }

  moneyLeft(): MoneyLeft[] {
    return this.#context.payments.left(this.#context);
  }

  /** Fails before the person is asked about something that could never work. */
  require<Name extends Capability>(capability: Name): NonNullable<DeviceInfo[Name]> {
    const part = this.device[capability];
    if (!part) throw cannot(capability, this.device);
    return part;
  }

  apps(): Promise<App[]> {
    return this.device.apps(this.signal);
  }

  /** Notes that the reply shows this screen, so that the agent's next action is meant for it. */
  shows(observation: Observation): void {
    this.#context.ticket.shown = observation;
  }

  /** The context of one step inside this call, as in a batch. */
  nested(call: Call): ToolContext {
    return new ToolContext({ ...this.#context, call }, this.#session);
  }

  /** The context of a flow's `launchApp`, in which the stop that comes first counts as part of the launch. */
  launching(app: string): ToolContext {
    return new ToolContext({ ...this.#context, launched: new Set([app]) }, this.#session);
  }

  /** The context of the steps of one run of a flow. */
  inFlow(name: string): ToolContext {
    const flowSums = new FlowSums(this.home, name, this.session.id);
    return new ToolContext({ ...this.#context, flowSums }, this.#session);
  }

  /** The context of the steps of a flow that the person started, whose header names `app`. */
  owning(app: string): ToolContext {
    return new ToolContext({ ...this.#context, ownApp: app }, this.#session);
  }

  get ownApp(): string | undefined {
    return this.#context.ownApp;
  }

  /** Ends early if the call is cancelled. */
  sleep(ms: number): Promise<void> {
    return this.#context.ticket.sleep(ms);
  }

  perform(step: Step): Promise<Result> {
    return passGate(this.#context, step);
  }

  proposePlan(terms: Plan): Promise<Result> {
    return proposePlan(this.#context, terms);
  }

  finishTask(outcome: TaskOutcome, claim: string): void {
    this.#context.tasks.finish(this.agent, outcome, claim);
  }

  runFlow(terms: FlowTerms, replay: (moved: () => void) => Promise<Result>): Promise<Result> {
    const { steps } = terms.run;
    return this.#session.flowRuns.start(this.#context, terms, (moved) =>
      replay(() => {
        this.atStep(steps.findIndex(({ state }) => state === 'running') + 1, steps.length);
        moved();
      }),
    );
  }

  /** For the cards of a batch or a flow to show. */
  atStep(step: number, of: number): void {
    this.#context.ticket.progress = { step, of };
  }

  askQuestion(question: string, choices: string[]): Promise<Result> {
    return askQuestion(this.#context, question, choices);
  }

  askHuman(message: string): Promise<Result> {
    return askHuman(this.#context, message);
  }

  recordAside(summary: string, result: Result): Result {
    return recordAside(this.#context, summary, result);
  }
}
