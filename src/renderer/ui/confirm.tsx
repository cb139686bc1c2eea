import type { ReactNode } from 'react';
import { Button } from './button';
import { Dialog } from './dialog';
import { useTask } from './hooks';
import { Notice } from './status';

interface Props {
  title: string;
  /** The name of the button that goes ahead. */
  action: string;
  onConfirm(): Promise<unknown>;
  onClose(): void;
  children: ReactNode;
  /** A secondary note, shown under the question. */
  detail?: string;
}

/** Asks before something is lost. Cancel has the focus. */
export function Confirm({ title, action, onConfirm, onClose, children, detail }: Props): ReactNode {
  const task = useTask();
  // Closing would not stop the work, and would hide its failure.
  const close = (): void => void (task.pending || onClose());
  async function goAhead(): Promise<void> {
    await onConfirm();
    onClose();
  }
  return (
    <Dialog title={title} onClose={close}>
      <p>{children}</p>
      {detail && <p className="muted">{detail}</p>}
      {task.error && <Notice tone="danger">{task.error}</Notice>}
      <div className="dialog-actions">
        <Button autoFocus isDisabled={task.pending} onPress={close}>
          Cancel
        </Button>
        <Button variant="danger" isPending={task.pending} onPress={() => task.run(goAhead)}>
          {action}
        </Button>
      </div>
    </Dialog>
  );
}
