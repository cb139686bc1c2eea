import { describe, expect, test } from 'vitest';
import { centreOf, pictureSize, scalePoint } from '../../shared/geometry';
import { rig as android, routeOf } from '../devices/android/testing/rig';
import { APP, button, node, phoneState, rect, treeOf } from '../screen/testing/builders';
import { BANK, CHAT } from '../session/testing/fake-device';
import { ALLOW_ALL, ASK_RISKY, profileOf, rig } from '../session/testing/rig';

async function demo(installHelper, faults, defaults = ALLOW_ALL) {
  const { phone, device, tap } = await android({ installHelper });
  await expect.poll(() => routeOf(device, 'tree').fast).toBe(installHelper);
  phone.open('com.example.shop');
  for (const fault of faults) phone.change(() => phone.fault(fault));
  const { size } = phone.android.display;
  const pointOf = (label) => scalePoint(centreOf(phone.boundsOf(label)), size, pictureSize(size));
  return { phone, tap, pointOf, ...rig(profileOf(defaults), { device, decider: 'nobody' }) };
}

describe("the app's own drop-down", () => {
  async function opened(installHelper) {
    const running = await demo(installHelper, ['drop-down'], ASK_RISKY);
    running.phone.open('com.example.account');
    await running.tap('Email');
    return running;
  }

  test('is a hole where the dump leaves it out', async () => {
    const { call, phone, pointOf } = await opened(false);
    expect((await call('snapshot')).quoted).toMatch(/partial: a pop-up.*"Password".*under pop-up/s);
    expect((await call('tap', pointOf('Mill Lane'))).status).toBe('denied');
    expect((await call('tap', { text: 'Password' })).message).toContain('under a pop-up');
    expect((await call('wait_for', { text: 'Mill Lane', gone: true, timeout_ms: 0 })).status).toBe('failed');
    expect(phone.inputs).toHaveLength(1);
  });

  test('is none where the helper describes it', async () => {
    const { call, phone } = await opened(true);
    expect((await call('snapshot')).quoted).not.toContain('partial');
    await call('tap', { text: 'Mill Road' });
    expect(phone.typed).toBe('Mill Road');
  });
});

test('a Compose button over a video takes the tap', async () => {
  const { call, phone } = await demo(true, ['compose-over-video']);
  expect((await call('tap', { text: 'Full screen' })).status).toBe('done');
  expect(phone.inputs).toMatchObject([{ label: 'Full screen' }]);
});

describe.each([
  ['uiautomator', false],
  ['the helper', true],
])('with %s', (_, installHelper) => {
  test("the last app's tree is not passed off as this one's", async () => {
    const { call, phone, pointOf } = await demo(installHelper, ['stale-tree'], ASK_RISKY);
    expect(await call('snapshot')).toMatchObject({ status: 'failed', quoted: expect.stringContaining('not in front') });
    expect((await call('tap', pointOf('Cart'))).status).toBe('denied');
    expect(phone.inputs).toEqual([]);
  });

  test('a row under the tab bar is scrolled out before it is tapped', async () => {
    const { call, phone } = await demo(installHelper, ['tab-bar']);
    const hidden = 'Ocean mug';
    expect((await call('snapshot', { query: hidden })).quoted).toContain('under bar');
    expect((await call('tap', { text: hidden })).message).toContain('under a bar');
    expect((await call('swipe', { direction: 'up', until_text: hidden })).status).toBe('done');
    expect((await call('tap', { text: hidden })).status).toBe('done');
    expect(phone.inputs.at(-1)).toMatchObject({ kind: 'tap', label: hidden });
  });
});

describe('a stale tree', () => {
  const treeOfApp = (app) => treeOf([button('Clock')], phoneState({ app }));

  test('is read again', async () => {
    const { call, device } = rig(profileOf(ALLOW_ALL));
    device.tree = async () => {
      delete device.tree;
      return treeOfApp(APP);
    };
    expect((await call('snapshot')).quoted).toContain('Send');
  });

  test("withholds the picture if it is a blocked app's", async () => {
    const { call, device } = rig(profileOf(ALLOW_ALL));
    device.tree = async () => treeOfApp(BANK);
    expect((await call('screenshot')).status).toBe('denied');
  });
});

test.each([
  ['a pop-up', [], [{ kind: 'app', app: CHAT, bounds: rect(100, 900, 880, 400), unfocusable: true }]],
  ['an empty web view', [node({ role: 'web' })], []],
])('a picture of %s is withheld only where a secret could show', async (_, nodes, windows) => {
  const statusWith = async (apps) => {
    const secrets = [{ name: 'LOGIN', apps, anyField: true, value: 'ana@example.com' }];
    const { call, device } = rig(profileOf(ALLOW_ALL), { secrets });
    device.nodes = [button('Help'), ...nodes];
    device.stateFields = { windows: [{ kind: 'app', app: CHAT }, ...windows] };
    return (await call('screenshot')).status;
  };
  expect([await statusWith([CHAT]), await statusWith([APP])]).toEqual(['denied', 'done']);
});
