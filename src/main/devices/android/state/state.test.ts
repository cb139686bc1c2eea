import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { contains } from '../../../../shared/geometry';
import { dumpsOf } from '../testing/dumps';
import { MESSAGES, rig, signal } from '../testing/rig';
import { parseAutoRotate, parseDisplayDump, parseLocked, parseResumedActivity, parseWmSize } from './display-dump';
import { interpret } from './interpret';
import { parseWindowDump } from './window-dump';

const APIS = [26, 27, 28, 29, 30, 31, 32, 33, 34, 35, 36];
const SYSTEM_UI = 'com.android.systemui';
const bar = { id: 'b1', title: 'StatusBar', app: SYSTEM_UI, type: 'STATUS_BAR', frame: '[0,0][1080,63]' };
const shop = { id: 'a1', title: 'com.example.shop/com.example.shop.Main', app: 'com.example.shop', activity: '.Main' };
const behind = { id: 'a2', title: 'behind', app: 'com.example.bank', activity: '.Main', task: 5, visible: false };

function stateOf(
  api,
  windows,
  focus,
  { rotation = 0, launcher = undefined, notifications = undefined, edit = (text) => text } = {},
) {
  const dumps = dumpsOf(api, windows, focus, rotation);
  const list = parseWindowDump(edit(dumps.windows));
  const display = parseDisplayDump(edit(dumps.displays), list.trailer);
  return interpret({ list, display, size: display.size, locked: false, launcher, notifications });
}

const kindsOf = (state) => state.windows.map(({ kind }) => kind);

describe.each(APIS)('API %i', (api) => {
  it('names the app, its activity, the size in use and what shows, with either line ending', () => {
    for (const edit of [(text) => text, (text) => text.replaceAll('\n', '\r\n')]) {
      expect(stateOf(api, [bar, shop, behind], shop, { rotation: 3, edit })).toEqual({
        app: 'com.example.shop',
        activity: 'com.example.shop.Main',
        focus: 'a1',
        surface: 'app',
        locked: false,
        size: { width: 1080, height: 2400 },
        rotation: 3,
        windows: [
          {
            kind: 'app',
            app: 'com.example.shop',
            activity: 'com.example.shop.Main',
            bounds: { x: 0, y: 0, width: 1080, height: 2400 },
          },
          { kind: 'bar', app: SYSTEM_UI, bounds: { x: 0, y: 0, width: 1080, height: 63 } },
        ],
      });
    }
  });

  it('finds the app when the focus is null, or on a title with no package', () => {
    const popUp = { ...shop, id: 'p1', title: 'Pop-Up Window' };
    expect(stateOf(api, [bar, shop], undefined).app).toBe('com.example.shop');
    expect(stateOf(api, [popUp, shop], popUp)).toMatchObject({ app: 'com.example.shop', focus: 'p1' });
  });

  it('tells a pop-up notification from the open shade', () => {
    const shade = api < 30 ? { ...bar, frame: undefined } : { ...bar, title: 'NotificationShade', type: '2040' };
    expect(kindsOf(stateOf(api, [shade, shop], shop))).toEqual(['app', 'pop-up-notification']);
    expect(stateOf(api, [shade, shop], shade)).toMatchObject({ surface: 'system', windows: [{}, { kind: 'shade' }] });
  });

  it('says which other apps share the task of a Custom Tab, with or without a window', () => {
    const tab = { id: 't1', title: 'Tab', app: 'com.android.chrome', activity: '.CustomTabActivity', task: 9 };
    const othersOf = (...args) => stateOf(api, ...args).windows[0].sharesTaskWith;
    expect(othersOf([tab, behind], tab)).toBeUndefined();
    expect(othersOf([tab, { ...behind, task: 9 }], tab)).toEqual([behind.app]);
    const ended = `ActivityRecord{7c u0 ${behind.app}/.Main${api === 33 ? '}' : ''} t9}`;
    const edit = (text) => text.replace('app=1080x2337', `$&\n        * ${ended}`);
    expect(othersOf([tab], tab, { edit })).toEqual([behind.app]);
  });

  it('says for whom the system draws a toast, bubbles and the autofill list', () => {
    const frame = '[200,1900][880,2020]';
    const region = ['touchable region=SkRegion((900,400,1080,580)(300,420,900,560))'];
    const windows = [
      { id: 'c1', title: 'Toast', app: SYSTEM_UI, type: 'TOAST', frame },
      { id: 'c2', title: 'Bubbles!', app: SYSTEM_UI, type: 'APPLICATION_OVERLAY', extra: region },
      { ...shop, id: 'c3', title: 'Autofill UI', type: 'APPLICATION_ABOVE_SUB_PANEL', frame },
      shop,
    ];
    const notifications = { notifiers: ['com.example.chat'], toasters: [behind.app] };
    const [, autofill, bubbles, toast] = stateOf(api, windows, shop, { notifications }).windows;
    expect([autofill, bubbles, toast]).toMatchObject([
      { kind: 'overlay', drawnFor: [] },
      { kind: 'overlay', drawnFor: ['com.example.chat'], bounds: { x: 300, y: 400, width: 780, height: 180 } },
      { kind: 'overlay', drawnFor: [behind.app] },
    ]);
    expect(bubbles.frame).toBeUndefined();
  });

  it('bounds the keyboard by its keys, and lists an overlay under its owner', () => {
    const extra = [api < 30 ? 'mGivenContentInsets=[0,1500][0,0]' : 'touchable region=SkRegion((0,1500,1080,2400))'];
    const keyboard = { id: 'k1', title: 'InputMethod', app: 'com.example.keys', type: 'INPUT_METHOD', extra };
    const bubble = { id: 'o1', title: 'StatusBar', app: 'com.example.chat', type: 'APPLICATION_OVERLAY' };
    expect(stateOf(api, [keyboard, bubble, shop], shop).windows.slice(1)).toMatchObject([
      { kind: 'overlay', app: 'com.example.chat' },
      { kind: 'keyboard', bounds: { y: 1500, height: 900 } },
    ]);
  });
});

