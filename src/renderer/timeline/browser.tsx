import { ChevronLeft, CircleAlert, History, SearchX, Sheet } from 'lucide-react';
import { type ReactNode, useMemo } from 'react';
import { useShallow } from 'zustand/react/shallow';
import { counted } from '../../shared/counted';
import type { Entry, Query, SessionSummary } from '../../shared/timeline';
import { chaperone } from '../bridge';
import { showView } from '../store';
import { Button } from '../ui/button';
import { foldEntries, type Listed } from '../ui/entry-fold';
import { FoldButton } from '../ui/entry-fold-button';
import { Empty, Loading, Spinner } from '../ui/status';
import { toast } from '../ui/toasts';
import { type Live, useLive } from '../ui/use-live';
import { JobButton } from './evidence/job-button';
import { countFilters, queryOf } from './filters';
import { EntryList } from './list/entry-list';
import { SearchBar } from './list/search-bar';
import { type Results, useFeed } from './list/use-feed';
import { hold, setUnfolded, showOnly, showTasks, useBundleId, useTimeline } from './state';
import { StepSide } from './step/step-side';
import { OpenTask, TaskList, useTasks } from './tasks/task-list';

async function exportCsv(job: string, query: Query): Promise<void> {
  const saved = await chaperone.exportCsv({ job, query });
  if (saved) toast(`Saved ${counted(saved.rows, 'row')} as ${saved.file}`);
}

function NothingRecorded(): ReactNode {
  const start = <Button onPress={() => showView('session')}>Go to Session</Button>;
  return (
    <div className="timeline panel" data-empty>
      <Empty icon={History} title="Nothing has been recorded yet" actions={start}>
        Each thing that an agent does or asks for is kept here, with the screen before and after, and who allowed it.
      </Empty>
    </div>
  );
}

function Unreadable({ reason, retry }: { reason: string; retry(): void }): ReactNode {
  return (
    <div className="timeline-message" role="alert">
      <Empty
        icon={CircleAlert}
        title="The record could not be read"
        actions={<Button onPress={retry}>Try again</Button>}
      >
        <span className="untrusted">{reason}</span>
      </Empty>
    </div>
  );
}

interface ActionsProps {
  feed: Live<Results>;
  listed: Listed[];
  /** Whether there is anything to fold. */
  folds: boolean;
  sessions: Map<string, SessionSummary>;
  shown: string | undefined;
}

function Actions({ feed, listed, folds, sessions, shown }: ActionsProps): ReactNode {
  const { value: results, error, stale, reload } = feed;
  const bundle = useBundleId();
  const { session, task } = useTimeline((state) => state.filters);
  const unfolded = useTimeline((state) => state.unfolded);
  return (
    <>
      <div className="timeline-tools row">
        <Button variant="quiet" size="small" icon={ChevronLeft} onPress={showTasks}>
          Tasks
        </Button>
        {folds && <FoldButton unfolded={unfolded} onChange={setUnfolded} />}
      </div>
      {session && task && <OpenTask bundle={bundle} session={session} number={task} />}
      {error && <Unreadable reason={error} retry={reload} />}
      {!results && !error && <Loading>Reading the record…</Loading>}
      {results?.entries.length === 0 && (
        <Empty icon={SearchX} title="No action matches">
          Every word must occur in an action’s target, text, reasons or notes, or on its screen.
        </Empty>
      )}
      {results && listed.length > 0 && (
        <EntryList
          key={results.question}
          results={results}
          listed={listed}
          sessions={sessions}
          shown={shown}
          busy={stale}
          onMore={reload}
        />
      )}
    </>
  );
}

function Tasks({ sessions }: { sessions: Map<string, SessionSummary> }): ReactNode {
  const { value, error, reload, more } = useTasks(useBundleId());
  if (error) return <Unreadable reason={error} retry={reload} />;
  if (!value) return <Loading>Reading the record…</Loading>;
  if (value.tasks.length > 0) return <TaskList page={value} sessions={sessions} onMore={more} />;
  return (
    <Empty icon={History} title="No task yet">
      Each errand of an agent is listed here, with what it sent, paid and deleted.
    </Empty>
  );
}

/** A task that has ended would otherwise open on its closing note, which has no picture. */
function firstToShow(entries: Entry[], searching: boolean, byTask: boolean): Entry | undefined {
  if (searching) return entries[0];
  const actions = entries.filter(({ kind }) => kind === 'action');
  return actions.find(({ before, session }) => byTask && before && session === actions[0]?.session) ?? actions[0];
}

const NONE: Entry[] = [];

/** Tasks or actions, beside the action on show, of this computer's record or of the open bundle. */
export function Browser(): ReactNode {
  const bundle = useBundleId();
  const { text, filters, picked, listsActions, unfolded } = useTimeline(useShallow(({ drafts: _, ...state }) => state));
  const query = queryOf(text, filters);
  const narrowed = query.text !== undefined || countFilters(filters) > 0;
  // What was searched for is never folded away.
  const searching = query.text !== undefined || countFilters({ ...filters, session: undefined }) > 0;
  const feed = useFeed(bundle, query);
  const summaries = useLive('sessions', () => chaperone.timelineSessions({ bundle })).value;
  const sessions = useMemo(() => new Map(summaries?.map((session) => [session.id, session])), [summaries]);
  const entries = feed.value?.entries ?? NONE;
  const plain = useMemo(() => (searching ? entries : foldEntries(entries)), [entries, searching]);
  const byTask = filters.task !== undefined || !(narrowed || listsActions);
  const shown = picked ?? firstToShow(plain, searching, byTask)?.id ?? entries[0]?.id;
  const listed = useMemo(
    () => (searching || unfolded ? entries : foldEntries(entries, shown)),
    [entries, searching, unfolded, shown],
  );
  if (feed.value?.entries.length === 0 && !narrowed && !feed.stale) return <NothingRecorded />;

  return (
    <div className="timeline">
      <div className="timeline-list panel">
        <SearchBar sessions={summaries ?? []} />
        {narrowed || listsActions ? (
          <Actions
            feed={feed}
            listed={listed}
            folds={plain.length < entries.length}
            sessions={sessions}
            shown={shown}
          />
        ) : (
          <Tasks sessions={sessions} />
        )}
        <div className="timeline-foot row small">
          {(narrowed || !listsActions) && (
            <Button variant="quiet" size="small" onPress={() => showOnly({})}>
              Show all actions
            </Button>
          )}
          <span className="muted" role="status">
            {searching &&
              feed.value &&
              `${entries.length.toLocaleString()}${feed.value.next === undefined ? '' : '+'} found`}
          </span>
          <span className="timeline-busy grow">{feed.stale && <Spinner />}</span>
          {!bundle && entries.length > 0 && (
            <JobButton icon={Sheet} size="small" doing="Exporting" work={(job) => exportCsv(job, query)}>
              Export CSV…
            </JobButton>
          )}
        </div>
      </div>
      <section className="timeline-step panel" aria-label="Detail" onFocus={() => hold(shown)}>
        {shown ? <StepSide id={shown} sessions={sessions} /> : <p className="loading">No action to show</p>}
      </section>
    </div>
  );
}
