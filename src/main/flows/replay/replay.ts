import { randomUUID } from 'node:crypto';
import { PlainError } from '../../../shared/errors';
import type { FlowRun, RunStep } from '../../../shared/flow';
import { withoutValues } from '../../gate/intent';
import { joinLines, type Result } from '../../gate/result';
import { escapedForms, findSecrets } from '../../policy/privacy/spellings';
import type { FlowTerms } from '../../session/flow-runs';
import type { ToolContext } from '../../session/tool-context';
import type { Flow } from '../format/flow';
import { flatten, outlineStep, type Row, type Rows, rowsOf } from '../format/outline';
import { expressionsIn } from '../format/template';
import { FlowLibrary } from '../library';
import { isProposed } from '../proposals';
import { Scripts } from '../script/scripts';
import { bindVariables, givenWins, secretFor, type Variables } from '../variables';
import { type CallTool, Driver } from './driver';
import { Player, Stop } from './player';
import { Scope, type Shared } from './scope';
import { Commands } from './steps';

const MOST_LOG_LINES = 1000;
const QUERY = 'https://example.com/?';
const PASSWORD_NAME = /pass(?:word|wd|code|phrase)|(?:pwd|secret|token|api_?key|(?:^|_)(?:pass|pw|pin))_?\d*$/i;

export interface RunOptions {
  /** Called again once the run is approved, since the approval is for one text. */
  load(): Flow;
  /** They win over the flow's own `env`. */
  parameters: Map<string, string>;
  /** The `MAESTRO_…` variables, which do not. For the command line only. */
  environment?: Map<string, string>;
  /** The hosts that scripts may reach. For the command line only. */
  allowHttp?: string[];
  /** What the run is called in place of the flow's name. */
  title?: string;
  /** Which of a suite's devices this is, counted from 0. */
  shard?: number;
  /** Among the flow's own steps, counted from 1. */
  fromStep?: number;
  /** Set where the person started the run, and reads how it ended. */
  byPerson?: boolean;
}

/** Throws unless a run can begin at this step. */
export function checkStart(flow: Flow, fromStep = 1): void {
  if (fromStep > flow.steps.length) throw new PlainError(`The flow has only ${flow.steps.length} steps.`);
  const script = rowsBefore(rowsOf(flow), fromStep).find(({ step }) => /^(?:run|eval)-script$/.test(step.kind));
  if (script)
    throw new PlainError(
      `Later steps may need what the script in step ${script.number} works out. Run the whole flow.`,
    );
}

function rowsBefore(rows: Rows, fromStep: number): Row[] {
  return fromStep === 1 ? [] : flatten({ ...rows, steps: rows.steps.slice(0, fromStep - 1), onComplete: [] });
}

/** Asks for the run's approval, then takes each step through the gate until one does not match. */
export async function replayFlow(context: ToolContext, call: CallTool, options: RunOptions): Promise<Result> {
  const { load, parameters, fromStep = 1, byPerson } = options;
  const flow = load();
  const { name, hash } = flow;
  checkStart(flow, fromStep);
  const secretNames = context.filter.terms().map((secret) => secret.name);
  const stored = secretNames.map((each) => context.filter.secret(each).value);
  // The environment is also where the command line's secrets come from.
  const environment = [...(options.environment ?? [])].filter(
    ([each, value]) => !secretFor(each, secretNames) && findSecrets(value, stored).length === 0,
  );
  const variables = bindVariables(flow, parameters, secretNames, new Map(environment));
  if (byPerson) hidePasswords(context, [...environment, ...parameters]);
  const rows = rowsOf(flow, (app) => context.device.appName(app));
  const textOf = (row: Row): string => context.filter.forRecord(row.text);
  const shown = new Map(
    flatten(rows).map((row): [Row, RunStep] => [row, { ...outlineStep(row), text: textOf(row), state: 'waiting' }]),
  );
  const run: FlowRun = {
    id: randomUUID(),
    name: options.title || name,
    hash,
    state: 'running',
    fromStep,
    steps: [...shown.values()],
    log: [],
  };
  const { platform, id: device } = context.session.device;
  const values = Object.entries({
    ...Object.fromEntries([...environment, ...parameters]),
    MAESTRO_FILENAME: name,
    MAESTRO_DEVICE_UDID: device,
    MAESTRO_SHARD_ID: `${(options.shard ?? 0) + 1}`,
    MAESTRO_SHARD_INDEX: `${options.shard ?? 0}`,
  });
  const env = new Map([...flow.env].filter(([each, text]) => !parameters.has(each) || !givenWins(each, text)));
  const outside = (own: Pick<Shared, 'scripts' | 'log'>): Scope =>
    new Scope(
      { ...own, platform, secretNames },
      values.map(([each, text]) => [each, { text }]),
    );
  const apps = await appsOf(variables, outside({ scripts: new Scripts(context.signal), log: () => undefined }), env);
  // The values are left out, since one might be a password. Each step records what it may.
  const recorded = { action: 'run', name, sha256: hash, parameters: [...variables.values.keys()], from_step: fromStep };
  const own = context.nested({
    tool: 'flow',
    arguments: recorded,
    claim: withoutValues(context.claim, [...parameters.values()]),
  });
  return own.runFlow(termsOf(context, flow, run, variables, apps, byPerson), async (moved) => {
    if (load().hash !== hash) throw new PlainError('The flow has changed, so the approval is void. No step was run.');
    const show = (row: Row, change: Partial<RunStep>): void => {
      // A text is known to be a password only once it has been typed into such a field.
      const hasEnded = change.state === 'done' || change.state === 'stopped';
      Object.assign(shown.get(row) ?? {}, change, hasEnded && { text: textOf(row) });
      if (change.state !== 'waiting') moved();
    };
    const log = (line: string): void => {
      if (run.log.length < MOST_LOG_LINES) run.log.push(context.filter.forRecord(line));
    };
    const scripts = new Scripts(context.signal, byPerson ? options.allowHttp : []);
    const rest = fromStep === 1 ? rows : { ...rows, onStart: [], steps: rows.steps.slice(fromStep - 1) };
    try {
      const scope = await outside({ scripts, log }).with(env);
      const inFlow = context.inFlow(name);
      const ownApp = byPerson && (await scope.fill(flow.appId).catch(() => ''));
      const driver = new Driver(ownApp ? inFlow.owning(ownApp) : inFlow, call);
      const commands = new Commands(driver, isProposed(flow) || (!byPerson && takesValues(rows, parameters)));
      const folder = flow.unhashed?.folder ?? new FlowLibrary(context.home).folder;
      const player = new Player({ flow, folder, driver, commands, signal: context.signal, show });
      for (const { step } of rowsBefore(rows, fromStep))
        if (step.kind === 'type') commands.noteTyped(await scope.fill(step.text).catch(() => ''));
      await player.play(rest, scope);
      return ranToEnd(run, driver);
    } catch (error) {
      if (!(error instanceof Stop)) throw error;
      run.stoppedAt = error.row.number;
      return stoppedAt(flow, error.row, error.result);
    } finally {
      await scripts.close();
    }
  });
}

