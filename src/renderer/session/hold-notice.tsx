import { Hand, type LucideIcon, Pause, ShieldAlert, Unplug } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { type Hold, LONGEST_MESSAGE, type SessionView } from '../../shared/session';
import { chaperone } from '../bridge';
import { useDemonstration } from '../flows/state';
import { Button } from '../ui/button';
import { Field } from '../ui/fields';
import { Notice, type Tone } from '../ui/status';
import { attempt } from '../ui/toasts';

export const HOLD_WORDS: Record<Hold, { tone: Tone; icon: LucideIcon; state: string; title: string; text: string }> = {
  paused: {
    tone: 'warning',
    icon: Pause,
    state: 'Paused',
    title: 'The session is paused',
    text: 'Nothing runs until you continue. Whatever is waiting is checked again then.',
  },
  takeover: {
    tone: 'accent',
    icon: Hand,
    state: 'In your hands',
    title: 'You have the phone',
    text: 'Agents wait. Only the start and the end are recorded.',
  },
  denials: {
    tone: 'warning',
    icon: ShieldAlert,
    state: 'Held',
    title: 'Held after repeated denials',
    text: 'The agent kept asking for what was refused. Look over its activity before you continue.',
  },
  disconnected: {
    tone: 'danger',
    icon: Unplug,
    state: 'Disconnected',
    title: 'The phone is out of reach',
    text: 'The session goes on when the same phone is back.',
  },
};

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
