import { join } from 'node:path';
import type { Command } from 'commander';
import { DEFAULT_PROFILE } from '../../../shared/profile';
import type { Answer, Card } from '../../../shared/session';
import type { Host } from '../../app/host';
import { runSampleAgent, SAMPLE_TASK } from '../../app/sample-agent';
import { exportBundle } from '../../evidence/export';
import { verifyBundle } from '../../evidence/verify';
import { ensurePrivateFolder, homeFolder } from '../../paths';
import { withPrivateHost } from '../private-host';
import { untilTerminated } from '../signals';
import { answerCardsInTerminal, hasTerminal } from '../terminal-cards';

export function addDemoCommand(program: Command): void {
  program.command('demo').description('watch a scripted agent on the demo phone, in this terminal').action(demo);
}

/** What a careful person would say: yes to the task, and no to handing a code to anyone. */
function carefulAnswer({ details }: Card): Answer {
  return details.some(({ label }) => label === 'Code from')
    ? { choice: 'deny', message: 'That is not part of the task.' }
    : { choice: 'approve' };
}

async function demo(): Promise<void> {
  const home = homeFolder();
  const session = await withPrivateHost({ home }, runSession);
  const file = join(ensurePrivateFolder(join(home, 'exports')), `demo-${session}.zip`);
  await exportBundle({ home, file, session });
  const { fingerprint } = await verifyBundle(file);
  console.log(`\nThe session is recorded, and its bundle is verified:\n  ${file}\n  signed by ${fingerprint}`);
}

async function runSession(host: Host): Promise<string> {
  const profile = host.profiles.load(DEFAULT_PROFILE);
  console.log(
    `A scripted agent has a simulated phone, under the profile "${profile.name}".\nIts task: ${SAMPLE_TASK}.`,
  );
  if (!hasTerminal()) console.log('There is no terminal to ask, so the demo answers its own cards.');
  const session = await host.supervisor.start({
    deviceId: 'demo',
    profile,
    mode: 'demo',
    scripted: !hasTerminal(),
    installHelper: true,
  });
  void untilTerminated().then(() => session.stop());
  answerCardsInTerminal(host.supervisor, carefulAnswer);
  await runSampleAgent(host.bridge, ({ narration, status }) => console.log(`  ${status.padEnd(7)} ${narration}`));
  await session.stop('The demo ended.');
  return session.id;
}
