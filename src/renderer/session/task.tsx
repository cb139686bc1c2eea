import { type ReactNode, useId } from 'react';
import { counted } from '../../shared/counted';
import type { SessionView } from '../../shared/session';
import type { TaskView } from '../../shared/task';
import { AgentName } from '../ui/agent-name';
import { timeLeft } from '../ui/format';
import { useNow } from '../ui/hooks';
import { Name, Untrusted } from '../ui/untrusted';
import { Revoke } from './grants';

function Plan({ plan }: { plan: NonNullable<TaskView['plan']> }): ReactNode {
  const now = useNow(10_000);
  const { goal, apps, actionLimit, actionsLeft, endsAt } = plan;
  const left = `${actionsLeft} of ${counted(actionLimit, 'action')} left · ${timeLeft(endsAt, now)}`;
  return (
    <>
      <p className="task-goal">
        <q>
          <Untrusted>{goal}</Untrusted>
        </q>
      </p>
      <p className="row muted small">
        <meter aria-label="Actions used" min={0} max={actionLimit} value={actionLimit - actionsLeft} />
        <span className="task-figures">{actionsLeft === 0 || endsAt <= now ? 'Budget used up' : left}</span>
        <Name>{`In ${apps.join(', ')}`}</Name>
      </p>
    </>
  );
}

/** What each agent has set out to do, pinned above the cards. */
export function Tasks({ session }: { session: SessionView }): ReactNode {
  const id = useId();
  if (session.tasks.length === 0) return null;
  return (
    <section className="tasks" aria-label="Task">
      {session.tasks.map(({ number, agent, key, plan }) => {
        const grant = session.grants.find(({ task }) => task === number);
        return (
          <div key={number} className="task row">
            <div className="grow" id={`${id}${number}`}>
              <h2 className="caption">
                <AgentName name={agent} keyPreview={key} /> {plan ? 'says its task is' : 'is working with no plan'}
              </h2>
              {plan && <Plan plan={plan} />}
            </div>
            {grant && <Revoke session={session.id} grant={grant.id} about={`${id}${number}`} />}
          </div>
        );
      })}
    </section>
  );
}
