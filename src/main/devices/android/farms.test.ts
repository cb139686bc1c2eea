import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { connect } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { Client } from '@devicefarmer/adbkit';
import { expect, onTestFinished, test, vi } from 'vitest';
import { centreOf } from '../../../shared/geometry';
import { listen } from '../../simulator/adb/listen';
import { serverFromEnvironment } from './adb/address';
import { AndroidBackend } from './backend';
import { FarmBackend } from './farms';
import { BitRateControl } from './scrcpy/bit-rate';
import { hasAdb, realAdb, sparePort } from './testing/real-adb';
import { backendAt, demoPhone, routeOf, serve, signal } from './testing/rig';

const SMALL = { size: { width: 360, height: 720 } };
const OPTIONS = { installHelper: false };

const tap = (device, phone, label) =>
  device.input({ kind: 'tap', point: centreOf(phone.boundsOf(label)), count: 1, holdMs: 0 }, signal);

test.each([
  [{}, '127.0.0.1', 5037],
  [{ ANDROID_ADB_SERVER_ADDRESS: 'farm.example', ANDROID_ADB_SERVER_PORT: '6000' }, 'farm.example', 6000],
  [{ ADB_SERVER_SOCKET: 'tcp:farm.example:7000', ANDROID_ADB_SERVER_PORT: '6000' }, 'farm.example', 7000],
  [{ ADB_SERVER_SOCKET: 'tcp:7000' }, '127.0.0.1', 7000],
  [{ ADB_SERVER_SOCKET: 'tcp:[::1]:7000' }, '::1', 7000],
])('reads %j as adb does', (env, host, port) => {
  expect(serverFromEnvironment(env).server).toEqual({ host, port });
});

test('says so when ADB_SERVER_SOCKET cannot be used, and starts no server at the end of a closed tunnel', async () => {
  onTestFinished(() => void vi.unstubAllEnvs());
  const problemWith = async (socket) => {
    vi.stubEnv('ADB_SERVER_SOCKET', socket);
    const backend = new AndroidBackend({ adbPath: '/no/such/adb' });
    return (await backend.list().finally(() => backend.close())).problems[0];
  };
  expect((await problemWith('tcp:nowhere')).problem).toBe('ADB_SERVER_SOCKET is not a TCP address.');
  expect((await problemWith(`tcp:127.0.0.1:${await sparePort()}`)).fix).toContain('SSH tunnel');
});

test('remembers adb servers, and keeps their phones apart though the serials are the same', async () => {
  const home = mkdtempSync(join(tmpdir(), 'chaperone-'));
  const phones = [demoPhone({ serial: 'emulator-5554', ...SMALL }), demoPhone({ serial: 'emulator-5554', ...SMALL })];
  const addresses = await Promise.all(phones.map(async (phone) => `127.0.0.1:${(await serve([phone])).port}`));
  const [first, farms] = [new FarmBackend(home), new FarmBackend(home)];
  onTestFinished(() => farms.close().then(() => rmSync(home, { recursive: true })));
  for (const address of addresses) await first.add(` ${address} `);
  await expect(first.add(`127.0.0.1:${await sparePort()}`)).rejects.toThrow('No adb server answers');
  await expect(first.add('no port')).rejects.toThrow('a host and a port');
  await first.close();

  const ids = (await farms.list()).devices.map(({ id }) => id);
  expect(ids).toEqual(addresses.map((address) => `adb:${address}/emulator-5554`));
  const device = await farms.open(ids[1], OPTIONS);
  await device.state(signal);
  await tap(device, phones[1], 'Shop');
  expect(phones.map(({ inputs }) => inputs.length)).toEqual([0, 1]);
  await expect(farms.forget(addresses[1])).rejects.toThrow('has a session');
  await farms.forget(addresses[0]);
  await expect(farms.open(ids[0], OPTIONS)).rejects.toThrow('has not been added');
});

test("does not pass off a farm that is down as a fault of this computer's adb", async () => {
  const home = mkdtempSync(join(tmpdir(), 'chaperone-'));
  const servers = [await serve([]), await serve([])];
  const farms = new FarmBackend(home);
  onTestFinished(() => farms.close().then(() => rmSync(home, { recursive: true })));
  for (const { port } of servers) await farms.add(`127.0.0.1:${port}`);
  for (const server of servers) await server.close();
  const { problems } = await farms.list();
  expect(problems.map(({ backend }) => backend)).toEqual(servers.map(({ port }) => `adb:127.0.0.1:${port}`));
});

