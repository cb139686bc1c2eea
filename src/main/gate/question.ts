import { Refusal } from '../../shared/errors';
import type { Answer } from '../../shared/session';
import type { PostedCard, Question } from '../approvals/cards';
import type { CallContext } from './context';
import type { JournalEntry } from './journal';

export type Approval = Extract<Answer, { choice: 'approve' }>;

/** Shows a card, or denies where there is nobody to ask. The caller withdraws it. */
export function post({ decider, cards, ticket }: CallContext, entry: JournalEntry, question: Question): PostedCard {
  if (decider === 'nobody') {
    entry.ruling({ choice: 'deny', by: decider });
    const message = "This needs a person's approval, and this session has nobody to ask.";
    throw new Refusal('denied', message, question.reasons.join(' '));
  }
  return cards.post(question, () => ticket.nudge());
}

/** Records a card's answer. Anything but an approval is thrown. */
export function takeAnswer({ ticket, denials }: CallContext, entry: JournalEntry, { answer }: PostedCard): Approval {
  ticket.waitingFor = undefined;
  if (answer?.choice === 'approve') {
    entry.ruling({ choice: 'approve', by: answer.by });
    denials.reset('person', 'profile');
    return answer;
  }
  entry.ruling({ choice: 'deny', by: answer?.by ?? 'nobody', message: answer?.message });
  denials.count('person');
  const next = answer?.message?.trim()
    ? `Do not work round it, but follow what they say.\nThey say: ${answer.message}`
    : 'Do not try it again in another way.';
  throw new Refusal('denied', `The person denied this. ${next}`);
}
