import { type ReactNode, useId } from 'react';
import { OWN_KEY } from '../../shared/agent-label';
import { counted } from '../../shared/counted';
import { formatMoney } from '../../shared/money';
import type { TaskView } from '../../shared/task';
import { AgentName } from '../ui/agent-name';
import { timeLeft } from '../ui/format';
import { useNow } from '../ui/hooks';
import { Name, Untrusted } from '../ui/untrusted';
import './task.css';

function Plan({ plan }: { plan: NonNullable<TaskView['plan']> }): ReactNode {
  const now = useNow(10_000);
  const { goal, apps, actionLimit, actionsLeft, moneyLeft, endsAt } = plan;
  const money = moneyLeft ? ` · ${moneyLeft.isKnown ? '' : 'at most '}${formatMoney(moneyLeft.left)} left` : '';
  const left = `${actionsLeft} of ${counted(actionLimit, 'action')} left · ${timeLeft(endsAt, now)}${money}`;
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
        <span aria-hidden>·</span>
        <Name>{`In ${apps.join(', ')}`}</Name>
      </p>
    </>
  );
}

interface Props<Task> {
  tasks: Task[];
  /** What stands beside a task. `id` is that of the element that describes it. */
  beside(task: Task, id: string): ReactNode;
}

/** What each agent has set out to do, above the cards. */
export function Tasks<Task extends TaskView>({ tasks, beside }: Props<Task>): ReactNode {
  const prefix = useId();
  // A flow that the person runs is no agent's task.
  const shown = tasks.filter(({ key }) => key !== OWN_KEY);
  if (shown.length === 0) return null;
  return (
    <section className="tasks" aria-label="Task">
      {shown.map((task) => {
        const { number, startedAt, agent, key, plan } = task;
        const id = `${prefix}${number}-${startedAt}`;
        return (
          <div key={id} className="task row">
            <div className="grow" id={id}>
              <h2 className="caption">
                <AgentName name={agent} keyPreview={key} /> {plan ? 'says its task is' : 'is working with no plan'}
              </h2>
              {plan && <Plan plan={plan} />}
            </div>
            {beside(task, id)}
          </div>
        );
      })}
    </section>
  );
}
