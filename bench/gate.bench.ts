// What the gate and the durable record add to one action, on a device that takes no time, against two bare commits.

import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import Database from 'better-sqlite3';
import { openAudit } from '../src/main/audit/audit';
import { Agent } from '../src/main/gate/agent';
import { InFlightFolder } from '../src/main/gate/in-flight';
import { ProfileStore } from '../src/main/policy/profiles/profile-store';
import { button } from '../src/main/screen/testing/builders';
import { Session } from '../src/main/session/session';
import { chatWith, FakeDevice } from '../src/main/session/testing/fake-device';
import { dispatch } from '../src/main/tools/dispatch';
import { median, reportRatio, timeOf } from './support/figures';

const ROUNDS = 5000;
const ALLOWANCE_MS = 2;

const home = mkdtempSync(join(tmpdir(), 'chaperone-bench-'));

const bare = new Database(join(home, 'bare.db'));
bare.exec('PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; CREATE TABLE events (body TEXT)');
const insert = bare.prepare('INSERT INTO events VALUES (?)');

const audit = openAudit(home);
const device = new FakeDevice();
const profile = new ProfileStore(home).load('ask-when-risky');
device.nodes = [...chatWith('Ana'), ...Array.from({ length: 12 }, (_, index) => button(`Page ${index + 1}`))];
const picture = await device.picture();
device.picture = async () => picture;
const record = audit.begin({ device: device.entry, profile, mode: 'serve' });
const session = new Session({
  ledger: { update: (change) => change(new Map()) },
  home: '',
  device,
  profile,
  record,
  inFlight: new InFlightFolder(home),
  secrets: { secrets: () => [] },
  decider: 'nobody',
  hasWindow: false,
  choices: { read: () => new Map(), write() {} },
  changed() {},
});
const agent = new Agent('Bench');
const call = { signal: new AbortController().signal, holdMs: 45_000 };
const tap = async (): Promise<void> => {
  const { status, message, quoted } = await dispatch(session, agent, 'tap', { text: 'Next' }, call);
  if (status !== 'done') throw new Error(`${message}\n${quoted}`);
};
// They take turns, so that a slow spell of the disk or the processor falls on both.
const rounds: { commits: number; action: number }[] = [];
while (rounds.length < ROUNDS) {
  const commits = await timeOf(async () => [insert.run('intent'), insert.run('outcome')]);
  rounds.push({ commits, action: await timeOf(tap) });
}
const commits = median(rounds.map((round) => round.commits));
const action = median(rounds.map((round) => round.action));
bare.close();
await session.stop();
audit.close();
rmSync(home, { recursive: true });

console.log(
  `Two bare commits: ${commits.toFixed(2)} ms. Median of ${ROUNDS}, on a screen of ${device.nodes.length} elements.`,
);
reportRatio(`One action, against twice that plus ${ALLOWANCE_MS} ms`, action, 2 * commits + ALLOWANCE_MS, 1);
