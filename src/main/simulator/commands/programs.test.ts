import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { manifestOf, zipOf } from '../../devices/android/testing/apk';
import { builtFile } from '../../paths';
import { HELPER_APP } from '../system/packages';
import { phoneWithShell } from '../testing/shell-rig';

const SNAPSHOT = `am instrument -w ${HELPER_APP}/.SnapshotInstrumentation`;

test.each([
  ['animating', 'uiautomator dump', 0, 'could not get idle state'],
  ['null-root', 'uiautomator dump', 0, 'null root node'],
  ['uiautomation-taken', 'uiautomator dump', 137, 'Killed'],
  ['two-displays', 'screencap >/dev/null', 0, 'Multiple displays'],
  ['size-override', 'wm size', 0, 'Physical size: 1440x3200\nOverride size: 1080x2400'],
  ['secure-folder', 'pm list packages', 255, 'access user 150'],
  ['no-injection', 'input tap 1 1', 255, 'INJECT_EVENTS'],
  ['no-focus-line', 'dumpsys window displays', 0, 'mCurrentFocus=null'],
  ['pop-up-window', 'dumpsys window displays', 0, 'u0 Pop-Up Window}'],
  ['secure', 'dumpsys window windows', 0, ' SECURE '],
] as const)('the fault %s shows in `%s`, and only while it is on', async (fault, line, status, words) => {
  const { phone, sh } = phoneWithShell();
  phone.open('com.example.shop');
  phone.fault(fault);
  const faulty = await sh(`(${line}) 2>&1`);
  expect(faulty).toMatchObject({ status, out: expect.stringContaining(words) });
  phone.fault(fault, false);
  const mended = await sh(line);
  expect(mended.out + mended.err).not.toContain(words);
});

test.each([
  ['input text é', 255, 'NullPointerException'],
  ['input tap 10 ten', 255, 'NumberFormatException'],
  ['input swipe 1 1 9 9 300.5', 255, 'NumberFormatException'],
  ['am start -n com.example.shop/.CatalogueActivity --es a --ei --ei b 2147483648', 255, '"2147483648"'],
  ['cmd connectivity airplane-mode disabled', 255, 'Unknown command'],
  ['cmd uimode night off', 255, 'mode must be'],
  ["echo a | grep 'a|b'", 1, ''],
  ['screencap -p -d 4619827259835645000', 1, 'Failed to take screenshot'],
  ['am start -n com.example.shop/.None', 1, 'Error type 3'],
  ['am start -a android.intent.action.VIEW -d nothing:here', 1, 'unable to resolve Intent'],
  ['cmd package resolve-activity --brief -a android.intent.action.MAIN com.example.none', 0, 'No activity found'],
  ['pm uninstall com.android.settings', 1, 'Failure [DELETE_FAILED_INTERNAL_ERROR]'],
  ['pm grant com.example.shop android.permission.INTERNET', 255, 'not a changeable permission type'],
  ['cmd location providers add-test-provider gps', 255, 'MOCK_LOCATION'],
  ['echo x > /sdcard/x.apk; pm install /sdcard/x.apk', 1, 'INSTALL_PARSE_FAILED_NOT_APK'],
  [SNAPSHOT, 1, 'INSTRUMENTATION_FAILED'],
])('`%s` fails as Android does, and changes nothing', async (line, status, words) => {
  const { phone, sh } = phoneWithShell();
  expect(await sh(`${line} 2>&1`)).toMatchObject({ status, out: expect.stringContaining(words) });
  expect(phone.inputs).toEqual([]);
});

test('a failed dump leaves the old file, and one to /dev/tty needs a terminal', async () => {
  const { phone, sh } = phoneWithShell();
  expect((await sh('uiautomator dump /dev/tty')).out).toBe('UI hierchary dumped to: /dev/tty\n');
  await sh('uiautomator dump');
  phone.open('com.example.shop');
  phone.fault('animating');
  expect((await sh('uiautomator dump; cat /sdcard/window_dump.xml')).out).toContain('com.android.launcher3');
});

test('fields can lose text, and controls their labels', async () => {
  const { phone, sh, tap, dump } = phoneWithShell();
  phone.openChat('Mum');
  await tap('Message');
  phone.fault('unlabelled');
  expect(await dump()).not.toMatch(/"Send"|"Message"|id\/send/);
  phone.fault('lossy-typing');
  await sh('input text hello');
  expect(phone.typed).toBe('hell');
});

test.each(['blinking-cursor', 'ticking-status-bar'])('%s changes the pixels and not the tree', async (fault) => {
  const { phone, sh, tap, dump } = phoneWithShell({ size: { width: 180, height: 360 } });
  phone.openChat('Mum');
  await tap('Message');
  phone.fault(fault);
  const [tree, { bytes }] = [await dump(), await sh('screencap')];
  await expect.poll(async () => (await sh('screencap')).bytes.equals(bytes)).toBe(false);
  expect(await dump()).toBe(tree);
});

