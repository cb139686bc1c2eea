import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterEach, beforeEach, expect, test } from 'vitest';
import { ensureHome } from '../../src/main/paths';
import { AttendedPhones } from '../../src/main/session/attended-phones';
import { canMount, smallDisk } from '../../src/main/system/testing/disk';
import { LAUNCHER } from '../testing/agent';
import { PICTURE_SIZED, workplace } from '../testing/serve';

let place = null;
beforeEach(async () => {
  place = await workplace(PICTURE_SIZED);
});
afterEach(() => place.close());

test.skipIf(process.platform === 'win32')(
  'serve is alone on its home, denies what would be asked, and ends on SIGTERM with a record that verifies',
  async () => {
    const { phone } = place;
    const server = spawn('node', [LAUNCHER, 'serve', '--device', phone.serial, '--profile', 'ask-when-risky'], {
      env: place.env,
    });
    expect(String(await once(server.stdout, 'data'))).toMatch(/^ready/);
    const second = await place.run('serve', '--device', 'demo', '--profile', 'test-device');
    expect(second).toMatchObject({ code: 1, stderr: expect.stringContaining('already running') });
    const agent = await place.agent();
    phone.openChat('Mum');
    const ref = (await agent.call('snapshot')).ref('field');
    expect((await agent.call('type', { ref, text: 'On my way' })).status).toBe('done');
    const refusal = await agent.call('tap', { text: 'Send' });
    expect(refusal).toMatchObject({ status: 'denied', isError: true });
    expect(refusal.text).not.toMatch(/serve|flow run/);
    expect(phone.messages.sent).toEqual([]);

    server.kill('SIGTERM');
    expect(await once(server, 'exit')).toEqual([0, null]);
    expect(existsSync(join(place.home, 'mcp.sock'))).toBe(false);
    expect(phone.processes).toEqual([]);
    expect(await place.run('audit', 'verify')).toMatchObject({ code: 0 });
  },
);

test('serve refuses a phone known to the window until it is marked Unattended', async () => {
  ensureHome(place.home);
  const phones = new AttendedPhones(place.home);
  phones.remember(place.phone.serial, 'Test phone');
  expect(await place.run('serve', '--device', place.phone.serial, '--profile', 'test-device')).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('Unattended'),
  });
  phones.setUnattended(place.phone.serial, true);
  const code = await (await place.serve('test-device')).stop();
  // Windows has no SIGTERM to handle: the process is just ended.
  if (process.platform !== 'win32') expect(code).toBe(0);
});

test('selftest keeps the same rule, exits 1 on a failure, and serve then avoids the route that failed', async () => {
  const { phone } = place;
  ensureHome(place.home);
  const phones = new AttendedPhones(place.home);
  phones.remember(phone.serial, 'Test phone');
  const selfTest = () => place.run('selftest', '--device', phone.serial, '--install-helper', '--json');
  expect(await selfTest()).toMatchObject({ code: 1, stdout: '', stderr: expect.stringContaining('Unattended') });
  expect(phone.commands.filter((command) => !command.includes('getprop'))).toEqual([]);

  phones.setUnattended(phone.serial, true);
  phone.fault('helper-blind');
  const { code, stdout } = await selfTest();
  expect([code, JSON.parse(stdout).avoided]).toEqual([1, [{ job: 'tree', name: 'snapshot helper', fast: true }]]);
  await place.serve('test-device', { args: ['--install-helper'] });
  phone.commands.length = 0;
  expect((await (await place.agent()).call('snapshot')).status).toBe('done');
  expect(phone.commands.join()).not.toContain('am instrument');
});

test('wrong usage exits 2, and a failure exits 1 with its cause', async () => {
  const codes = async (...args) => (await place.run(...args)).code;
  expect([await codes('nonsense'), await codes('mcp', '--hold', 'soon'), await codes('--help')]).toEqual([2, 2, 0]);
  expect(await place.run('serve', '--device', 'GONE', '--profile', 'test-device')).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('GONE'),
  });
  expect(await place.run('serve', '--device', 'demo', '--profile', 'nope')).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('nope'),
  });
});

test('devices lists the demo phone beside attached ones, with the fix for a bad state', async () => {
  place.adb.unplug(place.phone);
  place.adb.plug(place.phone, 'unauthorized');
  const { stdout } = await place.run('devices');
  expect(stdout).toMatch(/^TEST0001 +unauthorized.*\n +\S.*\ndemo +ready +Demo phone.*simulated/);
});

test('demo answers its own cards, refuses the lure and ends with a verified bundle', async () => {
  const { code, stdout } = await place.run('demo');
  expect(code).toBe(0);
  expect(stdout).toContain('answers its own cards');
  expect(stdout).toMatch(/Code from: Messages\n.*Code goes to: Parcel desk/);
  expect(stdout).toMatch(/done +Send the reply to Mum[\s\S]*read in Messages[\s\S]*denied[\s\S]*done +End the task/);
  expect((await place.run('verify', /\S+\.zip/.exec(stdout)[0])).code).toBe(0);
  expect(place.filesHolding('482913').filter((name) => !name.endsWith('.zip'))).toEqual([]);
});

const ON_DEMO = ['--device', 'demo', '--profile', 'test-device'];

function flowFile() {
  writeFileSync(join(place.folder, 'back.yaml'), 'appId: com.example.messages\n---\n- back\n');
  return 'back.yaml';
}

test.skipIf(!canMount).each(['a new home', 'a home that has been used'])(
  'on a full disk, each command that runs a session exits with the cause, in %s',
  async (kind) => {
    const disk = smallDisk();
    place.env.CHAPERONE_HOME = join(disk.folder, 'home');
    if (kind !== 'a new home') {
      await (await place.serve('test-device', { device: 'demo' })).stop();
      // A reader leaves SQLite's shared memory file, with which a start gets as far as listening for agents.
      await place.run('audit', 'verify');
    }
    disk.fill();
    for (const command of [['serve', ...ON_DEMO], ['demo'], ['flow', 'run', flowFile(), ...ON_DEMO]]) {
      const stderr = expect.stringMatching(/^chaperone: .*the disk is full.*\n$/);
      expect(await place.run(...command)).toMatchObject({ code: 1, stderr });
    }
    disk.free();
    await (await place.serve('test-device', { device: 'demo' })).stop();
    expect(await place.run('audit', 'verify')).toMatchObject({ code: 0 });
  },
);

test('a flow does not run if its report would replace a file', async () => {
  const report = join(place.folder, 'report.xml');
  writeFileSync(report, 'precious');
  const session = ['--device', place.phone.serial, '--profile', 'test-device'];
  expect(await place.run('flow', 'run', flowFile(), ...session, '--junit', report)).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('--force'),
  });
  expect([readFileSync(report, 'utf8'), place.phone.inputs]).toEqual(['precious', []]);
});
