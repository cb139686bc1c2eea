import { createCanvas } from '@napi-rs/canvas';
import { afterEach, beforeEach, describe, expect, it, vi } from 'vitest';
import { rig as android } from '../devices/android/testing/rig';
import { pictureFrom } from '../devices/picture';
import { field, phoneState, rect, text, treeOf } from '../screen/testing/builders';
import { ALLOW_ALL, profileOf, rig } from '../session/testing/rig';
import { PrivacyFilter } from './filter';
import { Observer } from './observer';

// A small phone, whose screenshots take 500 ms and whose tree takes 2 s.
const SIZE = { width: 360, height: 320 };
const APP_WINDOW = { kind: 'app', app: 'com.example.app' };
const BAR = { kind: 'bar', bounds: rect(0, 0, 360, 24) };
const AMOUNT = field('Amount', { text: '13', focused: true, bounds: rect(10, 100, 300, 40) });
const NODES = [text('To Ana', { bounds: rect(10, 50, 300, 30) }), AMOUNT];
const CODE = text('Your verification code is 482913', { bounds: rect(10, 200, 300, 30) });
const CARET = [60, 110, 2, 20];
const { signal } = new AbortController();

async function drawn(...marks) {
  const canvas = createCanvas(SIZE.width, SIZE.height);
  const pen = canvas.getContext('2d');
  pen.fillStyle = '#fff';
  pen.fillRect(0, 0, SIZE.width, SIZE.height);
  for (const [x, y, width, height, colour = '#000'] of marks) {
    pen.fillStyle = colour;
    pen.fillRect(x, y, width, height);
  }
  return pictureFrom(canvas.encodeSync('png'));
}

const [plain, caret] = [await drawn(), await drawn(CARET)];
const clock = (tick, ...marks) => drawn([20 + tick, 4, 8, 20], ...marks);
const ticks = await Promise.all([0, 1, 2, 3, 4].map((tick) => clock(tick)));
const other = await drawn([10, 200, 300, 30]);
const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

/** `pictures` are given in turn, and the last of them from then on. A first look takes five: four early, and one later. */
function phoneWith(pictures, { nodes = NODES, windows = [APP_WINDOW, BAR], quietMs = 1000, pictureMs = 510 } = {}) {
  const phone = { pictures, nodes, windows, treeReads: 0 };
  const state = () => phoneState({ size: SIZE, windows: phone.windows, focus: phone.focus ?? 'first' });
  const device = {
    async state() {
      phone.lastStateAt = performance.now();
      return state();
    },
    async tree() {
      await pause(2000);
      phone.treeReads++;
      return { ...treeOf(phone.nodes, state()), quietMs };
    },
    async picture() {
      const picture = phone.pictures.length > 1 ? phone.pictures.shift() : phone.pictures[0];
      await pause(pictureMs);
      return picture;
    },
  };
  const { profile } = profileOf(ALLOW_ALL);
  const observer = Observer.of(device, () => profile, new PrivacyFilter({ secrets: () => [] }, String));
  const look = async (depth) => {
    const began = performance.now();
    const [seen] = await Promise.all([observer.look(depth, signal), vi.runAllTimersAsync()]);
    // A reading ends with a state. The clock has run on since, for the picture that nobody waits for.
    return { ...seen, took: phone.lastStateAt - began };
  };
  return Object.assign(phone, { observer, look });
}

async function standsIn(around, now, options) {
  const phone = phoneWith([...around], options);
  await phone.look('fresh');
  phone.pictures = [now];
  await phone.look('current');
  return phone.treeReads === 1;
}

