import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { builtFile } from '../../../paths';
import { HELPER_APP } from '../../../simulator/system/packages';
import { DeviceError, DoubtError } from '../../device';
import { expectFailure } from '../../testing/failure';
import { manifestOf, zipOf } from '../testing/apk';
import { backendAt, demoPhone, MESSAGES, rig, serve, signal } from '../testing/rig';
import { parseManifest } from './apk';
import { ownEntry } from './apps';
import { inspectApp } from './inspect';
import { expectSuccess } from './install';
import { nameOf, parseLabels } from './names';

const CAMERA = 'android.permission.CAMERA';
const helperApk = () => readFileSync(builtFile('phone/snapshot-helper.apk'));

it('passes typed arguments, kills only an app in the background, and puts back the modes it set', async () => {
  const { phone, device } = await rig();
  await device.launchApp(MESSAGES, undefined, signal, [{ name: 'n', type: 'int', value: '5' }]);
  await device.killApp(MESSAGES, signal);
  expect(phone.foreground).toBe(MESSAGES);
  await device.settings.change({ airplaneMode: true, darkMode: true }, signal);
  for (const mode of ['airplaneMode', 'darkMode']) expect(await device.settings.isOn(mode, signal)).toBe(true);
  await device.close();
  const values = ['global/airplane_mode_on', 'secure/ui_night_mode'].map((key) => phone.android.settings.get(key));
  expect(values).toEqual(['0', '1']);
});

it('says that an older Android takes no decimal argument, and that nothing was started', async () => {
  const { phone, device } = await rig({ variant: 'aosp-11' });
  const args = [{ name: 'ratio', type: 'double', value: '1.5' }];
  await expectFailure(device.launchApp(MESSAGES, undefined, signal, args), DeviceError, /decimal/);
  expect(phone.inputs).toEqual([]);
});

it('lists, launches and stops the apps of the current user, and opens a URL exactly', async () => {
  const { phone, device } = await rig({ faults: ['secure-folder'] });
  expect(await device.apps(signal)).toContainEqual({ id: 'com.example.shop', name: 'Shop' });
  await device.launchApp('com.example.shop', undefined, signal);
  expect(phone.foreground).toBe('com.example.shop');
  await device.stopApp('com.example.shop', signal);
  expect(phone.foreground).not.toBe('com.example.shop');
  await expectFailure(device.launchApp('com.example.missing', undefined, signal), DeviceError, /not installed/);

  const url = "https://example.com/?a=1&b=$(id);c='d'";
  expect(await device.urlHandler(url, signal)).toBe('com.example.browser');
  await device.openUrl(url, signal);
  expect(phone.inputs.at(-1)).toMatchObject({ kind: 'url', text: url });
  expect(await device.urlHandler('nobody:home', signal)).toBeUndefined();
  await expectFailure(device.openUrl('nobody:home', signal), DeviceError, /No app/);
});

it.each([
  ['com.shop', 'leakcanary.internal.activity.LeakLauncherActivity', '.Main'],
  ['com.shop.debug', 'com.vendor.inspector.Home', 'com.shop.ui.Main'],
  ['com.shop', 'com.squareup.leakcanary.internal.DisplayLeakActivity', 'org.former.Main'],
  ['com.shop', '.DebugMenuActivity', '.Main'],
])('%s is opened not at %s, but at %s', (app, other, own) => {
  const entries = [other, own].map((name) => `${app}/${name}`);
  expect([ownEntry(app, entries), ownEntry(app, entries.toReversed())]).toEqual([entries[1], entries[1]]);
});

