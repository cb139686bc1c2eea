import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { createCanvas } from '@napi-rs/canvas';
import { expect, onTestFinished, test, vi } from 'vitest';
import testDevice from '../../../../resources/profiles/test-device.json';
import { DeviceError, DoubtError } from '../../devices/device';
import { button, field, group, rect, text } from '../../screen/testing/builders';
import { CHAT } from '../../session/testing/fake-device';
import { ALLOW_ALL } from '../../session/testing/rig';
import { runOwnFlow } from '../../tools/own-run';
import { FlowLibrary } from '../library';
import { loadFlow } from '../load';
import { Proposals } from '../proposals';
import { $, flowRig } from '../testing/flows';

const CAMERA = 'android.permission.CAMERA';
const AUDIO = 'android.permission.RECORD_AUDIO';
const PROTECTED = 'android.permission.WRITE_SECURE_SETTINGS';
const secrets = [{ name: 'login', value: 'correct-horse', apps: [CHAT], anyField: false }];
const atOnce = (condition) => `extendedWaitUntil: {${condition}, timeout: 0}`;
const at = (x, y, width = 300, height = 100) => ({ bounds: rect(x, y, width, height) });
const points = ({ inputs }) => inputs.map(({ point }) => [point.x, point.y]);

/** `own` runs the flow as the person does from a terminal. */
function rigOf(steps, nodes?, options?) {
  const made = flowRig(steps, options);
  if (nodes) made.device.nodes = nodes;
  const own = (parameters = {}) =>
    runOwnFlow(made.session, { load: () => loadFlow(made.file), parameters: new Map(Object.entries(parameters)) });
  return { ...made, own };
}

/** Each reading of the tree takes this long, so that no wait has to be sat out. */
function slowReads(device, ms) {
  const now = performance.now.bind(performance);
  const spy = vi.spyOn(performance, 'now').mockImplementation(() => now() + ms * device.treeReads);
  onTestFinished(() => spy.mockRestore());
}

test.each([
  ['Your password is.*', text('Your password is correct-horse')],
  ['4111.*', field('Card number', { text: '4111 1111 1111 1111' })],
  ['Error: ', text('Error: ')],
  [$('BAD'), text('Error 42')],
  ['[a-z&&[^c]]+', text('abd')],
  ['(?!Paid)(.)\\1.*', text('Oops')],
])('assertNotVisible %j fails while that shows, and says nothing private', async (pattern, node) => {
  const defaults = { observe: 'allow', interact: 'allow' };
  const options = { secrets, defaults, header: 'env:\n  BAD: Error.*\n' };
  const { own, run, record, device } = rigOf([atOnce(`notVisible: '${pattern}'`)], [node], options);
  for (const start of [own, run]) {
    const { status, message, quoted } = await start();
    expect([status, message]).toEqual(['failed', expect.stringContaining('still showed')]);
    expect(JSON.stringify([message, quoted, record.steps])).not.toMatch(/horse|\b1111\b/);
  }
  device.nodes = [text('c')];
  expect((await own()).status).toBe('done');
});

test.each([
  atOnce(`visible: '${$('GUESS')}', optional: true`),
  atOnce(`notVisible: '${$('GUESS')}'`),
  atOnce(`visible: {text: Next, below: '${$('GUESS')}'}`),
  atOnce(`visible: {text: '${$('GUESS')}|Next', index: 1}`),
  `tapOn: {text: '${$('GUESS')}', optional: true}`,
  `runFlow: {when: {visible: '${$('GUESS')}'}, commands: [back]}`,
])('an agent learns nothing of a secret from %s', async (step) => {
  const outcomeOf = async (guess) => {
    const { run, device } = rigOf([step], [text('It is correct-horse'), button('Next')], { secrets });
    slowReads(device, 4000);
    const { status, message } = await run({ parameters: [`GUESS=It is ${guess}.*`] });
    vi.restoreAllMocks();
    return { status, message, reads: device.treeReads, inputs: device.inputs };
  };
  const right = await outcomeOf('c');
  expect(right).toMatchObject({ status: 'failed', message: expect.stringContaining('hidden from agents'), inputs: [] });
  expect(await outcomeOf('x')).toEqual(right);
});

test('a proposed flow stays an agent’s, even when the person runs it, but may use what is not hidden', async () => {
  const steps = ['tapOn: Next', atOnce('notVisible: {id: next, text: Wait}'), atOnce('visible: It is c.*')];
  const nodes = [text('It is correct-horse'), button('Next', { id: 'next' })];
  const { own, call, home, file } = rigOf(steps, nodes, { secrets });
  expect((await own()).status).toBe('done');
  await call('flow', { action: 'propose', name: 'New', yaml: readFileSync(file, 'utf8') });
  const [{ name, source }] = new Proposals(home).list([]);
  await new FlowLibrary(home).save(name, source);
  writeFileSync(file, `appId: ${CHAT}\n---\n- runFlow: New.yaml\n`);
  expect((await call('flow', { action: 'run', name })).message).toMatch(/step 3 .*\n.*hidden from agents/);
  expect((await own()).message).toContain('hidden from agents');
});

