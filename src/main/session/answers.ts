import { quotedName } from '../../shared/approver-words';
import type { Approver } from '../../shared/record';
import type { Answer, Card } from '../../shared/session';
import { checkAnswer, personSays } from '../approvals/answers';
import type { Inbox } from '../approvals/inbox';
import { type OpenCard, statementOf, vouchFor } from '../approvals/signing';
import type { SessionParts } from '../gate/context';
import { withoutCredentials } from '../policy/privacy/entry';
import { challengeOf } from '../system/challenge';
import type { CardRules } from './card-rules';

function recorded(message: string | undefined): string {
  return message?.trim() ? ` Message to the agent: ${withoutCredentials(message)}` : '';
}

/** Follows a sentence in the record, where a paired device did it. */
export function fromDevice(name: string | undefined): string {
  return name === undefined ? '' : ` This came from the paired device ${quotedName(name)}.`;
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

  /** Absent unless the card waits in this session. */
  challenge(cardId: string, answer: Answer, name: string): Buffer | undefined {
    const open = this.#accepting(cardId, answer);
    return open && challengeOf(statementOf(open, answer, name));
  }

  /** Returns the card if this was its first answer. */
  answer(cardId: string, answer: Answer, approver?: Approver): Card | undefined {
    const { cards, access, decider, leases } = this.#parts;
    const open = this.#accepting(cardId, answer);
    if (!open) return undefined;
    const vouched = approver && vouchFor(open, answer, approver);
    if ('remember' in answer && answer.remember) this.#rules.save(open.card, answer.choice);
    const { app, warnings } = open.card;
    if (app && !access.choiceOn(app)) {
      const said = ['when asked.', ...warnings.map((warning) => `The card said: ${warning}`)].join(' ');
      const how = said + fromDevice(approver?.name) + recorded(answer.message);
      const { choice } = answer;
      access.choose(app, choice === 'approve' ? 'allowed' : 'blocked', how, vouched && { ...vouched, choice, app });
    }
    if (open.card.kind === 'help' && !cards.isAwaited(cardId)) this.#tell(answer.message);
    const answered = cards.answer(cardId, { ...answer, ...vouched, by: approver ? 'person' : decider() });
    // In the window, "I did it myself" hands the phone back too, unless the person has it for a request for help.
    const isDone =
      answer.choice === 'self' && !approver && leases.hold === 'takeover' && this.#helpCards().length === 0;
    if (open.card.kind === 'help' || isDone) this.#release(fromDevice(approver?.name));
    return answered;
  }

  /** `name` is that of a paired device, which can end a request for help only by answering its card. */
  handBack(message?: string, name?: string): void {
    const helpCards = this.#helpCards();
    for (const { id } of helpCards)
      this.answer(id, { choice: 'approve', message }, name === undefined ? undefined : { name });
    if (helpCards.length === 0) this.#tell(message);
    this.#release(fromDevice(name) + recorded(message));
  }

  /** Denies the waiting cards if nobody is left to ask. A person who has the phone keeps it, and its card. */
  denyUnanswerable(): void {
    const { cards, decider } = this.#parts;
    const waiting = cards.list().filter(({ kind }) => kind !== 'help');
    if (waiting.length === 0 || decider() !== 'nobody') return;
    for (const { id } of waiting) cards.answer(id, { choice: 'deny', by: 'nobody' });
  }

  /** The card, if it waits. Throws if it does not take this answer. */
  #accepting(cardId: string, answer: Answer): OpenCard | undefined {
    const open = this.#parts.cards.unanswered(cardId);
    if (open) checkAnswer(open.card, answer);
    if (open && answer.choice === 'approve' && answer.text) this.#parts.device.checkText(answer.text, false);
    return open;
  }

  /** For words that no call is waiting to hear. */
  #tell(message: string | undefined): void {
    const words = personSays(message);
    if (words) this.#inbox.send(this.#parts.filter.hideSecrets(words));
  }

  #helpCards(): Card[] {
    return this.#parts.cards.list().filter(({ kind }) => kind === 'help');
  }

  #release(said: string): void {
    const { leases, denials } = this.#parts;
    if (leases.hold === 'denials') denials.reset('person', 'profile');
    leases.end(said);
  }
}