it('refuses what is not well formed before any shell', async () => {
  const { phone, device } = await rig();
  const { packages, logs } = device;
  await device.state(signal);
  phone.commands.length = 0;
  for (const bad of ['', '--user', 'a.b; reboot', 'a.b\n', '$(id).x', 'a.b/.C', `a.${'b'.repeat(300)}`]) {
    for (const call of [
      () => device.launchApp(bad, undefined, signal),
      () => device.launchApp(MESSAGES, bad, signal),
      () => device.stopApp(bad, signal),
      () => device.openUrl(bad, signal),
      () => packages.uninstall(bad, signal),
      () => packages.clearData(bad, signal),
      () => packages.setPermission(bad, CAMERA, true, signal),
      () => packages.setPermission(MESSAGES, bad, true, signal),
      () => logs.read({ kind: 'log', app: bad, level: 'info', limit: 1 }, signal),
    ]) {
      await expectFailure(call(), DeviceError, /That is not/);
    }
  }
  expect(phone.commands).toEqual([]);
});

describe('names', () => {
  it.each([
    ['com.example.messages', 'Messages'],
    ['com.google.android.gm', 'Gmail'],
    ['com.instagram.android', 'Instagram'],
    ['org.acme.trip_planner.debug', 'Trip Planner'],
    ['com.google.android.GoogleCamera', 'Google Camera'],
    ['com.android', 'com.android'],
  ])('%s is %s', (app, name) => {
    expect(nameOf(app, new Map())).toBe(name);
  });

  it("come from scrcpy's list, where one app cannot rename another", () => {
    const long = 'A name of thirty characters or more';
    const labels = parseLabels(
      `[server] INFO: List of apps:\n * Clock  a.clock\n - 微信 2   a.chat\n - ${long}\n${' '.repeat(34)}a.long\n` +
        ' - Bank   a.bank\n - Z  a.x\n - Game   a.bank\n',
    );
    expect(['a.clock', 'a.chat', 'a.long'].map((app) => labels.get(app))).toEqual(['Clock', '微信 2', long]);
    expect(labels.has('a.bank')).toBe(false);
  });

  it('are read from a phone that runs scrcpy', async () => {
    const phone = demoPhone({ scrcpy: true });
    phone.android.windowManager.app('com.example.shop').facts.name = 'Corner Store';
    const { port } = await serve([phone]);
    const device = await backendAt(port).open(phone.serial, { installHelper: false });
    await expect.poll(() => device.apps(signal)).toContainEqual({ id: 'com.example.shop', name: 'Corner Store' });
    expect(device.appName('com.example.shop')).toBe('Corner Store');
  });
});

describe('packages', () => {
  it('are installed as the same bytes, managed and removed', async () => {
    const { phone, device } = await rig();
    const { packages, files } = phone.android;
    await device.packages.install([helperApk()], signal);
    expect(packages.get(HELPER_APP).apk.equals(helperApk())).toBe(true);
    expect([...files.keys()].filter((path) => path.endsWith('.apk'))).toEqual([]);
    await device.packages.setPermission(MESSAGES, CAMERA, true, signal);
    expect(packages.get(MESSAGES).permissions.get(CAMERA)).toBe(true);
    expect(await device.packages.permissionsOf(MESSAGES, signal)).toEqual(packages.get(MESSAGES).permissions);
    await device.packages.clearData(MESSAGES, signal);
    expect(packages.get(MESSAGES).permissions.get(CAMERA)).toBe(false);
    const internet = device.packages.setPermission(MESSAGES, 'android.permission.INTERNET', false, signal);
    await expectFailure(internet, DeviceError, /not a changeable/);
    await device.packages.uninstall(HELPER_APP, signal);
    await expectFailure(device.packages.uninstall(HELPER_APP, signal), DeviceError, /not installed/);
    await expectFailure(device.packages.clearData(HELPER_APP, signal), DeviceError, /Failed/);
    await expectFailure(device.packages.install([Buffer.alloc(200_000)], signal), DeviceError, /PARSE_FAILED/);
    expect(phone.commands.filter((line) => line.includes('uninstall'))).toHaveLength(2);
  });

  it('are never uninstalled to get round a signature mismatch', async () => {
    const { phone, device } = await rig();
    const apk = await zipOf(['AndroidManifest.xml', manifestOf({ app: MESSAGES, version: '2' })]);
    await expectFailure(device.packages.install([apk], signal), DeviceError, /another signature. It was left/);
    expect(phone.commands.join()).not.toContain('uninstall');
  });

  it('that are part of the system are not removed, nor erased unless they have an icon', async () => {
    const { phone, device } = await rig();
    await expectFailure(device.packages.uninstall('com.android.settings', signal), DeviceError, /came with the phone/);
    expect(phone.android.packages.has('com.android.settings')).toBe(true);
    await expectFailure(device.packages.clearData('com.android.systemui', signal), DeviceError, /part of the system/);
    await device.packages.clearData('com.android.settings', signal);
    expect(phone.commands.filter((line) => line.startsWith('pm clear'))).toHaveLength(1);
  });

  it.each([true, false])(
    'are not said to have changed a permission when the phone kept it (to %s)',
    async (granted) => {
      const { phone, device } = await rig();
      await device.packages.setPermission(MESSAGES, CAMERA, !granted, signal);
      phone.fault('fixed-permissions');
      await expectFailure(
        device.packages.setPermission(MESSAGES, CAMERA, granted, signal),
        DeviceError,
        /left it as it was/,
      );
    },
  );

  it('are in doubt when pm says nothing', () => {
    expect(() => expectSuccess({ code: 0, stdout: '', stderr: 'Killed' }, 'install')).toThrow(DoubtError);
  });
});

