import { Fragment, type ReactNode } from 'react';
import type { SessionView } from '../../shared/session';
import { ConnectAgent } from '../agents/connect-agent';
import { SampleProgress } from '../agents/sample-agent';
import { FlowPanels } from '../flows/session-panels';
import { Mirror } from '../mirror/mirror';
import { EndedNotice } from '../start/ended';
import { StartView } from '../start/start-view';
import { useApp, useSession } from '../store';
import { Activity } from './activity';
import { Assignments } from './assign';
import { WhileAway } from './away';
import { EndedTask } from './ended-task';
import { Grants, Revoke } from './grants';
import { nameAmong } from './names';
import { Queue } from './queue';
import { SavedRules } from './saved-rules';
import { Tasks } from './task';
import './session.css';

/** One queue for every session. The mirror, the grants and the activity are those of `session`. */
function LiveSessions({ session }: { session: SessionView }): ReactNode {
  const { sessions, cards, agents } = useApp((state) => state.overview);
  const name = nameAmong(session.id, sessions);
  const unused = session.budget.actions === 0 && agents.length === 0 && !session.flow && !session.hold;
  return (
    <div className="session">
      <h1 className="visually-hidden">Session</h1>
      <Mirror key={session.id} session={session} name={name} cards={cards} />
      <div className="session-main">
        <Tasks
          tasks={session.tasks}
          beside={({ number }, id) => {
            const grant = session.grants.find(({ task }) => task === number);
            return grant && <Revoke session={session.id} grant={grant.id} about={id} />;
          }}
        />
        <Queue>
          <WhileAway />
          <SampleProgress />
          <EndedNotice />
          <Assignments />
          <Fragment key={session.id}>
            <FlowPanels session={session} />
            <EndedTask session={session} />
            <SavedRules session={session} />
            <Grants session={session} name={name} />
            {unused && <ConnectAgent />}
            <Activity session={session.id} name={name} />
          </Fragment>
        </Queue>
      </div>
    </div>
  );
}

export function SessionOrStart(): ReactNode {
  const session = useSession();
  const adding = useApp((state) => state.adding);
  return session && !adding ? <LiveSessions session={session} /> : <StartView />;
}
