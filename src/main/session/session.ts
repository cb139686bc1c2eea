import { agentSubject } from '../../shared/agent-label';
import type { AccessFacts, AppChoice, ListedApp } from '../../shared/app-access';
import type { App } from '../../shared/device';
import { Refusal } from '../../shared/errors';
import type { ManualInput } from '../../shared/mirror';
import type { Approver } from '../../shared/record';
import type { Answer, Card, SessionView } from '../../shared/session';
import { toYou } from '../../shared/you';
import { AppAccess, type StoredChoices } from '../approvals/app-access';
import { Cards } from '../approvals/cards';
import { Grants } from '../approvals/grants';
import { Inbox } from '../approvals/inbox';
import type { Ledger, SessionRecord } from '../audit/contract';
import type { Device, Mirror } from '../devices/device';
import type { Agent } from '../gate/agent';
import { BudgetMeter } from '../gate/budget';
import type { SessionParts } from '../gate/context';
import { Denials } from '../gate/denials';
import { executorFor } from '../gate/executor';
import type { InFlight } from '../gate/in-flight';
import { Journal } from '../gate/journal';
import { Leases } from '../gate/lease';
import { Payments } from '../gate/payments';
import { joinLines, type Result } from '../gate/result';
import { ScreenRecording } from '../gate/screen-recording';
import type { Call } from '../gate/step';
import { Tasks } from '../gate/tasks';
import type { Request } from '../gate/ticket';
import { type Job, Tickets } from '../gate/tickets';
import { PrivacyFilter } from '../observe/filter';
import type { SecretSource } from '../observe/known-values';
import { type Observation, Observer } from '../observe/observer';
import type { TextReader } from '../observe/ocr/text-reader';
import { isBlocked, warningAbout } from '../policy/apps';
import { Provenance } from '../policy/privacy/provenance';
import { type LoadedProfile, ProfileStore } from '../policy/profiles/profile-store';
import { spendLimitsOf } from '../policy/spend';
import { Answers, fromDevice } from './answers';
import { CardRules } from './card-rules';
import { Ceilings } from './ceilings';
import { FlowRuns } from './flow-runs';
import { followLink } from './link';
import type { OtherFlow } from './run-record';
import { ToolContext } from './tool-context';

/** Another process may revoke the last paired device, so a session has to look. */
const COMPANION_CHECK_MS = 1000;

export interface SessionSetup {
  home: string;
  device: Device;
  profile: LoadedProfile;
  record: SessionRecord;
  inFlight: InFlight;
  ledger: Ledger;
  secrets: SecretSource;
  /** Without one, what the tree does not describe stays unread. */
  reader?: TextReader;
  decider: ReturnType<SessionParts['decider']>;
  /** Whether there is a paired device to ask. One stands in for `nobody`. */
  canAskCompanion?(): boolean;
  companionAddresses?(): string[];
  choices: StoredChoices;
  /** Only the window asks about apps. */
  hasWindow: boolean;
  changed(): void;
}

export interface ToolJob extends Omit<Job, 'work'> {
  call: Call;
  work(context: ToolContext): Promise<Result>;
}

/** One device under one profile, from Start to Stop. */
export class Session {
  readonly id: string;
  readonly home: string;
  readonly recording: ScreenRecording;
  readonly flowRuns: FlowRuns;
  readonly cardRules: CardRules;

  readonly #device: Device;
  readonly #parts: SessionParts;
  readonly #tickets: Tickets;
  readonly #ceilings = new Ceilings();
  readonly #inbox = new Inbox();
  readonly #answers: Answers;
  readonly #stop = new AbortController();
  readonly #startedAt = Date.now();
  readonly #accessFacts: AccessFacts;
  #profile: LoadedProfile;
  #stopping: Promise<void> | undefined;

