import { describe, expect, onTestFinished, test } from 'vitest';
import { rig as android, MESSAGES } from '../devices/android/testing/rig';
import { DeviceError } from '../devices/device';
import { button, field, rect, text } from '../screen/testing/builders';
import { BANK, CHAT } from '../session/testing/fake-device';
import { ALLOW_ALL, ASK_ALL, ASK_RISKY, profileOf, rig } from '../session/testing/rig';

const SHOP = 'com.example.shop';
const KEYBOARD = {
  windows: [
    { kind: 'app', app: CHAT },
    { kind: 'keyboard', bounds: rect(0, 1500, 1080, 900) },
  ],
};

function session(defaults = ALLOW_ALL, terms = {}, options = {}) {
  const made = rig(profileOf(defaults, terms), options);
  onTestFinished(() => made.session.stop());
  const approve = async () => {
    await expect.poll(() => made.session.cards().length).toBe(1);
    const [card] = made.session.cards();
    made.answer('approve');
    return card;
  };
  return { ...made, approve, sent: () => made.device.changes.map(({ kind, key }) => key ?? kind) };
}

async function demo(hardware, ...terms) {
  const { phone, device } = await android(hardware);
  return { ...session(terms[0], terms[1], { device }), phone };
}

describe('typing', () => {
  const form = (value) => [field('Note', { id: 'note', text: value, focused: true }), button('Next')];

  test.each([
    ['', { text: '5550100142' }, '555100142', 'failed', /differently/],
    ['old', { text: 'new', clear: true }, 'oldnew', 'failed', /differently/],
    ['old words', { clear: true }, 'old words', 'failed', /still shows/],
    ['old words', { clear: true }, 'old word', 'failed', /still shows/],
    ['old words', { clear: true }, 'Search the shop', 'done', /^$/],
    ['$10.00', { clear: true }, '$0.00', 'done', /^$/],
    ['Hi', { text: 'Hi' }, 'Hi', 'failed', /differently/],
    ['Hi', { text: ' Ana' }, 'Hi Ana', 'done', /added to/],
    ['(555) ', { text: '0100142' }, '(555) 010-0142', 'done', /added to/],
    ['Placeholder', { text: 'Hi' }, 'Hi', 'done', /^$/],
  ])('into %j with %j, which leaves %j, is %s', async (old, args, value, status, note) => {
    const { call, device } = session();
    device.nodes = form(old);
    device.onInput = () => Object.assign(device, { nodes: form(value) });
    expect(await call('type', args)).toMatchObject({ status, message: expect.stringMatching(note) });
  });

  test.each([
    ['••••', 'failed'],
    ['', 'done'],
  ])('a password of five characters that reads %j is %s', async (shown, status) => {
    const { call, device } = session();
    const show = (text) =>
      Object.assign(device, { nodes: [field('Password', { password: true, focused: true, text })] });
    device.picture = () => Promise.reject(new DeviceError('No picture.'));
    show('').onInput = () => show(shown);
    expect(await call('type', { text: 'horse' })).toMatchObject({
      status,
      message: expect.stringContaining('Look before'),
    });
  });

  test.each([
    ['482913', ['text', 'enter']],
    ['48291', ['text']],
  ])('a code that reads %s over six boxes sends %j', async (shown, expected) => {
    const { call, device, approve, sent } = session(ASK_ALL);
    const boxes = (code, focus) => [
      text('Confirm', { id: 'title' }),
      ...[0, 1, 2, 3, 4, 5].map((at) =>
        field('', { text: code[at] ?? '', focused: at === focus, bounds: rect(160 * at, 400, 140, 150) }),
      ),
    ];
    device.nodes = boxes('', 0);
    device.onInput = () => Object.assign(device, { nodes: boxes(shown, 5) });
    const reply = call('type', { text: '482913', submit: true });
    await approve();
    await reply;
    expect(sent()).toEqual(expected);
  });

  test.each([
    ['City', 420],
    ['postcode', 660],
  ])('finds the field %s by its label or its caption', async (label, y) => {
    const { call, device } = session();
    device.nodes = [button('City'), field('Street'), field('City'), text('Postcode'), field('')];
    await call('type', { field: label, text: 'x' });
    expect(device.inputs[0]).toMatchObject({ kind: 'tap', point: { y } });
  });

  test('on the demo phone, a laid-out number is done, and a lost digit or old text stops a batch', async () => {
    const { call, phone } = await demo({ faults: ['formatted-numbers'] });
    expect((await call('type', { field: 'Message', text: '5550100142' })).status).toBe('done');
    expect(phone.typed).toBe('(555) 010-0142');
    for (const fault of ['lossy-typing', 'no-select-all']) {
      phone.fault(fault);
      const steps = [
        { tool: 'type', arguments: { text: '12', clear: true } },
        { tool: 'tap', arguments: { text: 'Send' } },
      ];
      expect((await call('batch', { steps })).status).toBe('failed');
      phone.fault(fault, false);
      await call('type', { text: 'old' });
    }
    expect(phone.messages.sent).toEqual([]);
  });
});

