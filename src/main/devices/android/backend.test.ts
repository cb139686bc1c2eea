import { execFile } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { promisify } from 'node:util';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { startAdbd } from '../../simulator/testing/adbd';
import { DeviceError, DoubtError } from '../device';
import { expectFailure } from '../testing/failure';
import { findAdb } from './adb/find-adb';
import { backendAt, demoPhone, MESSAGES, rig, routeOf, serve, signal } from './testing/rig';

const home = { kind: 'key', key: 'home' };
const noHelper = { installHelper: false };

function temporaryFolder() {
  const folder = mkdtempSync(join(tmpdir(), 'chaperone-adb-'));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

function program(path, script = '') {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, `#!/bin/sh\n${script}\n`, { mode: 0o755 });
  return path;
}

function setEnvironment(values) {
  for (const [name, value] of Object.entries(values)) vi.stubEnv(name, value);
  onTestFinished(() => vi.unstubAllEnvs());
}

async function freePort() {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address();
  await once(server.close(), 'close');
  return port;
}

describe('adb', () => {
  it.skipIf(process.platform === 'win32')(
    "is found in ANDROID_HOME, then on the PATH, then in the SDK's usual folders",
    () => {
      const HOME = temporaryFolder();
      const [sdk, onPath, usual] = ['sdk/platform-tools', 'bin', 'Library/Android/sdk/platform-tools'].map((folder) =>
        program(join(HOME, folder, 'adb')),
      );
      expect(findAdb({ HOME, PATH: dirname(onPath), ANDROID_HOME: join(HOME, 'sdk') })).toBe(sdk);
      expect(findAdb({ HOME, PATH: dirname(onPath), ANDROID_HOME: join(HOME, 'none') })).toBe(onPath);
      expect(findAdb({ HOME, PATH: '' })).toBe(usual);
    },
  );

  it.skipIf(process.platform === 'win32')(
    'is a problem with a fix when missing, and gets none of our secrets once chosen',
    async () => {
      const folder = temporaryFolder();
      setEnvironment({ SOME_API_KEY: 'secret' });
      const backend = backendAt(await freePort(), { startServer: true, adbPath: join(folder, 'adb') });
      expect((await backend.list()).problems).toMatchObject([{ fix: expect.stringContaining('Platform-Tools') }]);
      expect(() => backend.useAdb(folder)).toThrow('not a program');
      backend.useAdb(program(join(folder, 'adb'), `env > '${folder}/env'; echo 'port in use' >&2; exit 1`));
      expect((await backend.list()).problems[0].problem).toContain('port in use');
      expect(readFileSync(join(folder, 'env'), 'utf8')).not.toContain('SOME_API_KEY');
    },
  );

  it('is not run at all when a server answers on ANDROID_ADB_SERVER_PORT', async () => {
    const { port } = await serve([demoPhone()]);
    setEnvironment({ ANDROID_ADB_SERVER_PORT: String(port) });
    const backend = backendAt(undefined, { startServer: true, adbPath: '/missing/adb' });
    expect(await backend.list()).toMatchObject({ devices: [{ id: 'demo', state: 'ready' }], problems: [] });
    setEnvironment({ ANDROID_ADB_SERVER_PORT: 'five' });
    expect((await backendAt(undefined).list()).problems[0].problem).toContain('not a port');
  });
});

it('lists each state with its fix as it changes, and opens only a phone that is ready', async () => {
  const phone = demoPhone({ model: 'Pixel 8' });
  const server = await serve([]);
  const backend = backendAt(server.port);
  let changes = 0;
  backend.events.on('change', () => changes++);
  expect((await backend.list()).devices).toEqual([]);
  await expectFailure(backend.open('demo', noHelper), DeviceError, /No device/);
  for (const [state, fix] of [
    ['unauthorized', /Allow USB debugging/],
    ['offline', /plug it in again/],
    ['no permissions (missing udev rules?); see [the docs]', /udev/],
    ['recovery', /Restart/],
  ]) {
    const before = changes;
    server.plug(phone, state);
    await expect.poll(() => changes).toBeGreaterThan(before);
    expect((await backend.list()).devices).toMatchObject([
      { state: state.split(' (')[0], fix: expect.stringMatching(fix) },
    ]);
    await expectFailure(backend.open('demo', noHelper), DeviceError, fix);
  }
  server.plug(phone);
  expect((await backend.list()).devices).toEqual([
    {
      id: 'demo',
      model: 'Pixel 8',
      platform: 'android',
      detail: 'Android 14 · USB',
      simulated: false,
      state: 'ready',
      takesHelper: true,
    },
  ]);
});