test('uiautomator reads only once the screen has been quiet', async () => {
  const { phone, dump } = phoneWithShell({ latencies: { uiautomator: 60 } });
  phone.openChat('Mum');
  setTimeout(() => phone.receive('Mum', 'Late news'), 30);
  expect(await dump()).toContain('Late news');
  expect(performance.now() - phone.android.display.changedAt).toBeGreaterThanOrEqual(60);
});

test('an input can take effect and never answer', async () => {
  const { phone, sh } = phoneWithShell();
  phone.fault('hang-after-input');
  void sh('input keyevent BACK');
  await expect.poll(() => phone.inputs).toHaveLength(1);
  expect(phone.processes).toEqual(['input keyevent BACK']);
});

test('a WebView can be empty', async () => {
  const { phone, sh, dump } = phoneWithShell();
  await sh('am start -a android.intent.action.VIEW -d https://example.com/login');
  expect(await dump()).toContain('Sign in');
  phone.fault('empty-webview');
  expect(await dump()).toMatch(/class="android.webkit.WebView"[^>]*\/>/);
});

test('the helper runs once it is installed, and shuts other readers out until it is stopped', async () => {
  const latencies = { helper: 0 };
  const { phone, sh } = phoneWithShell({ latencies });
  phone.android.files.set('/data/local/tmp/h.apk', readFileSync(builtFile('phone/snapshot-helper.apk')));
  phone.rotate(1);
  const { out } = await sh(`pm install -r -t /data/local/tmp/h.apk && ${SNAPSHOT}`);
  const xml = Buffer.concat([...out.matchAll(/payloadBase64=(.*)/g)].map(([, chunk]) => Buffer.from(chunk, 'base64')));
  expect(String(xml)).toMatch(
    /<hierarchy rotation="0">.*window-type="3".*window-type="1".*text="Messages".*<\/hierarchy>$/,
  );

  latencies.helper = 60_000;
  const slow = sh(SNAPSHOT);
  await expect.poll(() => phone.processes).toHaveLength(1);
  expect((await sh('uiautomator dump')).status).toBe(137);
  await sh(`am force-stop ${HELPER_APP}`);
  await slow;
  expect((await sh('uiautomator dump')).status).toBe(0);
});

test('an app that came with the phone is not replaced by a file with another signature', async () => {
  const { phone, sh } = phoneWithShell();
  phone.android.packages.add(HELPER_APP);
  phone.android.files.set('/sdcard/h.apk', readFileSync(builtFile('phone/snapshot-helper.apk')));
  expect((await sh('pm install -r /sdcard/h.apk')).out).toContain('INSTALL_FAILED_UPDATE_INCOMPATIBLE');
});

test('an install keeps its version code and its runtime permissions, and is not downgraded', async () => {
  const { phone, sh } = phoneWithShell();
  const permissions = ['android.permission.INTERNET', 'android.permission.CAMERA'];
  const install = async (code) => {
    const manifest = manifestOf({ app: 'org.example.app', version: '2.0', permissions, code });
    phone.android.files.set('/sdcard/a.apk', await zipOf(['AndroidManifest.xml', manifest]));
    return (await sh('pm install -r /sdcard/a.apk')).out;
  };
  await install(7);
  expect(await install(6)).toContain('INSTALL_FAILED_VERSION_DOWNGRADE');
  expect((await sh('dumpsys package org.example.app')).out).toMatch(/versionCode=7 .*permissions:\s+\S+CAMERA/s);
});

test('an app outlives `am kill` while it is on the screen, and ends when it loses a permission', async () => {
  const { phone, sh } = phoneWithShell();
  const camera = 'com.example.shop android.permission.CAMERA';
  phone.open('com.example.shop');
  phone.showAlso('com.example.bank', 'beside');
  await sh(`am kill com.example.bank; pm revoke ${camera}; pm grant ${camera}`);
  expect([phone.foreground, phone.android.windowManager.beside]).toEqual(['com.example.shop', phone.bank]);
  await sh(`pm revoke ${camera}`);
  expect(phone.foreground).toBe('com.android.launcher3');
});

test('before Android 14 a recording lasts three minutes at most', async () => {
  const { sh } = phoneWithShell({ variant: 'aosp-11', scrcpy: false });
  expect((await sh('screenrecord --output-format=h264 --time-limit 0 -')).err).toContain('[1,180]');
});

test('a crash is in the log and the drop box', async () => {
  const { phone, sh } = phoneWithShell();
  phone.crash('com.example.shop');
  const { out } = await sh("logcat -d -v threadtime '*:E'");
  expect(out).toMatch(/^\d\d-\d\d [\d:.]{12} +\d+ +\d+ E AndroidRuntime: Process: com\.example\.shop, PID/m);
  expect(out).not.toContain('SystemServer');
  expect((await sh('dumpsys dropbox --print data_app_crash')).out).toMatch(
    /={40}\n.* data_app_crash .*\nProcess: com\.example\.shop/,
  );
});
