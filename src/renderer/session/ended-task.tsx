import { X } from 'lucide-react';
import type { ReactNode } from 'react';
import { create } from 'zustand';
import type { SessionView } from '../../shared/session';
import { chaperone } from '../bridge';
import { TaskReceipt } from '../timeline/tasks/receipt';
import { ReceiptButton } from '../timeline/tasks/receipt-dialog';
import { Button } from '../ui/button';
import { useQuery } from '../ui/hooks';
import { Section } from '../ui/page';
import { useAway } from './away';

const MOST_LINES = 8;

/** For each session, the number of the task whose receipt was dismissed. */
const useDismissed = create<Record<string, number>>(() => ({}));

/** The receipt of the task that ended last, until it is dismissed or another task begins. */
export function EndedTask({ session: { id, tasks } }: { session: SessionView }): ReactNode {
  const running = tasks.map(({ number }) => number);
  const { value } = useQuery(() => chaperone.timelineTasks({ query: { session: id } }), [id, running.join()]);
  const dismissed = useDismissed((state) => state[id]);
  const toldAlready = useAway(({ lines }) => lines);
  const [task] = (value?.tasks ?? [])
    .filter(({ endedAt, goal, outcome, receipt }) => endedAt && (goal || outcome || receipt.length > 0))
    .toSorted((a, b) => Number(b.endedAt) - Number(a.endedAt));
  if (!task || task.number === dismissed || tasks.some(({ startedAt }) => startedAt >= Number(task.endedAt)))
    return null;
  if (task.receipt.length > 0 && task.receipt.every(({ entry }) => toldAlready.some((line) => line.entry === entry)))
    return null;
  const actions = (
    <>
      <ReceiptButton session={id} task={task.number} />
      <Button
        variant="quiet"
        icon={X}
        aria-label="Dismiss the receipt"
        onPress={() => useDismissed.setState({ [id]: task.number })}
      />
    </>
  );
  return (
    <Section title="Just ended" actions={actions}>
      <div className="panel padded">
        <TaskReceipt task={task} most={MOST_LINES} />
      </div>
    </Section>
  );
}