it.each([
  ' mode=0 rootTaskId=1 u0 $1',
  ' bounds=Rect(0, 0 - 9, 9) u10 $1',
  ' u0 d0 $1',
  ' u0 stack=2 $1 type=2040 fl=#8',
])('reads past the fields that a maker adds to a name: %s', (fields) => {
  const shade = { ...bar, title: 'NotificationShade', type: '2226' };
  const edit = (text) => text.replaceAll(/(?<=Window\{\w+) u0 ([^}]*)/g, fields).replaceAll('{9a u0', '{9a mode=1 u0');
  for (const api of [28, 30, 36]) {
    for (const focus of [shop, shade]) {
      const args = [api, [shade, shop, { ...behind, task: 6 }], focus];
      expect(stateOf(...args, { edit })).toEqual(stateOf(...args));
    }
  }
});

it.each([
  [true, 'com.android.launcher3', { title: 'RecentsWindow', type: 'APPLICATION_OVERLAY' }],
  [true, 'com.coloros.recents', { activity: '.RecentsActivity' }],
  [true, 'com.maker.home', { activity: 'com.android.quickstep.RecentsActivity' }],
  [false, 'com.example.dialer', { activity: '.RecentsActivity' }],
  [false, SYSTEM_UI, { title: 'RecentsOnboarding', type: 'APPLICATION_OVERLAY' }],
])('says %s of whether %s shows recents in %j', (isRecents, app, more) => {
  const window = { id: 'r1', title: 'Title', app, ...more };
  expect(kindsOf(stateOf(36, [window, shop], window)).includes('recents')).toBe(isRecents);
});

it('reads dumps that are longer than the cap on output', async () => {
  const { phone, device } = await rig({ variant: 'pixel-14', faults: ['long-dumps', 'toast'] });
  phone.receive('Mum', 'Hello');
  phone.show('recents');
  expect(kindsOf(await device.state(signal))).toContain('recents');
  expect(device.takeToasts()).toEqual([{ app: 'com.example.bank', text: 'Paid' }]);
  phone.show('shade');
  expect((await device.state(signal)).notifiers).toEqual([MESSAGES]);
});

