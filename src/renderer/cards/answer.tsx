import { Check, ChevronDown, Hand } from 'lucide-react';
import { type ReactNode, type RefObject, useId, useState } from 'react';
import { doing } from '../../shared/rule-words';
import type { Answer, Card, GrantOffer } from '../../shared/session';
import { chaperone } from '../bridge';
import { rememberProfileOf } from '../start/choice';
import { Button } from '../ui/button';
import { Field, Select } from '../ui/fields';
import { useTask } from '../ui/hooks';
import { Notice, Spinner } from '../ui/status';
import { Untrusted } from '../ui/untrusted';
import { GuardedButton } from './guarded-button';

const OFFERS: Record<GrantOffer, string> = { control: 'This control', app: 'Routine actions in this app' };
const YES: Record<Card['kind'], string> = { action: 'Approve', plan: 'Approve', app: 'Allow', help: 'Hand back' };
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
  element: RefObject<HTMLElement | null>;
  /** Whether the card has finished loading, picture included. */
  whole: boolean;
}

/** Not a form, so that Enter in the message field does not answer the card. */
export function AnswerControls({ card, element, whole }: Props): ReactNode {
  const [message, setMessage] = useState('');
  const [choice, setChoice] = useState('once');
  const task = useTask();
  const where = useId();
  const { always, never } = card.rules ?? {};
  const ready = whole && !task.pending;
  const denial = { choice: 'deny', message: message.trim() || undefined } as const;
  const choices = choicesFor(card.offers);
  const grant = choices.find(({ value }) => value === choice)?.grant;
  const answer = (given: Answer): void => {
    // The buttons are about to go, and the focus would be lost with them.
    element.current?.focus({ preventScroll: true });
    task.run(async () => {
      await chaperone.answerCard({ card: card.id, answer: given });
      if (given.remember) await rememberProfileOf(card.session);
    });
  };

  if (card.state === 'approved') {
    return (
      <p className="card-answer row muted" role="status">
        <Spinner /> Approved, and waiting to run.
      </p>
    );
  }
  return (
    <div className="card-answer">
      <span className="card-more" aria-hidden>
        <ChevronDown /> Scroll for the rest
      </span>
      {task.error && <Notice tone="danger">{task.error}</Notice>}
      {card.offers.length > 0 && <Select label="Allow" value={choice} options={choices} onChange={setChoice} />}
      {card.routineIn && (
        <GuardedButton
          card={element}
          minor
          ready={ready}
          onPress={() => answer({ choice: 'approve', allowRoutine: true })}
        >
          <span>
            Allow routine input in <Untrusted>{card.routineIn}</Untrusted> for this task
          </span>
        </GuardedButton>
      )}
      <div className="row">
        {card.kind === 'app' ? (
          <span className="grow" />
        ) : (
          <Field
            label="Message for the agent, sent if you say no"
            hideLabel
            placeholder="If no, say why (optional)"
            maxLength={1000}
            value={message}
            onChange={setMessage}
          />
        )}
        <Button onPress={() => answer(denial)}>{card.kind === 'app' ? 'Block' : 'Deny'}</Button>
        <GuardedButton card={element} ready={ready} onPress={() => answer({ choice: 'approve', grant })}>
          {card.kind === 'help' ? <Hand /> : <Check />}
          {YES[card.kind]}
        </GuardedButton>
      </div>
      {card.rules && (
        // biome-ignore lint/a11y/useSemanticElements: it only tells a screen reader where the two buttons apply
        <div className="card-rules row" role="group" aria-labelledby={where}>
          <span id={where} className="muted">
            {(always ?? never)?.hosts ? 'At' : 'In'} <Untrusted>{card.rules.where}</Untrusted>
          </span>
          {never?.kinds && (
            <Button size="small" onPress={() => answer({ ...denial, remember: true })}>
              Never allow {doing(never.kinds)}
            </Button>
          )}
          {always?.kinds && (
            <GuardedButton
              minor
              card={element}
              ready={ready}
              onPress={() => answer({ choice: 'approve', remember: true })}
            >
              Always allow {doing(always.kinds)}
            </GuardedButton>
          )}
        </div>
      )}
    </div>
  );
}