describe('an APK', () => {
  const inspectApk = async (bytes) =>
    (await inspectApp({ facts: { api: 34 } }, [{ name: 'a.apk', bytes }], signal)).facts;

  it('from a real build is read', async () => {
    expect(await inspectApk(helperApk())).toEqual({
      app: HELPER_APP,
      version: '0.21.36',
      permissions: ['android.permission.INTERNET'],
      sha256: '1cd408c9a561e62f82a92e6faee2180e340d7a9283190d38d33703c8897b8328',
      splits: [],
    });
  });

  it('gives back whatever its manifest was made from, in either encoding', () => {
    const text = fc.string({ unit: 'grapheme', minLength: 1, maxLength: 20 });
    const permissions = fc.uniqueArray(fc.string({ unit: 'grapheme', maxLength: 150, size: 'max' }), { maxLength: 5 });
    fc.assert(
      fc.property(fc.option(text), permissions, fc.boolean(), (version, permissions, utf8) => {
        const facts = parseManifest(manifestOf({ app: 'a.b', version, permissions, utf8 }));
        expect(facts).toEqual({ app: 'a.b', version: version ?? '42', versionCode: 42, permissions });
      }),
      { seed: 7 },
    );
  });

  it('that is damaged anywhere is read or refused plainly', async () => {
    const whole = manifestOf({ app: 'a.b', version: '1', permissions: [CAMERA] });
    await fc.assert(
      fc.asyncProperty(fc.array(fc.tuple(fc.nat(whole.length - 1), fc.nat(255)), { minLength: 1 }), async (edits) => {
        const damaged = Buffer.from(whole);
        for (const [at, byte] of edits) damaged[at] = byte;
        const outcome = await inspectApk(await zipOf(['AndroidManifest.xml', damaged])).catch((error) => error);
        expect(outcome instanceof DeviceError || /^[\w.]+$/.test(outcome.app)).toBe(true);
      }),
      { seed: 8 },
    );
  });

  it('is refused if it could show one thing and install another, or is too large', async () => {
    const file = (bytes) => ['AndroidManifest.xml', bytes];
    const honest = file(manifestOf({ app: 'a.b' }));
    for (const [apk, cause] of [
      [Buffer.from('not a zip'), /not an APK/],
      [await zipOf(['base/manifest/AndroidManifest.xml', honest[1]]), /\.aab/],
      [await zipOf(honest, honest), /two manifests/],
      [await zipOf(file(manifestOf({ app: 'a.b', rawApp: 'com.example.bank' }))), /two values/],
      [await zipOf(file(Buffer.alloc(5 * 2 ** 20))), /over 4 MB/],
    ]) {
      await expectFailure(inspectApk(apk), DeviceError, cause);
    }
  });
});
