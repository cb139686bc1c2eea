import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { centreOf } from '../../../../shared/geometry';
import { DeviceError, DoubtError } from '../../device';
import { expectFailure } from '../../testing/failure';
import { rig, routeOf, signal } from '../testing/rig';
import { textPieces } from './stock';

const AWKWARD = ['qa+1@example.com', `it's "x" $HOME; ls`, '100%success', '%s%%s', '-h', ' a  b ', '\\n`id`&&|*'];
const UNICODE = ['שלום', '感冒', 'é', '👩‍👩‍👧', 'two\nlines\tapart'];

describe.each([
  { route: 'shell', scrcpy: false },
  { route: 'scrcpy', scrcpy: true },
])('over $route', ({ route, scrcpy }) => {
  it('types ASCII exactly, clears it, and hides only a keyboard that shows', async () => {
    const { phone, device, tap, type, press } = await rig({ scrcpy });
    await tap('Message');
    for (const text of [...AWKWARD, 'long '.repeat(130)]) {
      await type(text);
      expect(phone.typed).toBe(text);
      await device.input({ kind: 'clear', length: text.length }, signal);
      expect(phone.typed).toBe('');
    }
    await press('hide_keyboard');
    await press('hide_keyboard');
    expect(phone.inputs.filter(({ key }) => key === 'BACK')).toHaveLength(1);
    expect(new Set(phone.inputs.map((input) => input.route))).toEqual(new Set([route]));
  });

  it('sends each gesture once', async () => {
    const { phone, device, tapAt } = await rig({ scrcpy });
    const [from, to] = [
      { x: 540, y: 1500 },
      { x: 540, y: 700 },
    ];
    await tapAt(from, { count: 2 });
    await tapAt(from, { holdMs: 600 });
    await device.input({ kind: 'swipe', from, to, holdMs: 0 }, signal);
    await device.input({ kind: 'swipe', from, to, holdMs: 600 }, signal);
    expect(phone.inputs.map(({ kind }) => kind)).toEqual(['tap', 'tap', 'hold', 'swipe', 'drag']);
    expect(Math.abs(phone.inputs[3].to.y - to.y)).toBeLessThanOrEqual(2);
  });

  it('lands taps after a rotation and after folding, even before the video has followed', async () => {
    const { phone, device, tap } = await rig({ scrcpy });
    for (const change of [
      () => phone.rotate(1),
      () => phone.rotate(0),
      () => phone.resize({ width: 1600, height: 1800 }),
    ]) {
      change();
      await device.state(signal);
      const aim = centreOf(phone.boundsOf('Message'));
      await tap('Message');
      const { label, point } = phone.inputs.at(-1);
      expect(label).toBe('Message');
      expect(Math.hypot(point.x - aim.x, point.y - aim.y)).toBeLessThan(4);
    }
    expect(phone.inputs).toHaveLength(3);
  });

  it('fails every input that the phone refuses, and names the setting', async () => {
    const { phone, device, tap, type, press } = await rig({ scrcpy, faults: ['no-injection'] });
    for (const input of [() => tap('Message'), () => press('home'), () => type('hi')]) {
      await expectFailure(input(), DeviceError, /USB debugging \(Security settings\)/);
    }
    expect(phone.inputs).toEqual([]);
    expect(routeOf(device, 'input').fast).toBe(false);
  });

  it('keeps a secret from the clipboard, from errors and from what adbd logs', async () => {
    const { phone, tap, type } = await rig({ scrcpy });
    await tap('Message');
    await type('hunter2 $x', true);
    expect(phone.typed).toBe('hunter2 $x');
    await expectFailure(type('hünter2', true), DeviceError, /^(?!.*nter2).*printable ASCII/);
    expect([phone.typed, phone.clipboard]).toEqual(['hunter2 $x', undefined]);
    expect(phone.commands.join()).not.toContain('hunter2');
  });

  it('is in doubt when the phone is unplugged in mid-input, and does not send it again', async () => {
    const { phone, server, device, tap } = await rig({ scrcpy, faults: ['hang-after-input'] });
    const outcome = expectFailure(tap('Message'), DoubtError, /connection/);
    await expect.poll(() => phone.inputs.length).toBe(1);
    server.unplug(phone);
    await outcome;
    await expectFailure(tap('Message'), DeviceError, /disconnected/);
    phone.fault('hang-after-input', false);
    server.plug(phone);
    await expect.poll(() => device.link.connected && routeOf(device, 'input').fast === scrcpy).toBe(true);
    expect(phone.inputs).toHaveLength(1);
    await tap('Message');
    expect(phone.inputs).toHaveLength(2);
  });

  it('sends nothing for a call that is already cancelled', async () => {
    const { phone, tap } = await rig({ scrcpy });
    await expectFailure(tap('Message', {}, AbortSignal.abort()), DeviceError, /cancelled/);
    expect(phone.inputs).toEqual([]);
  });
});

