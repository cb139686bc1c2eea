import { EventEmitter } from 'node:events';
import type { DeviceEntry, DeviceList } from '../../shared/device';
import { AndroidBackend } from '../devices/android/backend';
import type { Backend, Device, OpenOptions } from '../devices/device';
import { startAdbServer } from './adb-server';
import { DemoPhone } from './phone';

const ENTRY: DeviceEntry = {
  id: 'demo',
  model: 'Demo phone',
  platform: 'android',
  detail: 'Android 14',
  simulated: true,
  state: 'ready',
};

interface Running {
  driver: AndroidBackend;
  close(): Promise<void>;
}

/** The embedded demo phone, behind the real Android driver. It is switched on when it is first used. */
export class DemoBackend implements Backend {
  readonly events = new EventEmitter<{ change: [] }>();
  #running: Promise<Running> | undefined;

  async list(): Promise<DeviceList> {
    return { devices: [ENTRY], problems: [] };
  }

  owns(id: string): boolean {
    return id === ENTRY.id;
  }

  /** The helper needs no consent here: nothing real is installed. */
  async open(id: string, options: OpenOptions): Promise<Device> {
    this.#running ??= switchOn();
    return (await this.#running).driver.open(id, { ...options, installHelper: true });
  }

  async close(): Promise<void> {
    await (await this.#running)?.close();
  }
}

async function switchOn(): Promise<Running> {
  const phone = new DemoPhone({ serial: ENTRY.id, model: ENTRY.model });
  const server = await startAdbServer([phone]);
  const driver = new AndroidBackend({
    host: '127.0.0.1',
    port: server.port,
    startServer: false,
    relabel: (entry) => ({ ...entry, detail: `${ENTRY.detail} · Simulated`, simulated: true }),
  });
  return {
    driver,
    async close() {
      await driver.close();
      await server.close();
      phone.close();
    },
  };
}
