import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { createCanvas, loadImage } from '@napi-rs/canvas';
import { afterAll, afterEach, beforeAll, beforeEach, expect, test } from 'vitest';
import { DemoPhone } from '../../src/main/simulator/phone';
import { see } from './testing/app';
import { openSharedApp, type TestAgent, type TestApp } from './testing/fixtures';
import { smallPhone } from './testing/phone';

let phone: DemoPhone;
let ui: TestApp;
let agent: TestAgent;

const screen = () => ui.page.getByRole('textbox', { name: 'Phone screen' });
const canvasSize = () => ui.page.locator('.mirror canvas').evaluate(({ width, height }) => [width, height]);
const screenshotsOf = ({ commands }) => commands.filter((command) => command.includes('screencap')).length;
const colourName = ([red, , blue]) => (blue - red > 80 ? 'blue' : 'other');

function shareOf(device, label, across = 0.5) {
  const { x, y, width, height } = device.boundsOf(label);
  const { size } = device.android.hardware;
  return [(x + width * across) / size.width, (y + height / 2) / size.height];
}

/** Just inside the Send button, which is blue, and beside its white arrow. */
function sendButtonOf(device) {
  device.openChat('Mum');
  return shareOf(device, 'Send', 0.14);
}

async function mirrorColourAt(place) {
  const read = (canvas, [x, y]) => [
    ...canvas.getContext('2d').getImageData(x * canvas.width, y * canvas.height, 1, 1).data,
  ];
  return colourName(await ui.page.locator('.mirror canvas').evaluate(read, place));
}

async function pictureColourAt([x, y]) {
  const { image } = await agent.call('screenshot');
  const picture = await loadImage(image);
  const context = createCanvas(picture.width, picture.height).getContext('2d');
  context.drawImage(picture, 0, 0);
  return colourName(context.getImageData(x * picture.width, y * picture.height, 1, 1).data);
}

async function onMirror([x, y]) {
  const box = await screen().boundingBox();
  return [box.x + x * box.width, box.y + y * box.height];
}

const storedFiles = () =>
  readdirSync(ui.home, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => join(entry.parentPath, entry.name));

beforeAll(async () => {
  ui = await openSharedApp();
});

beforeEach(async () => {
  phone = ui.plug(new DemoPhone({ serial: 'video', model: 'Video phone' }));
  agent = await ui.connectAgent();
  await ui.startSession('Video phone', 'Test device', { helper: true });
  await see(ui.button('Live video')).toBeVisible();
});

afterEach(() => ui.reset());
afterAll(() => ui?.close());

test('H.264 is decoded to the pixels that the phone shows, and follows rotation', async () => {
  const send = sendButtonOf(phone);
  await expect.poll(() => mirrorColourAt(send)).toBe('blue');
  expect(await canvasSize()).toEqual([576, 1280]);
  phone.change(() => phone.messages.back());
  await expect.poll(() => mirrorColourAt(send)).toBe('other');

  phone.rotate(1);
  await expect.poll(canvasSize).toEqual([1280, 576]);
  const { width, height } = await screen().boundingBox();
  expect(width / height).toBeCloseTo(1280 / 576, 1);
  phone.rotate(0);
  await expect.poll(canvasSize).toEqual([576, 1280]);
});

test('the mirror comes back after its decoder has failed', async () => {
  await ui.page.evaluate(() => {
    const { decode } = VideoDecoder.prototype;
    VideoDecoder.prototype.decode = function damaged({ type, timestamp }) {
      VideoDecoder.prototype.decode = decode;
      window.damagedDecoder = this;
      this.decode(new EncodedVideoChunk({ type, timestamp, data: Uint8Array.of(0, 0, 0, 1, 0x41, 0xff, 0xff) }));
    };
  });
  const send = sendButtonOf(phone);
  await expect.poll(() => mirrorColourAt(send)).toBe('blue');
  expect(await ui.page.evaluate(() => window.damagedDecoder.state)).toBe('closed');
});

test('pictures come from decoded frames, even from a hidden window on another view', async () => {
  const send = sendButtonOf(phone);
  await ui.open('Agents');
  await ui.app.evaluate(({ BrowserWindow }) => BrowserWindow.getAllWindows()[0].hide());
  const fromFrames = async () => {
    const before = screenshotsOf(phone);
    const colour = await pictureColourAt(send);
    return screenshotsOf(phone) === before && colour;
  };
  await expect.poll(fromFrames).toBe('blue');
  expect((await agent.call('tap', { text: 'Navigate up' })).status).toBe('done');
  await expect.poll(fromFrames).toBe('other');
  await ui.app.evaluate(({ BrowserWindow }) => BrowserWindow.getAllWindows()[0].show());
  await ui.open('Session');
});

