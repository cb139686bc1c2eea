import type { Command } from 'commander';
import { openHost } from '../../app/host';
import { logChanges } from '../../app/log-changes';
import { homeFolder } from '../../paths';
import { ProfileStore } from '../../policy/profiles/profile-store';
import { startLog } from '../../system/log';
import { printable } from '../../system/terminal';
import { type SessionOptions, secretsFromEnvironment, withSessionOptions } from '../session-options';
import { untilTerminated } from '../signals';

export function addServeCommand(program: Command): void {
  withSessionOptions(program.command('serve'))
    .description('run a session with no window; what would be asked is denied')
    .action(serve);
}

async function serve(options: SessionOptions): Promise<void> {
  const terminated = untilTerminated();
  const home = homeFolder();
  const profile = new ProfileStore(home).load(options.profile);
  startLog(home, 'serve');
  const host = await openHost({ home, secrets: secretsFromEnvironment(options) });
  logChanges(host.supervisor);
  try {
    if (host.audit.setAside)
      console.error(`chaperone: the record was damaged. What could not be used is kept in ${host.audit.setAside}.`);
    const session = await host.supervisor.start({
      deviceId: options.device,
      profile,
      mode: 'serve',
      installHelper: options.installHelper ?? false,
    });
    const { device, link } = session.view();
    if (link.warning) console.error(printable(`chaperone: ${link.warning}`));
    console.log(printable(`ready: session ${session.id} on ${device.model}, profile ${profile.name}`));
    await terminated;
  } finally {
    await host.close();
  }
}
