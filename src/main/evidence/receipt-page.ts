import { PlainError } from '../../shared/errors';
import type { RecordedRun } from '../../shared/flow-record';
import type { TaskSummary } from '../../shared/task';
import type { BundleFacts, EntryDetail, ReceiptScope } from '../../shared/timeline';
import { pictureNamed } from '../audit/entry';
import type { NamedFile } from '../audit/files';
import { numbered } from '../audit/tasks/numbering';
import { tasksOf, withoutScreens } from '../audit/tasks/summary';
import { html } from '../system/html';
import { PAGE_END, pageStart } from './page';
import { FlowActions, verdictMarkup } from './report-flows';
import { entryMarkup } from './report-steps';
import { receiptsMarkup } from './report-tasks';
import { caveats } from './wording';

/** In bytes. A browser is slow to open a larger page, and a mail server refuses one. */
const MOST_PICTURES = 32_000_000;

type ReadFile = (file: NamedFile) => Promise<Uint8Array | undefined>;

/** Nothing of an entry that was not chosen may show, so the task's goal, apps and times go too. */
function narrowed(task: TaskSummary, chosen: EntryDetail[]): TaskSummary[] {
  const own = chosen.filter((entry) => entry.task === task.number);
  if (own.length === 0) return [];
  const ids = new Set(own.map(({ id }) => id));
  const [part] = tasksOf(own, false) as [TaskSummary];
  // The whole task's lines, since a later action can settle what an earlier one left open.
  return [{ ...part, receipt: task.receipt.filter(({ entry }) => ids.has(entry)) }];
}

/** Beside chosen entries only the verdict shows, and a try counts unless a later one is on the page too. */
function narrowedRun(run: RecordedRun, shown: RecordedRun[], { steps }: Partial<ReceiptScope>): RecordedRun {
  const { flow, fromStep, verdict, seq, task, unrun, elsewhere } = run;
  const retried = shown.some((other) => other.flow === flow && other.try > run.try);
  return { ...(steps ? { flow, fromStep, verdict, seq, task, unrun, elsewhere, try: run.try } : run), retried };
}

function inScope(
  entries: EntryDetail[],
  { id: session, state }: BundleFacts['session'],
  { task, steps }: Partial<ReceiptScope>,
): { tasks: TaskSummary[]; shown: EntryDetail[] } {
  const tasks = tasksOf(entries, state === 'live').filter(({ number }) => number === (task ?? number));
  if (task !== undefined && tasks.length === 0) throw new PlainError(`Session ${session} has no task ${task}.`);
  const ids = new Set(steps ?? tasks.flatMap(({ receipt }) => receipt.map(({ entry }) => entry)));
  const shown = entries.filter(({ id }) => ids.delete(id));
  for (const id of ids) throw new PlainError(`${id} is not in session ${session}.`);
  return { tasks: steps ? tasks.flatMap((whole) => narrowed(whole, shown)) : tasks, shown };
}

/** Each picture's data: address, by its hash. */
async function embed(
  entries: EntryDetail[],
  read: ReadFile,
): Promise<{ images: Map<string, string>; isFull: boolean }> {
  const images = new Map<string, string>();
  let bytes = 0;
  for (const file of entries.flatMap(({ before, after }) => [before ?? [], after ?? []].flat()).map(pictureNamed)) {
    const jpeg = await read(file);
    bytes += jpeg?.length ?? 0;
    if (bytes > MOST_PICTURES) return { images, isFull: true };
    if (jpeg) images.set(file.hash, `data:image/jpeg;base64,${Buffer.from(jpeg).toString('base64')}`);
  }
  return { images, isFull: false };
}

/** One self-contained page: the receipts, then the actions that they name, or the chosen entries, with their pictures. */
export async function receiptPage(
  facts: Omit<BundleFacts, 'files'>,
  entries: Iterable<EntryDetail>,
  read: ReadFile,
  scope: Partial<ReceiptScope>,
): Promise<string> {
  const all = [...numbered(entries).map(withoutScreens)];
  const { tasks, shown } = inScope(all, facts.session, scope);
  const runs = (facts.flows ?? []).filter(
    ({ task }) => (!scope.task && !scope.steps) || tasks.some(({ number }) => number === task),
  );
  const flows = runs.map((run) => narrowedRun(run, runs, scope));
  const actions = new FlowActions(flows, all);
  const { images, isFull } = await embed([...flows.flatMap((run) => actions.fatal(run) ?? []), ...shown], read);
  const notices = [
    ...caveats(facts),
    scope.steps && 'This receipt covers only the actions that were chosen for it.',
    isFull && 'The later pictures are left out, to keep this page small. An evidence bundle has them all.',
  ];
  const files = { addressOf: ({ hash }: NamedFile) => images.get(hash), isBrief: true, badges: actions.badges };
  return html`${pageStart('receipt', facts.session, 'data:')}${verdictMarkup({ ...facts, flows }, actions, files)}${receiptsMarkup(tasks)}
${notices.map((sentence) => sentence && html`<p class="notice">${sentence}</p>`)}
${shown.length > 0 && html`<h2>On the phone</h2>`}${shown.map((entry) => entryMarkup(entry, files))}
<footer class="muted">Drawn from the phone’s screens, in session <code>${facts.session.id}</code>. Times are UTC. This page is
not signed: an evidence bundle of the session is.</footer>`.text.concat(PAGE_END);
}
