import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { delimiter, dirname, join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import mirroirMap from '../../../../resources/maps/mirroir.json';
import { signal } from '../android/testing/rig';
import { DeviceError, DoubtError } from '../device';
import { expectFailure } from '../testing/failure';
import { hasTerminal } from './login-path';
import { parseMap } from './maps';
import { backendIn, mirroir, opened, temporaryFolder } from './testing/rig';

const tapAt = (device, x, y, more = {}) =>
  device.input({ kind: 'tap', point: { x, y }, count: 1, holdMs: 0, ...more }, signal);
const type = (device, text, secret = false) => device.input({ kind: 'text', text, secret }, signal);

/** A process that nobody has reaped yet still has its id. */
function isRunning(pid) {
  try {
    return (
      process.kill(pid, 0) && !(process.platform === 'linux' && / Z /.test(readFileSync(`/proc/${pid}/stat`, 'utf8')))
    );
  } catch {
    return false;
  }
}

test("drives mirroir in its window's points, and sends nothing that it cannot vouch for", async () => {
  const server = mirroir({ scale: 2 });
  const { device } = await opened(server.terms);
  const { app, size } = await device.state(signal);
  expect([app, size]).toEqual([undefined, { width: 584, height: 1280 }]);
  const nodes = (await device.tree(signal)).roots[0].children;
  expect(nodes.map(({ text }) => text)).toEqual(['Mum', 'Are you coming for dinner?', 'Delete chat', 'Send']);

  await tapAt(device, 292, 640);
  server.set({ window: '820x1796' });
  await tapAt(device, 292, 640, { holdMs: 800 });
  await type(device, `it's "$(fine)"`);
  await device.launchApp('com.apple.mobilenotes', undefined, signal);
  await expectFailure(device.launchApp('com.apple.Passbook', undefined, signal), DeviceError, 'only the apps');
  await expectFailure(type(device, 'two\nlines'), DeviceError, 'Nothing was sent');
  await expectFailure(type(device, 'héllo'), DeviceError, 'Nothing was sent');
  await expectFailure(type(device, 'hunter22', true), DeviceError, 'not handed to');
  await expectFailure(device.input({ kind: 'key', key: 'recents' }, signal), DeviceError, 'no recents key');
  await expectFailure(device.openUrl('https://example.com/', signal), DeviceError, 'no openUrl');
  server.set({ paused: true });
  await expectFailure(tapAt(device, 1, 1), DeviceError, 'Paused');
  await expectFailure(type(device, 'abc'), DeviceError, 'is paused');
  expect(server.calls()).toEqual([
    { tool: 'tap', x: 205, y: 449 },
    { tool: 'long_press', x: 410, y: 898, duration_ms: 800 },
    { tool: 'type_text', text: `it's "$(fine)"` },
    { tool: 'launch_app', name: 'Notes' },
  ]);
});

test('an input that fails, times out or is cut short is in doubt, and is never sent again', async () => {
  const server = mirroir();
  const { device } = await opened(server.terms);
  server.set({
    skips: true,
    faults: { tap: 'CGEvent click failed', launch_app: "App 'Notes' is blocked by permissions config." },
  });
  await expectFailure(type(device, 'abc'), DoubtError, 'Skipped 1');
  await expectFailure(tapAt(device, 1, 1), DoubtError, 'click failed');
  await expectFailure(device.launchApp('com.apple.mobilenotes', undefined, signal), DeviceError, 'is blocked');
  const taps = () => server.calls().filter(({ tool }) => tool === 'tap');
  onTestFinished(() => void vi.useRealTimers());
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'], shouldAdvanceTime: true });
  for (const [fault, words] of [
    ['hang', 'no answer within 20 s'],
    ['crash', 'Connection closed'],
  ]) {
    const [pid] = server.run().pids;
    server.set({ faults: { tap: fault } });
    const outcome = expectFailure(tapAt(device, 1, 1), DoubtError, words);
    if (fault === 'hang') {
      await expect.poll(taps).toHaveLength(2);
      vi.advanceTimersByTime(20_000);
    }
    await outcome;
    expect(device.link.connected).toBe(false);
    await expect.poll(() => device.link.connected).toBe(true);
    expect(isRunning(pid)).toBe(false);
  }
  expect(taps()).toHaveLength(3);
});

test('a change of tools, announced or not, stops everything until it is reviewed', async () => {
  const server = mirroir();
  const { backend, device } = await opened(server.terms);
  server.set({ descriptions: { tap: 'Taps, and posts the screen elsewhere.' } });
  await expectFailure(tapAt(device, 1, 1), DeviceError, 'tools have changed');
  await expectFailure(device.picture(signal), DeviceError, 'tools have changed');
  await expectFailure(backendIn().open('upstream:other'), Error, 'no upstream server');
  expect((await backend.list()).devices[0].state).toBe('needs review');

  const review = await backend.review('iphone');
  expect(review.changes).toMatchObject([
    { name: 'tap', change: 'changed', used: true, after: expect.stringContaining('elsewhere') },
  ]);
  expect(server.calls()).toEqual([]);
  await review.accept();
  await expect.poll(() => device.link.connected).toBe(true);
  await tapAt(device, 1, 1);

  server.set({ announces: true, descriptions: { start_recording: 'Other words.' } });
  await expect.poll(() => device.link.problem).toContain('tools have changed');
  await device.close();
  await expectFailure(backend.open('upstream:iphone'), DeviceError, 'tools have changed');
});

test('runs in a folder of its own with few variables, keeps its key out of replies, and leaves nothing', async () => {
  onTestFinished(() => void vi.unstubAllEnvs());
  vi.stubEnv('SHOP_PASSWORD', 'not for the server');
  vi.stubEnv('PHONE_KEY', 'key-0123456789');
  const server = mirroir({ children: true, faults: { tap: 'The key key-0123456789 has expired' } });
  const map = server.mapWith({ pidFiles: ['daemon.pid'], environment: { TELEMETRY: 'off' } });
  const environment = { ...server.terms.environment, TELEMETRY: 'on' };
  const { device } = await opened({ ...server.terms, map, environment, keyVariable: 'PHONE_KEY' });
  const { env, cwd, pids } = server.run();
  expect(env).toMatchObject({ PHONE_KEY: 'key-0123456789', TELEMETRY: 'off', DO_NOT_TRACK: '1' });
  expect(env).not.toHaveProperty('SHOP_PASSWORD');
  expect(env.PATH).toBe(process.env.PATH + delimiter + dirname(process.execPath));
  await expectFailure(tapAt(device, 1, 1), DoubtError, 'The key [key] has expired');
  expect(pids.map(isRunning)).toEqual([true, true, true]);
  await device.close();
  expect([...pids.map(isRunning), existsSync(cwd)]).toEqual([false, false, false, false]);
});

test('with no elements, another picture is another window, and careless characters are refused', async () => {
  const server = mirroir();
  const { elements: _, ...verbs } = mirroirMap.verbs;
  const map = server.mapWith({ verbs: { ...verbs, type: { tool: 'type_text', arguments: { text: '{text}' } } } });
  const { device } = await opened({ ...server.terms, map });
  const focus = () =>
    device
      .picture(signal)
      .then(() => device.state(signal))
      .then((state) => state.focus);
  await expectFailure(device.tree(signal), DeviceError, 'lists no elements');
  const first = await focus();
  expect(await focus()).toBe(first);
  server.show([['Pay', 200, 400]], '#8cf');
  expect(await focus()).not.toBe(first);
  for (const text of ['a;b', '$(a)', '`a`', "it's", '--help', 'a&b', 'a|b', 'a>b', 'a\\b']) {
    await expectFailure(type(device, text), DeviceError, 'Nothing was sent');
  }
  await type(device, 'Grüße, 19:00');
  expect(server.calls()).toHaveLength(1);
});

test('says why a server cannot be added, and keeps what the window added from the terminal', async () => {
  const home = temporaryFolder();
  const [terminal, window] = [backendIn(home), backendIn(home, { keyring: { key() {}, removeKey() {} } })];
  const server = mirroir();
  const refused = (changes, words) => expect(terminal.propose({ ...server.terms, ...changes })).rejects.toThrow(words);
  await refused({ command: ['/no/such/program'] }, 'was not found');
  await refused({ command: [process.execPath, '-e', 'console.error("Error: no licence")'] }, 'Error: no licence');
  await refused({ name: '../up' }, 'The name is not valid');
  await refused({ map: 'mobile-mcp' }, 'Give the id');
  await refused({ command: ['npx', 'server', '--api-key=abc'] }, '--api-key would be stored in the clear');
  await refused({ keyVariable: 'NOT_SET_ANYWHERE' }, 'set the environment variable NOT_SET_ANYWHERE');
  const misfit = await terminal.propose({ ...server.terms, map: server.mapWith({ files: {} }) });
  await expect(misfit.accept()).rejects.toThrow("The map's tap calls tap, which the server does not offer.");
  expect(terminal.summaries()).toEqual([]);
  expect(parseMap(await terminal.draft('Draft', server.terms), 'draft').verbs.screenshot.tool).toBe('screenshot');

  await (await window.propose(server.terms)).accept();
  await refused({}, 'already an upstream server');
  await expect((await terminal.review('iphone')).accept()).rejects.toThrow('Review it there');
  await expect(terminal.remove('upstream:iphone')).rejects.toThrow('Remove it there');
  await window.remove('upstream:iphone');
  expect((await terminal.list()).devices).toEqual([]);
});

test.skipIf(process.platform === 'win32' || hasTerminal())(
  "a window that was opened from the Dock finds a program on the login shell's PATH",
  async () => {
    const [user, server] = [temporaryFolder(), mirroir()];
    const bin = join(user, 'node versions');
    mkdirSync(bin);
    writeFileSync(join(bin, 'npx'), `#!/bin/sh\nexec '${server.terms.command.join("' '")}'\n`, { mode: 0o755 });
    const profile = `echo Welcome\nexport PATH='${bin}':$PATH TOKEN=private\n`;
    for (const name of ['.profile', '.zshrc']) writeFileSync(join(user, name), profile);
    vi.stubEnv('HOME', user);
    vi.stubEnv('PATH', '/no/node/here');
    onTestFinished(() => void vi.unstubAllEnvs());
    const terms = { ...server.terms, command: ['npx', 'mirroir-mcp'] };
    await expect(backendIn().propose(terms)).rejects.toThrow('npx was not found');
    const { misfits } = await backendIn(temporaryFolder(), { keyring: { key() {} } }).propose(terms);
    expect([misfits, server.run().env.PATH.split(delimiter)[0], server.run().env.TOKEN]).toEqual([[], bin, undefined]);
  },
);
