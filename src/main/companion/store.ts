import { EventEmitter } from 'node:events';
import { join } from 'node:path';
import { z } from 'zod';
import { PlainError } from '../../shared/errors';
import { portSchema } from '../../shared/requests/companion';
import { takeLock } from '../audit/chain/locks';
import { readJsonFile, writeJsonFile } from '../system/json-file';

export const subscriptionSchema = z.object({
  endpoint: z.url({ protocol: /^https$/ }).max(2048),
  keys: z.object({ p256dh: z.string().regex(/^[\w-]{87}=?$/), auth: z.string().regex(/^[\w-]{22}(==)?$/) }),
});

const deviceSchema = z.object({
  id: z.string(),
  name: z.string(),
  origin: z.url(),
  pairedAt: z.number(),
  /** By the person, in the window. Any program can start `serve` and pair with it, so the window trusts no others. */
  confirmed: z.boolean(),
  /** The public key is COSE, in base64url. */
  passkey: z.object({ id: z.string(), publicKey: z.string(), counter: z.number() }),
  tokenHashes: z.array(z.string()),
  subscription: subscriptionSchema.optional(),
});

const fileSchema = z.object({
  version: z.literal(1),
  /** `on` and `address` are the window's. `serve` takes its own from its options. */
  on: z.boolean(),
  address: z.url().optional(),
  port: portSchema.optional(),
  vapid: z.object({ publicKey: z.string(), privateKey: z.string() }).optional(),
  devices: z.array(deviceSchema),
});

export type PairedDevice = z.infer<typeof deviceSchema>;
export type Stored = z.infer<typeof fileSchema>;

/** The companion's settings and paired devices. Each use reads the file, since another process may revoke a device. */
export class CompanionStore {
  readonly events = new EventEmitter<{ change: [] }>();
  readonly path: string;

  readonly #home: string;

  constructor(home: string) {
    this.#home = home;
    this.path = join(home, 'companion.json');
  }

  read(): Stored {
    return readJsonFile(this.path, fileSchema) ?? { version: 1, on: false, devices: [] };
  }

  change(changes: Partial<Omit<Stored, 'devices'>>): void {
    this.#update(() => changes);
  }

  add(device: PairedDevice): void {
    this.#update(({ devices }) => ({ devices: [...devices, device] }));
  }

  changeDevice(id: string, changes: Partial<PairedDevice>): void {
    this.#update(({ devices }) => ({
      devices: devices.map((device) => (device.id === id ? { ...device, ...changes } : device)),
    }));
  }

  revoke(id: string): void {
    this.#update(({ devices }) => {
      if (!devices.some((device) => device.id === id)) throw new PlainError('No paired device has that id.');
      return { devices: devices.filter((device) => device.id !== id) };
    });
  }

  /** Under a lock, so that no write puts back a device which another process has just revoked. */
  #update(changesTo: (stored: Stored) => Partial<Stored>): void {
    const unlock = takeLock(this.#home, 'companion');
    try {
      const stored = this.read();
      writeJsonFile(this.path, { ...stored, ...changesTo(stored) });
    } finally {
      unlock();
    }
    this.events.emit('change');
  }
}

/** Where the page is served, and by which kind of host. */
export interface Site {
  origin: string;
  hasWindow: boolean;
}

export function isTrusted(device: PairedDevice, { origin, hasWindow }: Site): boolean {
  return device.origin === origin && (device.confirmed || !hasWindow);
}
