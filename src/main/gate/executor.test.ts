import { afterEach, beforeEach, describe, expect, test, vi } from 'vitest';
import { rig as android } from '../devices/android/testing/rig';
import { DeviceError } from '../devices/device';
import { button, field, list, row, text } from '../screen/testing/builders';
import { CHAT, chatWith } from '../session/testing/fake-device';
import { ALLOW_ALL, ASK_ALL, ASK_RISKY, profileOf, rig, ticketOf } from '../session/testing/rig';

const pass = (ms = 0) => vi.advanceTimersByTimeAsync(ms);
const kinds = ({ inputs }) => inputs.map(({ kind }) => kind);

beforeEach(() => vi.useFakeTimers());
afterEach(() => vi.useRealTimers());

test('a double tap on Next does not pay with its second tap, on the demo phone', async () => {
  vi.useRealTimers();
  const { phone, device, tap, type, press } = await android();
  phone.open('com.example.shop');
  for (const label of ['Coral mug', 'Add to cart', 'Navigate up', 'Cart', 'Choose delivery']) await tap(label);
  for (const label of ['Full name', 'Street', 'City', 'Postcode']) await tap(label).then(() => type('x'));
  await press('hide_keyboard');
  const { call } = rig(profileOf(ASK_RISKY), { device, decider: 'nobody' });
  const reply = await call('tap', { text: 'Next', count: 2 });
  expect(phone.shop.orders).toEqual([]);
  expect(reply.quoted).toContain('The second tap');
});

describe('type with submit', () => {
  const order = (note, total) => [
    text('Order', { id: `${CHAT}:id/toolbar_title` }),
    field('Note', { id: 'note', text: note, focused: true }),
    text(total),
  ];

  test.each([
    ['£12.00', ['text', 'key']],
    ['£120.00', ['text']],
  ])('that was approved for £12.00, where the page then shows %s, sends %s', async (total, sent) => {
    const { call, answer, device } = rig();
    device.nodes = order('', '£12.00');
    device.onInput = () => Object.assign(device, { nodes: order('Ring twice', total) });
    const reply = call('type', { text: 'Ring twice', submit: true });
    await pass();
    answer('approve');
    await reply;
    expect(kinds(device)).toEqual(sent);
  });

  test('presses Enter in a search field whatever prices come up, but not on a button that took the focus', async () => {
    for (const [focused, sent] of [
      [true, ['text', 'key']],
      [false, ['text']],
    ]) {
      const { call, device } = rig(profileOf(ASK_RISKY));
      const title = text('Shop', { id: `${CHAT}:id/toolbar_title` });
      device.nodes = [title, field('Search', { focused: true })];
      device.onInput = () => {
        device.nodes = [title, field('Search', { text: 'mug', focused }), button('Buy for £9', { focused: !focused })];
      };
      await call('type', { text: 'mug', submit: true });
      expect(kinds(device)).toEqual(sent);
    }
  });

  test.each([
    ['Ana', ['text', 'key']],
    ['Bo', ['text']],
  ])('that waited for resume before Enter, with the chat of %s in front by then, sends %s', async (name, sent) => {
    const { call, device } = rig(profileOf(ALLOW_ALL));
    device.nodes = chatWith('Ana', '');
    device.onInput = () => Object.assign(device, { nodes: chatWith('Ana', 'Hi'), delayMs: 100 });
    const reply = call('type', { text: 'Hi', submit: true }, { holdMs: 50 });
    await pass(2000);
    device.nodes = chatWith(name, 'Hi');
    call('resume', { ticket: ticketOf(await reply) });
    await pass(2000);
    expect(kinds(device)).toEqual(sent);
  });
});

test('text follows the check of the focus with no wait for a later picture', async () => {
  const { call, device } = rig(profileOf(ALLOW_ALL));
  const show = (focused) => Object.assign(device, { nodes: [field('', { hint: 'Name', focused })] });
  const pictures = vi.spyOn(device, 'picture');
  const taken = {};
  show(false).onInput = ({ kind }) => {
    taken[kind] = pictures.mock.calls.length;
    if (kind === 'tap') show(true);
  };
  expect((await call('type', { field: 'Name', text: 'Ana' })).status).toBe('done');
  expect(taken.text - taken.tap).toBe(1);
});

test('a secret is not typed once the tap on its field has led to another host', async () => {
  const app = 'com.android.chrome';
  const page = (host, focused) => [
    field('', { id: `${app}:id/url_bar`, text: host }),
    text('Sign in', { id: 'title' }),
    field('Password', { password: true, focused }),
  ];
  const secrets = [{ name: 'PW', apps: [app], anyField: false, value: 'correct-horse' }];
  const { call, answer, device, session } = rig(profileOf(ALLOW_ALL), { secrets });
  Object.assign(device, { app, nodes: page('example.com', false) });
  device.picture = () => Promise.reject(new DeviceError('No picture.'));
  device.onInput = () => Object.assign(device, { nodes: page('example.net', true) });
  const ref = /\[(e\d+)\] field "Password"/.exec((await call('snapshot')).quoted)[1];
  const reply = call('type', { ref, secret: 'PW' });
  await pass();
  expect(session.cards()[0].details).toContainEqual({ label: 'Host', value: 'example.com' });
  answer('approve');
  expect((await reply).status).toBe('failed');
  expect(kinds(device)).toEqual(['tap']);
});

