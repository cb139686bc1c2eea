import type { AppChoice } from '../../shared/app-access';
import { PlainError } from '../../shared/errors';
import type { AppAnswer } from '../../shared/record';
import type { Cards, PostedCard, Question, Waiter } from './cards';

/** Where the choices about one phone's apps are kept between sessions. */
export interface StoredChoices {
  read(): Map<string, AppChoice | undefined>;
  write(app: string, choice: AppChoice | undefined): void;
}

interface Parts {
  stored: StoredChoices;
  cards: Cards;
  appName(app: string): string;
  /** Writes to the session's record, and says whether that worked. */
  record(text: string, answer?: AppAnswer): boolean;
  changed(): void;
}

/** Which apps the person has allowed or blocked on a session's phone, and the questions that wait for them. */
export class AppAccess {
  readonly #parts: Parts;
  readonly #asking = new Map<string, PostedCard>();
  #choices: Map<string, AppChoice | undefined>;

  constructor(parts: Parts) {
    this.#parts = parts;
    this.#choices = parts.stored.read();
  }

  choiceOn(app: string): AppChoice | undefined {
    return this.#choices.get(app);
  }

  blocked(): string[] {
    return [...this.#choices.keys()].filter((app) => this.choiceOn(app) === 'blocked');
  }

  /** `how` ends the sentence in the record. Nothing is allowed unrecorded, but a block holds in any case. */
  choose(app: string, choice: AppChoice | undefined, how: string, answer?: AppAnswer): void {
    const { stored, appName, record, changed } = this.#parts;
    const isRecorded = record(`You ${choice ?? 'took back your answer about'} ${appName(app)} (${app}) ${how}`, answer);
    if (!isRecorded && choice === 'allowed')
      throw new PlainError('The app was not allowed: the record cannot be written.');
    stored.write(app, choice);
    this.#choices = stored.read();
    changed();
  }

  /** Shows the question about an app for as long as any call waits for it. All those calls share one card, and its message. */
  async ask(
    question: Question & { app: string },
    waiter: Waiter,
    wait: () => Promise<void>,
  ): Promise<string | undefined> {
    const card = this.#asking.get(question.app) ?? this.#parts.cards.post(question, () => {});
    this.#asking.set(question.app, card);
    card.waiters.add(waiter);
    try {
      await wait();
      return card.answer?.message;
    } finally {
      card.waiters.delete(waiter);
      if (card.waiters.size === 0) {
        this.#asking.delete(question.app);
        card.withdraw();
      }
    }
  }
}
