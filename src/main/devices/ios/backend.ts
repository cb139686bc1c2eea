import { EventEmitter, setMaxListeners } from 'node:events';
import { isDeepStrictEqual } from 'node:util';
import type { DeviceEntry, DeviceList } from '../../../shared/device';
import { messageOf } from '../../../shared/errors';
import { waitAtMost } from '../deadline';
import { type Backend, type Device, DeviceError } from '../device';
import { Addresses } from './addresses';
import { type Found, IosDevice } from './device';
import { atAddress, type Discovered, isIosId, onUsb, type Search, simulators, USB_ID } from './discovery';
import { type Ports, readAddress, URL_ID, USUAL_PORTS } from './wda/endpoint';

export interface IosOptions {
  home: string;
  /** Says where usbmuxd, xcrun and go-ios are. */
  env?: NodeJS.ProcessEnv;
  simulatorPorts?: Ports;
  watchMs?: number;
  /** How long the other devices wait for the simulators to be listed. */
  simulatorWaitMs?: number;
}

const LIST_SECONDS = 2;
const OPEN_SECONDS = 10;

const noSimulators = (problem: string, fix: string): DeviceList => ({
  devices: [],
  problems: [{ backend: 'Simulators', problem, fix }],
});

function usable(discovered: Discovered): Found {
  if ('endpoint' in discovered) return discovered;
  throw new DeviceError(`WebDriverAgent does not answer. ${discovered.entry.fix}`);
}

/** iPhones and simulators, each through its own WebDriverAgent. */
export class IosBackend implements Backend {
  readonly events = new EventEmitter<{ change: [] }>();

  readonly #lifetime = new AbortController();
  readonly #addresses: Addresses;
  readonly #search: Search;
  readonly #watchMs: number;
  readonly #simulatorWaitMs: number;
  #simulatorListing: Promise<void> | undefined;
  #lastSimulators = noSimulators(
    'Simulators are not listed yet.',
    'Their service can take a minute to start. Look again then.',
  );
  #devices: IosDevice[] = [];
  #listed: DeviceList | undefined;
  #timer: NodeJS.Timeout | undefined;

  constructor({
    home,
    env = process.env,
    simulatorPorts = USUAL_PORTS,
    watchMs = 4000,
    simulatorWaitMs = 5000,
  }: IosOptions) {
    setMaxListeners(0, this.#lifetime.signal);
    this.#addresses = new Addresses(home);
    this.#search = { env, ports: simulatorPorts, seconds: LIST_SECONDS, signal: this.#lifetime.signal };
    this.#watchMs = watchMs;
    this.#simulatorWaitMs = simulatorWaitMs;
  }

  async list(): Promise<DeviceList> {
    const [usb, booted, added] = await Promise.all([onUsb(this.#search), this.#simulators(), this.#added()]);
    const devices = [...usb.map(({ entry }) => entry), ...booted.devices, ...added.devices];
    this.#listed = {
      devices: devices.map((entry) => this.#ifInUse(entry)),
      problems: [...booted.problems, ...added.problems],
    };
    clearTimeout(this.#timer);
    if (!this.#lifetime.signal.aborted) this.#timer = setTimeout(() => void this.#watch(), this.#watchMs).unref();
    return this.#listed;
  }

  owns(id: string): boolean {
    return isIosId(id);
  }

  async open(id: string): Promise<Device> {
    const device = await IosDevice.open(usable(await this.#find(id)));
    this.#devices = [...this.#devices.filter(({ closed }) => !closed), device];
    return device;
  }

  /** Remembers an address at which WebDriverAgent answers. */
  async add(text: string): Promise<void> {
    const address = readAddress(text);
    const { facts } = usable(await this.#find(URL_ID + address));
    this.#addresses.add({ address, name: facts.name });
    this.events.emit('change');
  }

  remove(id: string): void {
    this.#addresses.remove(id.slice(URL_ID.length));
    this.events.emit('change');
  }

  async close(): Promise<void> {
    this.#lifetime.abort();
    clearTimeout(this.#timer);
    await Promise.all(this.#devices.map((device) => device.close()));
  }

  async #find(id: string): Promise<Discovered> {
    const search = { ...this.#search, seconds: OPEN_SECONDS };
    if (id.startsWith(URL_ID)) return atAddress(readAddress(id), 'iPhone', search);
    const discovered = (await (id.startsWith(USB_ID) ? onUsb : simulators)(search)).find(
      ({ entry }) => entry.id === id,
    );
    if (!discovered) throw new DeviceError(`No device "${id}" is attached. "chaperone devices" lists those that are.`);
    return discovered;
  }

  /** A slow listing goes on, and until it ends the last one stands. */
  async #simulators(): Promise<DeviceList> {
    this.#simulatorListing ??= simulators(this.#search)
      .then(
        (found) => ({ devices: found.map(({ entry }) => entry), problems: [] }),
        (error) =>
          noSimulators(
            'Simulators cannot be listed.',
            `Open Xcode, and let it finish setting up. (${messageOf(error)})`,
          ),
      )
      .then((list) => {
        this.#lastSimulators = list;
        this.#simulatorListing = undefined;
      });
    await waitAtMost(this.#simulatorWaitMs, this.#lifetime.signal, this.#simulatorListing);
    return this.#lastSimulators;
  }

  async #added(): Promise<DeviceList> {
    try {
      const discoveries = this.#addresses.list().map(({ address, name }) => atAddress(address, name, this.#search));
      return {
        devices: (await Promise.all(discoveries)).map(({ entry }) => ({ ...entry, removable: true })),
        problems: [],
      };
    } catch (error) {
      const problem = { backend: 'iOS', problem: 'The added iPhones cannot be listed.', fix: messageOf(error) };
      return { devices: [], problems: [problem] };
    }
  }

  /** WebDriverAgent does not answer a probe while it is busy with a session's call. */
  #ifInUse(entry: DeviceEntry): DeviceEntry {
    const open = this.#devices.find(
      (device) => device.entry.id === entry.id && !device.closed && device.link.connected,
    );
    return open && entry.state !== 'ready' ? { ...open.entry, removable: entry.removable } : entry;
  }

  /** Nothing announces that WebDriverAgent has started, so the list is taken again. */
  async #watch(): Promise<void> {
    const before = this.#listed;
    if (!isDeepStrictEqual(before, await this.list())) this.events.emit('change');
  }
}
