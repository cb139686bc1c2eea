import { Bot, PictureInPicture2, Plus } from 'lucide-react';
import type { ReactNode } from 'react';
import { Button as PlainButton } from 'react-aria-components';
import { agentLabel } from '../../shared/agent-label';
import { counted } from '../../shared/counted';
import { formatMoney } from '../../shared/money';
import type { SessionView } from '../../shared/session';
import { describeSpent } from '../../shared/spend';
import { chaperone } from '../bridge';
import { focusFirstCard, showSession, showStart, showView, useApp, useSession, useWaitingCount } from '../store';
import { AgentName } from '../ui/agent-name';
import { Button, IconButton } from '../ui/button';
import { timeLeft } from '../ui/format';
import { useNow } from '../ui/hooks';
import { Badge } from '../ui/status';
import { attempt } from '../ui/toasts';
import { Name } from '../ui/untrusted';
import { PauseAndStop, SessionState } from './controls';
import { nameOf } from './names';
import { ProfileMenu } from './profile-menu';
import { StopAll } from './stop-all';
import './bar.css';

function BudgetText({ session }: { session: SessionView }): ReactNode {
  const now = useNow(10_000);
  const { actions: used, actionLimit, endsAt } = session.budget;
  const left = actionLimit && `${Math.max(0, actionLimit - used).toLocaleString()} more allowed`;
  return [counted(session.actions, 'action'), left, endsAt && timeLeft(endsAt, now)].filter(Boolean).join(' · ');
}

function SpentText({ session: { spent, spendLimit } }: { session: SessionView }): ReactNode {
  const sum = describeSpent(spent);
  if (!sum) return spendLimit && `${formatMoney(spendLimit)} to spend · `;
  return (
    <>
      <strong>{sum}</strong> spent{spendLimit && `, of ${formatMoney(spendLimit)}`} ·{' '}
    </>
  );
}

function Agents({ session }: { session: SessionView }): ReactNode {
  const agents = useApp((state) => state.overview.agents).filter((agent) => agent.session === session.id);
  const [first, ...others] = agents;
  return (
    <div className="bar-agents row grow">
      <Bot />
      <div className="grow">
        <p className="row" title={agents.map(({ name, key }) => agentLabel({ agent: name, key })).join('\n')}>
          {first ? (
            <AgentName name={first.name} keyPreview={first.key} withStanding={!first.key} />
          ) : (
            'No agent connected'
          )}
          {others.length > 0 && <Badge>+{others.length}</Badge>}
        </p>
        <p className="muted small truncate">
          <SpentText session={session} />
          <BudgetText session={session} />
        </p>
      </div>
    </div>
  );
}

function Device({ session, name }: { session: SessionView; name: string }): ReactNode {
  return (
    <>
      <span className="row">
        <strong className="truncate">
          <Name>{name}</Name>
        </strong>
        {session.device.simulated && <Badge>Simulated</Badge>}
      </span>
      <SessionState session={session} />
    </>
  );
}

/** While cards wait in another view, a button that leads to them replaces the other buttons. */
function Tools({ size }: { size?: 'small' }): ReactNode {
  const away = useApp((state) => state.view !== 'session' || state.adding);
  const waiting = useWaitingCount();
  if (away && waiting > 0) {
    return (
      <Button variant="primary" size={size} onPress={focusFirstCard}>
        Review {counted(waiting, 'request')}
      </Button>
    );
  }
  return (
    <div className="bar-tools">
      <IconButton label="Add a session" icon={Plus} onPress={showStart} />
      <IconButton label="Compact mode" icon={PictureInPicture2} onPress={() => attempt(chaperone.setCompact(true))} />
    </div>
  );
}

/** Each session has its own row, so that which one Stop ends does not depend on the phone in the mirror. */
function Row({ session, name }: { session: SessionView; name: string }): ReactNode {
  const shown = useSession()?.id === session.id;
  const show = (): void => {
    showSession(session.id);
    showView('session');
  };
  return (
    <li className="bar-row" data-shown={shown || undefined}>
      <PlainButton className="bar-device" aria-current={shown} onPress={show}>
        <Device session={session} name={name} />
      </PlainButton>
      <ProfileMenu session={session} device={name} />
      <Agents session={session} />
      <PauseAndStop session={session} name={name} />
    </li>
  );
}

/** Above every view for as long as any session lasts. */
export function SessionBar(): ReactNode {
  const sessions = useApp((state) => state.overview.sessions);
  const [only] = sessions;
  if (!only) return null;
  if (sessions.length === 1) {
    return (
      <header className="bar">
        <div className="bar-device">
          <Device session={only} name={only.device.model} />
        </div>
        <ProfileMenu session={only} />
        <Agents session={only} />
        <Tools />
        <PauseAndStop session={only} />
      </header>
    );
  }
  return (
    <header className="bar" data-several>
      <ul className="bar-rows" aria-label="Sessions">
        {sessions.map((session) => (
          <Row key={session.id} session={session} name={nameOf(session, sessions)} />
        ))}
      </ul>
      <div className="bar-all">
        <StopAll />
        <Tools size="small" />
      </div>
    </header>
  );
}