test.skipIf(!hasAdb)("drives a phone through the real adb and STF's bridge, which announces no shell v2", async () => {
  const phone = demoPhone({ serial: 'FARM0001', scrcpy: true, ...SMALL });
  const provider = new Client({ host: '127.0.0.1', port: (await serve([phone])).port, bin: '' }).on('error', () => {});
  const bridge = provider.createTcpUsbBridge(phone.serial, { auth: async () => true }).on('error', () => {});
  const address = `127.0.0.1:${await sparePort()}`;
  await once(bridge.listen(Number(address.split(':')[1]), '127.0.0.1'), 'listening');
  onTestFinished(() => void bridge.close().end());
  const { port, adb } = await realAdb();
  const backend = backendAt(port);

  await backend.connectToFarm(`adb connect ${address}`);
  await expect.poll(async () => (await backend.list()).devices[0]?.state).toBe('ready');
  expect(String((await adb('-s', address, 'features')).out)).not.toContain('shell_v2');
  const device = await backend.open(address, OPTIONS);
  expect(device.hardwareId).toBe('FARM0001');
  await expect.poll(() => routeOf(device, 'mirror').name).toBe('scrcpy');
  await device.state(signal);
  await tap(device, phone, 'Shop');
  expect((await device.state(signal)).app).toBe('com.example.shop');
  expect(JSON.stringify(await device.tree(signal))).toContain('Coral mug');
  expect((await device.picture(signal)).width).toBe(360);
  await device.close();
});

/** Passes on what the server sends at `link.bitsPerSecond`, shared by all connections. */
async function throttle(port, link) {
  let freeAt = 0;
  const proxy = await listen(0, async (near) => {
    const far = connect(port, '127.0.0.1');
    near.once('close', () => far.destroy()).pipe(far);
    for await (const chunk of far) {
      for (let at = 0; at < chunk.length && !near.destroyed; at += 2048) {
        const piece = chunk.subarray(at, at + 2048);
        freeAt = Math.max(freeAt, performance.now() - 50) + (8000 * piece.length) / link.bitsPerSecond;
        if (freeAt > performance.now()) await sleep(freeAt - performance.now());
        near.write(piece);
      }
    }
    near.end();
  });
  onTestFinished(() => proxy.close());
  return proxy.port;
}

test('lowers the bit rate on a slow link, says so, catches up, and still delivers input once', async () => {
  const phone = demoPhone({ serial: 'FARM0001', scrcpy: true, size: { width: 540, height: 1200 } });
  const link = { bitsPerSecond: 1e9 };
  const device = await backendAt(await throttle((await serve([phone])).port, link)).open(phone.serial, OPTIONS);
  await expect.poll(() => routeOf(device, 'mirror').name).toBe('scrcpy');
  let lag = 0;
  // The demo phone stamps its frames by this process's clock.
  device.mirror.watch(({ microseconds }) => {
    lag = performance.now() - microseconds / 1000;
  });
  phone.fault('animating');
  link.bitsPerSecond = 200_000;

  await expect.poll(() => routeOf(device, 'mirror').name, { timeout: 40_000 }).toMatch(/^scrcpy at \d+ kbit\/s$/);
  expect(routeOf(device, 'mirror').reason).toContain('slow');
  expect(phone.commands.join('\n')).toMatch(/video_bit_rate=125000'? '?max_fps=15/);
  await expect.poll(() => lag).toBeLessThan(600);
  await device.input({ kind: 'key', key: 'home' }, signal);
  expect(phone.inputs).toHaveLength(1);
});

/** Plays video that fills its bit rate over a link, and gives the options after each restart. */
function play(seconds, capacityAt, mayRestart = true) {
  const pace = new BitRateControl();
  const restarts = [];
  for (let sent = 0, arrived = 0; sent < seconds * 1000; sent += 100) {
    const bits = Number(/rate=(\d+)/.exec(pace.options.join())?.[1] ?? 8e6) / 10;
    arrived = Math.max(arrived, sent) + (1000 * bits) / capacityAt(sent / 1000);
    const frame = { kind: 'frame', microseconds: sent * 1000, data: { length: bits / 8 } };
    if (!pace.onPacket(frame, arrived, mayRestart)) continue;
    restarts.push(pace.lowered);
    sent = arrived;
    pace.onPacket({ kind: 'config' }, arrived, true);
  }
  return restarts;
}

test('the pace fits the link in one step, ignores a hiccup, waits for input to end, and recovers', () => {
  expect(play(50, () => 1.6e6)).toEqual(['1 Mbit/s']);
  expect(play(50, (at) => (at === 10 ? 0.5e6 : 100e6))).toEqual([]);
  expect(play(50, () => 1.6e6, false)).toEqual([]);
  expect(play(200, (at) => (at < 20 ? 3e6 : 100e6))).toEqual(['2 Mbit/s', '4 Mbit/s', undefined]);
});
