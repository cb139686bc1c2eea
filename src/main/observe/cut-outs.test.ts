import { describe, expect, test } from 'vitest';
import { DeviceError } from '../devices/device';
import { button, group, phoneState, rect, text, treeOf } from '../screen/testing/builders';
import { BANK, CHAT, FakeDevice } from '../session/testing/fake-device';
import { ALLOW_ALL, ASK_RISKY, profileOf, rig } from '../session/testing/rig';
import { Blocking } from './blocking';

const HOME = 'com.android.launcher3';
const SYSTEM_UI = 'com.android.systemui';
const PLACE = rect(100, 900, 880, 400);
const INNER = rect(120, 920, 400, 100);
const ON_IT = { x: 400, y: 650 };

const widget = (...nodes) => group(nodes, { type: 'android.appwidget.AppWidgetHostView', bounds: PLACE });
const balance = (more) => text('Checking 83,914.22', { bounds: INNER, ...more });

function home(nodes, windows = [], defaults = ALLOW_ALL) {
  const fields = { app: HOME, surface: 'launcher', windows: [{ kind: 'app', app: HOME }, ...windows] };
  const state = phoneState(fields);
  const tree = treeOf([button('Phone'), ...nodes], state);
  const device = Object.assign(new FakeDevice(), { app: HOME, stateFields: fields, tree: async () => tree });
  device.picture = async () => {
    throw new DeviceError('This phone takes no pictures.');
  };
  const profile = profileOf(defaults);
  const access = { choiceOn: () => undefined, traitsOf: (app) => (app === HOME ? ['launcher'] : []) };
  const blocking = new Blocking(device);
  const permit = (capture = { tree }) =>
    blocking.permit(
      { ...profile.profile, access },
      { states: [state, state], ...capture },
      new AbortController().signal,
    );
  return { ...rig(profile, { device }), tree, permit };
}

async function expectCutOut({ call, permit, device, record }) {
  const { covers, pictureWithheld, tree } = await permit();
  expect([covers, pictureWithheld]).toEqual([[PLACE], undefined]);
  expect(await call('snapshot')).toMatchObject({ status: 'done', quoted: expect.stringContaining('Phone') });
  expect((await call('tap', ON_IT)).status).toBe('denied');
  expect((await call('swipe', { ...ON_IT, to_x: 400, to_y: 100 })).status).toBe('denied');
  expect((await call('press', { key: 'enter' })).status).toBe('denied');
  expect(device.inputs).toEqual([]);
  expect((await call('tap', { text: 'Phone' })).status).toBe('done');
  expect((await call('swipe', { direction: 'left' })).status).toBe('done');
  expect(JSON.stringify([tree, record.steps])).not.toContain('83,914');
}

describe('is cut out, covered and not touched, while the rest stays usable:', () => {
  test.each([
    ["a widget with a blocked app's package", widget(balance({ app: BANK }))],
    ['all of a widget that has one of its ids', widget(balance(), text('', { id: `${BANK}:id/logo`, bounds: INNER }))],
    ['any other view of its', group([balance()], { id: `${BANK}:id/card`, bounds: PLACE })],
  ])('%s', (_, node) => expectCutOut(home([node])));

  test.each([
    ["a blocked app's strip", BANK, { app: BANK, bounds: INNER, frame: PLACE }],
    ['its toast or bubble', SYSTEM_UI, { app: SYSTEM_UI, bounds: PLACE, drawnFor: [CHAT, BANK] }],
    ['the autofill list', 'android', { app: HOME, bounds: PLACE, drawnFor: [] }],
  ])('%s', async (_, app, window) => {
    const phone = home([], [{ kind: 'overlay', ...window }]);
    phone.tree.roots.push(group([balance({ app })], { app, bounds: PLACE }));
    await expectCutOut(phone);
    expect((await phone.permit({})).covers).toEqual([PLACE]);
  });
});

test("another app's widget and toast are left alone", async () => {
  const toast = { kind: 'overlay', app: SYSTEM_UI, bounds: INNER, drawnFor: [CHAT], untouchable: true };
  const { permit, call } = home([widget(balance({ app: CHAT, id: `${CHAT}:id/line` }))], [toast]);
  expect((await permit()).covers).toEqual([]);
  expect((await call('snapshot')).quoted).toContain('83,914');
});

test.each([
  [
    'denied',
    group([text('Bank')], { id: 'com.huawei.android.launcher:id/overview_panel2', bounds: rect(0, 0, 1080, 2400) }),
  ],
  ['denied', group([text('Bank')], { id: `${HOME}:id/recents_view`, bounds: rect(0, 400, 1080, 1400) })],
  ['done', group([text('Wallpapers')], { id: `${HOME}:id/overview_panel`, bounds: rect(0, 2000, 1080, 300) })],
  ['done', widget(group([text('Mum')], { id: `${CHAT}:id/recents_view`, bounds: rect(0, 0, 1080, 2400) }))],
])("a launcher's view of recents is withheld, and one of a like name is not: %s %#", async (status, node) => {
  expect((await home([node]).call('snapshot')).status).toBe(status);
});

test("a blocked app's overlay over most of the screen hides all of it", async () => {
  const { call } = home([], [{ kind: 'overlay', app: BANK, bounds: INNER, frame: rect(0, 0, 1080, 2400) }]);
  expect((await call('snapshot')).status).toBe('denied');
});

test("a widget stays covered behind another app's dialog", async () => {
  const { permit } = home([widget(balance({ app: BANK }))]);
  await permit();
  const state = phoneState({ app: CHAT, windows: [HOME, CHAT].map((app) => ({ kind: 'app', app })) });
  expect((await permit({ states: [state, state], tree: treeOf([button('OK')], state) })).covers).toEqual([PLACE]);
});

test('a home screen that was never read is covered all around a dialog', async () => {
  const windows = [HOME, CHAT].map((app) => ({ kind: 'app', app, activity: 'Main' }));
  const state = phoneState({ app: CHAT, windows });
  const tree = { roots: [group([], { app: CHAT, bounds: rect(0, 1600, 1080, 800) })], truncated: false };
  expect((await home([]).permit({ states: [state, state], tree })).covers).toEqual([rect(0, 0, 1080, 1600)]);
});

test('a home screen that was not read gives no picture', async () => {
  expect((await home([]).permit({})).pictureWithheld).toContain('not read');
});

test("the keyboard's top row is covered unless the agent may read the clipboard", async () => {
  const keyboard = [{ kind: 'keyboard', app: 'org.keys', bounds: rect(0, 1500, 1080, 900) }];
  expect((await home([], keyboard, ASK_RISKY).permit()).covers).toEqual([rect(0, 1500, 1080, 151)]);
  expect((await home([], keyboard, ALLOW_ALL).permit()).covers).toEqual([]);
});
