import { EventEmitter } from 'node:events';
import { join } from 'node:path';
import { z } from 'zod';
import type { DeviceList } from '../../../shared/device';
import { PlainError } from '../../../shared/errors';
import { readJsonFile, writeJsonFile } from '../../system/json-file';
import { type Backend, type Device, DeviceError, type OpenOptions } from '../device';
import { formatAddress, parseAddress } from './adb/address';
import { AndroidBackend } from './backend';

const ID = /^adb:([^/]+:\d+)\/(.+)$/s;

const fileSchema = z.object({ version: z.literal(1), servers: z.array(z.string().refine(parseAddress)) });

/** The adb servers on other hosts that the person has added. An id is `adb:HOST:PORT/SERIAL`. */
export class FarmBackend implements Backend {
  readonly events = new EventEmitter<{ change: [] }>();

  readonly #path: string;
  readonly #backends = new Map<string, AndroidBackend>();

  constructor(home: string) {
    this.#path = join(home, 'adb-servers.json');
  }

  servers(): string[] {
    return readJsonFile(this.#path, fileSchema)?.servers ?? [];
  }

  /** Remembers a server, if it answers. */
  async add(text: string): Promise<void> {
    const server = parseAddress(
      text
        .trim()
        .replace(/^tcp:(?=.+:)/, '')
        .toLowerCase(),
    );
    if (!server) throw new PlainError('Enter a host and a port, such as 127.0.0.1:5038.');
    const address = formatAddress(server);
    if (this.servers().includes(address)) throw new PlainError(`${address} has already been added.`);
    const [fault] = (await this.#backendAt(address).list()).problems;
    if (fault) {
      await this.#release(address);
      throw new PlainError(`${fault.problem} ${fault.fix}`);
    }
    this.#write([...new Set([...this.servers(), address])]);
  }

  async forget(address: string): Promise<void> {
    if (this.#backends.get(address)?.inUse)
      throw new PlainError('A phone of that server has a session. Stop it first.');
    this.#write(this.servers().filter((each) => each !== address));
    await this.#release(address);
  }

  async list(): Promise<DeviceList> {
    const lists = await Promise.all(this.servers().map((address) => this.#listAt(address)));
    return { devices: lists.flatMap(({ devices }) => devices), problems: lists.flatMap(({ problems }) => problems) };
  }

  owns(id: string): boolean {
    return ID.test(id);
  }

  async open(id: string, options: OpenOptions): Promise<Device> {
    const [, address = '', serial = ''] = ID.exec(id) ?? [];
    if (!this.servers().includes(address)) {
      throw new DeviceError(
        `The adb server ${address} has not been added. Add it in the window, or set ADB_SERVER_SOCKET.`,
      );
    }
    return this.#backendAt(address).open(serial, options);
  }

  async close(): Promise<void> {
    await Promise.all([...this.#backends.values()].map((backend) => backend.close()));
  }

  /** A problem goes under the server's name, or it would be taken for one of this computer's adb. */
  async #listAt(address: string): Promise<DeviceList> {
    const { devices, problems } = await this.#backendAt(address).list();
    return { devices, problems: problems.map((problem) => ({ ...problem, backend: `adb:${address}` })) };
  }

  #backendAt(address: string): AndroidBackend {
    const known = this.#backends.get(address);
    if (known) return known;
    const backend = new AndroidBackend({
      ...parseAddress(address),
      remote: true,
      // Several servers can have the same serial.
      relabel: (entry) => ({ ...entry, id: `adb:${address}/${entry.id}` }),
    });
    backend.events.on('change', () => this.events.emit('change'));
    this.#backends.set(address, backend);
    return backend;
  }

  async #release(address: string): Promise<void> {
    const backend = this.#backends.get(address);
    this.#backends.delete(address);
    await backend?.close();
  }

  #write(servers: string[]): void {
    writeJsonFile(this.#path, { version: 1, servers });
    this.events.emit('change');
  }
}
