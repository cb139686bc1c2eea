import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { stepName } from '../../shared/selftest';
import { backendAt, demoPhone, routeOf, serve, signal } from '../devices/android/testing/rig';
import { DeviceError } from '../devices/device';
import { rig as iphone } from '../devices/ios/testing/rig';
import { SelfTestResults } from './results';
import { selfTest } from './selftest';
import { SettingsApp, searchBoxOf } from './settings-app';
import { SHADE } from './steps';

const SERIAL = 'R5CT10ABCDE';
/** What fails on a phone that cannot run scrcpy. */
const NO_SCRCPY = ['Mirror (fast route)', 'Tap (fast route)', 'Unicode typing', 'Recording'];

function tester(open) {
  const home = mkdtempSync(join(tmpdir(), 'chaperone-'));
  onTestFinished(() => rmSync(home, { recursive: true }));
  const results = new SelfTestResults(home);
  const run = (options = {}) =>
    selfTest(open, results, { installHelper: true, signal, onStep() {}, patienceMs: 150, ...options });
  return { results, run };
}

/** `alter` is given each device as it is opened. */
async function android({ faults = [], alter = (_device) => {}, ...hardware } = {}) {
  const phone = demoPhone({ serial: SERIAL, size: { width: 360, height: 800 }, ...hardware });
  for (const fault of faults) phone.fault(fault);
  const backend = backendAt((await serve([phone])).port);
  const open = async (options) => {
    const device = await backend.open(SERIAL, options);
    alter(device);
    return device;
  };
  return { phone, open, ...tester(open) };
}

const gone = () => Promise.reject(new DeviceError('No answer.'));
const having = ({ steps }, wanted) => steps.filter(({ status }) => status === wanted).map(stepName);
const failure = ({ steps }, id) => steps.find((step) => step.id === id && step.status === 'failed');

test('a phone that works passes on both routes, inside Settings, with no setting written', async () => {
  const { phone, run } = await android({ scrcpy: true });
  phone.clipboard = 'my own text';
  const report = await run({ patienceMs: 8000 });
  expect(report).toMatchObject({ ok: true, avoided: [], versions: { phone: 'Android 14' } });
  expect(having(report, 'ok')).toHaveLength(21);
  const taps = phone.inputs.filter(({ kind }) => kind === 'tap');
  expect(new Set(taps.map(({ app, label }) => `${app} ${label}`))).toEqual(
    new Set(['com.android.settings Search settings']),
  );
  expect(new Set(taps.map(({ route }) => route)).size).toBe(2);
  expect(phone.commands.join('\n')).not.toMatch(/settings (put|delete)|svc /);
  expect([phone.clipboard, [...phone.android.files]]).toEqual(['my own text', []]);
});

test.each(['xiaomi-11', 'samsung-9', 'oneplus-16'])('every step that needs no scrcpy passes on %s', async (variant) => {
  const { run } = await android({ variant });
  expect(having(await run(), 'failed')).toEqual(NO_SCRCPY);
});

test('the helper is not installed without consent, and that is no failure', async () => {
  const { phone, run } = await android();
  const report = await run({ installHelper: false });
  expect(having(report, 'skipped')).toEqual(['UI tree (fast route)']);
  expect(phone.commands.join('\n')).not.toContain('install');
});

test.each([
  ['helper-blind', { job: 'tree', fast: true }, 'am instrument'],
  ['null-root', { job: 'tree', fast: false }, 'uiautomator'],
])('with the fault %s, the failed route is not used until it passes', async (fault, route, command) => {
  const { phone, open, run, results } = await android({ faults: [fault] });
  expect(await run()).toMatchObject({ ok: false, avoided: [route] });
  const device = await open({ installHelper: route.fast });
  device.avoid(results.avoidedOn(SERIAL));
  phone.commands.length = 0;
  const outcome = await device.tree(signal).then(() => device.link.routes.at(-1).reason, String);
  expect(outcome).toContain('failed the self-test');
  expect(phone.commands.join('\n')).not.toContain(command);
  await device.close();

  phone.fault(fault, false);
  await run();
  expect(results.avoidedOn(SERIAL)).toEqual([]);
});

test('a failure stands through a test that does not reach its route', async () => {
  const { phone, run, results } = await android({ faults: ['helper-blind'] });
  await run();
  phone.lock();
  phone.inputs.length = 0;
  const report = await run();
  expect(having(report, 'failed')).toEqual(['State']);
  expect(having(report, 'skipped')).toContain('App in front');
  expect(failure(report, 'state')).toMatchObject({
    cause: expect.stringContaining('locked'),
    fix: expect.stringContaining('unlock'),
  });
  const avoided = [{ job: 'tree', name: 'snapshot helper', fast: true }];
  expect([phone.inputs, report.avoided, results.avoidedOn(SERIAL)]).toEqual([[], avoided, avoided]);
});

