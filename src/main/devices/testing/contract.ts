import { loadImage } from '@napi-rs/canvas';
import { describe, expect, it, onTestFinished } from 'vitest';
import { KEYS } from '../../../shared/device';
import { pictureSize } from '../../../shared/geometry';
import { buildScreen } from '../../screen/build/build';
import { Refs } from '../../screen/build/refs';
import { resolveTarget } from '../../screen/query/target';
import { type Backend, DeviceError, DoubtError } from '../device';
import { MAX_PICTURE_BYTES } from '../picture';
import { expectFailure } from './failure';

/** A back end with one phone, which shows a chat with a field "Message" and a button "Send". */
export interface Subject {
  backend: Backend;
  id: string;
  /** The chat's app. */
  app: string;
  /** The labels of what has been tapped, as the phone saw it. */
  taps(): (string | undefined)[];
  /** What the field holds. */
  typed(): string | undefined;
  /** The app in front, as the phone has it. */
  front(): string;
  /** Lets the next input take effect, and never answers it. */
  hangAfterInput(): void;
  // Left out where the back end sees only a server, and not the phone itself.
  lock?(): void;
  unplug?(): unknown;
  plug?(): unknown;
}

const signal = new AbortController().signal;

async function opened(setUp) {
  const subject: Subject = await setUp();
  const device = await subject.backend.open(subject.id, { installHelper: false });
  onTestFinished(() => device.close());
  const look = async () => buildScreen(await device.state(signal), await device.tree(signal), new Refs());
  const pointOf = async (text) => resolveTarget(await look(), { text }).point;
  const tapAt = (point, abort = signal) => device.input({ kind: 'tap', point, count: 1, holdMs: 0 }, abort);
  return { ...subject, device, look, pointOf, tapAt };
}

/** What the gate relies on, of every back end. */
export function meetsContract(
  name: string,
  setUp: () => Promise<Subject>,
  { seesPhone = true, losesLink = true } = {},
) {
  describe(`${name} meets the device contract`, () => {
    it('lists its device as ready, and opens no other', async () => {
      const { backend, id } = await setUp();
      const { devices, problems } = await backend.list();
      expect(problems).toEqual([]);
      expect(devices.filter((entry) => entry.id === id)).toMatchObject([
        { state: 'ready', model: expect.stringMatching(/\S/) },
      ]);
      expect(backend.owns(id)).toBe(true);
      await expect(backend.open(`${id}-other`, { installHelper: false })).rejects.toThrow(/\w/);
    });

    it('gives a state, a tree and a picture of one screen', async () => {
      const { device, app, look } = await opened(setUp);
      const { state, elements } = await look();
      expect(state).toMatchObject({ locked: false });
      expect(seesPhone ? [app] : [app, undefined]).toContain(state.app);
      expect(await device.state(signal)).toEqual(state);
      expect(elements.map(({ label }) => label)).toContain('Send');
      const picture = await device.picture(signal);
      const { width, height } = await loadImage(picture.jpeg);
      expect({ width, height }).toEqual(pictureSize(state.size));
      expect(picture).toMatchObject({ width, height, black: false });
      expect(picture.jpeg.length).toBeLessThanOrEqual(MAX_PICTURE_BYTES);
      expect(device.link.connected).toBe(true);
    });

    it('taps what the tree shows at a point, types exactly, and shows the change', async () => {
      const { device, taps, typed, pointOf, tapAt } = await opened(setUp);
      const before = await device.picture(signal);
      await tapAt(await pointOf('Message'));
      const text = `it's "50%" & <b> $HOME; ok`;
      await device.input({ kind: 'text', text, secret: false }, signal);
      await device.settle(signal);
      expect([taps(), typed()]).toEqual([['Message'], text]);
      expect((await device.picture(signal)).fingerprint).not.toBe(before.fingerprint);
    });

    it('sends nothing once cancelled, and is in doubt about an input that was never answered', async () => {
      const { taps, hangAfterInput, pointOf, tapAt } = await opened(setUp);
      const point = await pointOf('Message');
      await expectFailure(tapAt(point, AbortSignal.abort()), DeviceError, /\w/);
      expect(taps()).toEqual([]);
      hangAfterInput();
      const stop = new AbortController();
      const outcome = expectFailure(tapAt(point, stop.signal), DoubtError, /\w/);
      await expect.poll(taps).toEqual(['Message']);
      stop.abort();
      await outcome;
      expect(taps()).toEqual(['Message']);
    });

    it('goes home, opens an app, and refuses on the spot the keys that it said it would', async () => {
      const { device, app, front } = await opened(setUp);
      await device.input({ kind: 'key', key: 'home' }, signal);
      expect(front()).not.toBe(app);
      await device.launchApp(app, undefined, signal);
      expect(front()).toBe(app);
      for (const key of KEYS) {
        const refusal = await Promise.try(() => device.check?.({ kind: 'key', key })).catch((error) => error);
        if (refusal) await expectFailure(device.input({ kind: 'key', key }, signal), DeviceError, refusal.message);
      }
    });

    it("shows the mirror, and takes the person's touch", async () => {
      const { device, taps, pointOf, look } = await opened(setUp);
      const packets = [];
      onTestFinished(device.mirror.watch((packet) => packets.push(packet)));
      await expect.poll(() => packets.length).toBeGreaterThan(0);
      const [{ x, y }, { state }] = [await pointOf('Message'), await look()];
      const at = { kind: 'touch', x: x / state.size.width, y: y / state.size.height };
      await Promise.all(['down', 'up'].map((phase) => device.mirror.manualInput({ ...at, phase })));
      expect(taps()).toEqual(['Message']);
    });

    it('can be closed twice, takes no input afterwards, and is the same phone when opened again', async () => {
      const { backend, id, device, taps, pointOf, tapAt } = await opened(setUp);
      const point = await pointOf('Message');
      await Promise.all([device.close(), device.close()]);
      await expectFailure(tapAt(point), DeviceError, /\w/);
      expect(taps()).toEqual([]);
      const again = await backend.open(id, { installHelper: false });
      onTestFinished(() => again.close());
      expect(again.hardwareId).toBe(device.hardwareId);
    });

    if (!seesPhone) return;

    it('says that the phone is locked', async () => {
      const { device, lock } = await opened(setUp);
      lock();
      expect((await device.state(signal)).locked).toBe(true);
    });

    if (!losesLink) return;

    it('fails plainly while the phone is away, replays nothing, and goes on when it is back', async () => {
      const { device, taps, unplug, plug, pointOf, tapAt } = await opened(setUp);
      const point = await pointOf('Message');
      const links = [];
      device.events.on('link', () => links.push(device.link.connected));
      await unplug();
      await expectFailure(device.state(signal), DeviceError, /\w/);
      await expect.poll(() => links.at(-1)).toBe(false);
      await expectFailure(tapAt(point), DeviceError, device.link.problem);
      await plug();
      await expect.poll(() => links.at(-1)).toBe(true);
      expect(taps()).toEqual([]);
      await tapAt(point);
      expect(taps()).toEqual(['Message']);
    });
  });
}