beforeEach(() => void vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout', 'performance'] }));
afterEach(() => void vi.useRealTimers());

describe('the last tree, beside a blinking caret,', () => {
  const blinking = (on) => [plain, on, plain, on, plain];

  it('stands in whether the caret is on or off', async () => {
    expect([await standsIn(blinking(caret), caret), await standsIn(blinking(caret), plain)]).toEqual([true, true]);
  });

  it.each([
    ['a "1" or an "l" where the caret was', [[60, 113, 2, 14]]],
    ['the caret in another place', [[70, 110, 2, 20]]],
    ['one stroke that turns a 3 into an 8', [CARET, [40, 113, 2, 14]]],
    ['a decimal point', [[44, 126, 1, 1]]],
    ['one pixel of the recipient, by one level', [CARET, [40, 60, 1, 1, '#fffffe']]],
  ])('is read again after %s', async (_, marks) => {
    expect(await standsIn(blinking(caret), await drawn(...marks))).toBe(false);
  });

  it.each([
    ['was never seen to blink', [plain]],
    ['came once and stayed', [plain, plain, plain, caret]],
    ['came only after the tree', [plain, plain, plain, plain, caret]],
  ])('is read again for a mark like a caret that %s', async (_, around) => {
    expect(await standsIn(around, caret)).toBe(false);
  });

  it.each([
    ['as wide as a digit', [[60, 110, 9, 20]]],
    ['as short as a point', [[60, 126, 2, 2]]],
    ['outside the field', [[60, 55, 2, 20]]],
    ['partly outside it', [[60, 90, 2, 30]]],
    ['in two places', [CARET, [40, 110, 2, 20]]],
  ])('is read again if what blinks is %s', async (_, marks) => {
    expect(await standsIn(blinking(await drawn(...marks)), plain)).toBe(false);
  });

  it('is read again if the field has no focus, or something else changed among the blinks', async () => {
    expect(await standsIn(blinking(caret), plain, { nodes: [{ ...AMOUNT, focused: false }] })).toBe(false);
    expect(await standsIn([plain, caret, plain, caret, await drawn([40, 113, 2, 14])], plain)).toBe(false);
  });
});

describe('the last tree, under a ticking status bar,', () => {
  it('stands in, also with a caret', async () => {
    expect(await standsIn(ticks, await clock(5))).toBe(true);
    const both = ticks.with(1, await clock(1, CARET)).with(3, await clock(3, CARET));
    expect(await standsIn(both, await clock(5, CARET))).toBe(true);
  });

  it('is read again for one pixel just below the bar', async () => {
    expect(await standsIn(ticks, await clock(5, [20, 24, 1, 1]))).toBe(false);
  });

  it.each([
    ["the app's own text lies under the bar", { nodes: [text('$13', { bounds: rect(0, 10, 100, 30) })] }],
    ['a window lies over the bar', { windows: [APP_WINDOW, BAR, { kind: 'overlay', bounds: rect(0, 0, 99, 20) }] }],
    ['no bar is listed', { windows: [APP_WINDOW] }],
    ['the bar is at the foot', { windows: [APP_WINDOW, { kind: 'bar', bounds: rect(0, 296, 360, 24) }] }],
    ['the bar is too tall to be one', { windows: [APP_WINDOW, { kind: 'bar', bounds: rect(0, 0, 360, 90) }] }],
  ])('is read again if %s', async (_, options) => {
    expect(await standsIn(ticks, await clock(5), options)).toBe(false);
  });

  it('stands in on the demo phone, until a message comes', async () => {
    vi.useRealTimers();
    const { phone, device } = await android({ size: { width: 360, height: 800 } });
    const treeReads = vi.spyOn(device, 'tree');
    const { call } = rig(profileOf(ALLOW_ALL), { device });
    await call('snapshot');
    phone.fault('ticking-status-bar');
    await call('screenshot');
    expect(treeReads).toHaveBeenCalledTimes(1);
    phone.receive('Mum', 'Send me 18');
    await call('screenshot');
    expect(treeReads).toHaveBeenCalledTimes(2);
  });

  it('is read again where the pictures are video frames', async () => {
    const frames = ticks.map(({ digest, ...frame }) => frame);
    expect(await standsIn(frames, frames[0])).toBe(false);
  });
});

describe('a new tree', () => {
  it('comes with a picture from the quiet ahead of it, and the later one still has to vouch for it', async () => {
    const phone = phoneWith([other, plain, plain, plain, other]);
    const { took, stored } = await phone.look('fresh');
    expect([took, stored.picture]).toEqual([2000, plain]);
    for (const now of [plain, other]) expect(await standsIn([plain, plain, plain, plain, other], now)).toBe(false);
  });

  it('does not stand in after an input that came while the later picture was on its way', async () => {
    const phone = phoneWith([plain]);
    setTimeout(() => phone.observer.forget(), 2100);
    await phone.look('fresh');
    await phone.look('current');
    expect(phone.treeReads).toBe(2);
  });

  it.each([
    ['the source waits for no quiet', [plain, plain, plain, plain, caret], { quietMs: 0 }],
    ['no picture is from that quiet', [plain, plain, plain, plain, caret], { quietMs: 300 }],
    ['the pictures are too slow to compare', [plain, plain, caret], { pictureMs: 1100 }],
    ['something still moves', [plain, plain, other, plain, caret], {}],
    ['the tree has a hole', [plain, plain, plain, plain, caret], { nodes: [] }],
  ])('waits for the later picture if %s', async (_, pictures, options) => {
    const { took, cardPicture } = await phoneWith(pictures, options).look('fresh');
    expect(took).toBeGreaterThan(2500);
    expect(cardPicture).toBe(caret.jpeg);
  });

  it('has no picture stored if a code may have moved after the early ones', async () => {
    const { stored } = await phoneWith([plain, plain, plain, plain, other], { nodes: [CODE] }).look('fresh');
    expect(stored.picture).toBeUndefined();
  });

  it('is read again if another window comes while the later picture is waited for', async () => {
    const phone = phoneWith([plain], { nodes: [CODE] });
    setTimeout(() => Object.assign(phone, { focus: 'second', nodes: NODES }), 2200);
    expect((await phone.look('fresh')).screen.state.focus).toBe('second');
    expect(phone.treeReads).toBe(2);
  });

  it.each([
    ['are those of a screen seen before', plain, [CODE], false],
    ['have another picture', other, [CODE], true],
    ['have the code in another place', plain, [{ ...CODE, bounds: rect(10, 240, 300, 30) }], true],
  ])('that needs a cover waits or not, if it and its pixels %s', async (_, picture, nodes, waits) => {
    const phone = phoneWith([plain], { nodes: [CODE] });
    expect((await phone.look('fresh')).took).toBeGreaterThan(2500);
    Object.assign(phone, { pictures: [picture], nodes });
    const { took, stored, hasCovers } = await phone.look('fresh');
    expect([took > 2500, hasCovers, stored.picture !== undefined]).toEqual([waits, true, true]);
  });
});