it.each(['adb-AB12-xy (2)._adb-tls-connect._tcp', '[fe80::1]:5555', "it's; odd"])(
  'treats the serial %s as opaque, and sends nothing to the phone beside it',
  async (serial) => {
    const [other, phone] = [demoPhone({ serial: serial.slice(0, 4) }), demoPhone({ serial })];
    const device = await backendAt((await serve([other, phone])).port).open(serial, noHelper);
    await device.input(home, signal);
    expect([phone.inputs.length, other.commands]).toEqual([1, []]);
  },
);

it('pairs and connects over Wi-Fi, and will not then turn Wi-Fi off', async () => {
  const server = await serve([]);
  const backend = backendAt(server.port);
  const terms = { pairAddress: '192.0.2.7:37001', code: '012345', address: '192.0.2.7:41002' };
  server.offerWireless(demoPhone(), terms);
  await expectFailure(backend.pair('192.0.2.7', terms.code), DeviceError, /address and port/);
  await expectFailure(backend.pair(terms.pairAddress, '12'), DeviceError, /six digits/);
  await expectFailure(backend.pair(terms.pairAddress, '999999'), DeviceError, /Wrong password/);
  await expectFailure(backend.connect(terms.address), DeviceError, /Pair the phone first/);
  await backend.pair(` ${terms.pairAddress} `, '012 345');
  await backend.connect(terms.address);
  const device = await backend.open(terms.address, noHelper);
  expect([device.entry.detail, device.hardwareId]).toEqual(['Android 14 · Network', 'demo']);
  await expectFailure(device.settings.change({ network: 'offline' }, signal), DeviceError, /cut the connection/);
});

