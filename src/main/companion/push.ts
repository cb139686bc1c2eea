import { generateVAPIDKeys, sendNotification, type VapidKeys } from 'web-push';
import type { Card } from '../../shared/session';
import { log, logError } from '../system/log';
import type { Access } from './access';
import type { CompanionStore, PairedDevice } from './store';

const MESSAGE = 'A card is waiting.';
/** Cards that follow a message within this time share the next one. */
const QUIET_MS = 5000;
const GONE = [404, 410];

/** Tells the paired devices that a card waits, and nothing about it. */
export class Push {
  readonly publicKey: string;

  readonly #vapidDetails: VapidKeys & { subject: string };
  readonly #store: CompanionStore;
  readonly #access: Access;
  readonly #cards: () => Card[];
  #told = new Set<string>();
  #quiet: NodeJS.Timeout | undefined;

  constructor(origin: string, store: CompanionStore, access: Access, cards: () => Card[]) {
    const stored = store.read().vapid;
    const vapid = stored ?? generateVAPIDKeys();
    if (!stored) store.change({ vapid });
    // The subject must be an https address, and Apple refuses localhost.
    const subject = new URL(origin).hostname === 'localhost' ? 'https://chaperone.invalid' : origin;
    this.publicKey = vapid.publicKey;
    this.#vapidDetails = { ...vapid, subject };
    this.#store = store;
    this.#access = access;
    this.#cards = cards;
  }

  followCards(): void {
    if (this.#quiet) return;
    const waiting = this.#cards().flatMap(({ id, state }) => (state === 'waiting' ? id : []));
    const hasNew = waiting.some((id) => !this.#told.has(id));
    this.#told = new Set(waiting);
    const subscribed = hasNew ? this.#access.devices().filter(({ subscription }) => subscription) : [];
    if (subscribed.length === 0) return;
    for (const device of subscribed) this.#send(device).catch((error) => logError('push', error));
    this.#quiet = setTimeout(() => {
      this.#quiet = undefined;
      this.followCards();
    }, QUIET_MS);
  }

  close(): void {
    clearTimeout(this.#quiet);
  }

  async #send({ id, subscription }: PairedDevice): Promise<void> {
    if (!subscription) return;
    try {
      const options = { TTL: 3600, urgency: 'high', topic: 'card', timeout: 10_000 } as const;
      await sendNotification(subscription, MESSAGE, { ...options, vapidDetails: this.#vapidDetails });
    } catch (error) {
      const { statusCode } = error as { statusCode?: number };
      if (!statusCode) throw error;
      log('push-refused', { status: statusCode });
      const isSame = this.#access.devices().some((now) => now.subscription?.endpoint === subscription.endpoint);
      if (GONE.includes(statusCode) && isSame) this.#store.changeDevice(id, { subscription: undefined });
    }
  }
}
