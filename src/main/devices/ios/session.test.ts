import { createCanvas, loadImage } from '@napi-rs/canvas';
import { describe, expect, it, onTestFinished } from 'vitest';
import { ALLOW_ALL, ASK_ALL, ASK_RISKY, profileOf, rig as sessionRig } from '../../session/testing/rig';
import { DeviceError } from '../device';
import { expectFailure } from '../testing/failure';
import { BANK, CHAT, SPRINGBOARD } from './testing/iphone';
import { computer, rig, serveWda } from './testing/rig';
import { Failure } from './testing/wda-routes';

const signal = new AbortController().signal;
const SECRETS = [{ name: 'pin', value: 'pässwört 42', apps: [CHAT], anyField: false }];
const said = (result) => JSON.stringify({ ...result, image: undefined, picture: undefined });

/** The real gate and tools, on the real driver. */
async function supervised(defaults = { ...ALLOW_ALL, manage: 'allow' }, hardware = {}, route = 'url') {
  const { device, ...phoneSide } = await rig(route, { scale: 1, ...hardware });
  const gate = sessionRig(profileOf(defaults), { device, secrets: SECRETS });
  onTestFinished(() => gate.session.stop());
  const refOf = async (label) =>
    new RegExp(`\\[(e\\d+)\\] field \\\\"${label}`).exec(said(await gate.call('snapshot')))[1];
  return { ...phoneSide, ...gate, refOf };
}

it('pinches with two fingers in one request', async () => {
  const { phone, call } = await supervised();
  expect((await call('swipe', { pinch: 'out', x: 100, y: 300 })).status).toBe('done');
  expect(phone.inputs.map(({ from, to }) => Math.sign(to.y - from.y))).toEqual([-1, 1]);
});

