import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync, writeFileSync } from 'node:fs';
import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { DeviceError } from '../device';
import { expectFailure } from '../testing/failure';
import { Iphone } from './testing/iphone';
import { SIMULATOR, standInXcrun, UDID } from './testing/programs';
import { computer, rig, serveWda } from './testing/rig';
import { usbmuxAddress } from './usbmux';

const signal = new AbortController().signal;
const listeners = () => process.getActiveResourcesInfo().filter((kind) => kind === 'TCPServerWrap').length;

it('lists nothing, and complains of nothing, on a computer with no tools for iOS', async () => {
  expect(await computer().backend.list()).toEqual({ devices: [], problems: [] });
});

describe('an added address', () => {
  it('is remembered, listed without a session, and can be removed when it is gone', async () => {
    const wda = await serveWda();
    const { backend, folder } = computer();
    await backend.add(` wda:${wda.address} `);
    await backend.add(wda.address);
    const stored = JSON.parse(readFileSync(join(folder, 'wda.json'), 'utf8'));
    expect(stored).toEqual({ version: 1, devices: [{ address: wda.address, name: 'Test iPhone' }] });
    const entry = { id: wda.id, model: 'Test iPhone', platform: 'ios', removable: true };
    expect((await backend.list()).devices).toMatchObject([
      { ...entry, state: 'ready', detail: 'iOS 18.2 · WebDriverAgent' },
    ]);
    expect(wda.session).toBeUndefined();
    await Promise.all([once(backend.events, 'change'), wda.close()]);
    expect((await backend.list()).devices).toMatchObject([{ ...entry, state: 'no WebDriverAgent' }]);
    backend.remove(wda.id);
    expect((await backend.list()).devices).toEqual([]);
  });

  it('is never written over a file from a newer version', async () => {
    const { backend, folder } = computer();
    writeFileSync(join(folder, 'wda.json'), '{"version": 2}');
    expect((await backend.list()).problems).toMatchObject([{ fix: expect.stringContaining('newer Chaperone') }]);
    await expect(backend.add((await serveWda()).address)).rejects.toThrow('wda.json');
    expect(readFileSync(join(folder, 'wda.json'), 'utf8')).toBe('{"version": 2}');
  });
});

describe('an iPhone on USB', () => {
  it('is listed with what to do until WebDriverAgent runs, and one on Wi-Fi is not listed', async () => {
    const { backend, ...host } = computer();
    const usbmuxd = await host.usbmuxd();
    usbmuxd.plug(UDID, undefined);
    usbmuxd.plug('WIRELESS', undefined, 'Network');
    expect((await backend.list()).devices).toMatchObject([
      { id: `ios:${UDID}`, fix: expect.stringContaining('Start WebDriverAgent') },
    ]);
    await expectFailure(backend.open(`ios:${UDID}`), DeviceError, 'trust this computer');
    const { ports } = await serveWda();
    usbmuxd.plug(UDID, ports);
    await once(backend.events, 'change');
    expect((await backend.list()).devices).toMatchObject([{ state: 'ready', detail: 'iOS 18.2 · USB' }]);
  });

  it('is reached with no port open here, and is the same phone as at its address', async () => {
    const { wda, backend, id, device } = await rig('usb');
    await device.close();
    const before = listeners();
    const [wired, addressed] = [await backend.open(id), await backend.open(wda.id)];
    await new Promise((resolve) => wired.mirror.watch(resolve));
    expect([listeners(), wired.link.routes[0].name]).toEqual([before, 'MJPEG']);
    expect(wired.hardwareId).toBe(addressed.hardwareId);
  });

  it.each([
    ['unix:///tmp/mux', { path: '/tmp/mux' }],
    ['UNIX:/tmp/mux', { path: '/tmp/mux' }],
    ['tcp://mux.example:27015', { host: 'mux.example', port: 27_015 }],
    ['[::1]:5000', { host: '::1', port: 5000 }],
  ])('has its usbmuxd at %s', (USBMUXD_SOCKET_ADDRESS, address) =>
    expect(usbmuxAddress({ USBMUXD_SOCKET_ADDRESS })).toEqual(address),
  );
});

describe.skipIf(process.platform === 'win32')('a simulator', () => {
  it('is listed if it is booted and runs iOS, and has a pasteboard', async () => {
    const { backend, device, phone } = await rig('simulator');
    const entry = { id: `simulator:${SIMULATOR}`, model: 'iPhone 16', detail: 'iOS 18.2 · Simulator', state: 'ready' };
    expect((await backend.list()).devices).toMatchObject([entry]);
    await device.clipboard.write('こんにちは\n👋', signal);
    expect([phone.pasteboard, await device.clipboard.read(signal)]).toEqual(['こんにちは\n👋', 'こんにちは\n👋']);
  });

  it('is said to be on its way while the service starts, and is listed once that answers', async () => {
    const { backend, folder } = computer((await serveWda()).ports, { simulatorWaitMs: 20 });
    const started = join(folder, 'started');
    execFileSync('mkfifo', [started]);
    standInXcrun(folder, 4100, `read line < '${started}'`);
    const waiting = { devices: [], problems: [{ problem: 'Simulators are not listed yet.' }] };
    expect([await backend.list(), await backend.list()]).toMatchObject([waiting, waiting]);
    await Promise.all([once(backend.events, 'change'), writeFile(started, '')]);
    expect(await backend.list()).toMatchObject({ devices: [{ model: 'iPhone 16' }], problems: [] });
  });

  it.each([
    ['CoreSimulatorService connection became invalid', [{ fix: expect.stringContaining('became invalid') }]],
    ['xcrun: error: unable to find utility "simctl", not a developer tool or in PATH', []],
  ])('is missing for a stated reason, unless there is no Xcode: %s', async (complaint, problems) => {
    const { backend, folder } = computer();
    standInXcrun(folder, 4100, `echo '${complaint}' >&2; exit 72`);
    expect(await backend.list()).toMatchObject({ devices: [], problems });
  });

  it.each([
    ["another simulator's", { simulator: true, pid: 999 }],
    ["a forwarded iPhone's", { simulator: false, pid: 4100 }],
  ])('does not take %s WebDriverAgent for its own', async (_whose, hardware) => {
    const { backend, folder } = computer((await serveWda(new Iphone(hardware))).ports);
    standInXcrun(folder, 4100);
    expect((await backend.list()).devices).toMatchObject([{ model: 'iPhone 16', state: 'no WebDriverAgent' }]);
  });
});
