import { resolve } from 'node:path';
import { type Command, InvalidArgumentError } from 'commander';
import { PlainError } from '../../../shared/errors';
import { changedLines } from '../../../shared/line-diff';
import { type UpstreamTerms, variableSchema } from '../../../shared/upstream';
import { type Proposal, UpstreamBackend } from '../../devices/upstream/backend';
import { ensureHome, homeFolder } from '../../paths';
import { printable } from '../../system/terminal';
import { untilTerminated } from '../signals';
import { saysYes } from '../yes-or-no';

interface ServerOptions {
  env?: Record<string, string>;
  keyVariable?: string;
}

interface Consent {
  accept?: string;
}

export function addUpstreamCommands(program: Command): void {
  const upstream = program.command('upstream').description('use another MCP phone server as a device');
  withServer(withConsent(upstream.command('add')))
    .description('add a server as the device upstream:NAME')
    .usage('<name> --map <map> [options] -- <command...>')
    .requiredOption('--map <map>', 'mobile-mcp, mirroir, or a map file')
    .option('--device <id>', "the server's own id for the device")
    .action(add);
  withConsent(upstream.command('review'))
    .description("show how a server's tools have changed, and accept them")
    .argument('<name>')
    .action((name: string, consent: Consent) =>
      withBackend(async (backend) => settle(await backend.review(name), consent)),
    );
  upstream
    .command('remove')
    .description('forget a server')
    .argument('<name>')
    .action((name: string) => withBackend((backend) => backend.remove(`upstream:${name}`)));
  withServer(upstream.command('draft'))
    .description("print a first map, guessed from a server's own tool list")
    .usage('<name> [options] -- <command...>')
    .action(draft);
}

function withServer(command: Command): Command {
  return command
    .argument('<name>', 'what to call it')
    .argument('<command...>', 'the program that starts it on stdio, with its arguments')
    .option('--env <NAME=value>', 'an environment variable for the server', addVariable)
    .option('--key-variable <NAME>', 'the environment variable that holds its key');
}

function withConsent(command: Command): Command {
  return command.option('--accept <digest>', 'with no terminal to ask in: the digest of the tools that you reviewed');
}

function addVariable(text: string, earlier: Record<string, string> = {}): Record<string, string> {
  const [name = '', value] = text.split(/=(.*)/s);
  if (value === undefined || !variableSchema.safeParse(name).success)
    throw new InvalidArgumentError('Write NAME=value.');
  return { ...earlier, [name]: value };
}

/** The server runs in a folder of its own, where `./server.js` would not be. */
function serverOf(
  words: string[],
  { env = {}, keyVariable }: ServerOptions,
): Pick<UpstreamTerms, 'command' | 'environment' | 'keyVariable'> {
  const [program = '', ...args] = words.map((word) => (/^\.\.?[\\/]/.test(word) ? resolve(word) : word));
  return { command: [program, ...args], environment: env, keyVariable };
}

async function withBackend(work: (backend: UpstreamBackend) => Promise<void>): Promise<void> {
  ensureHome(homeFolder());
  const backend = new UpstreamBackend({ home: homeFolder() });
  // The server is in a process group of its own, which Ctrl+C does not reach.
  void untilTerminated().then(() => backend.close());
  await work(backend).finally(() => backend.close());
}

function add(
  name: string,
  words: string[],
  options: ServerOptions & Consent & { map: string; device?: string },
): Promise<void> {
  const { map, device } = options;
  return withBackend(async (backend) => {
    await settle(await backend.propose({ name, map, device, ...serverOf(words, options) }), options);
    console.log(
      `Added upstream:${name}. Take this server out of your agent's own MCP settings, or it can go round Chaperone.`,
    );
  });
}

function draft(name: string, words: string[], options: ServerOptions): Promise<void> {
  return withBackend(async (backend) => void process.stdout.write(await backend.draft(name, serverOf(words, options))));
}

async function settle({ changes, misfits, digest, accept }: Proposal, consent: Consent): Promise<void> {
  for (const { name, change, used, before, after } of changes) {
    console.log(printable(`${change.padEnd(8)}${name} (${used ? 'used by the map' : 'unreachable'})`));
    const lines = change === 'changed' ? changedLines(before ?? '', after ?? '') : [];
    for (const { sign, text } of lines) console.log(printable(`  ${sign} ${text.trim()}`));
  }
  if (changes.length === 0) console.log('The tools are those that were accepted.');
  if (changes.length > 0 && misfits.length === 0) await confirm(digest.slice(0, 16), consent);
  await accept();
}

async function confirm(digest: string, { accept }: Consent): Promise<void> {
  if (accept === digest) return;
  if (accept) throw new PlainError(`These are not the tools that you reviewed: their digest is ${digest}.`);
  if (!process.stdin.isTTY) throw new PlainError(`Nothing was changed. To accept these tools, add --accept ${digest}`);
  if (!(await saysYes('Accept these tools?'))) throw new PlainError('Nothing was changed.');
}