describe('a scroll until a text shows', () => {
  const UNTIL = { direction: 'up', until_text: 'Row 3' };
  const scrolling = (profile) => {
    const setup = rig(profile);
    const show = () =>
      Object.assign(setup.device, { nodes: [list([row([text(`Row ${setup.device.inputs.length}`)])])] });
    setup.device.onInput = show;
    show();
    return setup;
  };

  test('takes one approval', async () => {
    const { call, answer, device } = scrolling(profileOf(ASK_ALL));
    const reply = call('swipe', UNTIL);
    await pass();
    answer('approve');
    expect((await reply).status).toBe('done');
    expect(device.inputs).toHaveLength(3);
  });

  test('asks again where a rule comes to apply that the person was not told of', async () => {
    const rules = [{ decision: 'ask', labels: ['Row 1'] }];
    const { call, answer, device, session } = scrolling(profileOf(ASK_ALL, { rules }));
    const show = (label) =>
      Object.assign(device, { nodes: [button(label, { bounds: { x: 0, y: 0, width: 1080, height: 2400 } })] });
    show('Row 0');
    device.onInput = () => show(`Row ${device.inputs.length}`);
    call('swipe', { ...UNTIL, hold_ms: 500 });
    await pass();
    answer('approve');
    await pass();
    expect(device.inputs).toHaveLength(1);
    expect(session.cards()[0].reasons).toContain('Rule 1 of the profile asks about this.');
  });
});

test.each([
  ['stays', true, ['clear', 'text']],
  ['moves to another field', false, ['clear']],
])('a password is typed over an old one only if the focus then stays: it %s', async (_, stays, sent) => {
  const { call, device } = rig(profileOf(ALLOW_ALL));
  const form = (text, focused) => [
    field('Name', { id: 'name', focused: !focused }),
    field('Password', { id: 'password', password: true, text, focused }),
  ];
  device.picture = () => Promise.reject(new DeviceError('No picture.'));
  device.nodes = form('•••', true);
  device.onInput = () => Object.assign(device, { nodes: form('', stays) });
  await call('type', { text: 'new-password', clear: true });
  expect(kinds(device)).toEqual(sent);
});

describe('the rest of a typing is not sent', () => {
  const CLEAR_AND_TYPE = ['type', { text: 'Bye', clear: true }];

  test('once its ticket is void, though a request is open', async () => {
    const { call, device, session } = rig(profileOf(ALLOW_ALL));
    device.onInput = () => session.switchProfile(profileOf(ASK_ALL));
    await call(...CLEAR_AND_TYPE);
    expect(kinds(device)).toEqual(['clear']);
  });

  test('if nobody calls resume', async () => {
    const { call, device } = rig(profileOf(ALLOW_ALL));
    device.onInput = () => Object.assign(device, { delayMs: 100 });
    call(...CLEAR_AND_TYPE, { holdMs: 50 });
    await pass(10_000);
    expect(kinds(device)).toEqual(['clear']);
  });

  test.each([
    ['another chat', (device) => Object.assign(device, { nodes: form('Bo', true) })],
    [
      'the shade',
      (device) => Object.assign(device, { nodes: form('Ana', true), stateFields: { windows: [{ kind: 'shade' }] } }),
    ],
    ['no field at all', (device) => Object.assign(device, { nodes: form('Ana', false).slice(0, 1) })],
  ])('if the tap on its field brings up %s', async (_, change) => {
    const { call, device } = rig(profileOf(ASK_RISKY));
    device.nodes = form('Ana', false);
    await call('snapshot');
    device.onInput = () => change(device);
    await call('type', { ref: 'e2', text: 'Hi' });
    expect(kinds(device)).toEqual(['tap']);
  });

  const form = (name, focused) => [text(name, { id: 'title' }), field('Message', { focused })];
});

test('an error that a driver did not foresee is doubt', async () => {
  const { call, device } = rig(profileOf(ALLOW_ALL));
  device.onInput = () => new TypeError('Unforeseen.');
  expect((await call('tap', { text: 'Next' })).status).toBe('unknown');
});

test('the screen is read once it has settled, and never taken to be the one from before an input', async () => {
  const { call, device } = rig(profileOf(ALLOW_ALL));
  const picture = await device.picture();
  device.picture = async () => picture;
  device.settle = async () => Object.assign(device, { nodes: chatWith('Bo') });
  expect((await call('tap', { text: 'Next' })).quoted).toContain('Bo');
  // Nothing is read after doubt, and the pixels are the same.
  device.onInput = () => Object.assign(device, { nodes: [] }) && new TypeError('Unforeseen.');
  await call('tap', { text: 'Next' });
  expect((await call('tap', { text: 'Send' })).status).toBe('failed');
});

test('a scroll asks again in another window', async () => {
  const { call, answer, device, session } = rig();
  device.nodes = [list([row([text('Row')])])];
  device.onInput = () =>
    Object.assign(device, { stateFields: { focus: 'other' }, nodes: [list([row([text('More')])])] });
  call('swipe', { direction: 'up', until_text: 'End' });
  await pass();
  answer('approve');
  await pass();
  expect([device.inputs.length, session.cards().length]).toEqual([1, 1]);
});

test('a scroll asks about each swipe that is consequential', async () => {
  const { call, answer, device, session } = rig();
  const whole = { x: 0, y: 0, width: 1080, height: 2400 };
  const show = () =>
    Object.assign(device, { nodes: [button(`Delete photo ${device.inputs.length}`, { bounds: whole })] });
  device.onInput = show;
  show();
  call('swipe', { direction: 'up', until_text: 'End', hold_ms: 500 });
  await pass();
  answer('approve');
  await pass();
  expect([device.inputs.length, session.cards()[0]?.effect]).toEqual([1, 'consequential']);
});
