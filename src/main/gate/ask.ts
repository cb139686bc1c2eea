import type { Answer } from '../../shared/session';
import type { Question } from '../approvals/cards';
import type { CallContext } from './context';
import type { Entry } from './journal';
import { Refusal } from './result';

export type Approval = Extract<Answer, { choice: 'approve' }>;

/** Puts a card to the person and records the answer. Anything but an approval is thrown. The caller withdraws the card. */
export async function ask({ parts, ticket }: CallContext, entry: Entry, question: Question): Promise<Approval> {
  const by = parts.decider;
  if (by === 'nobody') {
    entry.ruling({ choice: 'deny', by });
    throw new Refusal(
      'denied',
      "This needs a person's approval, and this session has nobody to ask.",
      question.reasons.join(' '),
    );
  }
  ticket.waitingFor =
    question.kind === 'help' ? 'The person has not handed the phone back yet.' : 'The person has not answered yet.';
  const answer = await parts.cards.ask(question, ticket);
  ticket.waitingFor = undefined;
  if (answer.choice === 'approve') {
    entry.ruling({ choice: 'approve', by });
    parts.holds.forgive('person', 'profile');
    return answer;
  }
  entry.ruling({ choice: 'deny', by, message: answer.message });
  parts.holds.countDenial('person');
  const next = answer.message?.trim()
    ? `Do not work round it, but follow what they say.\nThey say: ${answer.message}`
    : 'Do not try it again in another way.';
  throw new Refusal('denied', `The person denied this. ${next}`);
}
