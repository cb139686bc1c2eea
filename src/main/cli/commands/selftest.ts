import type { Command } from 'commander';
import { stepText, summaryText } from '../../../shared/selftest';
import { homeFolder } from '../../paths';
import { printable } from '../../system/terminal';
import { withPrivateHost } from '../private-host';
import { withProgress } from '../progress';

interface Options {
  device: string;
  installHelper?: boolean;
  json?: boolean;
}

export function addSelfTestCommand(program: Command): void {
  program
    .command('selftest')
    .description("try every route to a phone, inside the phone's Settings, and report what works")
    .requiredOption('--device <id>', 'a device, as `chaperone devices` lists it')
    .option('--install-helper', 'consent to installing the snapshot helper for the test')
    .option('--json', 'the report as one JSON object')
    .action(selfTest);
}

async function selfTest({ device, installHelper = false, json }: Options): Promise<void> {
  const print = (text: string): void => console.log(text.split('\n').map(printable).join('\n'));
  const report = await withPrivateHost({ home: homeFolder() }, ({ supervisor }) =>
    withProgress('Testing', ({ signal = new AbortController().signal }) =>
      supervisor.selfTest(device, 'serve', { installHelper, signal, onStep: (step) => json || print(stepText(step)) }),
    ),
  );
  if (json) console.log(JSON.stringify(report));
  else print(`\n${summaryText(report)}`);
  if (!report.ok) process.exitCode = 1;
}
