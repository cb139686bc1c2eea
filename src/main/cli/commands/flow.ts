import { type Command, InvalidArgumentError } from 'commander';
import { allowedHost } from '../../flows/script/http';
import { FlowCommand, type FlowRunOptions } from '../flow-run/run';
import { withSessionOptions } from '../session-options';
import { wholeNumber } from '../whole-number';
import { checkFlows } from './flow-check';

export function addFlowCommands(program: Command): void {
  const flow = program.command('flow').description('run or check Maestro flows');
  const run = flow.command('run <paths...>');
  // An InvalidArgumentError would quote the value, which may be a password.
  const addAssignment = (text: string, earlier: string[] = []): string[] =>
    /^\w+=/.test(text)
      ? [...earlier, text]
      : run.error('error: write each -e as NAME=value, with only letters, digits and _ in the name.');
  withSelection(withSessionOptions(run, { severalDevices: true }))
    .description('run files, folders or saved flows with no window; what would be asked is denied')
    .option('-e, --env <NAME=value>', 'give a parameter its value', addAssignment)
    .option('--retries <number>', 'run a failed flow again, up to this many times', retries)
    .option('--allow-http <host>', 'let scripts reach this host; repeat it for more', addHost)
    .option('--from-step <number>', 'go on from this step of one flow', wholeNumber)
    .option('--junit <file>', 'write a JUnit report, with pictures of failures beside it')
    .option('--export <file>', 'write a signed evidence bundle; further devices get FILE-2.zip and so on')
    .option('--force', 'replace the report and the bundles if they exist')
    .action((paths: string[], options: FlowRunOptions) => new FlowCommand(paths, options).run());
  withSelection(flow.command('check <paths...>'))
    .description('find every problem in flows, their subflows and their scripts, with no device')
    .option('--json', 'print one line of JSON for each flow')
    .action(checkFlows);
}

function withSelection(command: Command): Command {
  return command
    .option('--config <file>', "use this in place of the folder's config.yaml")
    .option('--include-tags <tags>', 'take only flows that have one of these tags', addTags)
    .option('--exclude-tags <tags>', 'leave out flows that have one of these tags', addTags);
}

function addTags(text: string, earlier: string[] = []): string[] {
  return [...earlier, ...text.split(',').flatMap((tag) => tag.trim() || [])];
}

function addHost(text: string, earlier: string[] = []): string[] {
  if (!allowedHost(text)) throw new InvalidArgumentError('Give a host, such as api.example.com or localhost:8080.');
  return [...earlier, text];
}

function retries(text: string): number {
  if (!/^(\d|10)$/.test(text)) throw new InvalidArgumentError('Give a whole number from 0 to 10.');
  return Number(text);
}
