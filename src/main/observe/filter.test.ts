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
  form('Got 482913');
  expect((await call('type', { text: ' from Ana' })).status).toBe('done');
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

describe('a one-time code', () => {
  const SMS = [text('Account security', { id: 'title' }), text('Order 77120458: your code is 482913')];
  const SHOP = 'com.example.shop';
  const form = (value) => [text('Sign in', { id: 'title' }), field('Reference', { text: value, focused: true })];

  async function read(defaults = ASK_RISKY) {
    const setup = rig(profileOf(defaults));
    setup.device.nodes = SMS;
    const reply = await setup.call('snapshot');
    Object.assign(setup.device, { app: SHOP, nodes: form('') });
    setup.device.onInput = (input) => Object.assign(setup.device, { nodes: form(input.text) });
    return { ...setup, reply };
  }

  test.each([{ secret: 'code:1' }, { secret: '[code:1]' }, { text: '[code:1]' }])(
    'is typed by its handle, as %j, once the person has seen where from and where to',
    async (args) => {
      const { reply, call, session, answer, device, record } = await read();
      expect(reply.quoted).toContain('Order 77120458: your code is [code:1]');
      const typed = call('type', args);
      await expect.poll(() => session.cards()).toHaveLength(1);
      expect(session.cards()[0]).toMatchObject({
        summary: 'Type the one-time code from chat into the field "Reference" in shop',
        details: [
          { label: 'Code from', value: 'Account security, in chat' },
          { label: 'Code goes to', value: 'Sign in' },
        ],
        offers: [],
      });
      answer('approve');
      expect(await typed).toMatchObject({ status: 'done', quoted: expect.stringContaining('value="[code:1]"') });
      expect(device.inputs).toEqual([{ kind: 'text', text: '482913', secret: true }]);
      expect(JSON.stringify([reply, await typed]) + stored(record)).not.toContain('482913');
    },
  );

  test('is typed in ASCII digits with no gap', async () => {
    const { call, device } = rig(profileOf({ ...ALLOW_ALL, private: 'ask' }));
    device.nodes = [text('رمز التحقق هو ٤٨٢ ٩١٣'), field('Note', { focused: true })];
    await call('snapshot');
    await call('type', { secret: 'code:1' });
    expect(device.inputs).toMatchObject([{ text: '482913' }]);
  });

  test('is known again with no caption and in boxes, but not inside a longer number', async () => {
    const { call, device } = await read();
    device.nodes = [text('Paste 482 913'), text('Parcel 1482913'), ...[...'482913'].map((digit) => text(digit))];
    const lines = (await call('snapshot')).quoted.match(/(?<=\] ").*(?=")/g);
    expect(lines).toEqual(['Paste [code:1]', 'Parcel 1482913', ...Array(6).fill('[code:1]')]);
  });

  test('has its handle on the clipboard too', async () => {
    const { call, device, session, answer } = await read();
    device.clipboard.read = async () => '482913\nYour new code is 771204';
    const reply = call('clipboard');
    await expect.poll(() => session.cards()).toHaveLength(1);
    answer('approve');
    expect((await reply).quoted).toBe('[code:1]\nYour new code is [code:2]');
  });

  test('is covered around a menu that is all the tree describes', async () => {
    const { call, device } = await read();
    const menu = { ...button('Copy'), app: CHAT, bounds: { x: 300, y: 900, width: 400, height: 200 } };
    const { jpeg } = await device.picture();
    Object.assign(device, { nodes: [menu], tree: async () => ({ roots: [menu], truncated: false }) });
    expect((await call('screenshot')).images).toEqual([jpeg]);
    device.app = CHAT;
    expect((await call('screenshot')).images[0]).not.toEqual(jpeg);
  });

  test('cannot be guessed by searching the screen for it', async () => {
    const { call, device } = await read();
    device.nodes = SMS;
    const replies = async (guess) =>
      JSON.stringify([
        await call('snapshot', { query: guess }),
        await call('tap', { text: guess }),
        await call('wait_for', { text: guess, timeout_ms: 0 }),
      ]).replaceAll(guess, '');
    await call('snapshot');
    expect(await replies('482913')).toBe(await replies('482914'));
  });

  test('is shown where the profile allows private, and is still not stored', async () => {
    const { reply, record, call } = await read(ALLOW_ALL);
    await call('note', { text: 'It was 482913' });
    expect(reply.quoted).toContain('482913');
    expect(stored(record)).not.toContain('482913');
  });

  test('ends a recording, which keeps nothing from after the last clean screen', async () => {
    const { call, device, session } = rig(profileOf(ALLOW_ALL));
    const kept = [];
    device.recorder.start = async () => ({ keepUntil: (time) => kept.push(time), finish: async () => undefined });
    await call('record_screen', { action: 'start' });
    const shownAt = performance.now();
    device.nodes = SMS;
    expect((await call('record_screen', { action: 'stop' })).message).toContain('private content');
    expect(Math.max(...kept)).toBeLessThan(shownAt);
    expect((await call('record_screen', { action: 'start' })).status).toBe('denied');
    await session.stop();
  });
});

test('a password is not stored from a reason before it is typed, or from a note after it was refused', async () => {
  const { call, device, record } = rig(profileOf(ASK_RISKY), { decider: 'nobody' });
  device.nodes = [field('Key', { password: true, focused: true }), button('Next')];
  const steps = [
    { tool: 'tap', arguments: { text: 'Next' } },
    { tool: 'type', arguments: { text: 'marmalade sky' } },
  ];
  expect((await call('batch', { steps, reason: 'Try marmalade sky' })).status).toBe('denied');
  await call('note', { text: 'They refused Marmalade Sky' });
  expect(record.steps).toHaveLength(3);
  expect(stored(record)).not.toMatch(/marmalade/i);
});

test('a PIN is not stored key by key, nor a few digits for a nameless field, nor a password before it is typed', async () => {
  const { call, device, record } = rig(profileOf(ALLOW_ALL));
  device.nodes = [text('Enter your PIN'), button('7'), button('8')];
  await call('tap', { text: '7', reason: 'It starts with 7' });
  expect(JSON.stringify(record.steps[0].intent)).not.toMatch(/\b7\b/);

  device.nodes = [text('3 digits on the back of your card'), field('', { focused: true })];
  device.onInput = (input) =>
    Object.assign(device, { nodes: [device.nodes[0], field('', { text: input.text, focused: true })] });
  await call('type', { text: '737' });
  await call('clipboard', { text: 'Tulip-2026x', reason: 'To paste Tulip-2026x for order AB12345678' });
  expect(stored(record)).not.toMatch(/\b737\b|Tulip/);
  expect(stored(record)).toContain('AB12345678');
});

test('a test password that is a plain word, in a nameless field, leaves the rest of the app readable', async () => {
  const { call, device } = rig(profileOf(ALLOW_ALL));
  device.nodes = [field('', { password: true, focused: true })];
  await call('type', { text: 'test' });
  Object.assign(device, {
    nodes: [text('Latest news'), field('', { text: 'See you' })],
    stateFields: { activity: 'Chat' },
  });
  expect((await call('snapshot')).quoted).toMatch(/Latest news.*See you/s);
});