describe('a window title', () => {
  const piece = fc.constantFrom(
    'com.android.settings/com.android.settings.Settings',
    'NotificationShade',
    '}',
    '}:',
    ' ',
    '\n',
    '\r',
    '\u2028',
    '\n  mCurrentFocus=Window{b1 u0 StatusBar}',
    '\n  mFocusedApp=ActivityRecord{1 u0 com.android.settings/.Settings t1}',
    '\n  Display: mDisplayId=0',
    '\n  Window #9 Window{e1 u0 x}:',
    '\n    mOwnerUid=1 package=com.android.settings appop=NONE',
    '\n    mActivityRecord=ActivityRecord{1 u0 com.android.settings/.Settings t1}',
    '\n    isVisible=false',
    '\n    mDisplayId=2',
  );
  const title = fc.string({ unit: piece, maxLength: 6 });

  it('never makes one app pass for another', () => {
    fc.assert(
      fc.property(title, fc.constantFrom(...APIS), fc.boolean(), (title, api, last) => {
        const window = { ...shop, title };
        const state = stateOf(api, last ? [bar, window] : [bar, window, behind], window);
        expect([undefined, 'com.example.shop']).toContain(state.app);
        expect(state.surface).toBe('app');
      }),
      { seed: 3, numRuns: 3000 },
    );
  });

  it('never hides or renames an overlay unnoticed', () => {
    fc.assert(
      fc.property(title, fc.constantFrom(...APIS), (title, api) => {
        const overlay = { id: 'o1', title, app: 'com.example.chat', type: 'APPLICATION_OVERLAY' };
        const state = stateOf(api, [overlay, shop], shop);
        if (state.app) expect(state.windows).toContainEqual(expect.objectContaining({ app: 'com.example.chat' }));
      }),
      { seed: 4, numRuns: 3000 },
    );
  });

  it('counts for less than the activity record, as does the package that a window claims', () => {
    const edit = (text) => text.replace('package=com.example.shop', `package=${SYSTEM_UI}`);
    expect(stateOf(34, [shop], shop, { edit })).toMatchObject({ app: 'com.example.shop', surface: 'app' });
  });
});

it('knows the launcher by the phone, by its window or by its maker, but never takes Settings for it', () => {
  const surfaceOf = (window, launcher) => stateOf(34, [window], window, { launcher }).surface;
  const home = { extra: ['mFullConfiguration={1.0 winConfig={ mActivityType=home }}'] };
  expect(surfaceOf(shop, 'com.example.shop')).toBe('launcher');
  expect(surfaceOf({ ...shop, ...home })).toBe('launcher');
  expect(surfaceOf({ ...shop, app: 'com.miui.home' })).toBe('launcher');
  expect(surfaceOf({ ...shop, ...home, app: 'com.android.settings' }, 'com.android.settings')).toBe('app');
  expect(surfaceOf({ ...shop, app: 'com.google.android.permissioncontroller' })).toBe('system');
  expect(surfaceOf({ ...shop, app: 'com.lbe.security.miui' })).toBe('system');
});

it('marks a bar that touches pass through, and leaves out rounded corners', () => {
  const extra = ['touchable region=SkRegion()'];
  const taskbar = { id: 't1', title: 'Taskbar', app: 'com.android.launcher3', type: 'NAVIGATION_BAR', extra };
  const corners = { ...bar, title: 'ScreenDecorOverlay', type: 'NAVIGATION_BAR_PANEL', extra };
  expect(stateOf(36, [corners, taskbar, shop], shop).windows.slice(1)).toMatchObject([
    { kind: 'bar', untouchable: true },
  ]);
});

