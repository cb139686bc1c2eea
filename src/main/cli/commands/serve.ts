import { type Command, InvalidArgumentError, Option } from 'commander';
import { counted } from '../../../shared/counted';
import { PlainError } from '../../../shared/errors';
import { portSchema } from '../../../shared/requests/companion';
import { openHost } from '../../app/host';
import { logChanges } from '../../app/log-changes';
import { AuditReader } from '../../audit/reader';
import { placeOf } from '../../companion/address';
import { homeFolder } from '../../paths';
import { ProfileStore } from '../../policy/profiles/profile-store';
import { startLog } from '../../system/log';
import { printable } from '../../system/terminal';
import { type SessionOptions, secretsFromEnvironment, withSessionOptions } from '../session-options';
import { untilTerminated } from '../signals';

const MOST_LISTED = 50;

interface ServeOptions extends SessionOptions {
  failOnDenial?: boolean;
  companion?: string | true;
  companionPort?: number;
}

function portNumber(text: string): number {
  const { data } = portSchema.safeParse(/^\d+$/.test(text) && Number(text));
  if (!data) throw new InvalidArgumentError('Give a number from 1024 to 65535.');
  return data;
}

export function addServeCommand(program: Command): void {
  withSessionOptions(program.command('serve'))
    .description('run a session with no window; what would be asked is denied')
    .option('--fail-on-denial', 'at the end, exit with 1 if any action was denied')
    .option('--companion [address]', 'ask paired devices instead, and print a link that pairs one')
    .addOption(
      new Option('--companion-port <port>', 'the loopback port of the companion page, which is kept for next time')
        .argParser(portNumber)
        .implies({ companion: true }),
    )
    .action(serve);
}

async function failOnDenial(home: string, session: string): Promise<void> {
  const reader = new AuditReader(home);
  try {
    const { entries, next } = await reader.search({ session, status: 'denied', limit: MOST_LISTED });
    if (entries.length === 0) return;
    const lines = entries.toReversed().map(({ seq, agent, summary, message }) => {
      return printable(`  #${seq} ${agent}: ${summary}${message ? `. ${message.split('\n')[0]}` : ''}`);
    });
    const count = `${next === undefined ? '' : 'at least '}${counted(entries.length, 'action')}`;
    throw new PlainError([`Session ${session} denied ${count}:`, ...lines].join('\n'));
  } finally {
    await reader.close();
  }
}

async function serve(options: ServeOptions): Promise<void> {
  const terminated = untilTerminated();
  const home = homeFolder();
  const profile = new ProfileStore(home).load(options.profile);
  const { address, port } = placeOf(typeof options.companion === 'string' ? options.companion : 'localhost');
  startLog(home, 'serve');
  const host = await openHost({ home, secrets: secretsFromEnvironment(options) });
  logChanges(host.supervisor);
  let id: string;
  try {
    if (host.audit.setAside)
      console.error(`chaperone: the record was damaged. What could not be used is kept in ${host.audit.setAside}.`);
    const companion =
      options.companion !== undefined && (await host.companion.start(address, options.companionPort ?? port));
    const session = await host.supervisor.start({
      deviceId: options.device,
      profile,
      mode: 'serve',
      installHelper: options.installHelper ?? false,
    });
    id = session.id;
    const { device, link } = session.view();
    if (link.warning) console.error(printable(`chaperone: ${link.warning}`));
    if (companion && address)
      console.error(`chaperone: have your proxy send ${address} to http://127.0.0.1:${companion.port}`);
    const ready = printable(`ready: session ${session.id} on ${device.model}, profile ${profile.name}`);
    console.log(companion ? `${ready}\npair ${companion.api.pairing.newLink()}` : ready);
    await terminated;
  } finally {
    await host.close();
  }
  if (options.failOnDenial) await failOnDenial(home, id);
}
