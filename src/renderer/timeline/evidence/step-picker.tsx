import { useVirtualizer } from '@tanstack/react-virtual';
import { type ReactNode, useMemo, useRef, useState } from 'react';
import type { TaskSummary } from '../../../shared/task';
import { type Entry, MAX_PAGE } from '../../../shared/timeline';
import { chaperone } from '../../bridge';
import { lookOf } from '../../ui/entry-status';
import { linesOf } from '../../ui/entry-wording';
import { timeOfDay } from '../../ui/format';
import { useQuery } from '../../ui/hooks';
import { isolated } from '../../ui/reveal';
import { Loading, Notice } from '../../ui/status';
import { Name, Sentence } from '../../ui/untrusted';
import { Picture } from '../step/picture';

const ROW_HEIGHT = 44;
const LONGEST_GOAL = 60;

export function nameOfTask({ number, goal, apps }: TaskSummary): string {
  const about = goal ? `“${isolated(goal.slice(0, LONGEST_GOAL))}”` : isolated(apps.join(', ') || 'no app');
  return `Task ${number}: ${about}`;
}

/** Oldest first. */
async function actionsOf(bundle: string | undefined, session: string): Promise<Entry[]> {
  const actions: Entry[] = [];
  let cursor: number | undefined;
  do {
    const query = { session, actionsOnly: true, limit: MAX_PAGE, cursor };
    const page = await chaperone.searchTimeline({ bundle, query });
    actions.push(...page.entries);
    cursor = page.next;
  } while (cursor !== undefined);
  return actions.reverse();
}

interface Group {
  key: string;
  name: string;
  members: Entry[];
}

/** What one tick can choose: each task, and each app. `tasks` are newest first. */
function groupsOf(actions: Entry[], tasks: TaskSummary[]): Group[] {
  // What was recorded before there were tasks does not name its own.
  const taskOf = ({ task, agent, key, at }: Entry): number | undefined =>
    task ?? tasks.find((one) => one.agent === agent && one.key === key && one.startedAt <= at)?.number;
  const byTask = Map.groupBy(actions, taskOf);
  const byApp = [...Map.groupBy(actions, ({ app }) => app)];
  return [
    ...tasks
      .toReversed()
      .map((task) => ({ key: `task ${task.number}`, name: nameOfTask(task), members: byTask.get(task.number) ?? [] })),
    ...byApp.flatMap(([app, members]) =>
      app ? { key: `app ${app}`, name: isolated(members.find(({ appName }) => appName)?.appName ?? app), members } : [],
    ),
  ].filter(({ members }) => members.length > 0);
}

interface Props {
  label: string;
  ticked: string[];
  onChange(ticked: string[]): void;
}

function Steps({ actions, groups, label, ticked, onChange }: Props & { actions: Entry[]; groups: Group[] }): ReactNode {
  const list = useRef<HTMLDivElement>(null);
  const lastTicked = useRef<number>(undefined);
  const [previewed, setPreviewed] = useState(() => actions.findIndex(({ before }) => before));
  const chosen = useMemo(() => new Set(ticked), [ticked]);
  const virtual = useVirtualizer({
    count: actions.length,
    getScrollElement: () => list.current,
    estimateSize: () => ROW_HEIGHT,
    overscan: 8,
  });
  const preview = actions[previewed];

  function tick(members: Entry[], on: boolean): void {
    const ids = new Set(members.map(({ id }) => id));
    onChange([...(on ? chosen.union(ids) : chosen.difference(ids))]);
  }

  function tickRow(index: number, on: boolean, asRange: boolean): void {
    const other = (asRange ? lastTicked.current : index) ?? index;
    lastTicked.current = index;
    tick(actions.slice(Math.min(index, other), Math.max(index, other) + 1), on);
  }

  return (
    <fieldset className="step-picker" aria-label={label}>
      <div className="picker-groups">
        {groups.map(({ key, name, members }) => {
          const count = members.filter(({ id }) => chosen.has(id)).length;
          return (
            <label key={key} className="row small">
              <input
                type="checkbox"
                ref={(box) => void (box && Object.assign(box, { indeterminate: count > 0 && count < members.length }))}
                checked={count === members.length}
                onChange={({ target }) => tick(members, target.checked)}
              />
              <span className="truncate">{name}</span>
            </label>
          );
        })}
      </div>
      <div ref={list} className="picker-rows">
        <div style={{ height: virtual.getTotalSize() }}>
          {virtual.getVirtualItems().map(({ index, start }) => {
            const action = actions[index] as Entry;
            const { title, quoted } = linesOf(action);
            return (
              <label
                key={action.id}
                className="row"
                style={{ top: start, height: ROW_HEIGHT }}
                onPointerEnter={() => setPreviewed(index)}
              >
                <input
                  type="checkbox"
                  checked={chosen.has(action.id)}
                  onFocus={() => setPreviewed(index)}
                  onChange={({ target, nativeEvent }) =>
                    tickRow(index, target.checked, (nativeEvent as MouseEvent).shiftKey)
                  }
                />
                <Picture id={action.before ?? action.after} alt="" />
                <span className="grow truncate">
                  <Sentence>{title.replaceAll('\n', ' ')}</Sentence>
                  {quoted && (
                    <span className="muted small">
                      <Name>{quoted.replaceAll('\n', ' ')}</Name>
                    </span>
                  )}
                </span>
                <span className="muted small">
                  {action.status !== 'done' && `${lookOf(action)?.text} · `}
                  {timeOfDay(action.at)}
                </span>
              </label>
            );
          })}
        </div>
      </div>
      <div className="picker-preview" aria-hidden>
        <Picture id={preview?.before ?? preview?.after} alt="" target={preview?.target?.area} />
      </div>
      <p className="muted small">
        {ticked.length.toLocaleString()} of {actions.length.toLocaleString()} ticked. Hold Shift to tick a range.
      </p>
    </fieldset>
  );
}

/** Chooses among a session's actions: by task, by app, as a range or one by one. */
export function StepPicker({ bundle, session, ...choice }: Props & { bundle?: string; session: string }): ReactNode {
  const { value, error } = useQuery(async () => {
    const actions = await actionsOf(bundle, session);
    const { tasks } = await chaperone.timelineTasks({ bundle, query: { session } });
    return { actions, groups: groupsOf(actions, tasks) };
  }, [bundle, session]);
  if (error) return <Notice tone="danger">{error}</Notice>;
  if (!value) return <Loading>Reading the actions…</Loading>;
  return value.actions.length > 0 ? (
    <Steps {...value} {...choice} />
  ) : (
    <p className="muted">This session has no actions.</p>
  );
}