it('reads the keyguard, and does not guess when the phone is silent about it', () => {
  expect(parseLocked('showing=false\nshowingAndNotOccluded=true\nscreenState=SCREEN_STATE_ON')).toBe(false);
  for (const line of ['showing=true', 'mIsShowing=true', 'mShowingLockscreen=true', 'screenState=SCREEN_STATE_OFF']) {
    expect(parseLocked(`showing=false\n  ${line}\n`)).toBe(true);
  }
  expect(() => parseLocked("Can't find service: window")).toThrow('whether it is locked');
});

it('reads the other sources of the size and of the app', () => {
  expect(parseWmSize('Physical size: 1440x3200\nOverride size: 720x1600', 1)).toEqual({ width: 1600, height: 720 });
  for (const key of ['mResumedActivity: ', 'ResumedActivity: ', 'topResumedActivity=']) {
    expect(parseResumedActivity(`  ${key}ActivityRecord{1 u0 a.b/.C} t1}`)).toEqual({ app: 'a.b', activity: 'a.b.C' });
  }
});

it.each(['aosp-14', 'samsung-9', 'xiaomi-11', 'oneplus-16'])(
  'follows %s through all that can show, with three commands for an app',
  async (variant) => {
    const { phone, device, tap, press } = await rig({ variant, faults: ['size-override'] });
    const read = () => device.state(signal);
    const appsOf = (state) => state.windows.filter(({ kind }) => kind !== 'bar').map(({ app }) => app);
    await read();
    phone.commands.length = 0;
    expect(await read()).toMatchObject({ app: MESSAGES, size: { width: 1080, height: 2400 }, locked: false });
    expect(phone.commands).toHaveLength(3);

    await tap('Message');
    const { bounds } = (await read()).windows.find(({ kind }) => kind === 'keyboard');
    expect([contains(bounds, { x: 500, y: 2100 }), contains(bounds, phone.boundsOf('Send'))]).toEqual([true, false]);
    for (const fault of ['no-focus-line', 'pop-up-window']) {
      phone.fault(fault);
      expect((await read()).app).toBe(MESSAGES);
      phone.fault(fault, false);
    }
    for (const how of ['beside', 'floating']) {
      phone.showAlso('com.example.bank', how);
      expect(appsOf(await read())).toContain('com.example.bank');
      phone.showAlso(undefined, how);
    }
    phone.receive('Mum', 'Hello', { popUp: true });
    expect(kindsOf(await read())).toContain('pop-up-notification');
    phone.show('shade');
    expect(kindsOf(await read())).toContain('shade');
    await press('home');
    expect((await read()).surface).toBe('launcher');
    phone.lock();
    expect((await read()).locked).toBe(true);
  },
);

it("reads an app's own locale, and whose notifications are in the open shade", async () => {
  const { phone, device } = await rig();
  phone.receive('Mum', 'Hello');
  expect(await device.state(signal)).toMatchObject({ locale: 'en-GB' });
  await device.launchApp(MESSAGES, 'nl-BE', signal);
  expect(await device.state(signal)).toMatchObject({ locale: 'nl-BE' });
  phone.show('shade');
  expect(await device.state(signal)).toMatchObject({ locale: 'en-GB', notifiers: [MESSAGES] });
});

it('asks the phone whose toast is showing', async () => {
  const { device } = await rig({ faults: ['toast'] });
  const { windows } = await device.state(signal);
  expect(windows.filter(({ drawnFor }) => drawnFor)).toMatchObject([{ drawnFor: ['com.example.bank'] }]);
});

it.each([
  ['Android 8', '', '    mUserRotationMode=0 mUserRotation=1', true],
  ['Android 8, locked', '', '    mUserRotationMode=1 mUserRotation=0', false],
  ['Android 9', '', '    mUserRotationMode=USER_ROTATION_FREE mUserRotation=ROTATION_0', true],
  [
    'another display',
    '  Display: mDisplayId=2\n  mUserRotationMode=USER_ROTATION_FREE\n  Display: mDisplayId=0',
    '',
    false,
  ],
])('tells whether auto-rotate is on: %s', (_case, displays, policy, isOn) => {
  expect(parseAutoRotate(displays, policy)).toBe(isOn);
});
