import type { Command } from 'commander';
import { ADB_DOWNLOAD, type Check, TOPICS, tally } from '../../../shared/doctor';
import { DeviceRegistry } from '../../app/devices';
import { AuditReader } from '../../audit/reader';
import { examine } from '../../doctor/examine';
import { homeFolder } from '../../paths';
import { logFile } from '../../system/log';
import { printable } from '../../system/terminal';

const INDENT = ' '.repeat(9);

export function addDoctorCommand(program: Command): void {
  program
    .command('doctor')
    .description('say what is wrong, and how to fix it')
    .option('--json', 'one JSON object for each check')
    .action(doctor);
}

function linesOf({ status, title, finding, fix, command, help }: Check): string[] {
  const [first, ...more] = finding.split('\n');
  const download = help === 'adb' ? [`Download: ${ADB_DOWNLOAD}`] : [];
  const advice = [...more, ...(fix?.split('\n') ?? []), ...download, ...(command ? [`$ ${command}`] : [])];
  return [`${status.padEnd(INDENT.length)}${title}: ${first}`, ...advice.map((line) => INDENT + line)];
}

async function doctor({ json }: { json?: boolean }): Promise<void> {
  const home = homeFolder();
  const installation = { home, devices: new DeviceRegistry(home), reader: new AuditReader(home) };
  const checks: Check[] = [];
  for (const pending of TOPICS.map((topic) => examine(topic, installation))) {
    for (const check of await pending) {
      checks.push(check);
      console.log(json ? JSON.stringify(check) : linesOf(check).map(printable).join('\n'));
    }
  }
  await Promise.all([installation.devices.close(), installation.reader.close()]);
  if (!json) console.log(`\n${tally(checks)} The diagnostic log is ${printable(logFile(home))}`);
  if (checks.some(({ status }) => status === 'failed')) process.exitCode = 1;
}
