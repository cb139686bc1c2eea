import { EventEmitter, setMaxListeners } from 'node:events';
import type { DeviceEntry, DeviceList } from '../../../shared/device';
import { isProgram } from '../../system/find-program';
import { withDeadline } from '../deadline';
import { type Backend, type Device, DeviceError, type OpenOptions } from '../device';
import { type ChosenServer, formatAddress, isLoopback, type ServerAddress, serverFromEnvironment } from './adb/address';
import { type Connection, onePerPhone } from './adb/connections';
import { Phone } from './adb/phone';
import { type PhoneFacts, readFacts } from './adb/properties';
import { ScopedClient, ServerError } from './adb/server';
import { fixFor, isWireless, problemFor } from './adb/states';
import { type Attached, Watcher } from './adb/watcher';
import { connect, connectToFarm, pair } from './adb/wireless';
import { AndroidDevice } from './device';
import { Restorations } from './restorations';

export interface AndroidOptions {
  host?: string;
  port?: number;
  adbPath?: string;
  /** Whether to start a server when none answers. By default, only on this computer. */
  startServer?: boolean;
  /** The server is another computer's, perhaps at the end of a tunnel. */
  remote?: boolean;
  /** Changes how each phone is listed, for a back end that is built on this one. */
  relabel?: (entry: DeviceEntry) => DeviceEntry;
}

const FACTS_MS = 5000;
const REMOTE_FIX = 'Check that its SSH tunnel is open, and that adb runs on that host. Chaperone never starts it.';
const OLDEST_API = 26;
const SERVER_STOPPED =
  'The adb server stopped; another tool may be restarting it. The session goes on when it is back.';

function connectionOf(serial: string): string {
  if (serial.startsWith('emulator-')) return 'Emulator';
  return isWireless(serial) ? 'Network' : 'USB';
}

/** The phones of one adb server. Their ids are adb's serials. */
export class AndroidBackend implements Backend {
  readonly events = new EventEmitter<{ change: [] }>();
  readonly #lifetime = new AbortController();
  readonly #server: ServerAddress;
  readonly #watcher: Watcher;
  readonly #remote: boolean;
  readonly #relabel: (entry: DeviceEntry) => DeviceEntry;
  readonly #fault: ChosenServer['fault'];
  readonly #facts = new Map<string, PhoneFacts>();
  /** Who answered last under each serial. It outlasts `#facts`, since adb goes on listing a dead address. */
  readonly #identities = new Map<string, string>();
  #tracked: Attached = new Map();
  readonly #devices = new Set<AndroidDevice>();
  /** By the phone's identity. */
  readonly #restorations = new Map<string, Restorations>();
  #serverRestarted = false;

