import { EventEmitter } from 'node:events';
import type { App, DeviceList } from '../../shared/device';
import { PlainError } from '../../shared/errors';
import { chosenAdb } from '../devices/android/adb/chosen-adb';
import { AndroidBackend } from '../devices/android/backend';
import { FarmBackend } from '../devices/android/farms';
import type { Backend, Device, OpenOptions } from '../devices/device';
import { IosBackend } from '../devices/ios/backend';
import { UpstreamBackend } from '../devices/upstream/backend';
import type { Keyring } from '../devices/upstream/setup';
import { DemoBackend } from '../simulator/backend';
import { NEVER_ABORTS } from '../system/never';
import { Queue } from '../system/queue';

/** A back end whose own file is damaged must not hide the devices of the others. */
async function listOf(backend: Backend): Promise<DeviceList> {
  try {
    return await backend.list();
  } catch (error) {
    if (!(error instanceof PlainError)) throw error;
    const problem = {
      backend: backend.constructor.name,
      problem: 'Some devices cannot be listed.',
      fix: error.message,
    };
    return { devices: [], problems: [problem] };
  }
}

/** Every back end, as one list of devices. */
export class DeviceRegistry {
  readonly events = new EventEmitter<{ change: [] }>();
  readonly android: AndroidBackend;
  readonly ios: IosBackend;
  readonly farms: FarmBackend;
  readonly upstreams: UpstreamBackend;

  readonly #appListings = new Queue();
  readonly #backends: Backend[];

  /** Only the window has a `keyring`. */
  constructor(home: string, keyring?: Keyring) {
    this.ios = new IosBackend({ home });
    this.farms = new FarmBackend(home);
    this.upstreams = new UpstreamBackend({ home, keyring });
    this.android = new AndroidBackend({ adbPath: chosenAdb(home) });
    // Asked in this order who owns an id. An adb serial can be anything, so Android comes last.
    this.#backends = [new DemoBackend(), this.ios, this.upstreams, this.farms, this.android];
    for (const backend of this.#backends) backend.events.on('change', () => this.events.emit('change'));
  }

  async list(): Promise<DeviceList> {
    const lists = await Promise.all(this.#backends.map(listOf));
    const devices = lists.flatMap((list) => list.devices).sort((a, b) => Number(a.simulated) - Number(b.simulated));
    return { devices, problems: lists.flatMap((list) => list.problems) };
  }

  async open(id: string, options: OpenOptions): Promise<Device> {
    await this.#appListings.run(async () => undefined);
    return this.#backendOf(id).open(id, options);
  }

  /** Lists the apps of a device that has no session. A session that starts meanwhile waits for it. */
  apps(id: string): Promise<App[]> {
    return this.#appListings.run(async () => {
      const device = await this.#backendOf(id).open(id, { installHelper: false });
      return device.apps(NEVER_ABORTS).finally(() => device.close());
    });
  }

  async remove(id: string): Promise<void> {
    await this.#backendOf(id).remove?.(id);
  }

  async close(): Promise<void> {
    await Promise.all(this.#backends.map((backend) => backend.close()));
  }

  #backendOf(id: string): Backend {
    const backend = this.#backends.find((candidate) => candidate.owns(id));
    if (!backend)
      throw new PlainError(`There is no device ${id}. \`chaperone devices\` lists those that are attached.`);
    return backend;
  }
}
