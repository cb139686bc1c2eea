import type { Answer, Card } from '../../shared/session';
import { checkAnswer, personSays } from '../approvals/answers';
import type { Inbox } from '../approvals/inbox';
import type { SessionParts } from '../gate/context';
import { withoutCredentials } from '../policy/privacy/entry';
import type { CardRules } from './card-rules';

function recorded(message: string | undefined): string {
  return message?.trim() ? ` Message to the agent: ${withoutCredentials(message)}` : '';
}

/** What the person says on a card or on Hand back, and what follows from it in a session. */
export class Answers {
  readonly #parts: SessionParts;
  readonly #rules: CardRules;
  readonly #inbox: Inbox;

  constructor(parts: SessionParts, rules: CardRules, inbox: Inbox) {
    this.#parts = parts;
    this.#rules = rules;
    this.#inbox = inbox;
  }

  answer(cardId: string, answer: Answer): void {
    const { cards, access, decider, leases } = this.#parts;
    const open = cards.unanswered(cardId);
    if (open) checkAnswer(open, answer);
    if (open && answer.choice === 'approve' && answer.text) this.#parts.device.checkText(answer.text, false);
    if (open && 'remember' in answer && answer.remember) this.#rules.save(open, answer.choice);
    const { app, warnings = [] } = this.#parts.cards.list().find(({ id }) => id === cardId) ?? {};
    if (app && !access.choiceOn(app)) {
      const how =
        ['when asked.', ...warnings.map((warning) => `The card said: ${warning}`)].join(' ') + recorded(answer.message);
      access.choose(app, answer.choice === 'approve' ? 'allowed' : 'blocked', how);
    }
    const answered = cards.answer(cardId, { ...answer, by: decider });
    // "I did it myself" hands the phone back too, unless the person has it for a request for help.
    const isDone = answered && answer.choice === 'self' && leases.hold === 'takeover' && this.#helpCards().length === 0;
    if (answered?.kind === 'help' || isDone) this.#release();
  }

  handBack(message?: string): void {
    const [helpCards, words] = [this.#helpCards(), personSays(message)];
    for (const { id } of helpCards) this.answer(id, { choice: 'approve', message });
    if (words && helpCards.length === 0) this.#inbox.send(this.#parts.filter.hideSecrets(words));
    this.#release(message);
  }

  #helpCards(): Card[] {
    return this.#parts.cards.list().filter(({ kind }) => kind === 'help');
  }

  #release(message?: string): void {
    const { leases, denials } = this.#parts;
    if (leases.hold === 'denials') denials.reset('person', 'profile');
    leases.end(recorded(message));
  }
}
