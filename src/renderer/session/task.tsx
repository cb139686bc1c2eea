import type { ReactNode } from 'react';
import { counted } from '../../shared/counted';
import type { SessionView } from '../../shared/session';
import type { TaskView } from '../../shared/task';
import { AgentName } from '../ui/agent-name';
import { timeLeft } from '../ui/format';
import { useNow } from '../ui/hooks';
import { Name, Untrusted } from '../ui/untrusted';

function Plan({ plan, done }: { plan: NonNullable<TaskView['plan']>; done: string }): ReactNode {
  const now = useNow(10_000);
  const { goal, apps, actionLimit, actionsLeft, endsAt } = plan;
  const left = actionsLeft === 0 || endsAt <= now ? 'budget used up' : `${actionsLeft} left · ${timeLeft(endsAt, now)}`;
  return (
    <>
      <p className="task-goal">
        <q>
          <Untrusted>{goal}</Untrusted>
        </q>
      </p>
      <p className="row muted small">
        <meter aria-label="Actions used" min={0} max={actionLimit} value={actionLimit - actionsLeft} />
        <span className="task-figures">
          {done} · {left}
        </span>
        <Name>{`In ${apps.join(', ')}`}</Name>
      </p>
    </>
  );
}

/** What each agent has set out to do, pinned above the cards. */
export function Tasks({ session }: { session: SessionView }): ReactNode {
  if (session.tasks.length === 0) return null;
  return (
    <section className="tasks" aria-label="Task">
      {session.tasks.map(({ number, agent, key, plan, actions }) => {
        const done = `${counted(actions, 'action')} done`;
        return (
          <div key={number} className="task">
            <h2 className="caption">
              <AgentName name={agent} keyPreview={key} />{' '}
              {plan ? 'says its task is' : `is working with no plan · ${done}`}
            </h2>
            {plan && <Plan plan={plan} done={done} />}
          </div>
        );
      })}
    </section>
  );
}
