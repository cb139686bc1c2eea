import { CircleCheck, Maximize2, Smartphone } from 'lucide-react';
import type { ReactNode } from 'react';
import { counted } from '../../shared/counted';
import { chaperone } from '../bridge';
import { Activity } from '../session/activity';
import { Assignments } from '../session/assign';
import { PauseAndStop, SessionState } from '../session/controls';
import { Grants } from '../session/grants';
import { nameAmong, nameOf } from '../session/names';
import { Queue } from '../session/queue';
import { SavedRules } from '../session/saved-rules';
import { StopAll } from '../session/stop-all';
import { showView, useApp, useSession, useWaitingCount } from '../store';
import { Button, IconButton } from '../ui/button';
import { Badge, Empty } from '../ui/status';
import { attempt, Toasts } from '../ui/toasts';
import { Name } from '../ui/untrusted';
import { Announcer } from './announcer';
import { CrashGuard } from './crash-guard';
import './compact.css';

function expand(): void {
  showView('session');
  attempt(chaperone.setCompact(false));
}

function Head(): ReactNode {
  const sessions = useApp((state) => state.overview.sessions);
  const waiting = useWaitingCount();
  return (
    <header className="compact-head">
      {sessions.map((session) => (
        <div key={session.id} className="row">
          <div className="grow">
            <div className="row">
              <strong className="truncate">
                <Name>{nameOf(session, sessions)}</Name>
              </strong>
              {session.device.simulated && <Badge>Simulated</Badge>}
            </div>
            <SessionState session={session} />
          </div>
          <PauseAndStop session={session} name={nameAmong(session.id, sessions)} />
        </div>
      ))}
      <div className="compact-foot row">
        <span className="grow row small" data-tone={waiting > 0 ? 'accent' : 'neutral'}>
          {waiting === 0 && <CircleCheck />}
          {waiting > 0 ? `${counted(waiting, 'request')} waiting` : 'Nothing is waiting for you'}
        </span>
        {sessions.length > 1 && <StopAll size="small" />}
        <IconButton label="Full window" size="small" icon={Maximize2} onPress={expand} />
      </div>
    </header>
  );
}

/** Small, and above other windows. It has no mirror: a second click on a card that has gone would land on the phone. */
export function Compact(): ReactNode {
  const sessions = useApp((state) => state.overview.sessions);
  const session = useSession();
  const name = session && nameAmong(session.id, sessions);
  return (
    <div className="compact">
      {session && <Head />}
      <Toasts />
      <main className="shell-view">
        <h1 className="visually-hidden">Chaperone</h1>
        <CrashGuard>
          {session ? (
            <Queue>
              <Assignments />
              {sessions.map((one) => (
                <SavedRules key={one.id} session={one} />
              ))}
              {sessions.map((one) => (
                <Grants key={one.id} session={one} name={nameAmong(one.id, sessions)} />
              ))}
              <Activity key={session.id} session={session.id} name={name} />
            </Queue>
          ) : (
            <Empty icon={Smartphone} title="No session" actions={<Button onPress={expand}>Full window</Button>}>
              No agent can see or touch a phone.
            </Empty>
          )}
        </CrashGuard>
        <Announcer />
      </main>
    </div>
  );
}
