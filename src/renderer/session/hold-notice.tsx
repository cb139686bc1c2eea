import { type ReactNode, useState } from 'react';
import type { SessionView } from '../../shared/session';
import { LONGEST_MESSAGE } from '../../shared/text-limits';
import { chaperone } from '../bridge';
import { useDemonstration } from '../flows/state';
import { Button } from '../ui/button';
import { Field } from '../ui/fields';
import { Notice } from '../ui/status';
import { attempt } from '../ui/toasts';
import { HOLD_WORDS } from './hold-words';

interface Props {
  session: SessionView;
  name: string | undefined;
  /** Whether a help card is showing. It has its own Hand back button, which also answers the agent. */
  helping: boolean;
}

function HandBack({ session }: { session: string }): ReactNode {
  const [message, setMessage] = useState('');
  return (
    <div className="hand-back row">
      <Field
        label="Message for the agent"
        hideLabel
        placeholder="Message for the agent"
        maxLength={LONGEST_MESSAGE}
        value={message}
        onChange={setMessage}
      />
      <Button variant="primary" onPress={() => attempt(chaperone.handBack({ session, message }))}>
        Hand back
      </Button>
    </div>
  );
}

export function HoldNotice({ session, name, helping }: Props): ReactNode {
  const { hold, link } = session;
  const demonstration = useDemonstration(session.id);
  if (!hold || (hold === 'takeover' && (helping || demonstration))) return null;
  const { tone, icon, title, text } = HOLD_WORDS[hold];
  return (
    <Notice
      tone={tone}
      icon={icon}
      title={
        name ? (
          <>
            <bdi>{name}</bdi>: {title}
          </>
        ) : (
          title
        )
      }
    >
      {hold === 'disconnected' && link.problem} {text}
      {hold === 'takeover' && <HandBack session={session.id} />}
    </Notice>
  );
}
