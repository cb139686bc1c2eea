import type { Command } from 'commander';
import { CompanionStore } from '../../companion/store';
import { homeFolder } from '../../paths';
import { printable } from '../../system/terminal';

export function addCompanionCommand(program: Command): void {
  program
    .command('companion')
    .description('list the devices that are paired to answer cards')
    .option('--revoke <id>', 'unpair one first, at once')
    .action(({ revoke }: { revoke?: string }) => {
      const store = new CompanionStore(homeFolder());
      if (revoke !== undefined) store.revoke(revoke);
      const { devices } = store.read();
      for (const { id, name, origin, confirmed } of devices)
        console.log(printable(`${id}  ${confirmed ? 'window' : 'serve '}  ${origin}  ${name}`));
      if (devices.length === 0) console.log('No device is paired.');
    });
}
