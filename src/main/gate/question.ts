import { Refusal } from '../../shared/errors';
import { personSays } from '../approvals/answers';
import type { GivenAnswer, PostedCard, Question } from '../approvals/cards';
import { purposeOf } from '../policy/risk/purpose';
import type { CallContext } from './context';
import { NOT_STORED } from './intent';
import type { JournalEntry } from './journal';

export type Approval = Extract<GivenAnswer, { choice: 'approve' }>;

function deniedUnasked(entry: JournalEntry, { kind, reasons }: Pick<Question, 'kind' | 'reasons'>): Refusal {
  entry.ruling({ choice: 'deny', by: 'nobody' });
  const needed = kind === 'question' ? 'answer' : 'approval';
  return new Refusal(
    'denied',
    `This needs a person's ${needed}, and this session has nobody to ask.`,
    reasons.join(' '),
  );
}

/** Shows a card, or denies where there is nobody to ask. The caller withdraws it. */
export function post(context: CallContext, entry: JournalEntry, question: Question, approval?: Approval): PostedCard {
  const { decider, cards, ticket } = context;
  if (decider() === 'nobody') throw deniedUnasked(entry, question);
  const posted = cards.post(
    { ...question, intent: entry.stored.hash, progress: ticket.progress },
    () => ticket.nudge(),
    approval,
  );
  posted.waiters.add(ticket);
  return posted;
}

/** Adds the person's words to the replies of this call. */
export function tell({ ticket, filter }: CallContext, words: string | undefined): void {
  if (words) ticket.told.push(filter.hideSecrets(words));
}

/** Records a card's answer, and passes its message on. A denial is thrown. */
export function takeAnswer(
  context: CallContext,
  entry: JournalEntry,
  { answer }: PostedCard,
  { kind, reasons, choices, claim, text }: Pick<Question, 'kind' | 'reasons' | 'choices' | 'claim' | 'text'>,
): Exclude<GivenAnswer, { choice: 'deny' }> {
  const { ticket, denials } = context;
  ticket.waitingFor = undefined;
  if (!answer || answer.by === 'nobody') throw deniedUnasked(entry, { kind, reasons });
  const { by, approver, message } = answer;
  // A free answer to "What is the password?" can have any shape.
  const asksForPrivate = choices && purposeOf(claim ?? '') === 'private';
  const stored = asksForPrivate && message ? NOT_STORED : message;
  if (answer.choice === 'deny') {
    entry.ruling({ choice: 'deny', by, approver, message: stored });
    tell(context, personSays(message));
    denials.count('person');
    const next = message?.trim()
      ? 'Do not work round it, but follow what they say.'
      : 'Do not try it again in another way.';
    throw new Refusal('denied', `The person denied this. ${next}`);
  }
  const { choice } = answer;
  const picked = choice === 'answer' && answer.pick !== undefined ? choices?.[answer.pick] : undefined;
  const corrects = choice === 'approve' && answer.text !== undefined && answer.text !== text;
  const said = [picked, stored].filter(Boolean).join('\n') || undefined;
  // The salt of a corrected text goes with the step that holds that text.
  const salt = corrects ? undefined : answer.salt;
  entry.ruling({ choice: corrects ? 'correct' : choice, by, approver, salt, message: said });
  tell(context, picked && `The person chose: ${JSON.stringify(picked)}`);
  tell(context, personSays(message));
  // Otherwise an agent could keep asking, with a harmless question between the cards.
  if (choice === 'approve') denials.reset('person', 'profile');
  return answer;
}
