import { EventEmitter } from 'node:events';
import type { DeviceEntry, DeviceList } from '../../../shared/device';
import { PlainError } from '../../../shared/errors';
import type { ToolReview, UpstreamSummary, UpstreamTerms } from '../../../shared/upstream';
import type { Backend, Device } from '../device';
import { UpstreamDevice } from './device';
import { draftMap } from './draft';
import type { Launch } from './process';
import { type Keyring, keyOf, newUpstream } from './setup';
import { identityOf, mapOf, type Upstream, UpstreamStore } from './store';
import { reviewOf, type Tool, toolsDigest } from './tools';

const PREFIX = 'upstream:';

export interface UpstreamOptions {
  home: string;
  /** Absent with no window. A key then comes from the environment. */
  keyring?: Keyring;
}

/** A server that has been run once to see its tools, and waits for the person to accept it. */
export interface Proposal extends ToolReview {
  accept(): Promise<void>;
}

function entryOf(upstream: Upstream): DeviceEntry {
  const { name, device, changed } = upstream;
  const map = mapOf(upstream);
  const isUdid = /^[\da-f]{8}-([\da-f]{16}|[\da-f-]{27})$|^[\da-f]{40}$/i.test(device ?? '');
  return {
    id: PREFIX + name,
    model: name,
    platform: map.platform ?? (isUdid ? 'ios' : 'android'),
    detail: `Through ${map.name}${device ? ` · ${device}` : ''}`,
    simulated: false,
    state: changed ? 'needs review' : 'ready',
    ...(changed && {
      fix: `Its tools have changed. Review them in Settings, or with "chaperone upstream review ${name}".`,
    }),
  };
}

/** Other MCP phone servers, each as one device. A server runs only during a session or a review. */
export class UpstreamBackend implements Backend {
  readonly events = new EventEmitter<{ change: [] }>();

  readonly #options: UpstreamOptions;
  readonly #store: UpstreamStore;
  readonly #lifetime = new AbortController();
  readonly #devices = new Set<UpstreamDevice>();
  readonly #listings = new Set<Promise<unknown>>();

  constructor(options: UpstreamOptions) {
    this.#options = options;
    this.#store = new UpstreamStore(options.home);
  }

  async list(): Promise<DeviceList> {
    return { devices: this.#store.list().map(entryOf), problems: [] };
  }

  summaries(): UpstreamSummary[] {
    return this.#store.list().map((upstream) => {
      const { name, command, device, changed } = upstream;
      return { name, map: mapOf(upstream).name, command, device, needsReview: changed };
    });
  }

  owns(id: string): boolean {
    return id.startsWith(PREFIX);
  }

  async open(id: string): Promise<Device> {
    const upstream = this.#store.get(id.slice(PREFIX.length));
    const launch = await this.#launchOf(upstream);
    // Loaded here, since the MCP client is slow to load and most people add no server.
    const { UpstreamClient } = await import('./client');
    this.#lifetime.signal.throwIfAborted();
    const map = mapOf(upstream);
    const client = new UpstreamClient({
      launch,
      map,
      device: upstream.device,
      accepts: (tools) => this.#accepts(upstream, tools),
    });
    const device = new UpstreamDevice(entryOf({ ...upstream, changed: false }), identityOf(upstream), client, map);
    for (const old of this.#devices) if (old.closed) this.#devices.delete(old);
    this.#devices.add(device);
    await device.open().catch(async (error) => {
      await device.close();
      throw error;
    });
    return device;
  }

  /** Nothing is stored until the proposal is accepted. */
  async propose(terms: UpstreamTerms, key?: string): Promise<Proposal> {
    const { keyring } = this.#options;
    const upstream = newUpstream(terms, keyring ? 'window' : 'terminal');
    const checkName = (): void => {
      if (this.#store.list().some(({ name }) => name === terms.name)) {
        throw new PlainError(`There is already an upstream server ${terms.name}. Remove it, or choose another name.`);
      }
    };
    checkName();
    if (key && !terms.keyVariable) throw new PlainError('Name the variable that the server reads its key from.');
    return this.#proposal(upstream, key, async () => {
      checkName();
      if (key) await keyring?.saveKey(identityOf(upstream), key);
    });
  }

  async review(name: string): Promise<Proposal> {
    const upstream = this.#store.get(name);
    return this.#proposal(upstream, undefined, async () => {
      this.#checkMayChange(upstream, 'Review');
      if (identityOf(this.#store.get(name)) !== identityOf(upstream)) {
        throw new PlainError(`${name} was changed meanwhile. Review it again.`);
      }
    });
  }

  /** A first map for a server that has none. */
  async draft(
    name: string,
    { keyVariable, ...server }: Pick<UpstreamTerms, 'command' | 'environment' | 'keyVariable'>,
  ): Promise<string> {
    const key = keyOf(keyVariable, undefined);
    return draftMap(name, await this.#toolsOf({ ...server, home: this.#options.home, key, map: {} }));
  }

  async remove(id: string): Promise<void> {
    const name = id.slice(PREFIX.length);
    const inUse = [...this.#devices].some(({ entry, closed }) => entry.id === id && !closed);
    if (inUse) throw new PlainError(`${name} has a session. Stop it first.`);
    const upstream = this.#store.get(name);
    this.#checkMayChange(upstream, 'Remove');
    this.#options.keyring?.removeKey(identityOf(upstream));
    this.#store.remove(name);
    this.events.emit('change');
  }

  async close(): Promise<void> {
    this.#lifetime.abort();
    await Promise.allSettled([...this.#listings, ...[...this.#devices].map((device) => device.close())]);
  }

  async #proposal(upstream: Upstream, key: string | undefined, prepare: () => Promise<void>): Promise<Proposal> {
    const tools = await this.#toolsOf(await this.#launchOf(upstream, key));
    this.#accepts(upstream, tools);
    const review = reviewOf(mapOf(upstream), upstream.accepted, tools);
    const accept = async (): Promise<void> => {
      if (review.misfits.length > 0)
        throw new PlainError(['The map does not fit this server.', ...review.misfits].join('\n'));
      await prepare();
      this.#store.put({ ...upstream, accepted: tools, changed: false });
      this.events.emit('change');
    };
    return { ...review, accept };
  }

  #toolsOf(launch: Launch): Promise<Tool[]> {
    const listing = import('./connection').then(({ listTools }) => listTools(launch, this.#lifetime.signal));
    this.#listings.add(listing);
    return listing.finally(() => this.#listings.delete(listing));
  }

  /** An agent with a shell must not answer for the person. */
  #checkMayChange({ name, addedIn }: Upstream, verb: string): void {
    if (addedIn === 'terminal' || this.#options.keyring) return;
    throw new PlainError(`${name} was added in the Chaperone window. ${verb} it there, under Settings > Advanced.`);
  }

  async #launchOf(upstream: Upstream, given?: string): Promise<Launch> {
    const { home, keyring } = this.#options;
    const { command, environment, keyVariable } = upstream;
    const key = keyOf(keyVariable, given || (await keyring?.key(identityOf(upstream))));
    return { home, inWindow: keyring !== undefined, command, environment, key, map: mapOf(upstream) };
  }

  /** Reads the store each time, since the review may be in another process. It notes a difference for the device list. */
  #accepts(running: Upstream, tools: Tool[]): boolean {
    const stored = this.#store.list().find((each) => identityOf(each) === identityOf(running));
    if (!stored) return false;
    const changed = toolsDigest(tools) !== toolsDigest(stored.accepted);
    if (changed !== stored.changed) {
      this.#store.put({ ...stored, changed });
      this.events.emit('change');
    }
    return !changed;
  }
}
