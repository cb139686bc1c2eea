import { expect, it } from 'vitest';
import { isBlocked, isUndecided, warningAbout } from '../../../policy/apps';
import { builtIn } from '../../../policy/testing/cases';
import { KEYBOARD_APP } from '../../../simulator/system/windows';
import { backendAt, demoPhone, MESSAGES, rig, serve, signal } from '../testing/rig';

const AUTOFILL = 'android.service.autofill.AutofillService';
const PASSKEYS = 'android.service.credentials.CredentialProviderService';
const NFC = 'android.nfc.cardemulation.action.HOST_APDU_SERVICE';

async function phoneWith(apps, faults = []) {
  const phone = demoPhone();
  for (const fault of faults) phone.fault(fault);
  for (const [id, handles] of Object.entries(apps)) phone.android.packages.add(id, { handles });
  const device = await backendAt((await serve([phone])).port).open(phone.serial, { installHelper: false });
  await device.state(signal);
  const profile = (canAsk, choice = undefined, changes = {}) => ({
    ...builtIn('ask-every-action', changes),
    access: { canAsk, choiceOn: () => choice, traitsOf: (app) => device.traitsOf(app) },
  });
  return { phone, device, profile };
}

it('blocks an app by what it handles, unless a profile unblocks it', async () => {
  const apps = { 'a.one': ['otpauth'], 'a.two': ['bitcoin'], 'a.three': [PASSKEYS], 'a.four': [AUTOFILL] };
  const { profile } = await phoneWith(apps);
  for (const app of Object.keys(apps)) {
    expect(isBlocked(profile(true, 'allowed'), app)).toBe(true);
    expect(isBlocked(profile(false, undefined, { apps: { unblock: [app] } }), app)).toBe(false);
  }
  expect(isBlocked(profile(false), MESSAGES)).toBe(false);
});

it.each([
  ['upi', /UPI/],
  [NFC, /contactless/],
])('asks about an app that handles %s, and blocks it where nobody can be asked', async (handled, reason) => {
  const { profile } = await phoneWith({ 'a.one': [handled] });
  expect(isUndecided(profile(true), 'a.one')).toBe(true);
  expect(warningAbout(profile(true), 'a.one')).toMatch(reason);
  expect([isBlocked(profile(false), 'a.one'), isBlocked(profile(false, 'allowed'), 'a.one')]).toEqual([true, false]);
});

it('takes browsers, Play services and a messenger with payments for ordinary apps', async () => {
  const apps = {
    'a.surfer': ['https', AUTOFILL],
    'org.mozilla.firefox': [AUTOFILL, PASSKEYS],
    'com.google.android.gms': [AUTOFILL, PASSKEYS, NFC, 'otpauth'],
    'com.whatsapp': ['upi'],
  };
  const { profile } = await phoneWith(apps);
  const isSuspect = (app) => isBlocked(profile(false), app) || warningAbout(profile(true), app);
  expect(Object.keys(apps).filter(isSuspect)).toEqual([]);
});

it('asks the phone once, and again only for an app that was installed since', async () => {
  const { phone, device } = await phoneWith({ 'a.one': ['otpauth'], 'a.two': [NFC] }, ['no-service-queries']);
  const scans = () => phone.commands.filter((command) => command.includes('otpauth')).length;
  expect([device.traitsOf('a.one'), device.traitsOf('a.two')]).toEqual([['otpauth'], []]);
  phone.android.packages.delete('com.example.shop');
  const { port } = await serve([phone]);
  const again = await backendAt(port).open(phone.serial, { installHelper: false });
  phone.openChat('Mum');
  await again.state(signal);
  await again.apps(signal);
  expect(scans()).toBe(2);
  phone.android.packages.add('com.example.shop', { handles: ['bitcoin'] });
  await again.launchApp('com.example.shop', undefined, signal);
  await again.state(signal);
  await again.state(signal);
  expect([again.traitsOf('com.example.shop'), scans()]).toEqual([['bitcoin'], 3]);
});

it('knows the launcher, the keyboard and the system from other apps', async () => {
  const { phone, device, tap } = await rig();
  await tap('Message');
  expect((await device.state(signal)).windows).toContainEqual(expect.objectContaining({ kind: 'keyboard' }));
  const apps = [phone.android.windowManager.launcher.facts.id, KEYBOARD_APP, 'com.android.systemui', MESSAGES];
  expect(apps.map((app) => device.traitsOf(app))).toEqual([['launcher'], ['system'], ['system'], []]);
});
