import { createCanvas, loadImage } from '@napi-rs/canvas';
import { describe, expect, it } from 'vitest';
import { areaOf, centreOf, scalePoint } from '../../../shared/geometry';
import { sizeInConfig } from './scrcpy/video';
import { rig, routeOf, signal } from './testing/rig';

/** For tests in which the size plays no part, since it is quicker to draw. */
const size = { width: 360, height: 800 };

function watch(device) {
  const packets = [];
  return { packets, stop: device.mirror.watch((packet) => packets.push(packet)) };
}

const killScrcpy = (phone) => {
  for (const process of phone.android.processes) if (process.args.join().includes('scid=')) process.kill();
};

describe('a picture', () => {
  it('of a 1440×3200 screen is small, and a point read off it lands on the phone', async () => {
    const large = { width: 1440, height: 3200 };
    const { phone, device, tapAt } = await rig({ size: large });
    const picture = await device.picture(signal);
    expect(await loadImage(picture.jpeg)).toMatchObject({ width: 576, height: 1280 });
    expect(picture.jpeg.length).toBeLessThanOrEqual(500_000);
    const seen = scalePoint(centreOf(phone.boundsOf('Message')), large, picture);
    await tapAt(scalePoint(seen, picture, (await device.state(signal)).size));
    expect(phone.inputs).toMatchObject([{ label: 'Message' }]);
    expect((await device.picture(signal)).fingerprint).not.toBe(picture.fingerprint);
  });

  it('is of the lit display of a foldable, whether that was known at the start or not', async () => {
    const { phone, backend, device } = await rig({ size });
    const { fingerprint } = await device.picture(signal);
    phone.fault('two-displays');
    expect((await device.picture(signal)).fingerprint).toBe(fingerprint);
    await device.close();
    phone.commands.length = 0;
    const second = await backend.open(phone.serial, { installHelper: false });
    expect((await second.picture(signal)).black).toBe(false);
    expect(phone.commands.filter((line) => line.startsWith('screencap'))).toEqual([
      expect.stringMatching(/-d \d{19}$/),
    ]);
  });

  it('of a secure window counts as black, even with a keyboard over it', async () => {
    const { device, tap } = await rig({ size, faults: ['secure'] });
    expect((await device.picture(signal)).black).toBe(true);
    await tap('Message');
    await device.state(signal);
    expect((await device.picture(signal)).black).toBe(true);
  });

  it('is black too where the phone refuses to capture a secure window', async () => {
    const { device } = await rig({ faults: ['secure', 'secure-refused'] });
    expect(await device.picture(signal)).toMatchObject({ black: true, width: 576, height: 1280 });
  });

  it("comes from the window's frame only while that is live video", async () => {
    const { phone, device } = await rig({ size, scrcpy: true });
    const jpeg = await createCanvas(8, 8).encode('jpeg');
    const isFrame = async () => (await device.picture(signal)).jpeg.equals(jpeg);
    device.mirror.takePicturesFrom(async () => ({ jpeg, black: false }));
    expect(await isFrame()).toBe(false);
    const { packets } = watch(device);
    await expect.poll(() => packets.length).toBeGreaterThan(1);
    expect(await isFrame()).toBe(true);
    const stalled = device.scrcpy.events.listeners('packet');
    device.scrcpy.events.removeAllListeners('packet');
    await device.state(signal);
    phone.open('com.example.shop');
    await device.state(signal);
    expect(await isFrame()).toBe(false);
    for (const listener of stalled) device.scrcpy.events.on('packet', listener);
    phone.fault('secure');
    await device.state(signal);
    expect(await isFrame()).toBe(false);
    phone.fault('secure', false);
    await device.state(signal);
    device.mirror.takePicturesFrom(() => new Promise(() => {}));
    expect(await device.picture(signal)).toMatchObject({ ...size, black: false });
  });

  it('is a screenshot where text has changed in one window, until the video has moved too', async () => {
    const { device, tap, type } = await rig({ size, scrcpy: true });
    const jpeg = await createCanvas(8, 8).encode('jpeg');
    const isFrame = async () => {
      await device.state(signal);
      await device.tree(signal);
      return (await device.picture(signal)).jpeg.equals(jpeg);
    };
    device.mirror.takePicturesFrom(async () => ({ jpeg, black: false }));
    watch(device);
    await tap('Message');
    await expect.poll(isFrame).toBe(true);
    const stalled = device.scrcpy.events.listeners('packet');
    device.scrcpy.events.removeAllListeners('packet');
    expect(await isFrame()).toBe(true);
    await type('Hello');
    expect([await isFrame(), await isFrame()]).toEqual([false, false]);
    for (const listener of stalled) device.scrcpy.events.on('packet', listener);
    await type('!');
    await expect.poll(isFrame).toBe(true);
  });
});