describe('a reply', () => {
  test('names what each step of a batch acted on, among the phone’s words', async () => {
    const { call } = session();
    const { message, quoted } = await call('batch', {
      steps: ['Next', 'Send'].map((text) => ({ tool: 'tap', arguments: { text } })),
    });
    expect(quoted).toContain('1. Tap "Next" in chat\n2. Tap "Send" in chat');
    expect(message).not.toContain('Next');
  });

  test('names nothing on a screen that is hidden', async () => {
    const { call, approve, sent } = session({ ...ALLOW_ALL, observe: 'ask', interact: 'ask' });
    const reply = call('tap', { x: 200, y: 290 });
    expect(JSON.stringify(await approve())).toContain('Next');
    expect([JSON.stringify(await reply).includes('Next'), sent()]).toEqual([false, ['tap']]);
  });

  test('says when Back closed the keyboard', async () => {
    const { call, device } = session();
    device.stateFields = KEYBOARD;
    device.onInput = () => Object.assign(device, { stateFields: {} });
    expect((await call('press', { key: 'back' })).message).toContain('closed the keyboard');
    expect((await call('press', { key: 'back' })).message).not.toContain('keyboard');
  });

  test('quotes the toasts that the action raised in its own app, without what is private', async () => {
    const { call, device } = session();
    const toasts = [{ app: CHAT, text: 'Earlier' }];
    device.takeToasts = () => toasts.splice(0);
    device.onInput = () => toasts.push({ app: BANK, text: 'Paid' }, { app: CHAT, text: 'Your code is 482913' });
    const { quoted } = await call('tap', { text: 'Next' });
    expect(quoted.match(/Toast.*/g)).toEqual(['Toast: "Your code is [redacted]"']);
  });

  test('quotes a toast of the demo phone once', async () => {
    const { device, phone } = await android({ faults: ['toast'] });
    const read = () => device.state(new AbortController().signal).then(() => device.takeToasts());
    expect([await read(), await read()]).toEqual([[{ app: phone.bank.facts.id, text: 'Paid' }], []]);
  });
});

describe('a target under the keyboard', () => {
  function covered(label, ...terms) {
    const made = session(...terms);
    const show = (y) => [button(label, { bounds: rect(0, y, 1080, 100) })];
    Object.assign(made.device, { stateFields: KEYBOARD, nodes: show(2000) });
    made.device.onInput = () => Object.assign(made.device, { stateFields: {}, nodes: show(2200) });
    return made;
  }

  test('takes one card, for the tap where the target then is, and both steps are recorded', async () => {
    const { call, device, record, approve } = covered('Next', ASK_ALL);
    const reply = call('tap', { text: 'Next' });
    expect(JSON.stringify(await approve())).toContain('Tap');
    expect(await reply).toMatchObject({ status: 'done', message: expect.stringContaining('hidden first') });
    expect(device.inputs).toMatchObject([{ key: 'hide_keyboard' }, { point: { y: 2250 } }]);
    expect(record.steps.map(({ intent, outcome }) => [intent.tool, outcome.status])).toEqual([
      ['press', 'done'],
      ['tap', 'done'],
    ]);
  });

  test.each([
    ['input is denied', [{ observe: 'allow' }], []],
    ['a rule denies keys', [ALLOW_ALL, { rules: [{ decision: 'deny', tools: ['press'] }] }], []],
    ['nobody can be asked', [ASK_ALL, {}, { decider: 'nobody' }], []],
    ['the tap itself is refused', [ASK_RISKY, {}, { decider: 'nobody' }], ['hide_keyboard']],
  ])('is denied where %s', async (_, terms, expected) => {
    const { call, sent } = covered('Delete', ...terms);
    expect([(await call('tap', { text: 'Delete' })).status, sent()]).toEqual(['denied', expected]);
  });

  test('fails after one try if the keyboard stays, and after none if no key hides it', async () => {
    const { call, device, sent } = covered('Next');
    device.onInput = () => undefined;
    expect((await call('tap', { text: 'Next' })).status).toBe('failed');
    device.check = () => {
      throw new DeviceError('No such key.');
    };
    expect((await call('tap', { text: 'Next' })).message).toContain('cannot be hidden');
    expect(sent()).toEqual(['hide_keyboard']);
  });
});

