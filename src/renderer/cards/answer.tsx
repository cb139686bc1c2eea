import { type ReactNode, useState } from 'react';
import type { Answer, Card, GrantOffer } from '../../shared/session';
import { LONGEST_MESSAGE } from '../../shared/text-limits';
import { Button } from '../ui/button';
import { Field, Select } from '../ui/fields';
import { Notice, Spinner } from '../ui/status';
import { Untrusted } from '../ui/untrusted';
import { GuardedButton } from './guarded-button';
import { useHost } from './host';
import type { Reply } from './reply';

const OFFERS: Record<GrantOffer, string> = { control: 'This control', app: 'Routine input in this app' };
const YES: Record<Card['kind'], string> = {
  action: 'Approve',
  plan: 'Approve',
  app: 'Allow',
  help: 'Hand back',
  question: 'Answer',
};
const GRANT_MINUTES = [5, 15, 60];

type Grant = Extract<Answer, { choice: 'approve' }>['grant'];

function choicesFor(offers: GrantOffer[]): { value: string; label: string; grant?: Grant }[] {
  const grants = offers.flatMap((scope) =>
    GRANT_MINUTES.map((minutes) => ({
      value: `${scope}-${minutes}`,
      label: `${OFFERS[scope]}, for ${minutes} minutes`,
      grant: { scope, minutes },
    })),
  );
  return [{ value: 'once', label: 'Just this once' }, ...grants];
}

interface Props {
  card: Card;
  reply: Reply;
}

/** Not a form, so that Enter in the message field does not answer the card. The yes is last, which fixes its place. */
export function AnswerControls({ card, reply }: Props): ReactNode {
  const [choice, setChoice] = useState('once');
  const { CardExtra } = useHost();
  const { element, ready, send } = reply;
  const choices = choicesFor(card.offers);
  const grant = choices.find(({ value }) => value === choice)?.grant;
  const isQuestion = card.kind === 'question';

  if (card.state === 'approved') {
    return (
      <p className="card-answer row muted" role="status">
        <Spinner /> Approved, and waiting to run.
      </p>
    );
  }
  return (
    <div className="card-answer">
      {reply.error && <Notice tone="danger">{reply.error}</Notice>}
      <div className="card-options row">
        {card.routineIn && (
          <div className="card-routine">
            <GuardedButton
              card={element}
              minor
              ready={ready}
              onPress={() => send({ choice: 'approve', allowRoutine: true })}
            >
              <span>
                Allow routine input in <Untrusted>{card.routineIn}</Untrusted> for this task
              </span>
            </GuardedButton>
          </div>
        )}
        {card.offers.length > 0 && <Select label="Allow" value={choice} options={choices} onChange={setChoice} />}
        <CardExtra card={card} reply={reply} />
      </div>
      <div className="card-verdict row">
        <Field
          label={isQuestion ? 'Your answer' : 'Message for the agent'}
          hideLabel
          placeholder={isQuestion ? 'Your own answer' : 'Message for the agent'}
          maxLength={LONGEST_MESSAGE}
          value={reply.message}
          onChange={reply.setMessage}
        />
        {card.doable && (
          <GuardedButton card={element} minor ready={ready} onPress={() => send({ choice: 'self' })}>
            I did it myself
          </GuardedButton>
        )}
        <Button onPress={() => send({ choice: 'deny' })}>{card.kind === 'app' ? 'Block' : 'Deny'}</Button>
        <GuardedButton
          card={element}
          ready={ready && (!isQuestion || reply.message.trim() !== '')}
          onPress={() => send(isQuestion ? { choice: 'answer' } : { choice: 'approve', grant })}
        >
          {YES[card.kind]}
        </GuardedButton>
      </div>
    </div>
  );
}
