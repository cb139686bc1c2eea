import { expect, it } from 'vitest';
import { buildScreen } from '../../screen/build/build';
import { Refs } from '../../screen/build/refs';
import { resolveTarget } from '../../screen/query/target';
import { ALLOW_ALL, profileOf, rig as sessionRig } from '../../session/testing/rig';
import { rig, routeOf, signal } from './testing/rig';

async function receiverOf(device, text) {
  const screen = buildScreen(await device.state(signal), await device.tree(signal), new Refs());
  return resolveTarget(screen, { text }).element?.label;
}

const showsPopUp = async (device) =>
  (await device.state(signal)).windows.some(({ kind }) => kind === 'pop-up-notification');

it.each(['aosp-14', 'samsung-14'])('knows what a tap reaches under a screen filter on %s', async (variant) => {
  const { device } = await rig({ variant, faults: ['screen-filter'] });
  expect((await device.state(signal)).windows).toContainEqual(expect.objectContaining({ app: 'com.example.filter' }));
  expect(await receiverOf(device, 'Message')).toBe('Message');
});

it("knows a Samsung's secure windows and its brief pop-ups", async () => {
  const { phone, device } = await rig({ variant: 'samsung-14', faults: ['secure'] });
  expect(await showsPopUp(device)).toBe(false);
  expect(device.states.secure).toBe(true);
  phone.receive('Dad', 'Hello', { popUp: true });
  expect(await showsPopUp(device)).toBe(true);
});

it('takes the preview of the clipboard for a pop-up, so that no picture shows it', async () => {
  const { phone, device } = await rig({ faults: ['clipboard-preview'] });
  expect(await showsPopUp(device)).toBe(false);
  phone.clipboard = 'my own text';
  expect(await showsPopUp(device)).toBe(true);
});

it("bounds the keyboard by its keys, though the helper's root for it spans the screen", async () => {
  const { device, tap } = await rig({ installHelper: true });
  await expect.poll(() => routeOf(device, 'tree').fast).toBe(true);
  await tap('Message');
  expect((await device.tree(signal)).roots.map(({ window }) => window.kind)).toContain('keyboard');
  expect(await receiverOf(device, 'Message')).toBe('Message');
});

it('names the app that a verified link will really open', async () => {
  const { phone, device } = await rig({ faults: ['app-links'] });
  const url = 'https://bank.example.com/pay';
  const handler = await device.urlHandler(url, signal);
  await device.openUrl(url, signal);
  expect([handler, phone.foreground]).toEqual(['com.example.bank', 'com.example.bank']);
});

it('keeps the label of a button at the foot, which uiautomator gives no size', async () => {
  const { device } = await rig({ variant: 'xiaomi-11', faults: ['buy-bar'] });
  expect(await receiverOf(device, 'Buy now')).toBe('Buy now');
});

it('knows from the helper that a toggle of a plain class is off', async () => {
  const { phone, device } = await rig({ installHelper: true, faults: ['plain-toggles'] });
  await expect.poll(() => routeOf(device, 'tree').fast).toBe(true);
  phone.android.setSetting('global/wifi_on', '0');
  phone.open('com.android.settings');
  const { elements } = buildScreen(await device.state(signal), await device.tree(signal), new Refs());
  expect(elements.flatMap(({ checked }) => checked ?? []).sort()).toEqual([false, true, true]);
});

it.each(['xiaomi-11', 'samsung-16', 'oneplus-9', 'pixel-16'])(
  'shows an agent the home screen of %s, but neither its recents nor a bank',
  async (variant) => {
    const { phone, device } = await rig({ variant, size: { width: 360, height: 720 } });
    const { call } = sessionRig(profileOf(ALLOW_ALL), { device, decider: 'nobody' });
    phone.open('com.example.bank');
    expect(await call('snapshot')).toMatchObject({ status: 'denied', quoted: expect.stringContaining('blocked') });
    phone.openChat('Mum');
    phone.show('recents');
    for (const [tool, args] of [['snapshot'], ['screenshot'], ['tap', { x: 180, y: 200 }]]) {
      expect((await call(tool, args)).status).toBe('denied');
    }
    expect((await call('press', { key: 'home' })).status).toBe('done');
    expect((await call('screenshot')).status).toBe('done');
    expect((await call('tap', { text: 'Shop' })).status).toBe('done');
  },
);
