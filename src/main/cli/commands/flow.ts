import { existsSync, mkdirSync, statSync } from 'node:fs';
import { dirname, parse } from 'node:path';
import { type Command, InvalidArgumentError } from 'commander';
import { messageOf, PlainError } from '../../../shared/errors';
import type { FlowRun } from '../../../shared/flow';
import { FlowLibrary } from '../../flows/library';
import { loadFlow } from '../../flows/load';
import { junitReport } from '../../flows/suite/junit';
import { bindVariables, maestroVariables, readAssignments } from '../../flows/variables';
import { joinLines } from '../../gate/result';
import { homeFolder } from '../../paths';
import { ProfileStore } from '../../policy/profiles/profile-store';
import { startLog } from '../../system/log';
import { printable } from '../../system/terminal';
import { checkOutput, writeWholeFile } from '../../system/whole-file';
import { runOwnFlow } from '../../tools/own-run';
import { present } from '../../tools/present';
import { withPrivateHost } from '../private-host';
import { type SessionOptions, secretsFromEnvironment, withSessionOptions } from '../session-options';
import { untilTerminated } from '../signals';
import { wholeNumber } from '../whole-number';
import { addFlowCheckCommand } from './flow-check';

interface Options extends SessionOptions {
  env?: string[];
  fromStep?: number;
  junit?: string;
  force?: boolean;
}

export function addFlowCommands(program: Command): void {
  const flow = program.command('flow').description('replay a Maestro flow');
  addFlowCheckCommand(flow);
  withSessionOptions(flow.command('run <file>'))
    .description('replay a file, or the saved flow of that name, with no window; what would be asked is denied')
    .option('-e, --env <NAME=value>', 'give a parameter its value', addAssignment)
    .option('--from-step <number>', 'go on from this step', wholeNumber)
    .option('--junit <file>', 'write a JUnit report')
    .option('--force', 'replace the report if it exists')
    .action(runAndReport);
}

function addAssignment(text: string, earlier: string[] = []): string[] {
  if (!/^\w+=/.test(text)) throw new InvalidArgumentError('Write it as NAME=value.');
  return [...earlier, text];
}

/** A report is written however the run ends. If it could not be, because its name is taken, the flow does not run. */
async function runAndReport(file: string, options: Options): Promise<void> {
  const output = { replace: options.force };
  if (options.junit) checkOutput(options.junit, output);
  const started = performance.now();
  let run: FlowRun | undefined;
  let problem: string | undefined;
  try {
    await replay(file, options, (now) => {
      printProgress(run, now);
      run = now;
    });
  } catch (error) {
    problem = messageOf(error);
    throw error;
  } finally {
    if (options.junit) {
      mkdirSync(dirname(options.junit), { recursive: true });
      const report = junitReport(run?.name ?? parse(file).name, (performance.now() - started) / 1000, problem, run);
      await writeWholeFile(options.junit, [report], output);
    }
  }
}

function printProgress(before: FlowRun | undefined, now: FlowRun): void {
  for (const [at, { text, state, number }] of now.steps.entries()) {
    const hasEnded = state !== 'waiting' && state !== 'running' && state !== before?.steps[at]?.state;
    if (hasEnded) console.log(printable(`${state.padEnd(7)} ${number}. ${text}`));
  }
}

/** A file comes before a saved flow of the same name. */
function isSaved(name: string): boolean {
  const isFile = existsSync(name) && !statSync(name).isDirectory();
  return !isFile && new FlowLibrary(homeFolder()).find(name) !== undefined;
}

async function replay(file: string, options: Options, follow: (run: FlowRun) => void): Promise<void> {
  const home = homeFolder();
  const flow = isSaved(file) ? new FlowLibrary(home).load(file) : loadFlow(file);
  const parameters = readAssignments(options.env ?? []);
  const environment = maestroVariables(process.env);
  const secrets = secretsFromEnvironment(options);
  bindVariables(
    flow,
    parameters,
    secrets.secrets().map(({ name }) => name),
    environment,
  );
  const profile = new ProfileStore(home).load(options.profile);
  const terminated = untilTerminated();
  startLog(home, 'flow');
  await withPrivateHost({ home, secrets }, async (host) => {
    const { device: deviceId, installHelper = false, fromStep } = options;
    const session = await host.supervisor.start({ deviceId, profile, mode: 'flow', installHelper });
    void terminated.then(() => session.stop('The command was ended.'));
    host.supervisor.events.on('change', () => {
      const run = session.view().flow;
      if (run) follow(run);
    });
    const { status, message, quoted } = await runOwnFlow(
      session,
      { load: () => flow, parameters, environment, fromStep },
      present,
    );
    await session.stop(status === 'done' ? 'The flow ran to its end.' : 'The flow stopped.');
    console.log(`${status === 'done' ? 'passed' : 'failed'}: recorded as session ${session.id}`);
    if (status !== 'done') throw new PlainError(joinLines(message, quoted));
  });
}