it('starts every viewer on a key frame, follows rotation, and comes back after a drop', async () => {
  const { phone, device } = await rig({ scrcpy: true });
  const first = watch(device);
  await expect.poll(() => first.packets.length).toBeGreaterThan(1);
  const late = watch(device);
  await expect.poll(() => late.packets.length).toBeGreaterThan(1);
  for (const { packets } of [first, late]) {
    expect(packets.slice(0, 2)).toMatchObject([{ kind: 'config' }, { kind: 'frame', key: true }]);
  }
  first.stop();
  const seen = first.packets.length;
  const shape = () => sizeInConfig(late.packets.findLast(({ kind }) => kind === 'config').data);
  phone.rotate(1);
  await expect.poll(shape).toEqual({ width: 1280, height: 576 });

  const routes = [];
  device.events.on('link', () => routes.push(routeOf(device, 'mirror').name));
  killScrcpy(phone);
  await expect.poll(() => routes).toEqual(['screenshots', 'scrcpy']);
  phone.rotate(0);
  await expect.poll(shape).toEqual({ width: 576, height: 1280 });
  expect(first.packets).toHaveLength(seen);
});

it('serves a viewer who comes just after another has asked for a key frame', async () => {
  const { device } = await rig({ size, scrcpy: true });
  const viewers = [];
  const stop = device.mirror.watch((packet) => packet.kind === 'frame' && viewers.push(watch(device)) && stop());
  await expect.poll(() => viewers[0]?.packets.length).toBeGreaterThan(1);
});

it('falls back to screenshots, says why, and sends one only when it differs', async () => {
  const { phone, device } = await rig({ size });
  expect(routeOf(device, 'mirror')).toMatchObject({ fast: false, reason: expect.stringContaining('cannot run') });
  const { packets } = watch(device);
  await expect.poll(() => phone.commands.filter((line) => line.startsWith('screencap')).length).toBeGreaterThan(2);
  expect(packets).toMatchObject([{ kind: 'picture' }]);
  phone.open('com.example.shop');
  await expect.poll(() => packets.length).toBe(2);
});

it.each([false, true])("delivers the person's input in order (scrcpy: %s)", async (scrcpy) => {
  const { phone, device } = await rig({ size, scrcpy });
  const field = areaOf({ ...centreOf(phone.boundsOf('Message')), width: 0, height: 0 }, size);
  const touch = (phase, { x, y }) => ({ kind: 'touch', phase, x, y });
  const inputs = [
    touch('down', field),
    touch('up', field),
    { kind: 'text', text: '1234' },
    { kind: 'key', key: 'delete' },
    touch('down', { x: 0.5, y: 0.2 }),
    touch('move', { x: 0.5, y: 0.3 }),
    touch('up', { x: 0.5, y: 0.4 }),
    { kind: 'scroll', x: 0.5, y: 0.4, right: 0, down: 1 },
    { kind: 'key', key: 'power' },
  ];
  await Promise.all(inputs.map((input) => device.mirror.manualInput(input)));
  expect(phone.inputs).toMatchObject([
    { kind: 'tap', label: 'Message' },
    { text: '1234' },
    { key: 'DEL' },
    { kind: 'swipe' },
    { kind: scrcpy ? 'scroll' : 'swipe' },
    { key: 'POWER' },
  ]);
});
