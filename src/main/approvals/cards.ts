import { randomUUID } from 'node:crypto';
import { Refusal } from '../../shared/errors';
import type { Ruling } from '../../shared/record';
import type { Answer, Card, VoidCard } from '../../shared/session';
import { causeIn } from '../../shared/you';
import type { OpenCard } from './signing';

const MOST_CARDS = 10;
/** Asking and cancelling in a loop would flash cards at the person without ever filling the queue. */
const ABANDONED_PER_MINUTE = 30;

export type Question = Omit<Card, 'id' | 'session' | 'device' | 'hasPicture' | 'createdAt' | 'idleSince' | 'state'> & {
  picture?: Buffer;
  /** The hash of the event that recorded its intent. */
  intent?: string;
};

export type GivenAnswer = Answer & Pick<Ruling, 'by' | 'approver' | 'salt'>;

/** A card as the one who asks holds it. */
export interface PostedCard {
  answer?: GivenAnswer;
  /** The calls that wait for the answer. */
  readonly waiters: Set<Waiter>;
  /** `why` is given where its call ended with nothing done, and is the message of that call's result. */
  withdraw(why?: string): void;
}

export type Waiter = Pick<Card, 'idleSince'>;

function idleSince(waiters: Set<Waiter>): number | undefined {
  const latest = Math.max(...[...waiters].map((waiter) => waiter.idleSince ?? Infinity));
  return Number.isFinite(latest) ? latest : undefined;
}

interface Showing extends PostedCard, OpenCard {
  answered(answer: GivenAnswer): void;
}

/** The cards of one session. */
export class Cards {
  lastVoid: VoidCard | undefined;

  readonly #showing = new Map<string, Showing>();
  readonly #origin: Pick<Card, 'session' | 'device'>;
  readonly #changed: () => void;
  #abandonedAt: number[] = [];

  constructor(origin: Pick<Card, 'session' | 'device'>, changed: () => void) {
    this.#origin = origin;
    this.#changed = changed;
  }

  list(): Card[] {
    return [...this.#showing.values()].map(({ card, waiters }) => ({ ...card, idleSince: idleSince(waiters) }));
  }

  picture(id: string): Buffer | undefined {
    return this.#showing.get(id)?.picture;
  }

  unanswered(id: string): OpenCard | undefined {
    const showing = this.#showing.get(id);
    return showing?.answer ? undefined : showing;
  }

  isAwaited(id: string): boolean {
    return Boolean(this.#showing.get(id)?.waiters.size);
  }

  /** Shows a card until it is withdrawn. `approval` is one that the person has already given for it. */
  post({ picture, intent, ...question }: Question, answered: Showing['answered'], approval?: GivenAnswer): PostedCard {
    // A request for help holds the session, so there is never a run of them.
    if (question.kind !== 'help') this.#checkRoom();
    const id = randomUUID();
    const card: Card = {
      ...question,
      ...this.#origin,
      id,
      hasPicture: !!picture,
      createdAt: Date.now(),
      state: approval ? 'approved' : 'waiting',
    };
    const showing: Showing = {
      card,
      picture,
      intent,
      answered,
      answer: approval,
      waiters: new Set(),
      withdraw: (why) => this.#withdraw(showing, why),
    };
    this.#showing.set(id, showing);
    this.#changed();
    return showing;
  }

  /** Only a card's first answer counts. Returns the card if this was it. */
  answer(id: string, answer: GivenAnswer): Card | undefined {
    const showing = this.#showing.get(id);
    if (!showing || showing.answer) return undefined;
    showing.answer = answer;
    this.lastVoid = undefined;
    if (answer.choice === 'approve') showing.card = { ...showing.card, state: 'approved' };
    showing.answered(answer);
    this.#changed();
    return showing.card;
  }

  #withdraw({ card, answer }: Showing, why: string | undefined): void {
    if (!this.#showing.delete(card.id)) return;
    const wasApproved = answer?.choice === 'approve';
    if (why && (wasApproved || !answer))
      this.lastVoid = { id: card.id, summary: card.summary, wasApproved, why: causeIn(why.replace(/\n.*/s, '')) };
    if (!answer) this.#abandonedAt = [...this.#abandonedAt, performance.now()].slice(-ABANDONED_PER_MINUTE);
    this.#changed();
  }

  #checkRoom(): void {
    if (this.#showing.size >= MOST_CARDS) {
      throw new Refusal(
        'failed',
        `${MOST_CARDS} requests are waiting for the person, which is the limit. Nothing was done. Ask again when they are answered.`,
      );
    }
    if ((this.#abandonedAt.at(-ABANDONED_PER_MINUTE) ?? -Infinity) > performance.now() - 60_000) {
      throw new Refusal(
        'failed',
        'Too many requests were withdrawn before the person could answer. Nothing was done. Ask again in a minute.',
      );
    }
  }
}