  constructor({ host, port, adbPath, startServer, remote, relabel = (entry) => entry }: AndroidOptions = {}) {
    setMaxListeners(0, this.#lifetime.signal);
    const chosen: ChosenServer =
      port === undefined
        ? serverFromEnvironment(process.env)
        : { server: { host: host ?? '127.0.0.1', port }, named: false };
    this.#server = chosen.server;
    this.#fault = chosen.fault;
    this.#remote = remote ?? (chosen.named || !isLoopback(this.#server.host));
    this.#relabel = relabel;
    this.#watcher = new Watcher(this.#server, startServer ?? !this.#remote, this.#lifetime.signal);
    this.#watcher.adbPath = adbPath;
    this.#watcher.events.on('devices', (attached) => this.#onDevices(attached)).on('stopped', () => this.#onStopped());
  }

  async list(): Promise<DeviceList> {
    try {
      const connections = [...(await this.#attached())].map(([serial, state]) => this.#connection(serial, state));
      const rows = onePerPhone(await Promise.all(connections));
      return { devices: rows.map(({ serial, state, facts }) => this.#entryFor(serial, state, facts)), problems: [] };
    } catch (error) {
      if (!(error instanceof ServerError)) throw error;
      return { devices: [], problems: [{ backend: 'Android', problem: error.problem, fix: error.fix }] };
    }
  }

  /** A serial can be any text, so this back end is the one to ask last. */
  owns(id: string): boolean {
    return id !== '';
  }

  async open(id: string, options: OpenOptions): Promise<Device> {
    // adb would also take a model, or half an address, for a serial.
    const state = (await this.#attached()).get(id);
    if (state === undefined) {
      throw new DeviceError(`No device "${id}" is attached. "chaperone devices" lists those that are.`);
    }
    const facts = state === 'device' ? await this.#freshFacts(id) : undefined;
    const entry = this.#entryFor(id, state, facts);
    if (!facts || entry.state !== 'ready') throw new DeviceError(`The phone is ${entry.state}. ${entry.fix}`);
    const restorations = this.#restorations.get(facts.identity) ?? new Restorations();
    this.#restorations.set(facts.identity, restorations);
    const phone = new Phone(this.#server, id, facts, (lost) => this.#locate(lost), !this.#remote);
    const device: AndroidDevice = new AndroidDevice(entry, phone, restorations, () => {
      this.#devices.delete(device);
      return this.#restore(phone);
    });
    this.#devices.add(device);
    await device.setUp(options);
    return device;
  }

  async pair(address: string, code: string): Promise<void> {
    await this.#attached();
    await pair(this.#server, address, code, this.#lifetime.signal);
  }

  async connect(address: string): Promise<void> {
    await this.#attached();
    await connect(this.#server, address, this.#lifetime.signal);
  }

  /** For the `adb connect` address that a device farm gives for a reserved phone. */
  async connectToFarm(address: string): Promise<void> {
    await this.#attached();
    await connectToFarm(this.#server, address, this.#lifetime.signal);
  }

  get inUse(): boolean {
    return this.#devices.size > 0;
  }

  /** Names the program that starts the server when none is running. */
  useAdb(path: string): void {
    if (!isProgram(path)) throw new DeviceError(`${path} is not a program. Choose adb in the platform-tools folder.`);
    this.#watcher.adbPath = path;
    this.events.emit('change');
  }

  async close(): Promise<void> {
    this.#lifetime.abort();
    await Promise.all([...this.#devices].map((device) => device.close()));
  }

  async #attached(): Promise<Attached> {
    if (this.#fault) throw new ServerError(this.#fault.problem, this.#fault.fix);
    return this.#watcher.list().catch((error) => {
      if (!this.#remote || !(error instanceof ServerError)) throw error;
      throw new ServerError(`No adb server answers at ${formatAddress(this.#server)}.`, REMOTE_FIX);
    });
  }

  #placeOf(serial: string): string {
    if (!this.#remote) return connectionOf(serial);
    return isLoopback(this.#server.host) ? 'Remote' : 'Remote, unencrypted';
  }

  #entryFor(id: string, adbState: string, facts: PhoneFacts | undefined): DeviceEntry {
    const usable = facts && (facts.api < OLDEST_API ? 'unsupported' : 'ready');
    const state = adbState === 'device' ? (usable ?? 'unresponsive') : adbState;
    return this.#relabel({
      id,
      model: facts?.model ?? id,
      platform: 'android',
      detail: `${`Android ${facts?.release ?? ''}`.trim()} · ${this.#placeOf(id)}`,
      simulated: false,
      takesHelper: true,
      state,
      ...(state !== 'ready' && { fix: fixFor(state) }),
    });
  }

  async #connection(serial: string, state: string): Promise<Connection> {
    const facts = state === 'device' ? await this.#knownFacts(serial) : undefined;
    const inUse = [...this.#devices].some(({ phone }) => phone.serial === serial);
    return { serial, state, facts, identity: facts?.identity ?? this.#identities.get(serial), inUse };
  }

  /** Wireless debugging takes a new port each time that it is turned on, and mDNS gives the phone a name of its own. */
  #locate(phone: Phone): Promise<string | undefined> {
    const others = [...this.#tracked].filter(([serial, state]) => state === 'device' && serial !== phone.serial);
    const matches = others.map(async ([serial]) =>
      (await this.#knownFacts(serial))?.identity === phone.facts.identity ? serial : Promise.reject(),
    );
    return Promise.any(matches).catch(() => undefined);
  }

  async #knownFacts(serial: string): Promise<PhoneFacts | undefined> {
    return this.#facts.get(serial) ?? this.#freshFacts(serial);
  }

  async #freshFacts(serial: string): Promise<PhoneFacts | undefined> {
    const facts = await withDeadline(FACTS_MS, this.#lifetime.signal, (scope) =>
      readFacts(new ScopedClient(this.#server, scope).getDevice(serial)),
    ).catch(() => undefined);
    if (!facts) return undefined;
    this.#facts.set(serial, facts);
    this.#identities.set(serial, facts.identity);
    return facts;
  }

  #onDevices(attached: Attached): void {
    this.#tracked = attached;
    this.#facts.clear();
    for (const serial of this.#identities.keys()) if (!attached.has(serial)) this.#identities.delete(serial);
    for (const { phone } of this.#devices) {
      const state = attached.get(phone.serial);
      if (state === 'device') phone.suspect();
      else phone.lose(problemFor(state));
      // A new server has forgotten the phones that the old one was told to connect to.
      if (this.#serverRestarted && !state && isWireless(phone.serial)) this.connect(phone.serial).catch(() => {});
    }
    this.#serverRestarted = false;
    for (const [serial, state] of attached) if (state === 'device') void this.#restoreLate(serial);
    this.events.emit('change');
  }

  #onStopped(): void {
    this.#serverRestarted = true;
    this.#tracked = new Map();
    this.#facts.clear();
    for (const { phone } of this.#devices) phone.lose(SERVER_STOPPED);
    this.events.emit('change');
  }

  async #restore(phone: Phone): Promise<void> {
    const { identity } = phone.facts;
    const inUse = [...this.#devices].some((device) => device.phone.facts.identity === identity);
    if (!inUse) await this.#restorations.get(identity)?.apply(phone);
  }

  /** Undoes the changes of a session that ended while its phone was disconnected. */
  async #restoreLate(serial: string): Promise<void> {
    if (![...this.#restorations.values()].some(({ pending }) => pending)) return;
    const facts = await this.#knownFacts(serial);
    if (!facts) return;
    const phone = new Phone(this.#server, serial, facts);
    await this.#restore(phone);
    phone.close();
  }
}
