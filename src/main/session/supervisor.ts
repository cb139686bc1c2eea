import { EventEmitter } from 'node:events';
import type { AppChoice, PhoneAccess } from '../../shared/app-access';
import { PlainError } from '../../shared/errors';
import type { Approver } from '../../shared/record';
import type { SelfTestReport } from '../../shared/selftest';
import type { Answer, Card, Overview } from '../../shared/session';
import type { StoredChoices } from '../approvals/app-access';
import type { Ledger, SessionRecord, SessionStart } from '../audit/contract';
import type { Device, OpenOptions } from '../devices/device';
import type { AgentKey } from '../gate/agent';
import type { InFlight } from '../gate/in-flight';
import type { SecretSource } from '../observe/known-values';
import type { TextReader } from '../observe/ocr/text-reader';
import type { LoadedProfile } from '../policy/profiles/profile-store';
import type { SelfTestResults } from '../selftest/results';
import { type SelfTestOptions, selfTest } from '../selftest/selftest';
import type { AppChoices } from './app-choices';
import { listAppAccess } from './app-list';
import { type Assignment, Assignments } from './assignments';
import type { AttendedPhones } from './attended-phones';
import { Session } from './session';
import { SessionRequests } from './session-requests';

const EMULATOR = /(^|\/)emulator-\d+$/;
const DECIDERS = { window: 'person', demo: 'person', serve: 'nobody', flow: 'nobody' } as const;

export interface StartOptions extends OpenOptions {
  deviceId: string;
  profile: LoadedProfile;
  mode: SessionStart['mode'];
  /** For the demo, when no terminal can be asked and it answers its own cards. */
  scripted?: boolean;
}

export interface Services {
  home: string;
  openDevice(id: string, options: OpenOptions): Promise<Device>;
  beginRecord(start: SessionStart): SessionRecord;
  inFlight: InFlight;
  ledger: Ledger;
  secrets: SecretSource;
  reader?: TextReader;
  appChoices: AppChoices;
  selfTests: SelfTestResults;
  /** This home's list first. The others are only consulted. */
  phones: [AttendedPhones, ...AttendedPhones[]];
  /** Whether a paired device can be asked now, and the URLs at which the companion page is served. */
  companion?: { canAsk(): boolean; addresses(): string[] };
}

/** The running sessions, the connected agents, and which belongs to which. */
export class Supervisor {
  readonly events = new EventEmitter<{ change: [] }>();
  readonly sessionRequests = new SessionRequests(
    () => this.#running().length > 0,
    () => this.#changed(),
  );

  readonly #services: Services;
  readonly #sessions = new Set<Session>();
  readonly #assignments = new Assignments(() => this.#running());
  /** By device id: a session that is starting, or a self-test. */
  readonly #starting = new Map<string, Promise<unknown>>();
  readonly #closing = new AbortController();

  constructor(services: Services) {
    this.#services = services;
  }

  overview(): Overview {
    const sessions = this.#running();
    return {
      sessions: sessions.map((session) => session.view()),
      cards: sessions.flatMap((session) => session.cards()).sort((a, b) => a.createdAt - b.createdAt),
      agents: this.#assignments.views(),
      sessionRequests: this.sessionRequests.views(),
    };
  }

  start(options: StartOptions): Promise<Session> {
    return this.#claim(options.deviceId, () => this.#start(options));
  }

