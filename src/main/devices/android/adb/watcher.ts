import { EventEmitter, once } from 'node:events';
import { pause, withDeadline } from '../../deadline';
import type { ServerAddress } from './address';
import { NoServerError, ScopedClient, ServerError, startServer } from './server';
import { stateName } from './states';

/** adb's state for each serial. */
export type Attached = Map<string, string>;

const LIST_MS = 4000;
const RETRY_MS = 300;
/** A tool that kills the server starts its own next. One that we started would be another version, and be killed too. */
const RESTART_GRACE_MS = 4000;

function attachedFrom(devices: { id: string; type: string }[]): Attached {
  return new Map(devices.map(({ id, type }) => [id, stateName(type)]));
}

/** Follows one adb server's list of devices, through restarts of the server. */
export class Watcher {
  readonly events = new EventEmitter<{ devices: [Attached]; stopped: [] }>();
  /** The program that the person chose. */
  adbPath: string | undefined;
  #watching = false;
  #starting: Promise<void> | undefined;
  #stoppedAt = Number.NEGATIVE_INFINITY;
  readonly #server: ServerAddress;
  readonly #mayStart: boolean;
  readonly #lifetime: AbortSignal;

  constructor(server: ServerAddress, mayStart: boolean, lifetime: AbortSignal) {
    this.#server = server;
    this.#mayStart = mayStart;
    this.#lifetime = lifetime;
  }

  /** Starts a server only if none answers. Fails with a ServerError. */
  async list(): Promise<Attached> {
    try {
      return await this.#ask();
    } catch (error) {
      if (!(error instanceof NoServerError) || !this.#mayStartNow()) throw error;
      await this.#start();
      return await this.#ask();
    } finally {
      if (!this.#watching) void this.#watch();
    }
  }

  #mayStartNow(): boolean {
    return this.#mayStart && performance.now() - this.#stoppedAt > RESTART_GRACE_MS;
  }

  #start(): Promise<void> {
    this.#starting ??= startServer(this.#server.port, this.adbPath, this.#lifetime).finally(() => {
      this.#starting = undefined;
    });
    return this.#starting;
  }

  async #ask(): Promise<Attached> {
    try {
      const devices = withDeadline(LIST_MS, this.#lifetime, (scope) =>
        new ScopedClient(this.#server, scope).listDevices(),
      );
      return attachedFrom(await devices);
    } catch (error) {
      if (error instanceof ServerError) throw error;
      throw new ServerError(
        `What listens on port ${this.#server.port} does not answer as an adb server.`,
        'Run "adb kill-server", or set ANDROID_ADB_SERVER_PORT to a free port.',
      );
    }
  }

  async #watch(): Promise<void> {
    this.#watching = true;
    let owesRestart = false;
    while (!this.#lifetime.aborted) {
      if (await this.#track()) {
        this.#stoppedAt = performance.now();
        owesRestart = true;
        if (!this.#lifetime.aborted) this.events.emit('stopped');
      } else if (owesRestart && this.#mayStartNow()) {
        owesRestart = false;
        await this.#start().catch(() => {});
      }
      await pause(owesRestart ? RETRY_MS : 3 * RETRY_MS, this.#lifetime);
    }
  }

  /** Returns when the server goes, and says whether there was one. */
  async #track(): Promise<boolean> {
    const scope = new AbortController();
    const signal = AbortSignal.any([scope.signal, this.#lifetime]);
    try {
      const tracker = await new ScopedClient(this.#server, signal).trackDevices();
      const attached: Attached = new Map();
      tracker.on('error', () => {});
      tracker.on('changeSet', ({ added, changed, removed }) => {
        for (const { id } of removed) attached.delete(id);
        for (const [id, state] of attachedFrom([...added, ...changed])) attached.set(id, state);
        this.events.emit('devices', attached);
      });
      await once(tracker, 'end', { signal }).catch(() => {});
      return true;
    } catch {
      return false;
    } finally {
      scope.abort();
    }
  }
}
