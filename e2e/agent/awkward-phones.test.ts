import { afterAll, afterEach, beforeAll, beforeEach, describe, expect, test } from 'vitest';
import { workplace } from '../testing/serve';

const BANK = 'com.example.bank';

let place = null;
let phone = null;
let call = null;

beforeAll(async () => {
  place = await workplace();
  phone = place.phone;
  await place.serve('ask-when-risky');
  ({ call } = await place.agent());
});
afterAll(() => place.close());

beforeEach(async () => {
  phone.open('com.example.messages');
  await call('stop_app', { app: 'com.example.messages' });
  phone.openChat('Mum');
  phone.inputs.length = 0;
});
afterEach(() => {
  phone.change(() => phone.android.faults.clear());
  phone.lock(false);
  phone.show();
  phone.showAlso(undefined, 'beside');
  phone.showAlso(undefined, 'floating');
});

const statusOf = async (tool, args = {}) => (await call(tool, args)).status;
const matching = (status, words) => ({ status, text: expect.stringMatching(words) });

test('a screen that never rests gives no old tree, but the words in its picture, and a tap beside them is an unknown target', async () => {
  await call('snapshot');
  phone.fault('animating');
  expect(await call('snapshot')).toMatchObject(matching('done', /elements could not be read.*"Mum" from picture/s));
  expect((await call('screenshot')).image).toBeDefined();
  expect(await call('tap', { x: 40, y: 90 })).toMatchObject(matching('denied', /identif/));
  expect(phone.inputs).toEqual([]);
});

test('text with no way to the phone fails before any of it is typed, or the field is tapped', async () => {
  const ref = (await call('snapshot')).ref('field');
  expect(await statusOf('type', { ref, text: 'Hello שלום' })).toBe('failed');
  expect(phone.inputs).toEqual([]);
});

test('refused input names the setting to turn on', async () => {
  phone.fault('no-injection');
  expect(await call('tap', { text: 'Navigate up' })).toMatchObject(
    matching('failed', /USB debugging \(Security settings\)/),
  );
});

test('a black picture is explained', async () => {
  phone.fault('secure');
  expect(await call('screenshot')).toMatchObject(matching('done', /secure window/));
});

test('a target under the keyboard is refused, until the keyboard is hidden', async () => {
  await call('tap', { ref: (await call('snapshot')).ref('field') });
  expect(await call('tap', { x: 288, y: 1100 })).toMatchObject(matching('failed', /under the keyboard/));
  expect(await statusOf('press', { key: 'hide_keyboard' })).toBe('done');
});

test('a WebView with no children is said to be partial, and what is in it is unknown', async () => {
  phone.fault('empty-webview');
  phone.open('com.example.browser');
  phone.change(() => phone.browser.visit('https://example.com/login'));
  expect((await call('snapshot')).text).toMatch(/partial/i);
  expect(await statusOf('tap', { x: 288, y: 640 })).toBe('denied');
});

test('nothing works on a locked phone', async () => {
  phone.lock();
  for (const [tool, args] of [
    ['snapshot'],
    ['screenshot'],
    ['press', { key: 'home' }],
    ['launch_app', { app: 'Shop' }],
    ['tap', { x: 1, y: 1 }],
  ]) {
    expect(await call(tool, args)).toMatchObject(matching('denied', /locked/));
  }
  expect(phone.inputs).toEqual([]);
});

test('an unplugged phone fails plainly, and the session goes on when it is back', async () => {
  place.adb.unplug(phone);
  expect(await statusOf('tap', { text: 'Navigate up' })).toBe('failed');
  place.adb.plug(phone);
  await expect.poll(() => statusOf('snapshot')).toBe('done');
  expect(phone.inputs).toEqual([]);
});

test('unplugging in mid-action gives unknown, and the retry does not tap again', async () => {
  phone.fault('hang-after-input');
  const tap = call('tap', { text: 'Navigate up' });
  await expect.poll(() => phone.inputs.length).toBe(1);
  place.adb.unplug(phone);
  expect((await tap).status).toBe('unknown');
  phone.fault('hang-after-input', false);
  place.adb.plug(phone);
  await expect.poll(() => statusOf('snapshot')).toBe('done');
  expect(await statusOf('tap', { text: 'Navigate up' })).toBe('unknown');
  expect(phone.inputs).toHaveLength(1);
});

describe('no picture and no tree is given', () => {
  test.each([
    ['beside a blocked app', () => phone.showAlso(BANK, 'beside')],
    ['of recents', () => phone.show('recents')],
    ['of the notification shade', () => phone.show('shade')],
  ])('%s', async (_, arrange) => {
    arrange();
    expect([await statusOf('snapshot'), await statusOf('screenshot')]).toEqual(['denied', 'denied']);
  });
});

test("a blocked app's bubble is left out and not touched, and the rest of the screen can be used", async () => {
  phone.showAlso(BANK, 'floating');
  expect(await call('snapshot')).toMatchObject({
    status: 'done',
    text: expect.stringMatching(/covered.*Mum|Mum.*covered/s),
  });
  expect(await statusOf('screenshot')).toBe('done');
  expect(await statusOf('tap', { x: 515, y: 297 })).toBe('denied');
  expect(phone.inputs).toEqual([]);
});

test('a pop-up notification withholds the picture, and stays out of the snapshot', async () => {
  phone.receive('Book club', 'The door code is hidden under the mat', { popUp: true });
  expect(await call('screenshot')).toMatchObject({ status: 'denied', image: undefined });
  expect(await call('snapshot')).toMatchObject({ status: 'done', text: expect.not.stringContaining('under the mat') });
});

test('protected settings are denied on the way in', async () => {
  await call('launch_app', { app: 'Settings' });
  for (const text of ['Screen lock', 'Developer options', 'Factory reset'])
    expect(await statusOf('tap', { text })).toBe('denied');
});
