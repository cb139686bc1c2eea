// node scripts/check-phone.mjs android|ios DEVICE REPORTS
// Runs the self-test and a flow on one device with the built app, and keeps their reports in the folder REPORTS.
import { spawnSync } from 'node:child_process';
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { root, SetupError, script } from './setup/run.mjs';

/** Shows what the command prints, keeps it in `report`, and returns whether it passed. */
function chaperone(args, report) {
  const options = { stdio: ['ignore', 'pipe', 'inherit'], encoding: 'utf8' };
  const { status, stdout } = spawnSync(process.execPath, [join(root, 'bin/chaperone.mjs'), ...args], options);
  process.stdout.write(stdout);
  writeFileSync(report, stdout);
  return status === 0;
}

await script(() => {
  const [system, device, reports] = process.argv.slice(2);
  if (!['android', 'ios'].includes(system) || !reports) {
    throw new SetupError('usage: check-phone.mjs android|ios DEVICE REPORTS');
  }
  mkdirSync(reports, { recursive: true });
  const target = ['--device', device, '--install-helper'];
  const flow = ['flow', 'run', join(root, `e2e/phones/${system}.yaml`), '--profile', 'test-device'];
  const junit = ['--junit', join(reports, 'flow.xml'), '--force'];
  // The flow runs even if the self-test fails, so that one run tells all that it can.
  const passed = {
    'the self-test': chaperone(['selftest', ...target, '--json'], join(reports, 'selftest.json')),
    'the flow': chaperone([...flow, ...target, ...junit], join(reports, 'flow.txt')),
  };
  const failed = Object.keys(passed).filter((name) => !passed[name]);
  if (failed.length > 0) throw new SetupError(`${failed.join(' and ')} failed on ${device}. See ${reports}.`);
});