  /** It has the phone to itself, under the same rule about attended phones as a session. */
  selfTest(deviceId: string, mode: StartOptions['mode'], options: SelfTestOptions): Promise<SelfTestReport> {
    const signal = AbortSignal.any([options.signal, this.#closing.signal]);
    const open = (how: OpenOptions): Promise<Device> => this.#open(deviceId, mode, how);
    return this.#claim(deviceId, () => selfTest(open, this.#services.selfTests, { ...options, signal }));
  }

  session(id: string): Session {
    const session = this.#running().find((candidate) => candidate.id === id);
    if (!session) throw new PlainError('That session has ended.');
    return session;
  }

  connect(declaredName: string, key?: AgentKey): Assignment {
    const assignment = this.#assignments.add(declaredName, key);
    this.#changed();
    return assignment;
  }

  /** The person's choice. It voids the agent's tickets and grants in the session that it leaves. */
  assign(agentId: string, sessionId: string | undefined): void {
    this.#assignments.assign(agentId, sessionId === undefined ? undefined : this.session(sessionId));
    this.#changed();
  }

  disconnect(assignment: Assignment, why = 'The agent disconnected.'): void {
    this.sessionRequests.forget(assignment, why);
    this.#assignments.remove(assignment, why);
    this.#changed();
  }

  /** What a passkey signs to give this answer. `name` is the approver's, which the signature covers too. */
  challenge(cardId: string, answer: Answer, name: string): Uint8Array<ArrayBuffer> {
    const challenge = this.#running()
      .map((session) => session.challenge(cardId, answer, name))
      .find(Boolean);
    if (!challenge) throw new PlainError('This request has been answered or withdrawn.');
    return new Uint8Array(challenge);
  }

  /** Returns the card if this was its first answer. `approver` is given where a paired device answers. */
  answer(cardId: string, answer: Answer, approver?: Approver): Card | undefined {
    return this.#running()
      .map((session) => session.answer(cardId, answer, approver))
      .find(Boolean);
  }

  cardPicture(cardId: string): Buffer | undefined {
    return this.#running()
      .map((session) => session.cardPicture(cardId))
      .find(Boolean);
  }

  appAccess(): Promise<PhoneAccess[]> {
    return listAppAccess(this.#running(), this.#services.appChoices);
  }

  chooseApp(hardwareId: string, app: string, choice: AppChoice | undefined): void {
    const session = this.#running().find((candidate) => candidate.hardwareId === hardwareId);
    if (session) session.chooseApp(app, choice);
    else this.#services.appChoices.set({ hardwareId }, { id: app }, choice);
  }

  computerLocked(): void {
    for (const session of this.#running()) session.endGrants('the computer was locked');
  }

  computerSleeps(): void {
    for (const session of this.#running()) {
      session.endGrants('the computer went to sleep');
      session.interrupt('The computer went to sleep.');
    }
  }

  async close(): Promise<void> {
    this.#closing.abort(new PlainError('Chaperone was closed.'));
    const stopAll = (): Promise<unknown> =>
      Promise.allSettled([...this.#sessions].map((session) => session.stop('Chaperone was closed.')));
    await Promise.all([stopAll(), Promise.allSettled(this.#starting.values()).then(stopAll)]);
  }

  async #claim<Result>(deviceId: string, work: () => Promise<Result>): Promise<Result> {
    const inUse = this.#running().some((session) => session.entry.id === deviceId);
    if (inUse || this.#starting.has(deviceId)) throw new PlainError('That device already has a session.');
    const starting = work().finally(() => this.#starting.delete(deviceId));
    this.#starting.set(deviceId, starting);
    return starting;
  }

  async #open(deviceId: string, mode: StartOptions['mode'], options: OpenOptions): Promise<Device> {
    await this.#finishStopping();
    const device = await this.#services.openDevice(deviceId, options);
    try {
      this.#checkDevice(device, mode);
      return device;
    } catch (error) {
      await device.close();
      throw error;
    }
  }

  async #start({ deviceId, profile, mode, scripted, installHelper }: StartOptions): Promise<Session> {
    const { home, beginRecord, inFlight, secrets, reader, appChoices, selfTests, companion } = this.#services;
    await secrets.open?.();
    secrets.secrets();
    const device = await this.#open(deviceId, mode, { installHelper });
    try {
      device.avoid?.(selfTests.avoidedOn(device.hardwareId));
      const phone = { hardwareId: device.hardwareId, model: device.entry.model };
      const choices: StoredChoices = {
        read: () => appChoices.on(phone.hardwareId),
        write: (id, choice) => appChoices.set(phone, { id, name: device.appName(id) }, choice),
      };
      // A damaged file must stop the start before a record is begun.
      choices.read();
      const { name, hash, json } = profile;
      const record = beginRecord({
        device: device.entry,
        hardwareId: device.hardwareId,
        profile: { name, hash, json },
        mode,
        filtered: true,
      });
      const decider = scripted ? 'script' : DECIDERS[mode];
      return this.#add(
        new Session({
          home,
          device,
          profile,
          record,
          inFlight,
          ledger: this.#services.ledger,
          secrets,
          reader,
          decider,
          canAskCompanion: companion && mode !== 'flow' ? () => companion.canAsk() : undefined,
          companionAddresses: () => companion?.addresses() ?? [],
          choices,
          hasWindow: mode === 'window',
          changed: () => this.#changed(),
        }),
      );
    } catch (error) {
      await device.close();
      throw error;
    }
  }

  /** A stopped session may still be putting its phone's settings back. */
  async #finishStopping(): Promise<void> {
    for (const session of [...this.#sessions].filter(({ stopped }) => stopped)) {
      await Promise.allSettled([session.stop()]);
      this.#sessions.delete(session);
    }
  }

  #checkDevice({ entry, hardwareId, identityUnproven }: Device, mode: StartOptions['mode']): void {
    const { phones } = this.#services;
    if (entry.simulated) return;
    // Every emulator of one version has the same serial number, and adb lists each just once under such an id.
    const isAnother = (session: Session): boolean => [entry.id, session.entry.id].every((id) => EMULATOR.test(id));
    if (this.#running().some((session) => session.hardwareId === hardwareId && !isAnother(session))) {
      throw new PlainError('That phone already has a session, over another connection.');
    }
    if (mode === 'window') phones[0].remember(hardwareId, entry.model);
    else if (phones.some((list) => list.needsWindow(hardwareId, identityUnproven))) {
      const known = identityUnproven ? 'could reach a phone that has been' : 'has been';
      throw new PlainError(
        `${entry.model} ${known} used in the Chaperone window. To run it with no window, ${identityUnproven ? 'use it there once and ' : ''}mark it Unattended there, under Settings.`,
      );
    }
  }

  #add(session: Session): Session {
    this.#sessions.add(session);
    this.#assignments.started(session);
    this.sessionRequests.started();
    this.#changed();
    return session;
  }

  #running(): Session[] {
    return [...this.#sessions].filter(({ stopped }) => !stopped);
  }

  #changed(): void {
    this.events.emit('change');
  }
}
