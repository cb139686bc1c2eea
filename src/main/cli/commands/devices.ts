import type { Command } from 'commander';
import { DeviceRegistry } from '../../app/devices';
import { homeFolder } from '../../paths';
import { printable } from '../../system/terminal';

export function addDevicesCommand(program: Command): void {
  program
    .command('devices')
    .description('list what is attached')
    .option('--json', 'one JSON object for each device')
    .action(listDevices);
}

async function listDevices({ json }: { json?: boolean }): Promise<void> {
  const registry = new DeviceRegistry(homeFolder());
  const { devices, problems } = await registry.list().finally(() => registry.close());
  const width = Math.max(...devices.map(({ id }) => id.length));
  for (const device of devices) {
    const { id, state, model, detail, simulated, fix } = device;
    const line = `${id.padEnd(width)}  ${state.padEnd(12)}  ${model}, ${detail}${simulated ? ' (simulated)' : ''}`;
    console.log(json ? JSON.stringify(device) : printable(line));
    if (fix && !json) console.log(`${' '.repeat(width)}  ${printable(fix)}`);
  }
  for (const { problem, fix } of problems) console.error(printable(`${problem} ${fix}`));
}