  constructor(setup: SessionSetup) {
    const { home, device, profile, record, inFlight, secrets, decider, canAskCompanion, changed } = setup;
    this.id = record.id;
    this.home = home;
    this.flowRuns = new FlowRuns(changed);
    this.#device = device;
    this.#accessFacts = {
      canAsk: setup.hasWindow,
      choiceOn: (app) => this.#parts.access.choiceOn(app),
      blocked: () => this.#parts.access.blocked(),
      traitsOf: (app) => device.traitsOf(app),
      companionAddresses: setup.companionAddresses,
    };
    this.#profile = this.#onThisPhone(profile);
    this.#tickets = new Tickets(device.hardwareId, inFlight);
    const filter = new PrivacyFilter(secrets, (app) => device.appName(app));
    const journal = new Journal(record, filter, changed);
    const wake = (): void => {
      this.#tickets.nudge();
      changed();
    };
    const leases = new Leases(journal, wake);
    const cards = new Cards({ session: this.id, device: device.entry.model }, changed);
    const common = { filter, journal, leases, changed, stopped: this.#stop.signal };
    this.recording = new ScreenRecording(common);
    const grants = new Grants((kind, text, tag) => journal.happening(kind, text, tag), changed);
    this.#parts = {
      ...common,
      device,
      decider: () => (decider === 'nobody' && canAskCompanion?.() ? 'person' : decider),
      hasPairedDevice: () => canAskCompanion?.() ?? false,
      execute: executorFor(device, this.recording),
      profile: () => this.#profile,
      observer: Observer.of(device, () => this.#profile.profile, filter, setup.reader),
      provenance: new Provenance(),
      launched: new Set(),
      budget: new BudgetMeter(),
      payments: new Payments(setup.ledger),
      denials: new Denials(leases),
      grants,
      tasks: new Tasks(journal, grants, changed),
      cards,
      access: new AppAccess({
        stored: setup.choices,
        cards,
        appName: (app) => device.appName(app),
        record: (text, answer) => journal.happening('app-access', text, { answer }),
        changed: wake,
      }),
    };
    this.cardRules = new CardRules({
      store: new ProfileStore(home),
      journal,
      profile: this.#parts.profile,
      adopt: (next) => {
        this.#profile = this.#onThisPhone(next);
        changed();
      },
    });
    this.#answers = new Answers(this.#parts, this.cardRules, this.#inbox);
    followLink(device, this.#parts);
    if (canAskCompanion && decider === 'nobody') {
      const timer = setInterval(() => this.#answers.denyUnanswerable(), COMPANION_CHECK_MS).unref();
      this.#stop.signal.addEventListener('abort', () => clearInterval(timer));
    }
  }

  get mirror(): Mirror {
    return this.#device.mirror;
  }

  get hardwareId(): string {
    return this.#device.hardwareId;
  }

  get stopped(): boolean {
    return this.#stop.signal.aborted;
  }

  get takenAtDesk(): boolean {
    return this.#parts.leases.atDesk;
  }

  view(): SessionView {
    const [device, profile] = [this.#device, this.#profile];
    const { leases, budget, payments, grants, journal } = this.#parts;
    return {
      id: this.id,
      device: device.entry,
      link: device.link,
      profile: { id: profile.id, name: profile.name, hash: profile.hash },
      startedAt: this.#startedAt,
      hold: leases.hold ?? (device.link.connected ? undefined : 'disconnected'),
      actions: journal.actions,
      budget: budget.view(profile.profile.limits),
      spent: payments.spent,
      spendLimit: spendLimitsOf(profile.profile).perSession,
      tasks: this.#parts.tasks.views(),
      grants: grants.all(),
      savedRules: this.cardRules.list(),
      voidCard: this.#parts.cards.lastVoid,
      recording: this.recording.running,
      flow: this.flowRuns.run && structuredClone(this.flowRuns.run),
      problem: journal.problem,
    };
  }

  cards(): Card[] {
    return this.#parts.cards.list();
  }

  cardPicture(id: string): Buffer | undefined {
    return this.#parts.cards.picture(id);
  }

  apps(): Promise<App[]> {
    return this.#device.apps(this.#stop.signal);
  }

  submit(agent: Agent, { call, work, ...job }: ToolJob, request: Request): Promise<Result> {
    this.#inbox.join(agent);
    const inContext: Job['work'] = async (ticket) => {
      ticket.onIdleChange = () => this.cards().length > 0 && this.#parts.changed();
      const result = await work(new ToolContext(this.#ceilings.narrow({ ...this.#parts, agent, ticket, call }), this));
      // A result that no request carries may never be read.
      const unread = ticket.attended ? this.#inbox.take(agent) : [];
      if (!ticket.attended) this.#inbox.keep(agent, ticket);
      return { ...result, message: joinLines(result.message, ...ticket.told, ...unread) };
    };
    return this.#tickets.submit(agent, { ...job, work: inContext }, request);
  }

  admit(agent: Agent, how: 'joined' | 'was assigned by you'): void {
    const { tag } = agent;
    this.#inbox.join(agent);
    this.#parts.journal.happening('agent-joined', `${agentSubject(tag)} ${how}.`, tag);
  }

  dismiss(agent: Agent, why: string): void {
    agent.voidTickets(new Refusal('failed', why));
    this.#inbox.leave(agent);
    this.#parts.grants.endAll('its agent left', agent);
    this.#parts.tasks.leave(agent, 'its agent left');
    this.#parts.journal.happening('agent-left', `${agentSubject(agent.tag)} left. ${toYou(why)}`, agent.tag);
  }

  challenge(cardId: string, answer: Answer, name: string): Buffer | undefined {
    return this.#answers.challenge(cardId, answer, name);
  }

  answer(cardId: string, answer: Answer, approver?: Approver): Card | undefined {
    return this.#answers.answer(cardId, answer, approver);
  }

  /** The phone's apps as the person's list shows them. `known` adds those with no icon, and stands in if the phone is away. */
  async listApps(known: App[]): Promise<ListedApp[]> {
    const apps = new Map([...known, ...(await this.apps().catch(() => []))].map(({ id, name }) => [id, name]));
    const { profile } = this.#profile;
    const ifAllowed = { ...profile, access: { ...this.#accessFacts, choiceOn: () => 'allowed' as const } };
    return [...apps].map(([id, name]) => ({
      id,
      name,
      choice: this.#parts.access.choiceOn(id),
      blockedByProfile: isBlocked(ifAllowed, id),
      warning: warningAbout(profile, id),
    }));
  }

  chooseApp(app: string, choice: AppChoice | undefined): void {
    this.#parts.access.choose(app, choice, "in the phone's list of apps.");
  }

  /** `name`, here and on `handBack` and `stop`, is that of the paired device that asks for it. */
  pause(name?: string): void {
    this.#parts.leases.begin('paused', fromDevice(name));
  }

  handBack(message?: string, name?: string): void {
    this.#answers.handBack(message, name);
  }

  /** The person's own input, which takes the phone from the agents. Only the interval is recorded. */
  manualInput(input: ManualInput): Promise<void> {
    this.#parts.leases.takeAtDesk();
    this.#parts.observer.forget();
    return this.mirror.manualInput(input);
  }

  /**
   * Takes the phone for the person and reads its screen as it may be stored, once it has come to rest.
   * Neither an agent nor the record gets that reading, so an app need not have been let in.
   */
  watchPerson(moved: boolean): Promise<Observation> {
    const { leases, stopped } = this.#parts;
    const access = { ...this.#accessFacts, canAsk: false };
    const observer = this.#parts.observer.under(() => ({ ...this.#profile.profile, access }));
    return leases.takeOver(async () => {
      if (moved) await this.#device.settle(stopped);
      const observation = await observer.look(moved ? 'fresh' : 'current', stopped);
      return { ...observation, ...observation.stored };
    });
  }

  switchProfile(profile: LoadedProfile): void {
    const { journal, changed } = this.#parts;
    const { name, hash, json } = profile;
    if (!journal.happening('profile', `You switched to the profile ${name}.`, { profile: { name, hash, json } }))
      return;
    this.#profile = this.#onThisPhone(profile);
    this.interrupt('The person switched to another profile.');
    this.endGrants('the profile was switched');
    changed();
  }

  revokeGrant(id: string): void {
    this.#parts.grants.end(id, 'you revoked it');
  }

  endGrants(why: string): void {
    this.#parts.grants.endAll(why);
  }

  /** Voids every open ticket, and with them their cards. */
  interrupt(why: string): void {
    void this.#tickets.voidAll(new Refusal('failed', `${why} Ask again if it is still needed.`));
  }

  stop(reason = 'The person stopped the session.', name?: string): Promise<void> {
    this.#stopping ??= this.#windDown(reason, name);
    return this.#stopping;
  }

  recordOtherFlows(flows: OtherFlow[]): void {
    if (!this.stopped) this.flowRuns.recordOthers(this.#parts.journal, flows);
  }

  #onThisPhone(loaded: LoadedProfile): LoadedProfile {
    const appName = (app: string): string => this.#device.appName(app);
    return { ...loaded, profile: { ...loaded.profile, appName, access: this.#accessFacts } };
  }

  async #windDown(reason: string, name: string | undefined): Promise<void> {
    const { journal, changed } = this.#parts;
    const refusal = new Refusal('denied', `${reason} Nothing more will run until they start another.`);
    const ticketsEnded = this.#tickets.voidAll(refusal);
    this.#stop.abort(refusal);
    this.endGrants('the session ended');
    changed();
    await ticketsEnded;
    await this.recording.finish();
    await this.#device.close().finally(() => journal.end(toYou(reason) + fromDevice(name)));
  }
}