test('hidden text is not copied, and other text is pasted without the phone’s clipboard', async () => {
  const steps = [
    'copyTextFrom: {id: a}',
    'pasteText',
    'setClipboard: "!"',
    'action: pasteText',
    'copyTextFrom: {id: b}',
  ];
  const nodes = [text('A-12', { id: 'a' }), text('correct-horse', { id: 'b' }), field('Note', { focused: true })];
  const { own, device } = rigOf(steps, nodes, { secrets });
  expect((await own()).message).toContain('That text is hidden');
  expect(device.changes.map((change) => change.text)).toEqual(['A-12', '!']);
});

test('taps the middle of the node that matched, holds for 3 s, and keeps a swipe’s duration', async () => {
  const tabs = ['Day', 'Week', 'Month'].map((name, place) => text(name, at(360 * place, 500, 360)));
  const steps = ['tapOn: Month', 'longPressOn: Day', 'swipe: {direction: DOWN, duration: 1500}'];
  const { run, device } = rigOf(steps, [group(tabs, { clickable: true, ...at(0, 500, 1080) })]);
  expect((await run()).status).toBe('done');
  expect(device.inputs).toMatchObject([{ point: { x: 900, y: 550 } }, { holdMs: 3000 }, { moveMs: 1500 }]);
});

test('goes on after a tap on a disabled button, and an eraseText with no field', async () => {
  const { run, device } = rigOf(['tapOn: Next', 'eraseText', 'back'], [button('Next', { enabled: false })]);
  slowReads(device, 1000);
  expect([(await run()).status, device.inputs.map(({ kind }) => kind)]).toEqual(['done', ['tap', 'key']]);
});

test('optional lookups share the seven seconds since the last input', async () => {
  const miss = 'tapOn: {text: Tip, optional: true}';
  const { run, device, record } = rigOf([miss, miss, miss, 'back', miss]);
  slowReads(device, 4000);
  await run();
  const waits = record.steps.flatMap(({ intent }) => intent.arguments.timeout_ms ?? []);
  expect(waits.map((ms) => Math.round(ms / 1000))).toEqual([7, 0, 0, 7]);
});

test('a recorded target still means its trimmed text, or the very text that was typed', async () => {
  const steps = [`inputText: ${$('ITEM')}`, `tapOn: {text: '${$('ITEM')}', id: hit}`, 'tapOn: Done'];
  const hits = ['125 kg', '1.5 KG'].map((name, place) => button(name, { id: 'hit', ...at(0, 600 + 200 * place) }));
  const { own, run, device } = rigOf(steps, [
    field('Search', { focused: true }),
    ...hits,
    button('Done ', at(0, 1200)),
  ]);
  await own({ ITEM: '1.5 kg' });
  await run({ parameters: ['ITEM=1.5 kg'], from_step: 2 });
  expect(device.inputs.flatMap(({ point }) => point?.y ?? [])).toEqual([850, 1250, 850, 1250]);
});

test.each([
  ['{text: Add, below: Cup}', [750, 1000]],
  ['{text: Add, above: Cup}', [750, 600]],
  ['{rightOf: Mug, index: -1}', [750, 1000]],
  ['{id: name, leftOf: Add, index: 1}', [150, 950]],
  ['{text: Add, childOf: {containsChild: Cup}}', [750, 1000]],
  ['{id: card, containsDescendants: [Cup, Add]}', [540, 1000]],
  ['{width: 98, tolerance: 2, traits: square}', [750, 600]],
  ['{text: Cup, point: "10%, 90%"}', [30, 990]],
  ['{text: Cup, point: "5, 6"}', [5, 906]],
])('tapOn %s', async (selector, point) => {
  const card = (name, y) =>
    group([text(name, { id: 'name', ...at(0, y) }), button('Add', at(700, y + 50, 100))], {
      id: 'card',
      ...at(0, y, 1080, 200),
    });
  const cards = [card('Mug', 500), card('Cup', 900)];
  const { run, device } = rigOf([`tapOn: ${selector}`], cards);
  expect([(await run()).status, points(device)]).toEqual(['done', [point]]);
});

test.each([
  ['a routine tap that changes nothing', 'Next', () => undefined, 2],
  ['one that changes the screen', 'Next', (device) => void device.nodes.push(text('Page 2')), 1],
  ['one in doubt', 'Next', () => new DoubtError('Lost.'), 1],
  ['a consequential one', 'Send', () => undefined, 1],
])('retryTapIfNoChange and %s', async (_, label, onInput, taps) => {
  const { run, device } = rigOf([`tapOn: {text: ${label}, retryTapIfNoChange: true}`]);
  device.onInput = () => onInput(device);
  await run();
  expect(device.inputs).toHaveLength(taps);
});

