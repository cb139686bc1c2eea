import { Command, CommanderError } from 'commander';
import manifest from '../../../package.json';
import { messageOf, PlainError } from '../../shared/errors';
import { takeKeyFromEnvironment } from '../audit/chain/given-key';
import { markUnstartedRun } from '../audit/unstarted-run';
import { homeFolder } from '../paths';
import { logError } from '../system/log';
import { printable } from '../system/terminal';
import { addAuditCommands } from './commands/audit';
import { addCompanionCommand } from './commands/companion';
import { addConnectCommand } from './commands/connect';
import { addDemoCommand } from './commands/demo';
import { addDevicesCommand } from './commands/devices';
import { addDoctorCommand } from './commands/doctor';
import { addEvidenceCommands } from './commands/evidence';
import { addFlowCommands } from './commands/flow';
import { addPolicyCommands } from './commands/policy';
import { addSelfTestCommand } from './commands/selftest';
import { addServeCommand } from './commands/serve';
import { addUpstreamCommands } from './commands/upstream';

const WRONG_USAGE = 2;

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
addConnectCommand(program);
addServeCommand(program);
addCompanionCommand(program);
addDemoCommand(program);
addDevicesCommand(program);
addUpstreamCommands(program);
addDoctorCommand(program);
addSelfTestCommand(program);
addAuditCommands(program);
addEvidenceCommands(program);
addPolicyCommands(program);
addFlowCommands(program);

// `chaperone audit search | head` closes the pipe early, which is no fault.
process.stdout.on('error', () => undefined);

const args = process.argv.slice(2);
// Before the arguments are read, since wrong usage refuses a run too.
if (args[0] === 'flow' && args[1] === 'run' && !args.includes('--help') && !args.includes('-h'))
  markUnstartedRun(homeFolder());

try {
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
