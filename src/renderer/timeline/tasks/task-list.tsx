import { ChevronRight } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { ListBox, ListBoxItem } from 'react-aria-components';
import type { TaskPage, TaskSummary } from '../../../shared/task';
import type { SessionSummary } from '../../../shared/timeline';
import { chaperone } from '../../bridge';
import { Button } from '../../ui/button';
import { dayAndTime } from '../../ui/format';
import { Untrusted } from '../../ui/untrusted';
import { type Live, useLive } from '../../ui/use-live';
import { openTask, useTimeline } from '../state';
import { TaskReceipt } from './receipt';

const MOST_LINES = 6;

const idOf = ({ session, number }: TaskSummary): string => `${session}:${number}`;

async function readTasks(bundle: string | undefined, pages: number): Promise<TaskPage> {
  let page = await chaperone.timelineTasks({ bundle, query: {} });
  for (let read = 1; read < pages && page.next; read++) {
    const { tasks, next } = await chaperone.timelineTasks({ bundle, query: { cursor: page.next } });
    page = { tasks: [...page.tasks, ...tasks], next };
  }
  return page;
}

/** The newest tasks. `more` reads another page. */
export function useTasks(bundle: string | undefined): Live<TaskPage> & { more(): void } {
  const [pages, setPages] = useState(1);
  const live = useLive(String(pages), () => readTasks(bundle, pages));
  return { ...live, more: () => setPages(pages + 1) };
}

interface Props {
  page: TaskPage;
  sessions: Map<string, SessionSummary>;
  onMore(): void;
}

/** The button that led back here has gone, so the focus returns to the task that was open. */
function takeLostFocus(row: HTMLElement | null): void {
  if (document.activeElement === document.body) row?.focus();
}

export function TaskList({ page, sessions, onMore }: Props): ReactNode {
  const lastTask = useTimeline((state) => state.lastTask);
  return (
    <div className="task-list">
      <ListBox aria-label="Tasks, newest first">
        {page.tasks.map((task) => (
          <ListBoxItem
            key={idOf(task)}
            id={idOf(task)}
            ref={idOf(task) === lastTask ? takeLostFocus : undefined}
            className="row"
            textValue={task.goal ?? task.agent}
            onAction={() => openTask(task.session, task.number)}
          >
            <TaskReceipt
              task={task}
              most={MOST_LINES}
              where={
                <>
                  {dayAndTime(task.startedAt)} · <Untrusted>{sessions.get(task.session)?.device.model ?? ''}</Untrusted>
                  {' · '}
                </>
              }
            />
            <ChevronRight className="muted" />
          </ListBoxItem>
        ))}
      </ListBox>
      {page.next && (
        <Button variant="quiet" onPress={onMore}>
          Earlier tasks
        </Button>
      )}
    </div>
  );
}

/** The receipt of the task whose actions are listed. */
export function OpenTask({ bundle, session, number }: { bundle?: string; session: string; number: number }): ReactNode {
  const { value } = useLive(session, () => chaperone.timelineTasks({ bundle, query: { session } }));
  const task = value?.tasks.find((one) => one.session === session && one.number === number);
  if (!task) return null;
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, and holds nothing that takes the focus
    <section className="open-task" aria-label="Open task" tabIndex={0}>
      <TaskReceipt task={task} />
    </section>
  );
}
