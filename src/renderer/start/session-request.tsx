import { Bot, Play } from 'lucide-react';
import { type ReactNode, useId, useRef } from 'react';
import type { ProfileEntry } from '../../shared/profile';
import type { SessionRequest } from '../../shared/session';
import { chaperone } from '../bridge';
import { useFocusWhenAsked } from '../cards/focus';
import { GuardedButton } from '../cards/guarded-button';
import { AgentName } from '../ui/agent-name';
import { Button } from '../ui/button';
import { PayWarning } from '../ui/profile-summary';
import { attempt } from '../ui/toasts';
import { Untrusted } from '../ui/untrusted';

interface Props {
  request: SessionRequest;
  /** What is picked below, which at first is what was last used. */
  phone: string | undefined;
  profile: ProfileEntry | undefined;
  /** Absent while no session can start. */
  onStart: (() => void) | undefined;
}

export function SessionRequestCard({ request, phone, profile, onStart }: Props): ReactNode {
  const element = useRef<HTMLDivElement>(null);
  const summary = useId();
  useFocusWhenAsked(request.id, element);
  return (
    // biome-ignore lint/a11y/useSemanticElements: a card is mostly text to read, not a set of form fields
    <div
      ref={element}
      role="group"
      aria-label="Session request"
      aria-describedby={summary}
      tabIndex={-1}
      className="session-request panel row"
    >
      <Bot />
      <div id={summary} className="grow">
        <h2>
          <AgentName name={request.agent} keyPreview={request.key} withStanding={!request.key} /> asks for a phone
        </h2>
        {phone && profile ? (
          <p className="muted">
            <Untrusted>{phone}</Untrusted>, under <Untrusted>{profile.name}</Untrusted>.{' '}
            <PayWarning summary={profile.summary} /> You can pick others below.
          </p>
        ) : (
          <p className="muted">Pick {phone ? 'a profile' : 'a phone that is ready'} below.</p>
        )}
      </div>
      <Button onPress={() => attempt(chaperone.declineSession({ agent: request.id }))}>Deny</Button>
      <GuardedButton card={element} ready={onStart !== undefined} onPress={() => onStart?.()}>
        <Play />
        Start
      </GuardedButton>
    </div>
  );
}
