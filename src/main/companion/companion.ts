import { randomInt } from 'node:crypto';
import { unwatchFile, watchFile } from 'node:fs';
import { messageOf, PlainError } from '../../shared/errors';
import type { CompanionSettings, CompanionStatus } from '../../shared/requests/companion';
import { codeOf } from '../system/error-code';
import { logError } from '../system/log';
import { Queue } from '../system/queue';
import { placeOf } from './address';
import type { Api } from './api';
import type { Sources } from './state';
import { CompanionStore } from './store';

/** Below the ports that systems give to outgoing connections, so that the one chosen stays free. */
const FIRST_PORTS = [20_000, 32_768] as const;
const PORT_TRIES = 20;
const WATCH_MS = 250;
const STRANDED =
  'chaperone: agents are held, and no paired device is left to let them go on. Pair one with this link within five minutes, then press Hand back or Continue there. Or restart serve once nobody is using the phone.';

export interface Serving {
  origin: string;
  port: number;
  api: Api;
  stop(): Promise<void>;
}

class PortTaken extends PlainError {}

/** Starts and stops the companion page's server. Its libraries are loaded only when it starts. */
export class Companion {
  readonly store: CompanionStore;

  readonly #hasWindow: boolean;
  readonly #sources: () => Sources;
  readonly #changes = new Queue();
  #serving: Serving | undefined;
  #problem: string | undefined;
  #storedAddresses: string[] = [];
  #changeDue = false;
  #couldAsk = false;

  constructor(home: string, hasWindow: boolean, sources: () => Sources) {
    this.store = new CompanionStore(home);
    this.#hasWindow = hasWindow;
    this.#sources = sources;
    this.store.events.on('change', this.#storeChanged);
    watchFile(this.store.path, { interval: WATCH_MS, persistent: false }, this.#storeChanged);
    this.#storeChanged();
  }

  get serving(): Serving {
    if (!this.#serving) throw new PlainError(this.#problem ?? 'Turn the companion page on first.');
    return this.#serving;
  }

  canAsk(): boolean {
    return (this.#serving?.api.access.devices().length ?? 0) > 0;
  }

  /** Also those that this host does not serve, since another host on this home may. */
  addresses(): string[] {
    return [...new Set([...this.#storedAddresses, ...(this.#serving ? [this.#serving.origin] : [])])];
  }

  /** A session or the record has changed. The page hears of it outside the gate's call, which it must never fail. */
  changed(): void {
    if (!this.#serving || this.#changeDue) return;
    this.#changeDue = true;
    queueMicrotask(() => {
      this.#changeDue = false;
      try {
        this.#serving?.api.changed();
      } catch (error) {
        logError('companion', error);
      }
    });
  }

  status(): CompanionStatus {
    try {
      const { on, address, port, devices } = this.store.read();
      return {
        on,
        address,
        port: this.#serving?.port ?? port,
        origin: this.#serving?.origin,
        problem: this.#problem,
        devices: devices.map(({ id, name, origin, pairedAt, confirmed }) => ({
          id,
          name,
          origin,
          pairedAt,
          confirmed,
        })),
        pairing: this.#serving?.api.pairing.view(),
      };
    } catch (error) {
      return { on: false, problem: messageOf(error), devices: [] };
    }
  }

  /** Stores the window's settings, and follows them. */
  async configure({ address, ...settings }: CompanionSettings): Promise<void> {
    const place = address === undefined ? {} : placeOf(address.trim() || 'localhost');
    this.store.change({ ...settings, ...place });
    await this.followSettings();
  }

  /** Starts, moves or stops, as the window's settings now say. A failure becomes the status's `problem`. */
  followSettings(): Promise<void> {
    return this.#changes.run(async () => {
      this.#problem = undefined;
      try {
        await this.#stop();
        const { on, address } = this.store.read();
        if (on) await this.#start(address);
      } catch (error) {
        this.#problem = messageOf(error);
      }
    });
  }

  /** For `serve`, which shares the window's port, and leaves its switch and address as they are. */
  start(origin?: string, port?: number): Promise<Serving> {
    return this.#changes.run(() => this.#start(origin, port));
  }

  close(): Promise<void> {
    unwatchFile(this.store.path, this.#storeChanged);
    return this.#changes.run(() => this.#stop());
  }

  readonly #storeChanged = (): void => {
    try {
      const { address, devices } = this.store.read();
      this.#storedAddresses = [...(address ? [address] : []), ...devices.map(({ origin }) => origin)];
    } catch {
      // A damaged file pairs nobody, and the status reports it. The addresses known before stay blocked.
    }
    this.#offerPairingIfHeld();
    this.changed();
  };

  /** With no window, only a paired device ends a pause or a takeover, and the link that `serve` printed is spent. */
  #offerPairingIfHeld(): void {
    const couldAsk = this.#couldAsk;
    this.#couldAsk = this.canAsk();
    if (this.#hasWindow || !this.#serving || !couldAsk || this.#couldAsk) return;
    const { sessions } = this.#sources().supervisor.overview();
    if (!sessions.some(({ hold }) => hold && hold !== 'disconnected')) return;
    console.error(STRANDED);
    console.log(`pair ${this.#serving.api.pairing.newLink()}`);
  }

  async #start(origin?: string, chosenPort?: number): Promise<Serving> {
    const stored = this.store.read().port;
    const fixed = chosenPort ?? stored;
    for (let tries = 1; ; tries++) {
      const port = fixed ?? randomInt(...FIRST_PORTS);
      try {
        this.#serving = await this.#listen(origin, port);
      } catch (error) {
        if (error instanceof PortTaken && !fixed && tries < PORT_TRIES) continue;
        throw error;
      }
      this.#couldAsk = this.canAsk();
      if (port !== stored) this.store.change({ port });
      return this.#serving;
    }
  }

  async #listen(address: string | undefined, port: number): Promise<Serving> {
    const [{ Api }, { listen }] = await Promise.all([import('./api'), import('./server')]);
    const origin = address ?? `http://localhost:${port}`;
    const api = new Api({ origin, hasWindow: this.#hasWindow }, this.store, this.#sources());
    const stop = await listen(port, origin, api).catch((error: unknown) => {
      if (!/^(EADDRINUSE|EACCES)$/.test(codeOf(error))) throw error;
      const how = this.#hasWindow ? '' : ' with --companion-port';
      throw new PortTaken(`Port ${port} is in use or reserved. Close what is using it, or choose another${how}.`);
    });
    return { origin, port, api, stop };
  }

  async #stop(): Promise<void> {
    const serving = this.#serving;
    this.#serving = undefined;
    serving?.api.close();
    await serving?.stop();
  }
}
