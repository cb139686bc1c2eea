import { Download, KeyRound, Pencil, Play, Trash2, Undo2 } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { type FlowOutline, type FlowRun, type ListedFlow, ownSteps } from '../../shared/flow';
import { chaperone } from '../bridge';
import { showView, useSession } from '../store';
import { Button, IconButton } from '../ui/button';
import { Confirm } from '../ui/confirm';
import { Field } from '../ui/fields';
import { useTask } from '../ui/hooks';
import { Notice } from '../ui/status';
import { attempt, toast } from '../ui/toasts';
import { Untrusted } from '../ui/untrusted';
import { FlowHead, FlowSteps } from './flow-body';
import { RunBadge, RunProblem } from './session-panels';
import type { Editing } from './source-dialog';
import { enter, useFlows, watchSession } from './state';

interface Props {
  flow: ListedFlow;
  onEdit(editing: Editing): void;
  onChanged(): void;
}

/** A deleted step: the flow's text before, and its hash after. */
interface Deletion {
  source: string;
  hash: string;
}

function Inputs({ flow, outline: { parameters, secrets } }: { flow: string; outline: FlowOutline }): ReactNode {
  const entered = useFlows((state) => state.entered.get(flow));
  return (
    <>
      {parameters.length > 0 && (
        <fieldset className="flow-parameters" aria-label="Parameters">
          {parameters.map(({ name, preset = '' }) => (
            <Field
              key={name}
              label={name}
              value={entered?.get(name) ?? preset}
              onChange={(value) => enter(flow, name, value)}
            />
          ))}
        </fieldset>
      )}
      {secrets.length > 0 && (
        <p className="row muted small">
          <KeyRound /> Typed from your stored secrets: {secrets.join(', ')}
        </p>
      )}
    </>
  );
}

function Stopped({ run, problem, runFrom }: { run: FlowRun; problem: string; runFrom(step: number): void }): ReactNode {
  const step = Number.parseInt(run.stoppedAt ?? '', 10);
  return (
    <>
      <RunProblem problem={problem} />
      {step > 0 && (
        <div className="row">
          <Button onPress={() => runFrom(step)}>Go on from step {step}</Button>
          {step < ownSteps(run.steps) && <Button onPress={() => runFrom(step + 1)}>Skip it and go on</Button>}
        </div>
      )}
    </>
  );
}

async function exportFlow(name: string): Promise<void> {
  const file = await chaperone.exportFlow({ name });
  if (file) toast(`Saved as ${file}`);
}

export function FlowDetail({ flow, onEdit, onChanged }: Props): ReactNode {
  const { name, hash, source, outline } = flow;
  const session = useSession();
  const [deleting, setDeleting] = useState(false);
  const [deletions, setDeletions] = useState<Deletion[]>([]);
  const undoable = deletions.findLast((deletion) => deletion.hash === hash);
  const task = useTask();
  const run = session?.flow?.hash === hash && session.flow.name === name ? session.flow : undefined;

  function runFrom(fromStep: number): void {
    if (!session) return;
    const entered = [...(useFlows.getState().entered.get(name) ?? [])];
    const parameters = entered.filter(([each]) => outline?.parameters.some((parameter) => parameter.name === each));
    task.run(async () => {
      await chaperone.runFlow({ session: session.id, name, hash, parameters, fromStep }).finally(onChanged);
      watchSession(session.id);
    });
  }

  async function deleteStep(step: number): Promise<void> {
    const left = await chaperone.deleteFlowStep({ name, hash, step }).finally(onChanged);
    setDeletions((earlier) => [...earlier, { source, hash: left }]);
  }

  function undo(deletion: Deletion): void {
    attempt(chaperone.saveFlow({ name, source: deletion.source, over: { name, hash } }).finally(onChanged));
  }

  const canDelete = run?.state !== 'running' && ownSteps(outline?.steps ?? []) !== 1;
  return (
    <>
      <FlowHead flow={flow}>
        {undoable && (
          <Button icon={Undo2} onPress={() => undo(undoable)}>
            Undo
          </Button>
        )}
        {run && <RunBadge run={run} />}
        <IconButton
          label="Edit…"
          icon={Pencil}
          onPress={() => onEdit({ title: 'Edit the flow', name, source, over: { name, hash } })}
        />
        <IconButton label="Export…" icon={Download} onPress={() => attempt(exportFlow(name))} />
        <IconButton label="Delete…" icon={Trash2} onPress={() => setDeleting(true)} />
        {session && run?.state === 'running' ? (
          <Button onPress={() => watchSession(session.id)}>Watch</Button>
        ) : (
          <Button
            variant="primary"
            icon={Play}
            isDisabled={!session || !outline}
            isPending={task.pending}
            onPress={() => runFrom(1)}
          >
            {session ? (
              <span className="flow-run-label truncate">
                Run on <bdi>{session.device.model}</bdi>
              </span>
            ) : (
              'Run'
            )}
          </Button>
        )}
      </FlowHead>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls */}
      <div className="flow-body sheet-body" tabIndex={0}>
        {!session && outline && (
          <Notice actions={<Button onPress={() => showView('session')}>Go to Session</Button>}>
            A flow runs in a session, under its profile. Start one first.
          </Notice>
        )}
        {task.error && <Notice tone="danger">{task.error}</Notice>}
        {run?.problem && <Stopped run={run} problem={run.problem} runFrom={runFrom} />}
        {outline && <Inputs flow={name} outline={outline} />}
        <FlowSteps flow={flow} run={run} onDelete={canDelete ? (step) => attempt(deleteStep(step)) : undefined} />
      </div>
      {deleting && (
        <Confirm
          title="Delete this flow?"
          action="Delete"
          onConfirm={() => chaperone.deleteFlow({ name }).then(onChanged)}
          onClose={() => setDeleting(false)}
        >
          The file of “<Untrusted>{name}</Untrusted>” is removed. Its past runs stay in the timeline.
        </Confirm>
      )}
    </>
  );
}