/** A link, an assertion or a script may use a password before any field has shown what it is. */
function hidePasswords({ filter }: ToolContext, values: [name: string, value: string][]): void {
  for (const [, value] of values.filter(([name]) => PASSWORD_NAME.test(name))) {
    const inLink = new URL(`${QUERY}${value}`).href.slice(QUERY.length);
    for (const spelling of [...escapedForms(value), inLink]) filter.neverStore(spelling, undefined);
  }
}

/** An agent can also give a value by putting it on a screen that the flow copies from. */
function takesValues(rows: Rows, parameters: Map<string, string>): boolean {
  return (
    parameters.size > 0 || flatten(rows).some(({ step }) => 'written' in step && step.written.name === 'copyTextFrom')
  );
}

/** Worked out before the approval, with no `http`. An app that cannot be known yet is left out, and so is asked about. */
async function appsOf({ apps }: Variables, outside: Scope, env: Flow['env']): Promise<string[]> {
  const ids = new Set<string>();
  const scope = await outside.with(env).catch(() => outside);
  // A plain name in these is one from outside the flow, but an expression may read its `env`.
  for (const app of apps) ids.add(await (expressionsIn(app).length > 0 ? scope : outside).fill(app).catch(() => ''));
  await outside.shared.scripts.close();
  return [...ids].filter((id) => id !== '' && id !== 'undefined');
}

function termsOf(
  context: ToolContext,
  flow: Flow,
  run: FlowRun,
  variables: Variables,
  ids: string[],
  byPerson?: boolean,
): FlowTerms {
  const { values, secrets } = variables;
  const apps = ids.map((id) => ({ id, name: context.device.appName(id) }));
  const files = [...flow.files.keys(), ...flow.media.keys()].slice(1);
  return {
    run,
    files: flow.files,
    folder: flow.unhashed?.folder,
    apps,
    byPerson,
    // The person's run has no card. Its values tell a retry from another flow, so they must not change once typed.
    parameters: [...values].map(([label, value]) => ({
      label,
      value: byPerson ? value : context.filter.hideSecrets(value),
    })),
    details: [
      { label: 'Apps', value: apps.map(({ name }) => name).join(', ') },
      ...ids.map((value) => ({ label: 'App', value })),
      { label: 'Secrets', value: secrets.join(', ') },
      { label: 'Steps', value: `${run.fromStep} to ${flow.steps.length}` },
      { label: 'Also uses', value: files.join(', ') },
      { label: 'SHA-256', value: flow.hash },
    ].filter(({ value }) => value !== ''),
  };
}

function ranToEnd({ steps }: FlowRun, driver: Driver): Result {
  const missed = steps.flatMap(({ state, number }) => (state === 'excused' ? number : []));
  const note = missed.length > 0 && `Optional steps that did not match: ${missed.join(', ')}.`;
  return { status: 'done', message: joinLines('The flow ran to its end.', note), after: driver.observation };
}

function stoppedAt(flow: Flow, { number, file, line }: Row, result: Result): Result {
  const step = /^\d/.test(number) ? `${number} of ${flow.steps.length}` : number;
  const place = file === flow.file ? `line ${line}` : `line ${line} of ${file}`;
  return { ...result, message: joinLines(`Stopped at step ${step}, on ${place}.`, result.message) };
}
