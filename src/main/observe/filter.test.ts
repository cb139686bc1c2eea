import { describe, expect, test } from 'vitest';
import { rig as android } from '../devices/android/testing/rig';
import { DeviceError } from '../devices/device';
import { button, dialog, field, text } from '../screen/testing/builders';
import { CHAT } from '../session/testing/fake-device';
import { ALLOW_ALL, ASK_RISKY, profileOf, rig } from '../session/testing/rig';

const stored = ({ steps }) => JSON.stringify(steps, (key, value) => (key === 'jpeg' ? undefined : value));

test('a password that the person typed on the demo phone is not shown by a tap on Show password', async () => {
  const { phone, device, tap, type } = await android();
  const { call, record } = rig(profileOf(ALLOW_ALL), { device });
  phone.open('com.example.account');
  await tap('Password');
  await type('persons-own');
  const reply = await call('tap', { text: 'Show password' });
  expect(reply.quoted).toContain('"Password" value="[secret]"');
  expect(reply.quoted + stored(record)).not.toContain('persons-own');
});

test('a password that is typed while its field shows it is not stored', async () => {
  const { call, device, record } = rig(profileOf(ALLOW_ALL));
  device.picture = () => Promise.reject(new DeviceError('No picture.'));
  device.nodes = [field('Password', { focused: true })];
  device.onInput = (input) =>
    Object.assign(device, { nodes: [field('Password', { text: input.text, focused: true })] });
  expect(await call('type', { text: 'typed-in-clear' })).toMatchObject({ status: 'done', message: '' });
  expect(stored(record)).not.toContain('typed-in-clear');
});

test('a field that was a password field stays masked, whatever it is called', async () => {
  const { call, device } = rig(profileOf(ALLOW_ALL));
  device.picture = () => Promise.reject(new DeviceError('No picture.'));
  device.nodes = [field('Wachtwoord', { text: '•••••••', password: true }), field('Naam', { text: 'Ana' })];
  await call('snapshot');
  device.nodes = [field('Wachtwoord', { text: 'geheim1' }), field('Naam', { text: 'Ana' })];
  expect((await call('snapshot')).quoted).toMatch(/"Wachtwoord" value="\[secret\]"\n.*"Naam" value="Ana"/);
});

describe('a stored secret', () => {
  const secrets = [{ name: 'LOGIN', apps: [CHAT], anyField: true, value: 'ana@example.com' }];

  test('that shows from an earlier session is in no picture that was taken without the tree', async () => {
    const { call, device, record } = rig(profileOf(ALLOW_ALL), { secrets });
    device.nodes = [text('ana@example.com')];
    device.onInput = () => Object.assign(device, { app: 'com.example.launcher', nodes: [] });
    await call('press', { key: 'home' });
    expect(record.steps[0].before.jpeg).toBeUndefined();
  });

  test('does not make the dialog that it masks look harmless', async () => {
    const { call, device } = rig(profileOf(ASK_RISKY), { secrets, decider: 'nobody' });
    device.nodes = [dialog([text('Delete the account ana@example.com?'), button('Cancel'), button('OK')])];
    expect((await call('tap', { text: 'OK' })).status).toBe('denied');
    expect((await call('tap', { text: 'Cancel' })).status).toBe('done');
  });
});

test('a denied tap on a screen that the profile hides stores nothing of it', async () => {
  const { call, device, record } = rig(profileOf({ ...ALLOW_ALL, private: 'deny' }));
  device.stateFields = { windows: [{ kind: 'shade', app: CHAT }] };
  device.nodes = [button('Your results are in')];
  expect((await call('tap', { x: 100, y: 100 })).status).toBe('denied');
  expect(stored(record)).not.toContain('results');
});

test('a code that is typed in two halves is still known for where it was read', async () => {
  const { call, device } = rig(profileOf(ASK_RISKY), { decider: 'nobody' });
  device.nodes = [text('Your code is 482913')];
  await call('snapshot');
  const form = (value) => Object.assign(device, { nodes: [field('Note', { text: value, focused: true })] });
  device.app = 'com.example.notes';
  form('482');
  expect((await call('type', { text: '913' })).quoted).toContain('read in chat');
  form('482913');
  expect((await call('type', { text: ' is it' })).status).toBe('done');
});

test('a secret that is stored between two steps is left out of the same screen the second time', async () => {
  const secrets = [];
  const { call, device, record } = rig(profileOf(ALLOW_ALL), { secrets });
  device.nodes = [text(Buffer.from('late-secret').toString('base64')), button('Next')];
  await call('tap', { text: 'Next' });
  secrets.push({ name: 'late', value: 'late-secret', apps: [] });
  await call('tap', { text: 'Next' });
  expect(record.steps[0].after.text).not.toContain('[secret]');
  expect(record.steps[1].before.text).toContain('[secret]');
});