it('types none of a text that has no route', async () => {
  const { phone, device, tap, type } = await rig();
  await tap('Message');
  for (const text of UNICODE) {
    expect(() => device.checkText(`ok ${text}`, false)).toThrow(DeviceError);
    await expectFailure(type(`ok ${text}`), DeviceError, /Nothing was typed/);
  }
  expect(phone.inputs).toHaveLength(1);
});

it('is in doubt about text that was typed in part', async () => {
  const { phone, tap, type } = await rig();
  await tap('Message');
  const { keys } = phone.android;
  const typeKeys = keys.type.bind(keys);
  keys.type = (...args) => {
    typeKeys(...args);
    phone.fault('no-injection');
  };
  await expectFailure(type('100%success'), DoubtError, /Only part/);
  expect(phone.typed).toBe('100%');
});

it('cuts any text into calls that the phone types back as that text', () => {
  fc.assert(
    fc.property(fc.string({ unit: fc.constantFrom(...'%s a'), maxLength: 500, size: 'max' }), (text) => {
      const typed = textPieces(text).map((piece) => piece.replaceAll('%s', ' '));
      expect(typed.join('')).toBe(text);
    }),
    { seed: 5 },
  );
});

it('spaces the two taps of a double tap, and sends neither where they would be too far apart', async () => {
  const { phone, device, tap } = await rig();
  await tap('Message', { count: 2 });
  expect(phone.commands.at(-1)).toMatch(/^input tap .* && sleep 0.04 && input tap /);
  device.phone.facts.api = 30;
  await expectFailure(tap('Message', { count: 2 }), DeviceError, /needs scrcpy or Android 12/);
  expect(phone.inputs).toHaveLength(2);
});

it('clears key by key on a phone too old to select all', async () => {
  const { phone, device, tap, type, press } = await rig();
  device.phone.facts.api = 30;
  await tap('Message');
  await type('hello');
  await press('left');
  await device.input({ kind: 'clear', length: 5 }, signal);
  expect(phone.typed).toBe('');
  expect(phone.commands.join()).not.toContain('keycombination');
});

describe('the clipboard', () => {
  it("carries Unicode text exactly, and then holds the person's own again", async () => {
    const { phone, device, tap, type } = await rig({ scrcpy: true });
    await tap('Message');
    expect(await device.clipboard.read(signal)).toBe('');
    await device.clipboard.write('their own ✂', signal);
    await type(UNICODE.join());
    expect(phone.typed).toBe(UNICODE.join());
    expect(phone.messages.sent).toEqual([]);
    expect(await device.clipboard.read(signal)).toBe('their own ✂');
    await expectFailure(type('bell \u0007'), DeviceError, /control character/);
  });

  it.each(['aosp-9', 'aosp-14'])('pastes into a field that ignores the Paste key, on %s', async (variant) => {
    const { phone, tap, type } = await rig({ scrcpy: true, variant, faults: ['flutter'] });
    phone.clipboard = 'private';
    await tap('Message');
    await type('café 你好');
    expect([phone.typed, phone.clipboard]).toEqual(['café 你好', 'private']);
  });

  it("never pastes the person's text when the phone ignores ours", async () => {
    const { phone, device, tap, type } = await rig({ scrcpy: true, faults: ['no-clipboard'] });
    phone.clipboard = 'private';
    await tap('Message');
    await expectFailure(type('é'), DeviceError, /Nothing was typed/);
    await expectFailure(device.clipboard.write('x', signal), DeviceError, /did not take/);
    expect(phone.typed).toBe('');
  });

  it('is put back after a paste that lost its connection', async () => {
    const { phone, server, tap, type } = await rig({ scrcpy: true });
    phone.clipboard = 'private';
    await tap('Message');
    phone.fault('hang-after-input');
    const outcome = expectFailure(type('é'), DoubtError, /connection/);
    await expect.poll(() => phone.typed).toBe('é');
    server.unplug(phone);
    await outcome;
    server.plug(phone);
    await expect.poll(() => phone.clipboard).toBe('private');
    expect(phone.typed).toBe('é');
  });

  it('says why it is out of reach without scrcpy', async () => {
    await expectFailure((await rig()).device.clipboard.read(signal), DeviceError, /scrcpy cannot run/);
  });
});

it('cancels a long press without clicking', async () => {
  const { phone, tap } = await rig({ scrcpy: true });
  await expectFailure(tap('Send', { holdMs: 60_000 }, AbortSignal.timeout(300)), DoubtError, /cancelled/);
  await tap('Message');
  expect(phone.inputs).toMatchObject([{ kind: 'tap', label: 'Message' }]);
});

it('a route that failed the self-test gets no input, not even the keys of a paste', async () => {
  const { phone, device, tap, type } = await rig({ scrcpy: true, size: { width: 360, height: 800 } });
  device.avoid([{ job: 'input', fast: false }]);
  await tap('Message');
  await type('é');
  expect([phone.typed, phone.commands.filter((command) => command.includes('input '))]).toEqual(['é', []]);
  device.avoid([{ job: 'input', fast: true }]);
  await tap('Message');
  expect(phone.commands.join()).toContain('input tap');
});
