import { counted } from '../../shared/counted';
import type { RecordedRun, RecordedStep } from '../../shared/flow-record';
import type { BundleFacts, EntryDetail } from '../../shared/timeline';
import { html, type Markup, type Piece } from '../system/html';
import { fact, figure, type PageFiles, quoted } from './report-steps';
import { headline, runFacts, runSentence, stepCounts, VERDICT_WORDS, verdictOf } from './verdict';

const DEEPEST = 6;

/** The entries that the steps of a session's flows point at. */
export class FlowActions {
  /** By `seq`: what to show in place of an action's own status. */
  readonly badges = new Map<number, string>();
  readonly #actions: EntryDetail[];

  constructor(runs: RecordedRun[], entries: EntryDetail[]) {
    this.#actions = entries.filter(({ kind }) => kind === 'action');
    for (const { seq, task, verdict, steps = [] } of runs) {
      // Its own status says only that the run was allowed to begin.
      const start = this.#actions.find((action) => action.seq > seq && action.task === task);
      if (start?.tool === 'flow' && start.status === 'done') this.badges.set(start.seq, verdict);
      for (const step of steps.filter(({ state }) => state === 'excused')) {
        const action = this.of(step);
        if (action?.status === 'failed') this.badges.set(action.seq, 'excused');
      }
    }
  }

  of(step: RecordedStep | undefined): EntryDetail | undefined {
    return this.#actions[(step?.action ?? 0) - 1];
  }

  fatal({ steps, stoppedAt }: RecordedRun): EntryDetail | undefined {
    return this.of(steps?.find(({ number }) => number === stoppedAt));
  }
}

function badge(word: string): Markup {
  return html`<span class="badge ${word.replace(' ', '-')}">${word}</span>`;
}

function stepRow(step: RecordedStep, run: RecordedRun, action: EntryDetail | undefined): Markup {
  const { number, depth, text, file, line, state } = step;
  const isFatal = number === run.stoppedAt;
  const note = isFatal ? 'This ended the run.' : state === 'excused' && 'It is optional, so the run went on.';
  const place = file === run.files?.[0]?.path ? `line ${line}` : html`${quoted(file)}, line ${line}`;
  return html`<tr class="${state.replace(' ', '-')} ${isFatal && 'fatal'}"><td class="tight">${quoted(number)}</td>
<td>${'\u2003'.repeat(Math.max(0, Math.min(depth, DEEPEST)))}${action ? html`<a href="#event-${action.seq}">${quoted(text)}</a>` : quoted(text)}${note && html`<div class="muted">${note}</div>`}</td>
<td class="muted">${place}</td><td class="tight">${badge(state)}</td></tr>
`;
}

function fileMarkup({ path, hash, text }: NonNullable<RecordedRun['files']>[number]): Markup {
  return html`<details><summary>${quoted(path)}</summary><p class="muted">SHA-256, before anything was hidden: <code>${hash}</code></p>
${text !== undefined && html`<pre>${text}</pre>`}</details>`;
}

function runMarkup(run: RecordedRun, isAlone: boolean, actions: FlowActions, files: PageFiles): Markup {
  const { steps, verdict } = run;
  const fatal = actions.fatal(run);
  const rows = steps?.map((step) => stepRow(step, run, files.isBrief ? undefined : actions.of(step)));
  const gone =
    verdict === 'unfinished'
      ? 'Chaperone was stopped, or the flow was still running. Its actions show how far it got.'
      : 'Withheld or erased. The chain still vouches for the verdict.';
  const facts = [
    fact('Why', quoted(run.problem)),
    fact(
      'Steps',
      run.unrun
        ? 'None. It was refused, or the run ended before its turn.'
        : steps
          ? stepCounts(steps)
          : run.elsewhere
            ? 'In the bundle of that session.'
            : gone,
    ),
    runFacts(run).map(([label, value]) => fact(label, quoted(value))),
  ];
  const sentence = runSentence(run).replace(/^./, (first) => first.toUpperCase());
  const excused = steps?.filter(({ state }) => state === 'excused').length ?? 0;
  const isOpen = isAlone || (verdict !== 'passed' && !run.retried);
  return html`<details class="panel long run" ${isOpen && html`open`}><summary>${badge(verdict)} ${quoted(sentence)}${excused > 0 && html` <span class="muted">${counted(excused, 'step')} excused.</span>`}</summary>
<div class="step"><div><dl>${facts}</dl>
${rows && html`<table><thead><tr><th>Step</th><th>Does</th><th>Where</th><th>Result</th></tr></thead><tbody>${rows}</tbody></table>`}</div>
${figure('At the failure', fatal?.after ?? fatal?.before, files)}</div>${!files.isBrief && run.files?.map(fileMarkup)}</details>
`;
}

/** Whether the flows passed, then each run with its steps. Nothing if no flow ran. */
export function verdictMarkup(
  facts: Pick<BundleFacts, 'session' | 'flows'>,
  actions: FlowActions,
  files: PageFiles,
): Piece {
  const { flows = [] } = facts;
  const verdict = verdictOf(facts);
  if (!verdict) return undefined;
  return html`<p class="panel verdict ${verdict}"><b>${VERDICT_WORDS[verdict]}:</b> ${quoted(headline(facts))}</p>
${flows.map((run) => runMarkup(run, flows.length === 1, actions, files))}`;
}
