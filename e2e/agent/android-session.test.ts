import { hash } from 'node:crypto';
import { copyFileSync, mkdtempSync, readFileSync, rmSync, truncateSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { rig as driver, MESSAGES } from '../../src/main/devices/android/testing/rig';
import { builtFile } from '../../src/main/paths';
import { ALLOW_ALL, profileOf, rig } from '../../src/main/session/testing/rig';
import { HELPER_APP } from '../../src/main/simulator/system/packages';
import { LARGEST_PACKAGE } from '../../src/main/tools/local-files';
import { workplace } from '../testing/serve';

const APK = builtFile('phone/snapshot-helper.apk');

/** The real tools and gate over the real driver, in this process. */
async function session(faults = [], profile = {}) {
  const { phone, device } = await driver({ faults, size: { width: 360, height: 800 } });
  return { ...rig(profileOf(ALLOW_ALL, profile), { device }), phone };
}

test.each([
  [[], 1],
  [['no-hints'], 1],
  [['lossy-typing'], 0],
])('a password is submitted only if its length reads back right, with the faults %j', async (faults, presses) => {
  const { phone, call } = await session(faults);
  phone.open('com.example.account');
  const ref = /\[(e\d+)\][^\n]* password/.exec((await call('snapshot')).quoted)[1];
  await call('type', { ref, text: 'hunter', submit: true });
  expect(phone.inputs.filter(({ key }) => key === 'ENTER')).toHaveLength(presses);
});

test('an empty field and an icon with no label each have a ref and a place', async () => {
  const { phone, call } = await session(['unlabelled']);
  const { quoted } = await call('snapshot');
  expect(quoted).toMatch(/^\[e\d+\] button bottom right$/m);
  await call('type', { ref: /^\[(e\d+)\] field bottom$/m.exec(quoted)[1], text: 'Hello' });
  expect(phone.typed).toBe('Hello');
});

test('an app is launched by name in another language', async () => {
  const { phone, call } = await session();
  expect((await call('launch_app', { app: 'Messages', locale: 'pt-BR' })).status).toBe('done');
  expect(phone.android.packages.get(MESSAGES).locales).toBe('pt-BR');
});

test("an install's card shows the file, whose bytes are installed though it changes, and a huge one is refused", async () => {
  const folder = mkdtempSync(join(tmpdir(), 'chaperone-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const [path, apk] = [join(folder, 'app.apk'), readFileSync(APK)];
  copyFileSync(APK, path);
  const { phone, call, answer, session: running } = await session([], { install: { folders: [folder] } });
  const installing = call('manage_app', { action: 'install', path });
  await expect.poll(() => running.cards()).toHaveLength(1);
  expect(running.cards()[0].details).toEqual([
    { label: 'Package', value: HELPER_APP },
    { label: 'Version', value: expect.stringMatching(/^\d+\.\d+/) },
    { label: 'Permissions', value: expect.stringMatching(/\w/) },
    { label: 'SHA-256', value: hash('sha256', apk) },
  ]);
  writeFileSync(path, 'another file');
  answer('approve');
  expect((await installing).status).toBe('done');
  expect(phone.android.packages.get(HELPER_APP).apk.equals(apk)).toBe(true);

  truncateSync(path, LARGEST_PACKAGE + 1);
  expect((await call('manage_app', { action: 'install', path })).message).toMatch(/larger than the limit/);
});

test('serve installs the helper when its flag consents, and removes it at the end', async () => {
  const place = await workplace();
  onTestFinished(() => place.close());
  const { stop } = await place.serve('observe-only', { args: ['--install-helper'] });
  await expect.poll(() => place.phone.android.packages.has(HELPER_APP)).toBe(true);
  await stop();
  expect(place.phone.android.packages.has(HELPER_APP)).toBe(false);
});
