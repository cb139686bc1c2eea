import { Timer } from 'lucide-react';
import { type ReactNode, useId } from 'react';
import { counted } from '../../shared/counted';
import type { SessionView } from '../../shared/session';
import { chaperone } from '../bridge';
import { Byline } from '../ui/agent-name';
import { Button } from '../ui/button';
import { timeLeft } from '../ui/format';
import { useNow } from '../ui/hooks';
import { Section } from '../ui/page';
import { attempt } from '../ui/toasts';
import { Sentence } from '../ui/untrusted';
import { On } from './on';

/** `about` is the id of the element that says what is revoked. */
export function Revoke({ session, grant, about }: { session: string; grant: string; about: string }): ReactNode {
  return (
    <Button size="small" aria-describedby={about} onPress={() => attempt(chaperone.revokeGrant({ session, grant }))}>
      Revoke
    </Button>
  );
}

/** A plan's grant is shown with its task instead. */
export function Grants({ session, name }: { session: SessionView; name?: string }): ReactNode {
  const now = useNow(10_000);
  const id = useId();
  const grants = session.grants.filter(({ task }) => task === undefined);
  if (grants.length === 0) return null;
  return (
    <Section
      title={
        <>
          Allowed without asking
          <On name={name} />
        </>
      }
    >
      <ul className="panel rows">
        {grants.map((grant) => (
          <li key={grant.id} className="row">
            <Timer className="muted" />
            <div className="grow" id={`${id}${grant.id}`}>
              <Sentence>{grant.summary}</Sentence>
              <Byline agent={grant.agent} keyPreview={grant.key}>
                {' '}
                {timeLeft(grant.expiresAt, now)}
                {grant.actionsLeft !== undefined && ` · ${counted(grant.actionsLeft, 'action')} left`}
              </Byline>
            </div>
            <Revoke session={session.id} grant={grant.id} about={`${id}${grant.id}`} />
          </li>
        ))}
      </ul>
    </Section>
  );
}
