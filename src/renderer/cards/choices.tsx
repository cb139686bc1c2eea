import type { ReactNode } from 'react';
import { fold } from '../../shared/fold';
import { Untrusted } from '../ui/untrusted';
import { GuardedButton } from './guarded-button';
import type { Reply } from './reply';

/** A screen reader does not convey the dashed box, so a choice must not have the name of one of the window's buttons. */
const OWN_BUTTONS = /^\W*(approve|allow|always allow|never allow|deny|block|hand back|i did it myself|pause|stop)\b/;

/** The answers that an agent offers. They stand in its dashed box, away from where Approve is. */
export function Choices({ choices, reply }: { choices: string[]; reply: Reply }): ReactNode {
  if (choices.length === 0) return null;
  return (
    <div className="card-choices">
      {choices.map((choice, pick) => (
        <GuardedButton
          key={choice}
          minor
          card={reply.element}
          ready={reply.ready}
          onPress={() => reply.send({ choice: 'answer', pick })}
        >
          <span>
            {OWN_BUTTONS.test(fold(choice)) && 'Answer: '}
            <Untrusted>{choice}</Untrusted>
          </span>
        </GuardedButton>
      ))}
    </div>
  );
}
