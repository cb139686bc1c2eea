import { counted } from '../../shared/counted';
import type { FlowVerdict, RecordedRun, RecordedStep } from '../../shared/flow-record';
import type { BundleFacts } from '../../shared/timeline';
import type { ChainEvent } from '../audit/chain/event';

type Facts = Pick<BundleFacts, 'session' | 'flows'>;

export const VERDICT_WORDS: Record<FlowVerdict, string> = {
  passed: 'Passed',
  failed: 'Failed',
  unfinished: 'Unfinished',
};

/** Adds what an event says of a flow's run, if anything. The verdict comes from its link, which is never left out. */
export function addRun(runs: RecordedRun[], { link: { meta, seq }, content }: ChainEvent): void {
  if (meta.kind !== 'happening' || !meta.run) return;
  const { verdict, flow, fromStep, elsewhere } = meta.run;
  const last = runs.findLast((run) => run.flow === flow);
  if (verdict && last?.verdict === 'unfinished') {
    Object.assign(last, content?.flow, { verdict });
    return;
  }
  if (last) last.retried = true;
  const place = { flow, fromStep, elsewhere, seq, task: meta.task, try: (last?.try ?? 0) + 1, retried: false };
  runs.push({
    ...content?.flow,
    ...place,
    verdict: verdict ?? 'unfinished',
    unrun: elsewhere ? undefined : verdict && true,
  });
}

/** Nothing if no flow ran. A `flow run` that did not reach its end may have had more flows to run. */
export function verdictOf({ session, flows = [] }: Facts): FlowVerdict | undefined {
  if (flows.length === 0) return undefined;
  const verdicts = flows.filter(({ retried }) => !retried).map(({ verdict }) => verdict);
  if (verdicts.includes('failed')) return 'failed';
  const isCutShort = session.mode === 'flow' && session.state !== 'ended';
  return isCutShort || verdicts.includes('unfinished') ? 'unfinished' : 'passed';
}

function nameOf({ name, flow }: RecordedRun): string {
  return name === undefined ? `flow ${flow}` : `the flow "${name}"`;
}

export function runSentence(run: RecordedRun): string {
  const { verdict, stoppedAt, fromStep, retried } = run;
  const ends = {
    passed: 'passed',
    failed: stoppedAt ? `failed at step ${stoppedAt}` : 'failed',
    unfinished: 'began, and has no verdict',
  };
  const notes = [
    (run.try > 1 || retried) && ` on try ${run.try}`,
    run.elsewhere && ` in session ${run.elsewhere}`,
    fromStep && `, run only from step ${fromStep}`,
    retried && ', and was run again',
  ];
  return `${nameOf(run)} ${run.unrun ? 'did not run' : ends[verdict]}${notes.filter(Boolean).join('')}.`;
}

/** What follows the verdict's word. */
export function headline(facts: Facts): string {
  const last = (facts.flows ?? []).filter(({ retried }) => !retried);
  const count = (verdict: FlowVerdict): number => last.filter((run) => run.verdict === verdict).length;
  const again = last.filter((run) => run.verdict === 'passed' && run.try > 1).length;
  const counts = [
    `${count('passed')} of ${counted(last.length, 'flow')} passed${again > 0 ? ` (${again} on a later try)` : ''}`,
    count('failed') > 0 && `${count('failed')} failed`,
    count('unfinished') > 0 && `${count('unfinished')} did not finish`,
  ];
  const sentence = last[0] && last.length === 1 ? runSentence(last[0]) : `${counts.filter(Boolean).join(', ')}.`;
  const isCutShort = verdictOf(facts) === 'unfinished' && count('unfinished') === 0;
  return isCutShort ? `the session did not reach its end. Until then, ${sentence}` : sentence;
}

export function stepCounts(steps: RecordedStep[]): string {
  const groups = Map.groupBy(steps, ({ state }) => state);
  return [...groups].map(([state, { length }]) => `${length} ${state}`).join(', ');
}

/** What was tested, and by what. */
export function runFacts({ apps = [], chaperone, ci }: RecordedRun): [label: string, value: string][] {
  const facts: [string, string | undefined][] = [
    ...apps.map(({ id, version }): [string, string] => ['App', `${id} ${version ?? '(version not known)'}`]),
    ['Chaperone', chaperone],
    ['Commit', ci?.commit && [ci.commit, ci.branch].filter(Boolean).join(' on ')],
    ['CI run', ci && [ci.system, ci.run, ci.url].filter(Boolean).join(' ')],
  ];
  return facts.filter((fact): fact is [string, string] => Boolean(fact[1]));
}

function runLines(run: RecordedRun, isAlone: boolean): string[] {
  const { steps = [], problem } = run;
  const notable = steps.filter(({ state }) => state !== 'done' && state !== 'skipped');
  const details = [...notable.map(({ state, number, text }) => `${state.padEnd(7)} ${number}. ${text}`), problem];
  const lines = details.flatMap((line) => line?.split('\n') ?? []).map((line) => `  ${line}`);
  return isAlone ? lines : [`- ${runSentence(run)}`, ...lines];
}

/** The verdict, for a terminal. */
export function verdictLines(facts: Facts): string[] {
  const { flows = [] } = facts;
  const verdict = verdictOf(facts);
  if (!verdict) return [];
  return [
    `${VERDICT_WORDS[verdict]}: ${headline(facts)}`,
    ...flows.flatMap((run) => runLines(run, flows.length === 1)),
    ...new Set(
      flows
        .flatMap(runFacts)
        .sort(([a], [b]) => Number(b === 'App') - Number(a === 'App'))
        .map(([label, value]) => `${label}: ${value}`),
    ),
  ];
}
