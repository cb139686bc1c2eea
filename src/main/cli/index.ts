import { Command, CommanderError } from 'commander';
import manifest from '../../../package.json';
import { messageOf, PlainError } from '../../shared/errors';
import { takeKeyFromEnvironment } from '../audit/chain/given-key';
import { unstartedRun } from '../audit/unstarted-run';
import { homeFolder } from '../paths';
import { logError } from '../system/log';
import { printable } from '../system/terminal';

const WRONG_USAGE = 2;

/** Each file of commands, with the names that it adds, in the order of the help. */
const COMMANDS: [names: string[], load: () => Promise<(program: Command) => void>][] = [
  [['connect'], async () => (await import('./commands/connect')).addConnectCommand],
  [['serve'], async () => (await import('./commands/serve')).addServeCommand],
  [['companion'], async () => (await import('./commands/companion')).addCompanionCommand],
  [['demo'], async () => (await import('./commands/demo')).addDemoCommand],
  [['devices'], async () => (await import('./commands/devices')).addDevicesCommand],
  [['upstream'], async () => (await import('./commands/upstream')).addUpstreamCommands],
  [['doctor'], async () => (await import('./commands/doctor')).addDoctorCommand],
  [['selftest'], async () => (await import('./commands/selftest')).addSelfTestCommand],
  [['audit'], async () => (await import('./commands/audit')).addAuditCommands],
  [['receipt', 'export', 'verify'], async () => (await import('./commands/evidence')).addEvidenceCommands],
  [['policy'], async () => (await import('./commands/policy')).addPolicyCommands],
  [['flow'], async () => (await import('./commands/flow')).addFlowCommands],
];

takeKeyFromEnvironment();

const program = new Command('chaperone')
  .description(`${manifest.description}\nWith no command, it opens the app.`)
  .version(manifest.version)
  .showHelpAfterError('Add --help to see how it is used.')
  .exitOverride();

// The launcher starts the bridge itself. It is named here for the help.
program
  .command('mcp')
  .description('the stdio bridge that MCP clients start')
  .option('--hold <seconds>', 'how long a call waits for the person');

// `chaperone audit search | head` closes the pipe early, which is no fault.
process.stdout.on('error', () => undefined);

const args = process.argv.slice(2);
// Before the arguments are read, since wrong usage refuses a run too.
if (args[0] === 'flow' && args[1] === 'run' && !args.includes('--help') && !args.includes('-h'))
  unstartedRun.trySet(homeFolder());

try {
  // Loading takes most of a short command's time, so only the one that is named is loaded. The help needs them all.
  const named = COMMANDS.filter(([names]) => names.includes(args[0] ?? ''));
  for (const [, load] of named.length > 0 ? named : COMMANDS) (await load())(program);
  await program.parseAsync(args, { from: 'user' });
} catch (error) {
  if (error instanceof CommanderError) {
    process.exitCode = error.exitCode === 0 ? 0 : WRONG_USAGE;
  } else {
    logError('command', error);
    const isExpected = error instanceof PlainError || !(error instanceof Error) || 'syscall' in error;
    const lines = (isExpected ? messageOf(error) : String(error.stack)).split('\n').map(printable);
    // A start that failed halfway may have left something listening, so the process does not wait to run out of work.
    process.stdout.write('', () => process.stderr.write(`chaperone: ${lines.join('\n')}\n`, () => process.exit(1)));
  }
}
