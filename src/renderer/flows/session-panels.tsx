import { CircleDot, Workflow, X } from 'lucide-react';
import type { ReactNode } from 'react';
import { type DemonstrationView, type FlowRun, ownSteps } from '../../shared/flow';
import type { SessionView } from '../../shared/session';
import { chaperone } from '../bridge';
import { showView } from '../store';
import { Button, IconButton } from '../ui/button';
import { useTask } from '../ui/hooks';
import { Badge, Notice } from '../ui/status';
import { attempt } from '../ui/toasts';
import { Name, Sentence } from '../ui/untrusted';
import { choose, discardDemonstration, finishDemonstration, useDemonstration } from './state';
import { LeftOut, StepList } from './step-list';

function Recording({ session, view }: { session: string; view: DemonstrationView }): ReactNode {
  const task = useTask();
  const { steps, leftOut } = view;
  return (
    <section className="flow-panel panel" aria-label="Recording a flow" data-recording>
      <div className="row">
        <CircleDot />
        <h2 className="grow">Recording a flow</h2>
        <Button onPress={() => attempt(discardDemonstration(session))}>Discard</Button>
        <Button variant="primary" isPending={task.pending} onPress={() => task.run(() => finishDemonstration(session))}>
          Finish
        </Button>
      </div>
      <p className="muted">
        Do the task on the mirror, while agents wait. Passwords, blocked apps and the lock screen are never kept.
      </p>
      {task.error && <Notice tone="danger">{task.error}</Notice>}
      {steps.length > 0 && <StepList steps={steps.map((text) => ({ text }))} follow={steps.length - 1} />}
      <LeftOut notes={leftOut} />
    </section>
  );
}

/** Counted from 0: the step that is running, or that the run stopped at. */
function currentStep({ steps, stoppedAt }: FlowRun): number {
  return Math.max(
    0,
    steps.findLastIndex(({ state, number }) => (stoppedAt ? number === stoppedAt : state !== 'waiting')),
  );
}

export function RunBadge({ run }: { run: FlowRun }): ReactNode {
  if (run.state === 'done') return <Badge tone="good">Finished</Badge>;
  if (run.state === 'stopped') return <Badge tone="warning">Did not finish</Badge>;
  const [own = ''] = run.steps.find(({ state }) => state === 'running')?.number.split('.') ?? [];
  const words = { '': 'Not begun', start: 'Starting', end: 'Ending' }[own];
  return <Badge tone="accent">{words ?? `Step ${own} of ${ownSteps(run.steps)}`}</Badge>;
}

export function RunProblem({ problem, actions }: { problem: string; actions?: ReactNode }): ReactNode {
  const [title, ...rest] = problem.split('\n');
  return (
    <Notice tone="warning" title={title?.replace(/, on line \d+\.$/, '.')} actions={actions}>
      {rest.length > 0 && <Sentence>{rest.join(' ')}</Sentence>}
    </Notice>
  );
}

function Run({ session, run }: { session: string; run: FlowRun }): ReactNode {
  const dismiss = (): void => attempt(chaperone.dismissRun({ session }));
  function open(): void {
    choose(run.name);
    showView('flows');
  }
  return (
    <section className="flow-panel panel" aria-label="Flow run">
      <div className="row">
        <Workflow />
        <h2 className="truncate">
          <Name>{run.name}</Name>
        </h2>
        <span className="grow" role="status">
          <RunBadge run={run} />
        </span>
        {run.state === 'running' ? (
          <Button size="small" onPress={dismiss}>
            Cancel run
          </Button>
        ) : (
          <IconButton label="Put away" icon={X} size="small" onPress={dismiss} />
        )}
      </div>
      {run.problem && <RunProblem problem={run.problem} actions={<Button onPress={open}>Open flow</Button>} />}
      <StepList steps={run.steps} follow={currentStep(run)} />
    </section>
  );
}

/** What the Session view shows of a flow that is being recorded or run. */
export function FlowPanels({ session }: { session: SessionView }): ReactNode {
  const demonstration = useDemonstration(session.id);
  if (demonstration) return <Recording session={session.id} view={demonstration} />;
  return session.flow && <Run session={session.id} run={session.flow} />;
}
