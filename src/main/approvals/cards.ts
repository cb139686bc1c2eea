import { randomUUID } from 'node:crypto';
import type { Answer, Card } from '../../shared/session';
import { Refusal } from '../gate/result';
import type { Ticket } from '../gate/ticket';

const MOST_CARDS = 10;
/** Asking and cancelling in a loop would flash cards at the person without ever filling the queue. */
const ABANDONED_PER_MINUTE = 30;

export type Question = Omit<Card, 'id' | 'session' | 'device' | 'hasPicture' | 'createdAt' | 'state'> & {
  picture?: Buffer;
};

interface Posted {
  card: Card;
  picture: Buffer | undefined;
  ticket: Ticket;
  answer?: Answer;
}

/** The cards of one session. A ticket has one at a time. */
export class Cards {
  readonly #posted = new Map<string, Posted>();
  readonly #origin: Pick<Card, 'session' | 'device'>;
  readonly #changed: () => void;
  #abandonedAt: number[] = [];

  constructor(origin: Pick<Card, 'session' | 'device'>, changed: () => void) {
    this.#origin = origin;
    this.#changed = changed;
  }

  list(): Card[] {
    return [...this.#posted.values()].map(({ card }) => card);
  }

  picture(id: string): Buffer | undefined {
    return this.#posted.get(id)?.picture;
  }

  /** Shows a card until `withdraw`, and resolves with its answer. Rejects if the ticket is voided first. */
  async ask({ picture, ...question }: Question, ticket: Ticket): Promise<Answer> {
    // A request for help holds the session, so there is never a run of them.
    if (question.kind !== 'help') this.#checkRoom();
    const id = randomUUID();
    const card: Card = {
      ...question,
      ...this.#origin,
      id,
      hasPicture: !!picture,
      createdAt: Date.now(),
      state: 'waiting',
    };
    const posted: Posted = { card, picture, ticket };
    this.#posted.set(id, posted);
    this.#changed();
    await ticket.until(() => posted.answer !== undefined);
    return posted.answer as Answer;
  }

  /** Only a card's first answer counts. Returns the card if this was it. */
  answer(id: string, answer: Answer): Card | undefined {
    const posted = this.#posted.get(id);
    if (!posted || posted.answer) return undefined;
    posted.answer = answer;
    if (answer.choice === 'approve') posted.card = { ...posted.card, state: 'approved' };
    posted.ticket.nudge();
    this.#changed();
    return posted.card;
  }

  withdraw(ticket: Ticket): void {
    for (const [id, posted] of this.#posted) {
      if (posted.ticket !== ticket) continue;
      this.#posted.delete(id);
      if (!posted.answer) this.#abandonedAt = [...this.#abandonedAt, Date.now()].slice(-ABANDONED_PER_MINUTE);
      this.#changed();
    }
  }

  #checkRoom(): void {
    if (this.#posted.size >= MOST_CARDS) {
      throw new Refusal(
        'failed',
        `${MOST_CARDS} requests are waiting for the person, which is the limit. Nothing was done. Ask again when they are answered.`,
      );
    }
    if ((this.#abandonedAt.at(-ABANDONED_PER_MINUTE) ?? -Infinity) > Date.now() - 60_000) {
      throw new Refusal(
        'failed',
        'Too many requests were withdrawn before the person could answer. Nothing was done. Ask again in a minute.',
      );
    }
  }
}