describe('typing', () => {
  it('takes Unicode, clears, and keeps the keyboard and its suggestions out of the snapshot', async () => {
    const { phone, call, refOf } = await supervised();
    phone.fields.Message = 'old';
    const typed = await call('type', { ref: await refOf('Message'), text: 'こんにちは 👋🏽 ça va', clear: true });
    expect([typed.status, phone.fields.Message]).toEqual(['done', 'こんにちは 👋🏽 ça va']);
    expect(said(await call('snapshot'))).not.toMatch(/482913|button \\"q/);
    expect(said(await call('tap', { x: 100, y: 800 }))).toContain('under the keyboard');
  });

  it('puts a secret into the password field, and nowhere that is kept', async () => {
    const { phone, call, record, refOf } = await supervised();
    const reply = await call('type', { ref: await refOf('Password'), secret: 'pin' });
    expect([reply.status, phone.fields.Password, phone.pasteboard]).toEqual(['done', SECRETS[0].value, '']);
    expect(said(reply) + JSON.stringify(record.steps) + phone.logged).not.toContain('pässwört');
  });

  it('sends no key once the focus has moved, and no plain text to a password field', async () => {
    const { phone, device } = await rig();
    const type = (secret) => device.input({ kind: 'text', text: 'hunter2', secret }, signal);
    await expectFailure(type(true), DeviceError, 'No field has');
    phone.focus = 'Password';
    await expectFailure(type(false), DeviceError, 'A password field has');
    await device.tree(signal);
    phone.focus = 'Message';
    await expectFailure(type(true), DeviceError, 'focus has moved');
    await expectFailure(device.input({ kind: 'key', key: 'enter' }, signal), DeviceError, 'focus has moved');
    expect(phone.inputs).toEqual([]);
  });
});

describe('a blocked app', () => {
  it.each([
    ['in front', { front: BANK }],
    ['beside another', { beside: BANK }],
    ['under a system alert', { front: BANK, overlay: 'alert' }],
    ['perhaps in the app switcher', { overlay: 'switcher' }],
  ])('is neither seen nor touched when it is %s', async (_where, scene) => {
    const { phone, call } = await supervised();
    Object.assign(phone, scene);
    const replies = [await call('snapshot'), await call('screenshot'), await call('tap', { x: 100, y: 200 })];
    expect(replies.map(({ status }) => status)).toEqual(['denied', 'denied', 'denied']);
    expect([phone.inputs, replies.map(said).join()]).toEqual([[], expect.not.stringContaining('1,204')]);
  });

  it.each([CHAT, SPRINGBOARD])('is not read from a banner over %s', async (front) => {
    const { phone, call } = await supervised();
    Object.assign(phone, { front, overlay: 'banner' });
    const snapshot = await call('snapshot');
    expect([snapshot.status, (await call('screenshot')).status]).toEqual(['done', 'denied']);
    expect(said(snapshot)).not.toContain('You spent');
  });

  it('is not read from its widget, which is painted over for all but the person', async () => {
    const { phone, device, call } = await supervised();
    phone.front = SPRINGBOARD;
    const snapshot = said(await call('snapshot'));
    expect([snapshot.includes('Widget'), snapshot.includes('1,204')]).toEqual([true, false]);
    const context = createCanvas(390, 844).getContext('2d');
    context.drawImage(await loadImage((await device.picture(signal)).jpeg), 0, 0, 390, 844);
    const redAt = (x, y) => context.getImageData(x, y, 1, 1).data[0];
    expect([redAt(100, 330) < 80, redAt(50, 410) > 240]).toEqual([true, true]);
  });

  it.skipIf(process.platform === 'win32')('has its page in Settings withheld', async () => {
    const { phone, call } = await supervised(undefined, { front: 'com.apple.Preferences' }, 'simulator');
    expect((await call('snapshot')).status).toBe('done');
    phone.title = 'Bank';
    expect((await call('snapshot')).status).toBe('denied');
  });

  it('makes Notification Centre private', async () => {
    const { phone, call } = await supervised({ ...ALLOW_ALL, private: 'deny' });
    phone.overlay = 'shade';
    const reply = await call('snapshot');
    expect([reply.status, said(reply)]).toEqual(['denied', expect.not.stringContaining('You spent')]);
  });
});

describe('a system alert', () => {
  it('is what the agent sees, and agreeing to it is asked about', async () => {
    const { phone, call, session, answer } = await supervised(ASK_RISKY);
    phone.overlay = 'alert';
    const snapshot = said(await call('snapshot'));
    expect([snapshot.includes('Access the Camera'), snapshot.includes('Dinner')]).toEqual([true, false]);
    const reply = call('tap', { text: 'OK' });
    await expect.poll(() => session.cards()).toMatchObject([{ summary: 'Tap "OK" in iOS', effect: 'consequential' }]);
    answer('approve');
    expect([(await reply).status, phone.overlay]).toEqual(['done', undefined]);
  });

  it('is not accepted by a read of the clipboard', async () => {
    const { phone, call } = await supervised(undefined, { simulator: true, overlay: 'alert' });
    expect([(await call('clipboard')).status, phone.inputs]).toEqual(['failed', []]);
  });

  it('voids an approval for what lies under it', async () => {
    const { phone, call, session, answer } = await supervised(ASK_ALL);
    const reply = call('tap', { text: 'Send' });
    await expect.poll(() => session.cards()).toHaveLength(1);
    phone.overlay = 'alert';
    answer('approve');
    expect([(await reply).status, phone.inputs]).toEqual(['failed', []]);
  });
});

it('reports a tap that WebDriverAgent gave up on as unknown', async () => {
  const { wda, phone, call } = await supervised();
  wda.once('POST /actions', (run) => run() ?? Promise.reject(new Failure('timeout', 'Timed out')));
  expect((await call('tap', { text: 'Send' })).status).toBe('unknown');
  expect(phone.inputs).toHaveLength(1);
});

it('says why it cannot do something, without asking the person', async () => {
  const { phone, call, record } = await supervised(ASK_ALL, { version: '16.3.1' });
  const hopeless = [
    ['open_url', { url: 'https://example.com/' }, 'needs iOS 16.4'],
    ['type', { text: 'one\ue006' }, 'as a key'],
    ['press', { key: 'back' }, 'no Back key'],
    ['press', { key: 'hide_keyboard' }, 'Done or Cancel'],
    ['type', { text: 'one\ntwo' }, 'one line at a time'],
    ['launch_app', { app: 'Safari', locale: 'fr-FR' }, 'Leave locale out'],
    ['set_device', { network: 'offline' }, 'switch its network'],
    ['read_logs', {}, 'go-ios'],
    ['clipboard', {}, 'iOS 17'],
    ['record_screen', { action: 'start' }, 'kept out of a video'],
  ];
  for (const [tool, args, why] of hopeless) {
    const reply = await call(tool, args, { holdMs: 5000 });
    expect([reply.status, said(reply)]).toEqual(['failed', expect.stringContaining(why)]);
  }
  expect([phone.inputs, record.steps.filter(({ ruling }) => ruling)]).toEqual([[], []]);
});

it('sends gestures in points, opens apps and URLs, and leaves WebDriverAgent itself alone', async () => {
  const { phone, device } = await rig('url', { scale: 3 });
  const [from, to] = [
    { x: 300, y: 1800 },
    { x: 300, y: 1500 },
  ];
  await device.input({ kind: 'swipe', from, to, holdMs: 600 }, signal);
  await device.input({ kind: 'tap', point: from, count: 1, holdMs: 800 }, signal);
  await device.input({ kind: 'tap', point: to, count: 2, holdMs: 0 }, signal);
  await device.input({ kind: 'key', key: 'volume_up' }, signal);
  await device.openUrl('https://example.com/a?b=c', signal);
  expect(phone.inputs).toEqual([
    { kind: 'swipe', from: { x: 100, y: 600 }, to: { x: 100, y: 500 }, holdMs: 600 },
    { kind: 'hold', point: { x: 100, y: 600 }, holdMs: 800 },
    { kind: 'tap', point: { x: 100, y: 500 } },
    { kind: 'tap', point: { x: 100, y: 500 } },
    { kind: 'button', name: 'volumeUp' },
    { kind: 'url', url: 'https://example.com/a?b=c' },
  ]);
  await device.stopApp('com.apple.mobilesafari', signal);
  expect(await device.state(signal)).toMatchObject({ app: SPRINGBOARD, surface: 'launcher' });
  await expectFailure(device.launchApp('com.example.missing', undefined, signal), DeviceError, 'not installed');
  await expectFailure(device.stopApp('com.me.WebDriverAgentRunner.xctrunner', signal), DeviceError, 'left alone');
});

it('puts back the side that the phone lay on and its location, and ends its session', async () => {
  const { wda, phone, device } = await rig('url', { degrees: 90 });
  const location = { latitude: 48.85, longitude: 2.35 };
  await device.settings.change({ orientation: 'portrait', location }, signal);
  await device.settings.change({ orientation: 'landscape' }, signal);
  expect(await device.state(signal)).toMatchObject({ rotation: 3, size: { width: 1688, height: 780 } });
  expect(phone.location).toEqual(location);
  await device.close();
  expect([phone.degrees, phone.location, wda.session]).toEqual([90, undefined, undefined]);
});

it('does not leave the phone on its side when the app will not turn', async () => {
  const { phone, device } = await rig('url', { front: SPRINGBOARD });
  await expectFailure(device.settings.change({ orientation: 'landscape' }, signal), DeviceError, 'Unable To Rotate');
  expect([phone.degrees, phone.heldAt]).toEqual([0, undefined]);
});

it('gives no picture while WebDriverAgent calls an app on the screen "unknown"', async () => {
  const { phone, call } = await supervised();
  phone.beside = 'unknown';
  const reply = await call('screenshot');
  expect([reply.status, said(reply)]).toEqual(['failed', expect.stringContaining('could not name')]);
});

it("takes the person's Back, Power, wheel and typing", async () => {
  const { phone, device } = await rig();
  const inputs = [
    { kind: 'key', key: 'back' },
    { kind: 'scroll', x: 0.5, y: 0.5, right: 0, down: 2 },
    { kind: 'text', text: 'é' },
    { kind: 'key', key: 'power' },
  ];
  await Promise.all(inputs.map((input) => device.mirror.manualInput(input)));
  expect(phone.inputs).toMatchObject([
    { from: { x: 0 }, to: { x: 273 } },
    { from: { y: 422 }, to: { y: 219.5 } },
    { text: 'é' },
  ]);
  expect(phone.locked).toBe(true);
});

it('does not guess at an iPad app in a window of its own', async () => {
  const { phone, call } = await supervised(undefined, { tablet: true, screen: { width: 820, height: 1180 } });
  const reply = await call('tap', { x: 100, y: 100 });
  expect([reply.status, said(reply), phone.inputs]).toEqual(['failed', expect.stringContaining('full screen'), []]);
});

it('works with a WebDriverAgent that lacks the newer routes, and says so if it hides SpringBoard', async () => {
  const wda = await serveWda();
  for (const route of ['GET /wda/device/info', 'S GET /wda/apps/list', 'GET /rotation', 'S GET /element/active'])
    delete wda.routes[route];
  const source = wda.routes['GET /source'];
  wda.routes['GET /source'] = (request) => source({ ...request, app: CHAT });
  const device = await computer().backend.open(wda.id);
  expect(await device.state(signal)).toMatchObject({ app: CHAT, rotation: 0 });
  expect(JSON.stringify(await device.tree(signal))).toContain('Dinner at seven?');
  expect(device.identityUnproven).toBe(true);
  expect(device.link.routes.at(-1)).toMatchObject({ fast: false, reason: expect.stringContaining('go unnoticed') });
});
