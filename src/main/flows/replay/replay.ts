import { randomUUID } from 'node:crypto';
import { PlainError } from '../../../shared/errors';
import type { FlowRun } from '../../../shared/flow';
import { withoutValues } from '../../gate/intent';
import { joinLines, type Result } from '../../gate/result';
import type { FlowTerms } from '../../session/flow-runs';
import type { ToolContext } from '../../session/tool-context';
import { describeStep } from '../format/describe';
import type { Flow } from '../format/parse';
import { fill } from '../format/template';
import { appsOf, bindVariables, type Variables } from '../variables';
import { type CallTool, Driver, StepFailure } from './driver';
import { Commands } from './steps';

export interface RunOptions {
  /** Called again once the run is approved, since the approval is for one text. */
  load(): Flow;
  parameters: Map<string, string>;
  /** Counted from 1. */
  fromStep?: number;
  /** Set where the person started the run, and reads how it ended. */
  byPerson?: boolean;
}

/** Asks for the run's approval, then takes each step through the gate until one does not match. */
export async function replayFlow(
  context: ToolContext,
  call: CallTool,
  { load, parameters, fromStep = 1, byPerson }: RunOptions,
): Promise<Result> {
  const flow = load();
  const { name, hash, steps } = flow;
  if (fromStep > steps.length) throw new PlainError(`The flow has only ${steps.length} steps.`);
  const secretNames = context.filter.terms().map((secret) => secret.name);
  const variables = bindVariables(flow, parameters, secretNames);
  const run: FlowRun = {
    id: randomUUID(),
    name,
    hash,
    state: 'running',
    steps: steps.map((step, at) => ({
      text: describeStep(step, flow.appId, (app) => context.device.appName(app)),
      state: at + 1 < fromStep ? 'skipped' : 'waiting',
    })),
  };
  // The values are left out, since one might be a password. Each step records what it may.
  const recorded = { action: 'run', name, sha256: hash, parameters: [...variables.values.keys()], from_step: fromStep };
  const own = context.nested({
    tool: 'flow',
    arguments: recorded,
    claim: withoutValues(context.claim, [...parameters.values()]),
  });
  return own.runFlow({ ...termsOf(context, flow, run, variables), byPerson }, (moved) => {
    if (load().hash !== hash) throw new PlainError('The flow has changed, so the approval is void. No step was run.');
    const driver = new Driver(context.inFlow(name), call);
    const played = play(flow, run, driver, new Commands(driver, flow.appId, variables), moved);
    return byPerson ? played.then(withoutAdvice) : played;
  });
}

/** A denial's first sentence says what happened. The rest of its line tells an agent what to do. */
function withoutAdvice(result: Result): Result {
  return result.status === 'denied' ? { ...result, message: result.message.replace(/(?<=\.) .*/, '') } : result;
}

function termsOf(context: ToolContext, flow: Flow, run: FlowRun, { values, secrets }: Variables): FlowTerms {
  const apps = appsOf(flow)
    .map((app) => fill(app, (name) => values.get(name) ?? ''))
    .map((id) => ({ id, name: context.device.appName(id) }));
  const first = run.steps.findIndex(({ state }) => state === 'waiting') + 1;
  return {
    run,
    apps,
    parameters: [...values].map(([label, value]) => ({ label, value: context.filter.hideSecrets(value) })),
    details: [
      { label: 'Apps', value: apps.map(({ id, name }) => `${name} (${id})`).join(', ') },
      ...(secrets.size > 0 ? [{ label: 'Secrets', value: [...secrets.values()].join(', ') }] : []),
      { label: 'Steps', value: `${first} to ${run.steps.length}` },
      { label: 'SHA-256', value: flow.hash },
    ],
  };
}

async function play(flow: Flow, run: FlowRun, driver: Driver, commands: Commands, moved: () => void): Promise<Result> {
  const missed: number[] = [];
  for (const [at, step] of flow.steps.entries()) {
    const shown = run.steps[at];
    if (shown?.state !== 'waiting') continue;
    shown.state = 'running';
    moved();
    try {
      await commands.perform(step);
      shown.state = 'done';
    } catch (error) {
      const isExcused = error instanceof StepFailure && error.mismatch && step.optional;
      shown.state = isExcused ? 'skipped' : 'stopped';
      if (isExcused) missed.push(at + 1);
      else if (error instanceof StepFailure) return stoppedAt(at + 1, step.line, run, error.result);
      else throw error;
    }
  }
  const note = missed.length > 0 && `Optional steps that did not match: ${missed.join(', ')}.`;
  return { status: 'done', message: joinLines('The flow ran to its end.', note), after: driver.observation };
}

function stoppedAt(step: number, line: number, run: FlowRun, result: Result): Result {
  return {
    ...result,
    message: joinLines(`Stopped at step ${step} of ${run.steps.length}, on line ${line}.`, result.message),
  };
}
