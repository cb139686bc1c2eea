import type { Overview } from '../../shared/session';
import { waitingIds } from '../../shared/waiting';

export const CARDS_EVERY_MS = 5000;
export const AGENTS_EVERY_MS = 600_000;

/** Why the person is notified. Only a count goes with it, so no notification can hold a phone's or an agent's words. */
export type Reason = 'cards' | 'agents';

export interface Notifier {
  /** Whether the person has the window in front of them. */
  watching(): boolean;
  show(reason: Reason, count: number): void;
  withdraw(reason: Reason): void;
}

/** Decides when to notify a person who is looking elsewhere, and when to withdraw the notification. */
export class Attention {
  readonly #notifier: Notifier;
  #cards: string[] = [];
  #agents: string[] = [];
  readonly #unannounced = new Set<string>();
  #cooldown: NodeJS.Timeout | undefined;
  #agentsNotifiedAt = Number.NEGATIVE_INFINITY;

  constructor(notifier: Notifier) {
    this.#notifier = notifier;
  }

  follow(overview: Overview): void {
    this.#followCards(waitingIds(overview));
    this.#followAgents(overview);
  }

  #followCards(cards: string[]): void {
    for (const id of cards) if (!this.#cards.includes(id)) this.#unannounced.add(id);
    if (cards.length === 0 && this.#cards.length > 0) this.#notifier.withdraw('cards');
    this.#cards = cards;
    if (!this.#cooldown) this.#notifyOfCards();
  }

  /** A card that arrives during the cooldown is announced when the cooldown ends. */
  #notifyOfCards(): void {
    const due = this.#cards.some((id) => this.#unannounced.has(id)) && !this.#notifier.watching();
    this.#unannounced.clear();
    this.#cooldown = due ? setTimeout(() => this.#notifyOfCards(), CARDS_EVERY_MS) : undefined;
    if (due) this.#notifier.show('cards', this.#cards.length);
  }

  /** Notifies only of newly connected agents. One that waits because the person stopped its session is expected. */
  #followAgents({ agents }: Overview): void {
    const waiting = agents.filter(({ session }) => !session);
    const arrived = waiting.some(({ id }) => !this.#agents.includes(id));
    this.#agents = agents.map(({ id }) => id);
    if (waiting.length === 0) this.#notifier.withdraw('agents');
    if (!arrived || this.#notifier.watching() || performance.now() - this.#agentsNotifiedAt < AGENTS_EVERY_MS) return;
    this.#agentsNotifiedAt = performance.now();
    this.#notifier.show('agents', waiting.length);
  }
}