test('a picture taken just as the screen changes does not show the screen before', async () => {
  const send = sendButtonOf(phone);
  await expect.poll(() => mirrorColourAt(send)).toBe('blue');
  phone.open('com.example.account');
  expect(await pictureColourAt(send)).toBe('other');
  phone.openChat('Mum');
  expect(await pictureColourAt(send)).toBe('blue');
});

test('taking over reaches the phone, holds the agent, and is recorded only as an interval', async () => {
  phone.openChat('Mum');
  expect((await agent.call('tap', { text: 'Navigate up' })).status).toBe('done');
  phone.openChat('Mum');
  phone.inputs.length = 0;
  const activity = ui.page.getByRole('region', { name: 'Activity', exact: true }).getByRole('listitem');
  const pictures = () => storedFiles().filter((file) => file.endsWith('.jpg'));

  await ui.page.mouse.move(...(await onMirror([0.5, 0.2])));
  await ui.page.mouse.move(...(await onMirror([0.5, 0.5])), { steps: 4 });
  await ui.page.mouse.wheel(0, 200);
  expect((await agent.call('snapshot')).status).toBe('done');
  await see(ui.button('Hand back')).toHaveCount(0);
  expect(phone.inputs).toEqual([]);
  const picturesBefore = pictures();
  expect(picturesBefore).not.toEqual([]);

  await ui.page.mouse.click(...(await onMirror(shareOf(phone, 'Message'))));
  await see(ui.page.getByText('You have the phone')).toBeVisible();
  await ui.page.keyboard.type('pin7x');
  await ui.page.keyboard.press('Backspace');
  await ui.page.evaluate(() => window.chaperone.copyText('391-密码'));
  await ui.page.keyboard.press('ControlOrMeta+V');
  await expect.poll(() => phone.typed).toBe('pin7391-密码');

  await ui.page.mouse.move(...(await onMirror([0.5, 0.2])));
  await ui.page.mouse.wheel(0, 200);
  await ui.page.mouse.down();
  await ui.page.mouse.move(...(await onMirror([0.5, 0.4])), { steps: 4 });
  await ui.page.mouse.up();
  await ui.page.keyboard.press('Tab');
  await see(screen()).not.toBeFocused();
  await ui.button('Home').click();
  await expect.poll(() => phone.inputs.at(-1).key).toBe('HOME');
  expect(phone.inputs.map(({ kind }) => kind).join()).toMatch(/^tap,.*scroll,(swipe|drag),key$/);

  const held = agent.call('press', { key: 'back' });
  expect(pictures()).toEqual(picturesBefore);
  await ui.button('Hand back').click();
  expect((await held).text).toMatch(/^failed.*has had the phone/s);
  expect(phone.inputs.at(-1).key).toBe('HOME');
  await see(activity).toContainText(['Press', 'handed the phone back', 'took the phone', 'Navigate up']);
  await see(activity.nth(2)).toContainText('took the phone');
  expect(storedFiles().filter((file) => readFileSync(file).includes('pin7391'))).toEqual([]);
});

test('an unplugged phone is shown as such, and the mirror returns with it', async () => {
  ui.adb.unplug(phone);
  await see(ui.page.getByText('The phone is out of reach')).toBeVisible();
  const send = sendButtonOf(phone);
  ui.adb.plug(phone);
  await see(ui.page.getByRole('banner')).toContainText('Running');
  await expect.poll(() => mirrorColourAt(send)).toBe('blue');
});

test('on a phone that refuses scrcpy and settings, it shows screenshots, says why, and still takes clicks', async () => {
  await ui.stopSession();
  await expect.poll(() => phone.processes).toEqual([]);
  const plain = ui.plug(smallPhone('plain', 'Plain phone'));
  const send = sendButtonOf(plain);
  plain.fault('no-secure-settings');
  await ui.startSession('Plain phone');
  await see(ui.page.getByRole('region', { name: 'Mirror' })).toContainText(/kept awake.*permission monitoring/);
  await see(ui.page.getByText('No live video: showing screenshots')).toBeVisible();
  await expect.poll(() => mirrorColourAt(send)).toBe('blue');
  await ui.button('Screenshots').click();
  await see(ui.page.getByRole('dialog', { name: 'Connection' })).toContainText(/scrcpy.*adb input.*uiautomator/);
  await ui.page.keyboard.press('Escape');

  await screen().click({ trial: true });
  await ui.page.mouse.click(...(await onMirror(shareOf(plain, 'Navigate up'))));
  await expect.poll(() => plain.inputs).toMatchObject([{ kind: 'tap', label: 'Navigate up', route: 'shell' }]);
});
