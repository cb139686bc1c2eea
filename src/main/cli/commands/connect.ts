import { type Command, InvalidArgumentError, Option } from 'commander';
import {
  CLIENT_IDS,
  type ClientId,
  type ClientReport,
  changedNotice,
  type FileChange,
  rulesByDefault,
} from '../../../shared/clients';
import { PlainError } from '../../../shared/errors';
import { thisComputer } from '../../clients/computer';
import { changeClient, previewClient, type Setup } from '../../clients/connect';
import { diagnoseClients } from '../../clients/diagnose';
import { bridgeCommand, scriptedBridge } from '../../mcp/bridge-command';
import { Keys } from '../../mcp/keys';
import { ensureHome, homeFolder } from '../../paths';
import { ProfileStore } from '../../policy/profiles/profile-store';
import { printable } from '../../system/terminal';
import { TOOLS } from '../../tools/toolbox';

interface Options {
  disconnect?: boolean;
  dryRun?: boolean;
  rules?: boolean;
  switchOff?: boolean;
  switchOn?: boolean;
  withKey?: boolean;
}

const VERBS = {
  create: ['Would create', 'Created'],
  change: ['Would change', 'Changed'],
  delete: ['Would delete', 'Deleted'],
} as const;

const say = (line: string): void => console.log(printable(line));

/** Also takes a name as it is written, such as "VS Code" or "Gemini CLI". */
function clientNamed(name: string): ClientId {
  const letters = (text: string): string => text.toLowerCase().replace(/[^a-z]|cli$/g, '');
  const id = CLIENT_IDS.find((each) => letters(each) === letters(name));
  if (!id) throw new InvalidArgumentError(`The clients are: ${CLIENT_IDS.join(', ')}.`);
  return id;
}

function printFindings({ findings }: ClientReport): void {
  for (const { level, text, fix } of findings) say(`  ${level}: ${text} ${fix}`);
}

function printReport(report: ClientReport): void {
  const state = report.connected ? 'connected' : report.found ? 'not connected' : 'not found';
  say(`${report.id.padEnd(15)} ${state.padEnd(14)} ${report.file}`);
  printFindings(report);
}

function printChange({ file, kind, lines, backup }: FileChange, isMade: boolean): void {
  say(`${VERBS[kind][isMade ? 1 : 0]} ${file}`);
  for (const { sign, text } of lines) say(`${sign} ${text.replaceAll('\t', '  ')}`);
  if (backup) say(`The file as it was: ${backup}`);
}

function keyFromEnvironment(keys: Keys): string {
  const key = process.env.CHAPERONE_KEY?.trim();
  if (!key) throw new PlainError('--with-key needs the key in the environment variable CHAPERONE_KEY.');
  keys.identify(key);
  return key;
}

function openSetup(): { setup: Setup; keys: Keys; reports(): ClientReport[] } {
  const home = homeFolder();
  ensureHome(home);
  const setup = {
    computer: thisComputer(),
    bridge: bridgeCommand(home),
    scripted: scriptedBridge(home),
    tools: TOOLS.map(({ name }) => name),
  };
  const keys = new Keys(home, new ProfileStore(home));
  return { setup, keys, reports: () => diagnoseClients(setup, keys) };
}

function printAdvice(before: ClientReport, after: ClientReport, { disconnect, rules }: Options): void {
  if (disconnect) {
    if (before.rules?.inPlace && !rules) say('Any shell rules stay. To remove them too, add --rules.');
    return;
  }
  if (!before.found) say(`${before.name} does not seem to be installed for this user.`);
  printFindings(after);
  if (after.rules && !after.rules.inPlace) say(`You can add --rules. ${after.rules.summary}`);
  else if (after.rules && !before.rules?.inPlace) say(`Its rules are on. ${after.rules.summary}`);
  if (after.phoneServers.some(({ isOff }) => isOff)) say('To get its other phone servers back, add --switch-on.');
  if (rules && !after.rules) say(`${after.name} has no rules that Chaperone can set.`);
}

function serversOff({ phoneServers }: ClientReport, options: Options): string[] | undefined {
  if (options.switchOff) return phoneServers.map(({ name }) => name);
  return options.switchOn || options.disconnect ? [] : undefined;
}

function connect(client: ClientId, options: Options): void {
  const { disconnect, dryRun, withKey } = options;
  const { setup, keys, reports } = openSetup();
  const report = (): ClientReport => reports().find(({ id }) => id === client) as ClientReport;
  const before = report();
  const request = {
    client,
    connect: !disconnect,
    rules: options.rules ?? (!disconnect && rulesByDefault(before)),
    key: withKey ? keyFromEnvironment(keys) : undefined,
    off: serversOff(before, options),
  };
  const changes = (dryRun ? previewClient : changeClient)(setup, request);
  for (const change of changes) printChange(change, !dryRun);
  const state = disconnect ? 'disconnected' : 'connected';
  if (changes.length === 0) say(`${before.name} is already ${state}. Nothing was changed.`);
  else say(dryRun ? 'Nothing was changed.' : changedNotice(before, !disconnect));
  if (!dryRun) printAdvice(before, report(), options);
}

export function addConnectCommand(program: Command): void {
  program
    .command('connect')
    .description("add Chaperone to an MCP client's config, or with no client list them all")
    .argument('[client]', CLIENT_IDS.join(', '), clientNamed)
    .option('--disconnect', 'take Chaperone out of the config')
    .option('--dry-run', 'show the change, and make none')
    .option(
      '--rules',
      "add, or remove, rules that deny adb in its shell and allow Chaperone's tools (a new connection adds them)",
    )
    .option('--no-rules', 'connect without the rules')
    .addOption(new Option('--switch-off', 'switch off its other phone servers').conflicts(['disconnect', 'switchOn']))
    .option('--switch-on', 'switch them back on, as --disconnect does')
    .addOption(new Option('--with-key', 'write the key in CHAPERONE_KEY into the config').conflicts('disconnect'))
    .action((client: ClientId | undefined, options: Options, command: Command) => {
      if (client) connect(client, options);
      else if (Object.keys(options).length > 0) command.error('error: name the client');
      else openSetup().reports().forEach(printReport);
    });
}
