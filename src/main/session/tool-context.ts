import type { App } from '../../shared/device';
import type { Profile } from '../../shared/profile';
import type { SessionView } from '../../shared/session';
import type { Grant } from '../../shared/verdict';
import type { Capability, Packages, Recorder } from '../devices/device';
import type { Agent } from '../gate/agent';
import type { CallContext } from '../gate/context';
import { passGate } from '../gate/gate';
import { askHuman, type PlanTerms, proposePlan, recordAside } from '../gate/requests';
import type { Result } from '../gate/result';
import type { ScreenRecording } from '../gate/screen-recording';
import type { Call, Move } from '../gate/step';
import type { Notebook } from '../notes/notebook';
import type { PrivacyFilter } from '../observe/filter';
import type { FlowRuns, FlowTerms } from './flow-runs';

interface Surroundings {
  home: string;
  flowRuns: FlowRuns;
  recording: ScreenRecording;
  notebook: Notebook | undefined;
  view(): SessionView;
}

/** All that a tool can do with a session during one call. The device is reached only through `perform`. */
export class ToolContext {
  readonly #errand: CallContext;
  readonly #request: Call;
  readonly #session: Surroundings;

  constructor(errand: CallContext, request: Call, session: Surroundings) {
    this.#errand = errand;
    this.#request = request;
    this.#session = session;
  }

  get agent(): Agent {
    return this.#errand.agent;
  }

  /** The folder that holds everything stored. */
  get home(): string {
    return this.#session.home;
  }

  get claim(): string | undefined {
    return this.#request.claim;
  }

  get profile(): Profile {
    return this.#errand.parts.profile.profile;
  }

  get session(): SessionView {
    return { ...this.#session.view(), budget: this.#errand.parts.spending.view(this.profile.limits) };
  }

  get hasPerson(): boolean {
    return this.#errand.parts.decider !== 'nobody';
  }

  get grants(): Grant[] {
    return this.#errand.parts.grants.of(this.agent);
  }

  get filter(): PrivacyFilter {
    return this.#errand.parts.filter;
  }

  get notebook(): Notebook | undefined {
    return this.#session.notebook;
  }

  get recording(): ScreenRecording {
    return this.#session.recording;
  }

  /** Reads a package file on this computer. Absent where the device installs nothing. */
  get inspectPackage(): Packages['inspect'] | undefined {
    const { packages } = this.#errand.parts.device;
    return packages && ((file) => packages.inspect(file));
  }

  get installWarning(): string | undefined {
    return this.#errand.parts.device.packages?.installWarning;
  }

  can(capability: Capability): boolean {
    return this.#errand.parts.device[capability] !== undefined;
  }

  whyNot(capability: Capability): string | undefined {
    return this.#errand.parts.device.lacks?.[capability];
  }

  startRecording(recorder: Recorder, signal: AbortSignal): Promise<void> {
    return this.recording.start(recorder, this.#errand.parts.observer, signal);
  }

  appName(app: string): string {
    return this.#errand.parts.device.appName(app);
  }

  apps(): Promise<App[]> {
    return this.#errand.parts.device.apps(this.#errand.ticket.signal);
  }

  /** The turn of one step inside this call, as in a batch. */
  nested(request: Call): ToolContext {
    return new ToolContext(this.#errand, request, this.#session);
  }

  perform(move: Move): Promise<Result> {
    return passGate(this.#errand, this.#request, move);
  }

  proposePlan(terms: PlanTerms): Promise<Result> {
    return proposePlan(this.#errand, this.#request, terms);
  }

  hostFlow(terms: FlowTerms, replay: (moved: () => void) => Promise<Result>): Promise<Result> {
    return this.#session.flowRuns.host(this.#errand, this.#request, terms, replay);
  }

  askHuman(message: string): Promise<Result> {
    return askHuman(this.#errand, this.#request, message);
  }

  recordAside(summary: string, result: Result): Result {
    return recordAside(this.#errand, this.#request, summary, result);
  }

  /** Where this text was read, if that was outside `app`. */
  sourceOf(text: string, app: string): string | undefined {
    return this.#errand.parts.provenance.sourceOf(text, app);
  }

  /** Notes that the agent has read these texts, so that it shows if they turn up in another app. */
  noteRead(source: { id: string; name: string }, texts: string[]): void {
    this.#errand.parts.provenance.saw(source, texts);
  }
}
