import { EventEmitter } from 'node:events';
import type { AppChoice, PhoneAccess } from '../../shared/app-access';
import { PlainError } from '../../shared/errors';
import type { Approver } from '../../shared/record';
import type { SelfTestReport } from '../../shared/selftest';
import type { Answer, Card, Overview } from '../../shared/session';
import type { Device, OpenOptions } from '../devices/device';
import type { AgentKey } from '../gate/agent';
import { type SelfTestOptions, selfTest } from '../selftest/selftest';
import { listAppAccess } from './app-list';
import { type Assignment, Assignments } from './assignments';
import type { Session } from './session';
import { SessionRequests } from './session-requests';
import { beginSession, checkDevice, type Services, type StartOptions } from './start';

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
    // Emulators share a serial number, and so their choices.
    const sessions = this.#running().filter((session) => session.hardwareId === hardwareId);
    for (const session of sessions) session.chooseApp(app, choice);
    if (sessions.length === 0) this.#services.appChoices.set({ hardwareId }, { id: app }, choice);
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

  /** A device that may not be used is closed again. */
  async #open(deviceId: string, mode: StartOptions['mode'], options: OpenOptions): Promise<Device> {
    await this.#finishStopping();
    const device = await this.#services.openDevice(deviceId, options);
    return closingOnFailure(device, () => {
      checkDevice(device, mode, this.#running(), this.#services.phones);
      return device;
    });
  }

  async #start(options: StartOptions): Promise<Session> {
    const { deviceId, mode, installHelper } = options;
    const { secrets } = this.#services;
    await secrets.open?.();
    // A secret that cannot be read cannot be hidden, so it must stop the start.
    secrets.secrets();
    const device = await this.#open(deviceId, mode, { installHelper });
    return closingOnFailure(device, () =>
      this.#add(beginSession(device, options, this.#services, () => this.#changed())),
    );
  }

  /** A stopped session may still be putting its phone's settings back. */
  async #finishStopping(): Promise<void> {
    for (const session of [...this.#sessions].filter(({ stopped }) => stopped)) {
      await Promise.allSettled([session.stop()]);
      this.#sessions.delete(session);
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

async function closingOnFailure<Result>(device: Device, work: () => Result): Promise<Result> {
  try {
    return work();
  } catch (error) {
    await device.close();
    throw error;
  }
}
