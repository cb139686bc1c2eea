import { existsSync, mkdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { build, buildBinary } from 'plist';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import yazl from 'yazl';
import { ASK_ALL, profileOf, rig as sessionRig } from '../../../session/testing/rig';
import { DeviceError, DoubtError } from '../../device';
import { expectFailure } from '../../testing/failure';
import { BANK, CHAT } from '../testing/iphone';
import { crashReport, SIMULATOR, standInGoIos, UDID } from '../testing/programs';
import { computer, rig } from '../testing/rig';
import * as archive from './archive';
import { goIosToolkit } from './go-ios';

const signal = new AbortController().signal;
const INFO = {
  CFBundleIdentifier: 'com.example.shop',
  CFBundleShortVersionString: '2.1',
  NSCameraUsageDescription: 'Scan',
};
const QUERY = { kind: 'log', level: 'info', limit: 100 };
const PARIS = { location: { latitude: 48.85, longitude: -2.35 } };

function zipOf(files) {
  const zip = new yazl.ZipFile();
  for (const [name, content, mode = 0o100_644] of files) zip.addBuffer(Buffer.from(content), name, { mode });
  zip.end();
  return buffer(zip.outputStream);
}

const inspectArchive = async (bytes) => (await archive.inspectArchive([{ name: 'shop.ipa', bytes }])).facts;

const ipa = (...more) =>
  zipOf([['Payload/Shop.app/Info.plist', buildBinary(INFO)], ['Payload/Shop.app/Shop', 'code', 0o100_755], ...more]);

describe('a package', () => {
  it('is an .ipa, or an .app as the Finder zips it', async () => {
    const zipped = await zipOf([
      ['Shop.app/Info.plist', `\ufeff${build(INFO)}`],
      ['__MACOSX/Shop.app/._Info.plist', 'fork'],
    ]);
    const facts = { app: 'com.example.shop', version: '2.1', permissions: ['NSCameraUsageDescription'] };
    expect([await inspectArchive(await ipa()), await inspectArchive(zipped)]).toMatchObject([facts, facts]);
  });

  it.each([
    ['two apps', () => ipa(['Payload/Other.app/Info.plist', 'x']), 'exactly one'],
    ['a second Info.plist', () => ipa(['Payload/Shop.app/INFO.plist', 'x']), 'two files of one name'],
    ['a link', () => ipa(['Payload/Shop.app/out', '../..', 0o120_777]), 'symbolic link'],
    [
      'a path that leads out',
      async () =>
        Buffer.from(
          (await ipa(['Payload/Shop.app/zz/x', 'x'])).toString('latin1').replaceAll('/zz/', '/../'),
          'latin1',
        ),
      'relative path',
    ],
    ['no zip', async () => Buffer.from('hello'), 'not an .ipa'],
  ])('is refused with %s', async (_what, make, why) => expectFailure(inspectArchive(await make()), DeviceError, why));
});

describe.skipIf(process.platform === 'win32')('simctl', () => {
  it('installs what the card showed, and the card says that it runs as the user', async () => {
    const { device, folder, calls } = await rig('simulator');
    const path = join(folder, 'shop.ipa');
    writeFileSync(path, await ipa());
    const { session, call, answer } = sessionRig(profileOf(ASK_ALL, { install: { folders: [folder] } }), { device });
    onTestFinished(() => session.stop());
    const reply = call('manage_app', { action: 'install', path });
    await expect
      .poll(() => session.cards())
      .toMatchObject([
        { summary: 'Install com.example.shop', warnings: [expect.stringContaining('on this computer as you')] },
      ]);
    answer('approve');
    expect((await reply).status).toBe('done');
    expect(statSync(join(folder, 'installed.app/Shop')).mode & 0o100).toBe(0o100);
    expect(existsSync(calls().at(-1).split(' ').at(-1))).toBe(false);
    expect(await call('manage_app', { action: 'clear_data', app: CHAT })).toMatchObject({ status: 'failed' });
  });

  it('adds photos and videos as they are, and refuses what its library would not take', async () => {
    const { device, folder } = await rig('simulator');
    const bytes = Buffer.from('pixels');
    await device.files.add({ name: "-rf it's $HOME.JPG", bytes }, signal);
    expect(readFileSync(join(folder, "-rf it's $HOME.JPG"))).toEqual(bytes);
    expect(['a.mov', 'a.vcf'].map(device.files.placeFor)).toEqual(['Photos', 'Contacts']);
    expect(() => device.files.placeFor('terms.pdf')).toThrow('only photos');
    await expectFailure(device.files.add({ name: 'a/../../b.png', bytes }, signal), DeviceError, 'Rename');
  });

  it('gives a fingerprint once one is enrolled', async () => {
    const { device, folder, calls } = await rig('simulator');
    await expectFailure(device.fingerprint.touch(true, signal), DeviceError, 'Nothing is enrolled');
    writeFileSync(join(folder, 'enrolled'), '');
    await device.fingerprint.touch(true, signal);
    await device.fingerprint.touch(false, signal);
    expect(
      calls()
        .join(' ')
        .match(/(?<=_Sim\.)\S+/g),
    ).toEqual(['fingerTouch.match', 'pearl.match', 'fingerTouch.nomatch', 'pearl.nomatch']);
  });

  it('lists apps, sets permissions and a location, and gets none of our environment', async () => {
    vi.stubEnv('CHAPERONE_SECRET_PIN', 'hunter2');
    onTestFinished(() => void vi.unstubAllEnvs());
    const { device, folder, calls } = await rig('simulator');
    expect(await device.apps(signal)).toEqual([
      { id: BANK, name: 'Bank' },
      { id: CHAT, name: 'Chät' },
    ]);
    await device.packages.setPermission(CHAT, 'photos-add', true, signal);
    await expectFailure(device.packages.setPermission(CHAT, 'all', true, signal), DeviceError, 'permissions are');
    await expectFailure(device.packages.uninstall('--all', signal), DeviceError, 'not a bundle id');
    await device.settings.change(PARIS, signal);
    await device.close();
    expect(calls().slice(-3)).toEqual([
      `simctl privacy ${SIMULATOR} grant photos-add ${CHAT}`,
      `simctl location ${SIMULATOR} set 48.8500000,-2.3500000`,
      `simctl location ${SIMULATOR} clear`,
    ]);
    expect(readFileSync(join(folder, 'xcrun.env'), 'utf8')).not.toContain('hunter2');
  });

  it('fails with its words when it refuses, and is in doubt when it is stopped', async () => {
    const { device, calls } = await rig('simulator');
    await expectFailure(device.packages.uninstall('com.example.none', signal), DeviceError, 'Invalid arguments');
    const stop = new AbortController();
    const outcome = expectFailure(device.packages.uninstall('com.example.slow', stop.signal), DoubtError, 'cancelled');
    await expect.poll(() => calls().at(-1)).toContain('slow');
    stop.abort();
    await outcome;
  });

  it("gives logs with their owners, none of XCTest's, and only this simulator's crashes", async () => {
    const { device, folder } = await rig('simulator');
    const read = (more) => device.logs.read({ ...QUERY, ...more }, signal);
    expect((await read()).map(({ apps }) => apps)).toEqual([[CHAT], [BANK], []]);
    expect(await read({ level: 'error', limit: 1 })).toMatchObject([
      { text: expect.stringContaining('Error locationd: no fix') },
    ]);
    const reports = join(folder, 'Library/Logs/DiagnosticReports');
    mkdirSync(reports, { recursive: true });
    writeFileSync(join(reports, 'Chat-2026-01-31-093000.ips'), crashReport(CHAT));
    writeFileSync(join(reports, 'Mail-2026-01-31-093001.ips'), crashReport('com.apple.mail', 'ANOTHER'));
    expect(await read({ kind: 'crashes' })).toEqual([{ text: expect.stringContaining('EXC_CRASH'), apps: [CHAT] }]);
  });
});

describe.skipIf(process.platform === 'win32')('go-ios', () => {
  it('installs, uninstalls, lists and reaches the pasteboard, which stays off its command line', async () => {
    const { device, folder, calls, phone } = await rig('usb');
    const file = await ipa();
    await device.packages.install([file], signal);
    expect([readFileSync(join(folder, 'installed.ipa')), device.packages.installWarning]).toEqual([file, undefined]);
    await device.packages.uninstall(CHAT, signal);
    const reason = /^go-ios failed: failed uninstalling: device is locked$/;
    await expectFailure(device.packages.uninstall(BANK, signal), DeviceError, reason);
    expect((await device.apps(signal)).map(({ id }) => id)).toEqual([BANK, CHAT]);
    await device.clipboard.write('--help ü\n', signal);
    expect([await device.clipboard.read(signal), calls().join()]).toEqual([
      '--help ü\n',
      expect.not.stringContaining('help'),
    ]);
    expect(() => device.check({ kind: 'manage', action: 'grant', permission: 'photos' })).toThrow(
      'only in its own alerts',
    );
    await device.settings.change(PARIS, signal);
    expect(phone.location).toEqual(PARIS.location);
  });

  it('is told where its tunnel is, and where usbmuxd is in the spelling that it reads', async () => {
    const { folder } = computer();
    standInGoIos(folder);
    const env = { USBMUXD_SOCKET_ADDRESS: `UNIX:${folder}/mux`, GO_IOS_AGENT_PORT: '28100' };
    await goIosToolkit(join(folder, 'bin/ios'), env, UDID, '18.2').apps(signal);
    expect(readFileSync(join(folder, 'ios.env'), 'utf8').split('\n')).toEqual(
      expect.arrayContaining([`USBMUXD_SOCKET_ADDRESS=unix://${folder}/mux`, 'GO_IOS_AGENT_PORT=28100']),
    );
  });

  it('sets the location before iOS 17, where it has no pasteboard', async () => {
    const { device, calls } = await rig('usb', { version: '16.7' });
    await device.settings.change(PARIS, signal);
    await device.close();
    expect(calls().slice(-2)).toEqual([
      `setlocation --lat=48.8500000 --lon=-2.3500000 --udid=${UDID}`,
      `resetlocation --udid=${UDID}`,
    ]);
    expect(device.clipboard).toBeUndefined();
  });

  it('listens to the log for a moment, names no owner that it cannot tell, and copies crash reports', async () => {
    const { device } = await rig('usb');
    const [log, crashes] = await Promise.all(
      ['log', 'crashes'].map((kind) => device.logs.read({ ...QUERY, kind }, signal)),
    );
    expect(log).toEqual([
      { text: 'Jan 31 09:30:00 Notice Chat(UIKitCore): chat opened', apps: [CHAT] },
      { text: 'Jan 31 09:30:00 Error BankWidget: balance is 1204', apps: undefined },
    ]);
    expect(crashes).toMatchObject([{ apps: [CHAT] }]);
  });
});
