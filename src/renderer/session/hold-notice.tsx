import { Hand, type LucideIcon, Pause, ShieldAlert, Unplug } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Hold, SessionView } from '../../shared/session';
import { chaperone } from '../bridge';
import { useDemonstration } from '../flows/state';
import { Button } from '../ui/button';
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

export function HoldNotice({ session, name, helping }: Props): ReactNode {
  const { hold, link } = session;
  const demonstration = useDemonstration(session.id);
  if (!hold || (hold === 'takeover' && (helping || demonstration))) return null;
  const { tone, icon, title, text } = HOLD_WORDS[hold];
  const handBack = hold === 'takeover' && (
    <Button variant="primary" onPress={() => attempt(chaperone.handBack({ session: session.id }))}>
      Hand back
    </Button>
  );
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
      actions={handBack}
    >
      {hold === 'disconnected' && link.problem} {text}
    </Notice>
  );
}
