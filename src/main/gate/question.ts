import { Refusal } from '../../shared/errors';
import { personSays } from '../approvals/answers';
import type { GivenAnswer, PostedCard, Question } from '../approvals/cards';
import { purposeOf } from '../policy/risk/purpose';
import type { CallContext } from './context';
import { NOT_STORED } from './intent';
import type { JournalEntry } from './journal';

export type Approval = Extract<GivenAnswer, { choice: 'approve' }>;

/** Shows a card, or denies where there is nobody to ask. The caller withdraws it. */
export function post(context: CallContext, entry: JournalEntry, question: Question, approval?: Approval): PostedCard {
  const { decider, cards, ticket } = context;
  if (decider === 'nobody') {
    entry.ruling({ choice: 'deny', by: decider });
    const needed = question.kind === 'question' ? 'answer' : 'approval';
    const message = `This needs a person's ${needed}, and this session has nobody to ask.`;
    throw new Refusal('denied', message, question.reasons.join(' '));
  }
  const posted = cards.post({ ...question, progress: ticket.progress }, () => ticket.nudge(), approval);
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
  { choices, claim, text }: Pick<Question, 'choices' | 'claim' | 'text'>,
): Exclude<GivenAnswer, { choice: 'deny' }> {
  const { ticket, denials } = context;
  ticket.waitingFor = undefined;
  // A free answer to "What is the password?" can have any shape.
  const asksForPrivate = choices && purposeOf(claim ?? '') === 'private';
  const stored = asksForPrivate && answer?.message ? NOT_STORED : answer?.message;
  if (!answer || answer.choice === 'deny') {
    entry.ruling({ choice: 'deny', by: answer?.by ?? 'nobody', message: stored });
    tell(context, personSays(answer?.message));
    denials.count('person');
    const next = answer?.message?.trim()
      ? 'Do not work round it, but follow what they say.'
      : 'Do not try it again in another way.';
    throw new Refusal('denied', `The person denied this. ${next}`);
  }
  const { choice, by, message } = answer;
  const picked = choice === 'answer' && answer.pick !== undefined ? choices?.[answer.pick] : undefined;
  const corrects = choice === 'approve' && answer.text !== undefined && answer.text !== text;
  const said = [picked, stored].filter(Boolean).join('\n') || undefined;
  entry.ruling({ choice: corrects ? 'correct' : choice, by, message: said });
  tell(context, picked && `The person chose: ${JSON.stringify(picked)}`);
  tell(context, personSays(message));
  // Otherwise an agent could keep asking, with a harmless question between the cards.
  if (choice === 'approve') denials.reset('person', 'profile');
  return answer;
}