test.each([
  ['tapOn: {text: Next, repeat: 3, delay: 0}', [{ count: 1 }, { count: 1 }, { count: 1 }]],
  ['doubleTapOn: Next', [{ count: 2 }]],
  ['pressKey: Remote Dpad Center', [{ key: 'dpad_center' }]],
  ['inputRandomNumber: {length: 5}', [{ text: expect.stringMatching(/^[1-9]\d{4}$/) }]],
  ['inputRandomEmail', [{ text: expect.stringMatching(/^\w+\.\w+@example\.com$/) }]],
  ['setOrientation: UPSIDE_DOWN', [{ settings: { orientation: 'upside_down' } }]],
  ['setLocation: {latitude: 52.5, longitude: -1}', [{ settings: { location: { latitude: 52.5, longitude: -1 } } }]],
  [
    'travel: {points: ["1, 2", "1, 2.1"], speed: 1e9}',
    [2, 2.1].map((longitude) => ({ settings: { location: { longitude } } })),
  ],
  ['waitForAnimationToEnd', []],
  ['clearKeychain', []],
  ['stopRecording', []],
])('%s', async (step, changes) => {
  const { run, device } = rigOf([step], undefined, { defaults: { ...ALLOW_ALL, manage: 'allow' } });
  expect([(await run()).status, device.changes]).toMatchObject(['done', changes]);
});

test('optional excuses a launch that the phone refuses, but not one in doubt', async () => {
  const { run, device } = rigOf(['launchApp: {stopApp: false, optional: true}']);
  device.launchApp = () => Promise.reject(new DeviceError('Not installed.'));
  expect((await run()).message).toContain('Optional steps that did not match: 1');
  device.launchApp = () => Promise.reject(new DoubtError('Lost.'));
  expect((await run()).status).toBe('unknown');
});

test.each([
  ['own', 'launchApp: {clearState: true}', testDevice, 'done', ['clear-data', CAMERA, AUDIO, 'stop', 'launch']],
  ['own', 'setPermissions: {permissions: {camera: deny, all: allow}}', testDevice, 'done', [AUDIO]],
  ['own', `setPermissions: {permissions: {${PROTECTED}: allow}}`, testDevice, 'denied', []],
  ['own', 'clearState: com.example.clock', testDevice, 'denied', []],
  ['own', 'clearState', { ...testDevice, install: undefined }, 'denied', []],
  ['own', 'clearState', { ...testDevice, rules: [{ decision: 'deny', kinds: ['delete'] }] }, 'denied', []],
  ['run', 'clearState', testDevice, 'denied', []],
  ['run', 'launchApp: {permissions: {camera: allow}}', testDevice, 'denied', []],
  ['run', 'launchApp', testDevice, 'done', ['stop', 'launch']],
])('with nobody to ask, %s %s', async (who, step, profile, status, changes) => {
  const made = rigOf([step], undefined, { profile, decider: 'nobody' });
  made.device.packages.permissionsOf = async () => new Map([CAMERA, AUDIO, PROTECTED].map((name) => [name, false]));
  expect((await made[who]()).status).toBe(status);
  expect(made.device.changes.map(({ kind, permission }) => permission ?? kind)).toEqual(changes);
});

test.each([
  ['openLink: MyShop://cart', ['"myshop" under schemes']],
  ['setLocation: {latitude: 1, longitude: 2}', ['"tools": ["set_device"]']],
  ['clearState: com.example.clock', ['"tools": ["manage_app"]']],
  ['addMedia: [a.png]', ['flows" under install.folders', '"tools": ["manage_app"]']],
])('the person is told what Test device lacks for %s, and an agent is not', async (step, needs) => {
  const { own, run, home } = rigOf([step], undefined, { profile: testDevice, decider: 'nobody' });
  writeFileSync(join(home, 'flows', 'a.png'), 'picture');
  const told = ({ message }) => message.match(/The profile needs .*/g);
  expect(told(await own())).toEqual(needs.map((need) => expect.stringContaining(need)));
  expect(told(await run())).toBe(null);
});

test.each([
  ['{path: same}', 'ran to its end'],
  ['{path: other}', /8\d\.?\d*% of the pixels match, and 95% must/],
  ['{path: other, thresholdPercentage: 80}', 'ran to its end'],
  ['{path: same, cropOn: Logo}', 'is 300 by 100 pixels, and the expected one is 1080 by 2400'],
  ['{path: taken, cropOn: Logo}', 'ran to its end'],
  ['{path: missing}', 'does not exist'],
])('assertScreenshot %s', async (keys, message) => {
  const steps = ['takeScreenshot: {path: taken, cropOn: Logo}', `assertScreenshot: ${keys}`];
  const { own, device, home } = rigOf(steps, [text('Logo', at(0, 500))]);
  const drawn = (width, height, share, format) => {
    const canvas = createCanvas(width, height);
    Object.assign(canvas.getContext('2d'), { fillStyle: 'white' }).fillRect(0, 0, width, height);
    Object.assign(canvas.getContext('2d'), { fillStyle: 'blue' }).fillRect(0, 0, width, height * share);
    return canvas.encodeSync(format);
  };
  device.picture = async () => ({ jpeg: drawn(108, 240, 0.5, 'jpeg'), width: 108, height: 240, fingerprint: 'a' });
  const name = /same|other/.exec(keys)?.[0];
  if (name) writeFileSync(join(home, 'flows', `${name}.png`), drawn(1080, 2400, name === 'same' ? 0.5 : 0.65, 'png'));
  expect((await own()).message).toMatch(message);
});
