import { agentLabel } from '../../shared/agent-label';
import type { App } from '../../shared/device';
import type { ManualInput } from '../../shared/mirror';
import type { Answer, Card, SessionView } from '../../shared/session';
import { Cards } from '../approvals/cards';
import { Grants } from '../approvals/grants';
import type { SessionRecord } from '../audit/contract';
import type { Device, Mirror } from '../devices/device';
import type { Agent } from '../gate/agent';
import { Spending } from '../gate/budget';
import type { SessionParts } from '../gate/context';
import { Journal } from '../gate/journal';
import { Holds } from '../gate/lease';
import { Refusal, type Result } from '../gate/result';
import { ScreenRecording } from '../gate/screen-recording';
import type { Call } from '../gate/step';
import type { Request } from '../gate/ticket';
import { type Job, Tickets } from '../gate/tickets';
import type { Notebook } from '../notes/notebook';
import { PrivacyFilter } from '../observe/filter';
import { type Observation, Observer } from '../observe/observer';
import { Provenance } from '../policy/privacy/provenance';
import type { LoadedProfile } from '../policy/profiles/profile-store';
import { Queue } from '../system/queue';
import { Ceilings } from './ceilings';
import { FlowRuns } from './flow-runs';
import { ToolContext } from './tool-context';
import type { SecretSource } from './vault';

export interface SessionSetup {
  home: string;
  device: Device;
  profile: LoadedProfile;
  record: SessionRecord;
  secrets: SecretSource;
  notebook?: Notebook;
  decider: SessionParts['decider'];
  changed(): void;
}

export interface Task extends Omit<Job, 'work'> {
  request: Call;
  work(context: ToolContext): Promise<Result>;
}

/** One device under one profile, from Start to Stop. */
export class Session {
  readonly id: string;
  readonly home: string;
  readonly recording: ScreenRecording;
  readonly flowRuns: FlowRuns;
  readonly notebook: Notebook | undefined;

  readonly #parts: SessionParts;
  readonly #ceilings = new Ceilings();
  readonly #tickets = new Tickets();
  readonly #stop = new AbortController();
  #stopping: Promise<void> | undefined;

  constructor({ home, device, profile, record, secrets, notebook, decider, changed }: SessionSetup) {
    const filter = new PrivacyFilter(secrets);
    const journal = new Journal(record, filter, changed);
    this.id = record.id;
    this.home = home;
    this.flowRuns = new FlowRuns(changed);
    this.notebook = notebook;
    this.#parts = {
      device,
      profile,
      decider,
      filter,
      journal,
      changed,
      stopped: this.#stop.signal,
      queue: new Queue(),
      observer: Observer.of(device, () => this.#parts.profile.profile, filter),
      provenance: new Provenance(),
      spending: new Spending(),
      grants: new Grants(journal, changed),
      cards: new Cards({ session: this.id, device: device.entry.model }, changed),
      holds: new Holds(journal, () => {
        this.#tickets.nudge();
        changed();
      }),
    };
    this.recording = new ScreenRecording(this.#parts);
    this.#followLink();
  }

  get mirror(): Mirror {
    return this.#parts.device.mirror;
  }

  get hardwareId(): string {
    return this.#parts.device.hardwareId;
  }

  get stopped(): boolean {
    return this.#stop.signal.aborted;
  }

  view(): SessionView {
    const { device, profile, holds, spending, grants, journal } = this.#parts;
    return {
      id: this.id,
      device: device.entry,
      link: device.link,
      profile: { id: profile.id, name: profile.name, hash: profile.hash },
      startedAt: spending.startedAt,
      hold: holds.current ?? (device.link.connected ? undefined : 'disconnected'),
      budget: spending.view(profile.profile.limits),
      grants: grants.all(),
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
    return this.#parts.device.apps(this.#stop.signal);
  }

  submit(agent: Agent, task: Task, call: Request): Promise<Result> {
    const work: Job['work'] = async (ticket) => {
      const parts = this.#ceilings.partsFor({ parts: this.#parts, agent, ticket }, task.request);
      return task.work(new ToolContext({ parts, agent, ticket }, task.request, this));
    };
    return this.#tickets.submit(agent, { ...task, work }, call);
  }

  admit({ tag }: Agent, how: 'joined' | 'was assigned by the person'): void {
    this.#parts.journal.happening('agent-joined', `${agentLabel(tag)} ${how}.`, tag);
  }

  dismiss(agent: Agent, why: string): void {
    agent.voidTickets(new Refusal('failed', why));
    this.#parts.grants.endAll('its agent left', agent);
    this.#parts.journal.happening('agent-left', `${agentLabel(agent.tag)} left. ${why}`, agent.tag);
  }

  answer(cardId: string, answer: Answer): void {
    if (this.#parts.cards.answer(cardId, answer)?.kind === 'help') this.#parts.holds.end();
  }

  pause(): void {
    this.#parts.holds.begin('paused');
  }

  handBack(): void {
    for (const card of this.cards()) if (card.kind === 'help') this.answer(card.id, { choice: 'approve' });
    this.#parts.holds.end();
  }

  /** The person's own input, which takes the phone from the agents. Only the interval is recorded. */
  manualInput(input: ManualInput): Promise<void> {
    this.#parts.holds.begin('takeover');
    this.#parts.observer.forget();
    return this.mirror.manualInput(input);
  }

  /** Takes the phone for the person and reads its screen as the profile would show it, once it has come to rest. */
  watchPerson(moved: boolean): Promise<Observation> {
    const { device, holds, observer, queue, stopped } = this.#parts;
    holds.begin('takeover');
    return queue.run(async () => {
      if (moved) await device.settle(stopped);
      return observer.look(moved ? 'fresh' : 'current', stopped);
    });
  }

  switchProfile(profile: LoadedProfile): void {
    const { journal, changed } = this.#parts;
    const { name, hash, json } = profile;
    if (!journal.happening('profile', `The person switched to the profile ${name}.`, { profile: { name, hash, json } }))
      return;
    this.#parts.profile = profile;
    this.interrupt('The person switched to another profile.');
    this.endGrants('the profile was switched');
    changed();
  }

  revokeGrant(id: string): void {
    this.#parts.grants.end(id, 'the person revoked it');
  }

  endGrants(why: string): void {
    this.#parts.grants.endAll(why);
  }

  /** Voids every open ticket, and with them their cards. */
  interrupt(why: string): void {
    void this.#tickets.voidAll(new Refusal('failed', `${why} Ask again if it is still needed.`));
  }

  stop(reason = 'The person stopped the session.'): Promise<void> {
    this.#stopping ??= this.#windDown(reason);
    return this.#stopping;
  }

  async #windDown(reason: string): Promise<void> {
    const { device, journal, changed } = this.#parts;
    const refusal = new Refusal('denied', `${reason} Nothing more will run until they start another.`);
    const ticketsEnded = this.#tickets.voidAll(refusal);
    this.#stop.abort(refusal);
    this.endGrants('the session ended');
    changed();
    await ticketsEnded;
    await this.recording.finish();
    await device.close().finally(() => journal.end(reason));
  }

  #followLink(): void {
    const { device, journal, observer, changed } = this.#parts;
    let { connected } = device.link;
    device.events.on('link', () => {
      if (this.stopped) return;
      if (device.link.connected !== connected) {
        connected = device.link.connected;
        observer.forget();
        journal.happening(
          'link',
          connected ? 'The phone is connected again.' : (device.link.problem ?? 'The phone was disconnected.'),
        );
      }
      changed();
    });
  }
}
