import { ReceiptText } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { chaperone } from '../../bridge';
import { Button } from '../../ui/button';
import { Dialog } from '../../ui/dialog';
import { Select } from '../../ui/fields';
import { useQuery, useTask } from '../../ui/hooks';
import { Notice } from '../../ui/status';
import { toast } from '../../ui/toasts';
import { nameOfTask, StepPicker } from '../evidence/step-picker';

interface Props {
  bundle?: string;
  session: string;
  /** The task that is offered first. */
  task?: number;
}

function ReceiptDialog({ bundle, session, task, onClose }: Props & { onClose(): void }): ReactNode {
  const [scope, setScope] = useState(String(task ?? 'session'));
  const [steps, setSteps] = useState<string[]>([]);
  const saving = useTask();
  const { value, error } = useQuery(() => chaperone.timelineTasks({ bundle, query: { session } }), [bundle, session]);
  const choosing = scope === 'chosen';
  const options = [
    { value: 'session', label: 'The whole session' },
    ...(value?.tasks.toReversed() ?? []).map((one) => ({ value: String(one.number), label: nameOfTask(one) })),
    { value: 'chosen', label: 'Chosen actions' },
  ];
  const save = (format: 'html' | 'pdf') => (): void =>
    saving.run(async () => {
      const part = choosing ? { steps } : { task: Number(scope) || undefined };
      const file = await chaperone.saveReceipt({ bundle, session, format, ...part });
      if (!file) return;
      toast(`Saved as ${file}`);
      onClose();
    });
  const state = { isDisabled: choosing && steps.length === 0, isPending: saving.pending };
  return (
    <Dialog title="Save a receipt" wide={choosing} onClose={onClose}>
      <p className="muted">One page to keep or send. It is not signed: for proof, export evidence.</p>
      <Select label="Receipt for" value={scope} options={options} onChange={setScope} />
      {choosing && (
        <StepPicker label="Actions to include" bundle={bundle} session={session} ticked={steps} onChange={setSteps} />
      )}
      {(saving.error ?? error) && <Notice tone="danger">{saving.error ?? error}</Notice>}
      <div className="dialog-actions">
        <Button onPress={onClose}>Cancel</Button>
        <Button {...state} onPress={save('pdf')}>
          Save as PDF…
        </Button>
        <Button {...state} variant="primary" onPress={save('html')}>
          Save as web page…
        </Button>
      </div>
    </Dialog>
  );
}

export function ReceiptButton(props: Props): ReactNode {
  const [open, setOpen] = useState(false);
  return (
    <>
      <Button icon={ReceiptText} onPress={() => setOpen(true)}>
        Receipt…
      </Button>
      {open && <ReceiptDialog {...props} onClose={() => setOpen(false)} />}
    </>
  );
}
