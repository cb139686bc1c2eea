import { expect, onTestFinished, test } from 'vitest';
import { RULE_TOOLS } from '../../shared/profile';
import { DeviceError } from '../devices/device';
import { button, field, text } from '../screen/testing/builders';
import { BANK } from '../session/testing/fake-device';
import { ALLOW_ALL, profileOf, rig } from '../session/testing/rig';
import { TOOLS } from './toolbox';

function allowed() {
  const made = rig(profileOf(ALLOW_ALL));
  onTestFinished(() => made.session.stop());
  return made;
}

test.each([
  ['tap', {}, 'exactly one of'],
  ['tap', { text: 'Send', ref: 'e1' }, 'exactly one of'],
  ['snapshot', { device: 'other' }, 'it takes query, page, bounds, and not device'],
  ['swipe', { direction: 'up', x: 1 }, 'either direction'],
  ['type', { text: 'a', secret: 'b' }, 'either text or secret'],
  ['press', { key: 'power' }, 'hide_keyboard'],
  ['press', {}, 'key: is missing'],
  ['launch_app', { app: 'x; reboot' }, 'No app has that name'],
  ['batch', { steps: [{ tool: 'click' }] }, 'a step is one of status, snapshot'],
  ['shell', { command: 'ls' }, 'no such tool'],
])('%s with %j names the fault and sends nothing', async (tool, args, words) => {
  const { device, call } = allowed();
  expect(await call(tool, args)).toMatchObject({ status: 'failed', message: expect.stringContaining(words) });
  expect(device.inputs).toEqual([]);
});

test.each([
  ['Go', 'is disabled'],
  ['Twin', 'Name one by its ref'],
  ['Absent', 'swipe to bring it into view'],
])('the way round the target %s is in Chaperone’s words, and the phone’s stay apart', async (label, advice) => {
  const { device, call } = allowed();
  device.nodes = [button('Go', { enabled: false }), button('Twin'), button('Twin')];
  await call('snapshot');
  const { message, quoted } = await call('tap', { text: label });
  expect([message.includes(advice), message.includes(label)]).toEqual([true, false]);
  expect([quoted.includes(advice), quoted.includes(label)]).toEqual([false, true]);
});

test('clear alone empties a field', async () => {
  const { device, call } = allowed();
  await call('type', { clear: true });
  expect(device.inputs).toMatchObject([{ kind: 'clear' }]);
});

test('a password reads back where the empty field passed its placeholder off as its text', async () => {
  const { device, call } = allowed();
  const show = (length) =>
    (device.nodes = [field('', { id: 'pin', password: true, focused: true, text: '•'.repeat(length) })]);
  device.picture = () => Promise.reject(new DeviceError('No picture.'));
  show(8);
  device.onInput = () => show(5);
  expect((await call('type', { text: 'horse', submit: true })).status).toBe('done');
});

test('ask_human replies with the screen that the person left, unless it is blocked', async () => {
  const { device, session, call, answer } = allowed();
  async function handBack() {
    const reply = call('ask_human', { message: 'Sign in' });
    await expect.poll(() => session.cards().length).toBe(1);
    answer('approve');
    return reply;
  }
  device.nodes = [text('Signed in')];
  expect(await handBack()).toMatchObject({ status: 'done', quoted: expect.stringContaining('"Signed in"') });
  device.app = BANK;
  const blocked = await handBack();
  expect([blocked.status, JSON.stringify(blocked).includes('Signed in')]).toEqual(['done', false]);
});

test('a rule can name every tool that reaches the phone by itself', () => {
  const others = TOOLS.map(({ name }) => name).filter((name) => !RULE_TOOLS.some((each) => each === name));
  expect(others).toEqual(['status', 'propose_plan', 'ask_human', 'note', 'batch', 'flow', 'resume']);
});

test('text that went in just before the phone was lost reads done, and says that it was not read back', async () => {
  const { device, call } = allowed();
  device.nodes = [field('', { hint: 'Message', focused: true })];
  const { state } = device;
  device.state = (...args) =>
    device.inputs.length > 0 ? Promise.reject(new DeviceError('Unplugged.')) : state.apply(device, args);
  expect(await call('type', { text: 'hello' })).toMatchObject({
    status: 'done',
    message: expect.stringContaining('could not be read back'),
  });
  expect(device.inputs).toMatchObject([{ text: 'hello' }]);
});