test.each([
  ['no-injection', 'tap', 'Security settings'],
  ['lossy-typing', 'ascii', 'does not hold what was typed'],
  ['stale-tree', 'tree', 'not that of the app in front'],
  ['secure', 'picture', 'black'],
  ['dies-at-launch', 'app', 'in front'],
])('the fault %s fails the step %s, and blames no route', async (fault, id, cause) => {
  const report = await (await android({ faults: [fault] })).run();
  expect(failure(report, id).cause).toContain(cause);
  expect(report.avoided).toEqual([]);
});

test('nothing is touched once another app has come in front', async () => {
  const { phone, run } = await android({
    alter(device) {
      const tree = device.tree.bind(device);
      device.tree = () => tree(signal).finally(() => phone.openChat('Mum'));
    },
  });
  expect(failure(await run(), 'tap').cause).toContain('Something else came in front');
  expect(phone.inputs.filter(({ route }) => route !== 'shell')).toEqual([]);
});

test.each([
  ['locks', (phone) => phone.lock()],
  ['cannot be read for a while', (_phone, device) => Object.assign(device, { tree: gone })],
])('no route is blamed when the phone %s between the two', async (_what, disturb) => {
  const opened = [];
  const { phone, run } = await android({ scrcpy: true, alter: (device) => opened.push(device) });
  const onStep = ({ id }) => id === 'scroll' && disturb(phone, opened.at(-1));
  const report = await run({ installHelper: false, patienceMs: 500, onStep });
  expect(having(report, 'ok')).toContain('Scroll (adb input)');
  expect(having(report, 'failed')).toContain('Tap (scrcpy)');
  expect(report.avoided).toEqual([]);
});

test('an input route that fails by itself is set aside', async () => {
  const { run } = await android({
    scrcpy: true,
    alter(device) {
      const input = device.input.bind(device);
      device.input = (...args) => (routeOf(device, 'input').fast ? gone() : input(...args));
    },
  });
  expect((await run({ installHelper: false })).avoided).toEqual([{ job: 'input', name: 'scrcpy', fast: true }]);
});

test('Back is not sent to an app that came in front before the shade was pulled', async () => {
  const { phone, open } = await android();
  const device = await open({ installHelper: false });
  const settings = new SettingsApp(device, signal, 0);
  const openSettings = settings.open.bind(settings);
  settings.open = () => openSettings().then(() => phone.openChat('Mum'));
  await expect(SHADE.run({ device, settings, signal })).rejects.toThrow('nothing was sent');
  expect(phone.commands.join('\n')).not.toContain('input ');
});

test('what was left changed is named', async () => {
  const { phone, run } = await android();
  const report = await run({ onStep: () => phone.android.setSetting('global/wifi_on', '0') });
  expect(failure(report, 'restored').cause).toBe('These differ from before the test: the setting wifi_on.');
});

test("the report holds neither the serial nor the screen's text, even where the driver quotes them", async () => {
  const refuse = () => Promise.reject(new DeviceError(`device '${SERIAL}' refused at Home network`));
  const { run } = await android({ alter: (device) => Object.assign(device, { input: refuse }) });
  const report = await run();
  expect(failure(report, 'tap').cause).toBe("device '…' refused at …");
  expect(JSON.stringify(report)).not.toMatch(new RegExp(`${SERIAL}|Home network`));
});

test('a cancelled test leaves nothing behind, and stores no result', async () => {
  const { phone, run, results } = await android();
  const stop = new AbortController();
  const onStep = ({ id }) => id === 'tap' && stop.abort(new Error('Cancelled.'));
  await expect(run({ signal: stop.signal, onStep })).rejects.toThrow('Cancelled.');
  expect([phone.foreground === 'com.android.settings', [...phone.android.files], results.list()]).toEqual([
    false,
    [],
    [],
  ]);
});

test("an iPhone gets the steps that apply, and its owner's name stays out of the report", async () => {
  const { backend, id, device } = await iphone('simulator');
  await device.close();
  const report = await tester((options) => backend.open(id, options)).run({ patienceMs: 8000 });
  expect(having(report, 'failed')).toEqual([]);
  expect(report.steps.filter(({ status }) => status === 'skipped').map((step) => step.id)).toEqual([
    'back',
    'shade',
    'recents',
    'recording',
    'restored',
  ]);
  expect(JSON.stringify(report)).not.toContain('Test iPhone');
});

test.each([
  [{ id: 'com.android.settings:id/search_action_bar' }, true],
  [{ label: 'Einstellungen durchsuchen' }, true],
  [{ role: 'field' }, true],
  [{ id: 'voice_search' }, false],
  [{ label: 'Circle to Search', row: true }, false],
  [{ id: 'search_switch', checked: false }, false],
  [{ label: 'Aeroplane mode' }, false],
])('%j is the search box: %s', (element, wanted) => {
  const elements = [{ role: 'button', id: '', label: '', control: true, ...element }];
  expect(searchBoxOf({ elements }) !== undefined).toBe(wanted);
});
