import { agentSubject } from '../../shared/agent-label';
import type { AccessFacts, AppChoice } from '../../shared/app-access';
import type { App, DeviceEntry } from '../../shared/device';
import { Refusal } from '../../shared/errors';
import type { ManualInput } from '../../shared/mirror';
import type { Profile } from '../../shared/profile';
import { type Approver, SESSION_OVER } from '../../shared/record';
import type { Answer, Card, SessionView } from '../../shared/session';
import { toYou } from '../../shared/you';
import { Inbox } from '../approvals/inbox';
import type { Device, Mirror } from '../devices/device';
import type { Agent } from '../gate/agent';
import { joinLines, type Result } from '../gate/result';
import type { ScreenRecording } from '../gate/screen-recording';
import type { Call } from '../gate/step';
import type { Request } from '../gate/ticket';
import { type Job, Tickets } from '../gate/tickets';
import type { Observation } from '../observe/observer';
import { type LoadedProfile, ProfileStore } from '../policy/profiles/profile-store';
import { spendLimitsOf } from '../policy/spend';
import { Answers, fromDevice } from './answers';
import { CardRules } from './card-rules';
import { Ceilings } from './ceilings';
import { FlowRuns } from './flow-runs';
import { followLink } from './link';
import { assembleParts, type Parts, type SessionSetup } from './parts';
import type { OtherFlow } from './run-record';
import { ToolContext } from './tool-context';

/** Another process may revoke the last paired device, so a session has to look. */
const COMPANION_CHECK_MS = 1000;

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
  readonly #parts: Parts;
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
    const { home, device, profile, record, inFlight, decider, canAskCompanion, changed } = setup;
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
    this.#parts = assembleParts(setup, {
      profile: () => this.#profile,
      stopped: this.#stop.signal,
      nudge: () => this.#tickets.nudge(),
    });
    this.recording = this.#parts.recording;
    this.cardRules = new CardRules({
      store: new ProfileStore(home),
      journal: this.#parts.journal,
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

  get entry(): DeviceEntry {
    return this.#device.entry;
  }

  /** The one in force, with what the session knows of this phone's apps. */
  get profile(): Profile {
    return this.#profile.profile;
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
      tasks: this.#parts.tasks.views(payments),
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
    const observer = this.#parts.observer.under(() => ({ ...this.profile, access }));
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
    const refusal = new Refusal('denied', `${reason} ${SESSION_OVER}`);
    const ticketsEnded = this.#tickets.voidAll(refusal);
    this.#stop.abort(refusal);
    this.endGrants('the session ended');
    changed();
    await ticketsEnded;
    await this.recording.finish();
    await this.#device.close().finally(() => journal.end(toYou(reason) + fromDevice(name)));
  }
}