it('says to accept the question on a phone that is reached without pairing', async () => {
  const server = await serve([]);
  server.offerWireless(demoPhone(), { address: '192.0.2.7:5555' });
  await expectFailure(backendAt(server.port).connect('192.0.2.7:5555'), DeviceError, /^Accept "Allow USB debugging/);
});

describe('a phone with several connections', () => {
  const [OLD, NEW, MDNS] = ['192.0.2.7:41002', '192.0.2.7:37555', 'adb-R5CT1-xy (2)._adb-tls-connect._tcp'];

  async function overWiFi(serial = 'R5CT1') {
    const [phone, server] = [demoPhone({ serial }), await serve([])];
    server.plug(phone, 'device', OLD);
    const backend = backendAt(server.port);
    const rows = async () => (await backend.list()).devices.map(({ id }) => id);
    return { phone, server, backend, rows };
  }

  it('is one row: the connection in use, or else the cable', async () => {
    const { phone, server, backend, rows } = await overWiFi();
    server.plug(phone, 'offline', MDNS);
    expect(await rows()).toEqual([OLD]);
    server.plug(phone, 'device', MDNS);
    server.plug(phone);
    server.plug(demoPhone({ serial: 'TWIN' }));
    expect(await rows()).toEqual(['R5CT1', 'TWIN']);
    await backend.open(MDNS, noHelper);
    expect(await rows()).toEqual([MDNS, 'TWIN']);
  });

  it.each([NEW, MDNS, 'R5CT1'])('is followed by its session to %s, and restored there', async (serial) => {
    const { phone, server, backend, rows } = await overWiFi();
    const device = await backend.open(OLD, noHelper);
    const twin = demoPhone({ serial: 'TWIN' });
    server.plug(phone, 'offline', OLD);
    server.plug(twin, 'device', '192.0.2.7:40000');
    await expectFailure(device.input(home, signal), DeviceError, /offline/);
    server.plug(phone, 'device', serial);
    await expect.poll(() => device.link.connected).toBe(true);
    expect(await rows()).toEqual(['192.0.2.7:40000', serial]);
    server.plug(twin, 'device', OLD);
    await device.input(home, signal);
    await expect.poll(() => phone.processes).toEqual(['cat']);
    await device.close();
    expect([phone.inputs.length, new Set(twin.commands)]).toEqual([1, new Set(['getprop'])]);
    expect(phone.android.settings).toEqual(twin.android.settings);
  });

  it.each(['', 'unknown', '0123456789ABCDEF', 'EMULATOR35X2X10X0'])(
    'is not told from its like by the serial number "%s"',
    async (serial) => {
      const { phone, server, backend, rows } = await overWiFi(serial);
      const device = await backend.open(OLD, noHelper);
      const twin = demoPhone({ serial });
      server.plug(twin, 'device', NEW);
      expect(await rows()).toEqual([OLD, NEW]);
      server.unplug(phone);
      await expectFailure(device.input(home, signal), DeviceError, /disconnected/);
      const other = await backend.open(NEW, noHelper);
      expect(other.phone.facts.identity).not.toBe(device.phone.facts.identity);
    },
  );
});

describe('a session', () => {
  it('says why its phone cannot be kept awake, until it can', async () => {
    const { phone, server, device } = await rig({ faults: ['no-secure-settings'] });
    expect(device.link.warning).toMatch(/kept awake.*Disable permission monitoring.*Security settings/);
    const turning = device.settings.change({ orientation: 'landscape' }, signal);
    await expectFailure(turning, DeviceError, /Disable permission monitoring/);
    phone.fault('no-secure-settings', false);
    server.unplug(phone);
    await expect.poll(() => device.link.connected).toBe(false);
    server.plug(phone);
    await expect.poll(() => device.link.warning).toBeUndefined();
  });

  it.each(['unauthorized', 'offline'])('says when its phone is %s, and recovers', async (state) => {
    const { phone, server, device, press } = await rig();
    const links = [];
    device.events.on('link', () => links.push(device.link.connected));
    server.plug(phone, state);
    await expectFailure(press('home'), DeviceError, new RegExp(state));
    server.plug(phone);
    await expect.poll(() => links.at(-1)).toBe(true);
    expect(links[0]).toBe(false);
    expect(phone.inputs).toEqual([]);
  });

  it('goes on after a restart of the server, with the same phone only', async () => {
    const { phone, server, device, press } = await rig();
    const stranger = demoPhone({ model: 'Another phone' });
    await server.close();
    await expect.poll(() => device.link.problem).toMatch(/adb server/);
    const restarted = await serve([stranger], server.port);
    await expectFailure(press('home'), DeviceError, /Another phone/);
    restarted.plug(phone);
    await expect.poll(() => device.link.connected).toBe(true);
    await press('home');
    expect(phone.inputs).toHaveLength(1);
    expect(new Set(stranger.commands)).toEqual(new Set(['getprop']));
  });

  it('notices a swap that adb never lists as a change', async () => {
    const { server, backend, press } = await rig();
    const stranger = demoPhone({ model: 'Another phone' });
    await vi.waitFor(async () => {
      const announced = once(backend.events, 'change', { signal: AbortSignal.timeout(1000) });
      server.plug(stranger);
      await announced;
    });
    await expectFailure(press('home'), DeviceError, /Another phone/);
    expect(stranger.inputs).toEqual([]);
  });

  it.each([false, true])('on a hung phone fails reads and doubts input in time (scrcpy: %s)', async (scrcpy) => {
    const { phone, device, press } = await rig({ scrcpy });
    await device.state(signal);
    vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'], shouldAdvanceTime: true });
    onTestFinished(() => vi.useRealTimers());
    phone.fault('hang');
    const outcomes = Promise.all([
      expectFailure(press('home'), DoubtError, /within \d+ s/),
      ...['state', 'tree', 'picture'].map((read) => expectFailure(device[read](signal), DeviceError, /within \d+ s/)),
    ]);
    const reached = ['dumpsys', 'uiautomator', 'screencap', ...(scrcpy ? [] : ['input'])];
    await expect.poll(() => reached.every((word) => phone.commands.some((line) => line.startsWith(word)))).toBe(true);
    vi.advanceTimersByTime(15_000);
    await outcomes;
    vi.advanceTimersByTime(5000);
    await expect.poll(() => device.link.problem).toMatch(/not answering/);
    phone.fault('hang', false);
    await expect.poll(() => device.link.connected).toBe(true);
    expect((await device.state(signal)).app).toBe(MESSAGES);
    expect(phone.inputs).toEqual([]);
  });

  it('keeps the screen awake, and leaves the phone as it found it', async () => {
    const { phone, device } = await rig({ scrcpy: true, installHelper: true, latencies: { helper: 60_000 } });
    const untouched = demoPhone().android;
    const { android } = phone;
    await expect.poll(() => routeOf(device, 'tree').fast).toBe(true);
    expect(android.settings.get('global/stay_on_while_plugged_in')).toBe('7');
    const location = { latitude: 51.5, longitude: -0.12 };
    await device.settings.change({ orientation: 'landscape', network: 'offline', location }, signal);
    await device.settings.change({ network: 'wifi_only' }, signal);
    await device.launchApp(MESSAGES, 'pt_BR', signal);
    expect((await device.state(signal)).size).toEqual({ width: 2400, height: 1080 });
    expect(android.testProviders.get('gps')).toEqual({ enabled: true, ...location });
    expect(['wifi_on', 'mobile_data'].map((key) => android.settings.get(`global/${key}`))).toEqual(['1', '0']);
    expect(android.packages.get(MESSAGES).locales).toBe('pt-BR');
    const reading = expectFailure(device.tree(signal), DeviceError, /cancelled/);
    await expect.poll(() => phone.processes.join()).toContain('instrument');

    await device.close();
    await reading;
    for (const part of ['settings', 'testProviders', 'packages']) expect(android[part]).toEqual(untouched[part]);
    expect(android.log.levels).toEqual(new Map());
    expect([...android.files.keys()].filter((path) => path.includes('chaperone'))).toEqual([]);
    await expect.poll(() => phone.processes).toEqual([]);
  });

  it('that ends with its phone away restores it when it is back', async () => {
    const { phone, server, device } = await rig();
    await device.settings.change({ orientation: 'landscape' }, signal);
    server.unplug(phone);
    await device.close();
    server.plug(phone);
    await expect.poll(() => phone.android.settings).toEqual(demoPhone().android.settings);
  });

  it('keeps its settings when the phone is opened and closed a second time', async () => {
    const { phone, backend, device } = await rig();
    await device.settings.change({ orientation: 'landscape' }, signal);
    const second = await backend.open(phone.serial, noHelper);
    await second.state(signal);
    await second.close();
    await device.state(signal);
    expect(phone.android.display.rotation).toBe(1);
    expect(phone.android.settings.get('global/stay_on_while_plugged_in')).toBe('7');
    await device.close();
    expect(phone.android.display.rotation).toBe(0);
  });

  it('lets the phone sleep while its cable is out', async () => {
    const { phone, server } = await rig();
    const staysOn = () => phone.android.settings.get('global/stay_on_while_plugged_in');
    await expect.poll(() => phone.processes).toEqual(['cat']);
    server.unplug(phone);
    await expect.poll(staysOn).toBe('0');
    server.plug(phone);
    await expect.poll(() => [staysOn(), phone.processes]).toEqual(['7', ['cat']]);
  });

  it('keeps an orientation through a read of an app that does not turn', async () => {
    const { phone, device } = await rig({ faults: ['upright-app'] });
    await device.settings.change({ orientation: 'landscape' }, signal);
    await device.tree(signal);
    phone.fault('upright-app', false);
    expect(phone.android.display.rotation).toBe(1);
  });

  it('leaves mobile data off on a phone with two SIMs that had it off', async () => {
    const { phone, device } = await rig();
    const { settings } = phone.android;
    settings.set('global/multi_sim_data_call', '2').set('global/mobile_data2', '0');
    await device.settings.change({ network: 'online' }, signal);
    expect(settings.get('global/mobile_data2')).toBe('1');
    await device.close();
    expect(settings.get('global/mobile_data2')).toBe('0');
  });

  it('changes no setting if one of those asked for is impossible', async () => {
    const { phone, device } = await rig();
    const settings = { orientation: 'landscape', location: { latitude: 91, longitude: 0 } };
    await expectFailure(device.settings.change(settings, signal), DeviceError, /Latitude/);
    expect(phone.android.display.rotation).toBe(0);
  });
});

it('drives a phone through the real adb server, which it starts, and finds it again after a restart', async () => {
  const port = await freePort();
  // A server that looks for no emulators, and keeps its keys out of the real home.
  setEnvironment({ HOME: temporaryFolder(), ADB_MDNS: '0', ADB_EMU: '0', ADB_LOCAL_TRANSPORT_MAX_PORT: '5554' });
  const adb = (...args) => promisify(execFile)(findAdb(), ['-P', String(port), ...args]);
  onTestFinished(() => adb('kill-server'));
  const phone = demoPhone({ scrcpy: true });
  const adbd = await startAdbd(phone);
  onTestFinished(() => adbd.close());
  const backend = backendAt(port, { startServer: true });
  const serial = `127.0.0.1:${adbd.port}`;
  await backend.connect(serial);
  await expect.poll(async () => (await backend.list()).devices.find(({ id }) => id === serial)?.state).toBe('ready');

  const device = await backend.open(serial, noHelper);
  await device.launchApp(MESSAGES, undefined, signal);
  expect(JSON.stringify(await device.tree(signal))).toContain('Mum');
  expect((await device.picture(signal)).black).toBe(false);
  await adb('kill-server');
  await expect.poll(() => device.link.connected).toBe(false);
  await adb('start-server');
  await expect.poll(() => device.link.connected && routeOf(device, 'input').fast).toBe(true);
  await device.input(home, signal);
  expect(phone.inputs.at(-1)).toMatchObject({ key: 'HOME', route: 'scrcpy' });
});