describe('a launch', () => {
  test('opens a debug build at its own entry, and fails if the app does not come up', async () => {
    const { call, phone } = await demo({ faults: ['debug-build'] });
    expect([(await call('launch_app', { app: SHOP })).status, phone.foreground]).toEqual(['done', SHOP]);
    phone.fault('dies-at-launch');
    expect(await call('launch_app', { app: MESSAGES })).toMatchObject({
      status: 'failed',
      message: expect.stringContaining('another is in front'),
    });
  });

  test('is done behind a dialog of the system', async () => {
    const { call, device } = session();
    device.stateFields = { app: 'com.android.permissioncontroller', surface: 'system' };
    expect(await call('launch_app', { app: CHAT })).toMatchObject({
      status: 'done',
      message: expect.stringContaining('in front of the app'),
    });
  });

  test('that is fresh stops the app under the same card, unless a rule denies stopping it', async () => {
    const asked = session(ASK_ALL);
    const reply = asked.call('launch_app', { app: CHAT, fresh: true });
    expect(JSON.stringify(await asked.approve())).toContain('to stop, then open it');
    expect([(await reply).status, asked.sent()]).toEqual(['done', ['stop', 'launch']]);
    const { call, sent } = session(ALLOW_ALL, { rules: [{ decision: 'deny', tools: ['stop_app'] }] });
    expect([(await call('launch_app', { app: CHAT, fresh: true })).status, sent()]).toEqual(['denied', []]);
  });
});

describe('a force-stop', () => {
  const CLOCK = 'com.example.clock';

  test.each([
    ['stop_app', {}, ASK_RISKY],
    ['launch_app', { fresh: true }, ASK_RISKY],
    ['launch_app', { fresh: true }, ASK_ALL],
  ])('by %s of an app that the session has not opened is consequential', async (tool, more, defaults) => {
    const { call, device, approve, sent } = session(defaults);
    device.apps = async () => [{ id: CLOCK, name: 'Clock' }];
    const reply = call(tool, { app: CLOCK, ...more });
    const card = JSON.stringify(await approve());
    expect(card).toContain('alarms');
    expect(card).toContain('consequential');
    expect([(await reply).status, sent()[0]]).toEqual(['done', 'stop']);
  });

  test('is routine for the app in front, and for one that the session launched', async () => {
    const { call, device } = session({ ...ALLOW_ALL, consequential: 'deny' });
    device.apps = async () => [CHAT, CLOCK].map((id) => ({ id, name: id }));
    const stop = async (app) => (await call('stop_app', { app })).status;
    expect([await stop(CHAT), await stop(CLOCK)]).toEqual(['done', 'denied']);
    await call('launch_app', { app: CLOCK });
    device.app = CHAT;
    expect(await stop(CLOCK)).toBe('done');
  });

  test('names the user, and spares an accessibility service before any card', async () => {
    const { call, phone, device } = await demo({}, { ...ALLOW_ALL, consequential: 'ask', manage: 'ask' });
    const services = `${MESSAGES}.extra/.Service:${SHOP}/${SHOP}.Reader:${BANK}/.Filler`;
    phone.android.setSetting('secure/enabled_accessibility_services', services);
    expect((await call('stop_app', { app: MESSAGES })).status).toBe('done');
    expect(phone.commands).toContain(`am force-stop --user 0 ${MESSAGES}`);
    for (const [tool, more] of [
      ['stop_app'],
      ['launch_app', { fresh: true }],
      ['manage_app', { action: 'clear_data' }],
      ['manage_app', { action: 'uninstall' }],
    ]) {
      const reply = await call(tool, { app: SHOP, ...more });
      expect(reply).toMatchObject({ status: 'failed', quoted: expect.stringContaining('accessibility service') });
    }
    expect((await call('stop_app', { app: BANK })).status).toBe('denied');
    const { signal } = new AbortController();
    const { packages } = device;
    for (const stop of [
      device.stopApp.bind(device),
      packages.clearData.bind(packages),
      packages.uninstall.bind(packages),
    ])
      await expect(stop(SHOP, signal)).rejects.toThrow('accessibility service');
    expect(phone.android.settings.get('secure/enabled_accessibility_services')).toBe(services);
  });
});

test('a phone that cannot be kept awake is named in the record and in status', async () => {
  const { call, record } = await demo({ faults: ['no-secure-settings'] });
  expect(JSON.stringify(record.happenings)).toContain('Disable permission monitoring');
  expect((await call('status')).quoted).toContain('cannot be kept awake');
});

describe('a pinch', () => {
  test('reaches the demo phone as two fingers', async () => {
    const { call, phone } = await demo({ scrcpy: true });
    for (const pinch of ['out', 'in']) expect((await call('swipe', { pinch })).status).toBe('done');
    expect(phone.inputs.map(({ kind, scale }) => [kind, scale > 1])).toEqual([
      ['pinch', true],
      ['pinch', false],
    ]);
  });

  test('fails before any card where only one finger can be sent', async () => {
    const { call, phone } = await demo({}, ASK_ALL);
    expect(await call('swipe', { pinch: 'in' })).toMatchObject({
      status: 'failed',
      quoted: expect.stringContaining('needs scrcpy'),
    });
    expect(phone.inputs).toEqual([]);
  });

  test.each([600, 1650])('is judged by a finger that lands at %i', async (y) => {
    const { call, device, sent } = session(ALLOW_ALL, { rules: [{ decision: 'deny', labels: ['Erase'] }] });
    device.nodes = [button('Erase', { bounds: rect(0, y, 1080, 150) })];
    expect([(await call('swipe', { pinch: 'in' })).status, sent()]).toEqual(['denied', []]);
  });
});
