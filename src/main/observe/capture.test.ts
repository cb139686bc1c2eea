import { createCanvas } from '@napi-rs/canvas';
import { afterEach, beforeEach, describe, expect, it, vi } from 'vitest';
import { rig as android } from '../devices/android/testing/rig';
import { pictureFrom } from '../devices/picture';
import { button, field, phoneState, rect, text, treeOf } from '../screen/testing/builders';
import { ASK_RISKY, profileOf } from '../session/testing/rig';
import { PrivacyFilter } from './filter';
import { Observer } from './observer';
import { StillScreen } from './still-screen';

// A small phone, whose screenshots take 500 ms and whose tree takes 2 s, the last 200 ms of them on the cable.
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
const progress = await drawn([0, 24, 90, 1]);
const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

/** `pictures` are given in turn, and the last of them from then on. A first look takes five: four early, and one later. */
function phoneWith(pictures, options = {}) {
  const { nodes = NODES, windows = [APP_WINDOW, BAR], quietMs = 1000, pictureMs = 510, treeMs = 2000 } = options;
  const phone = { pictures, nodes, windows, treeReads: 0 };
  const state = () => phoneState({ size: SIZE, windows: phone.windows, focus: phone.focus ?? 'first' });
  const device = {
    async state() {
      phone.lastStateAt = performance.now();
      return state();
    },
    async tree() {
      await pause(treeMs - 200);
      const tree = { ...treeOf(phone.nodes, state()), quietMs };
      await pause(200);
      phone.treeReads++;
      return tree;
    },
    async picture() {
      const picture = phone.pictures.length > 1 ? phone.pictures.shift() : phone.pictures[0];
      await pause(pictureMs);
      return picture;
    },
  };
  const { profile } = profileOf(ASK_RISKY);
  const observer = Observer.of(device, () => profile, new PrivacyFilter({ secrets: () => [] }, String));
  const look = async (depth) => {
    const began = performance.now();
    const [seen] = await Promise.all([observer.look(depth, signal), vi.runAllTimersAsync()]);
    // A reading ends with a state. The clock has run on since, for the picture that nobody waits for.
    return { ...seen, took: phone.lastStateAt - began };
  };
  const showAt = (ms, picture, nodes = NODES) =>
    setTimeout(() => Object.assign(phone, { pictures: [picture], nodes }), ms);
  return Object.assign(phone, { observer, look, showAt });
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
    ['a control with no label lies under it', { nodes: [button('', { bounds: rect(0, 10, 40, 40) })] }],
    ['a window lies over the bar', { windows: [APP_WINDOW, BAR, { kind: 'overlay', bounds: rect(0, 0, 99, 20) }] }],
    ['no bar is listed', { windows: [APP_WINDOW] }],
    ['the bar is at the foot', { windows: [APP_WINDOW, { kind: 'bar', bounds: rect(0, 296, 360, 24) }] }],
    ['the bar is too tall to be one', { windows: [APP_WINDOW, { kind: 'bar', bounds: rect(0, 0, 360, 90) }] }],
  ])('is read again if %s', async (_, options) => {
    expect(await standsIn(ticks, await clock(5), options)).toBe(false);
  });

  it.each([
    ['had been still', [plain]],
    ['changed only after the tree', [plain, plain, plain, plain, ticks[0]]],
  ])('is read again for a badge in the rows of a bar that %s', async (_, around) => {
    expect(await standsIn(around, ticks[0])).toBe(false);
  });

  it("stands in on the demo phone's screenshots, until a message comes", async () => {
    vi.useRealTimers();
    const { phone, device } = await android({ size: { width: 360, height: 800 } });
    const [state, tree, still] = [await device.state(signal), await device.tree(signal), await device.picture(signal)];
    phone.fault('ticking-status-bar');
    const ticked = await device.picture(signal);
    const screen = StillScreen.of(state, tree, [still, ticked, ticked]);
    expect([ticked.fingerprint === still.fingerprint, screen.isShownBy(ticked, state)]).toEqual([false, true]);
    phone.receive('Mum', 'Send me 18');
    expect(screen.isShownBy(await device.picture(signal), state)).toBe(false);
  });

  it('is read again where the pictures are video frames', async () => {
    const frames = ticks.map(({ digest, ...frame }) => frame);
    expect(await standsIn(frames, frames[0])).toBe(false);
  });
});

describe('a screen that changes while its tree is read', () => {
  it.each([
    ['goes just ahead of the tree', 1700],
    ['goes early', 700],
  ])('is not stored with a code that %s', async (_, at) => {
    const phone = phoneWith([other], { nodes: [CODE] });
    phone.showAt(at, plain);
    expect((await phone.look('fresh')).stored.picture).toBe(plain);
  });

  it.each(['current', 'reread'])('is not stored with a code that went during a long %s reading', async (depth) => {
    const phone = phoneWith([other], { nodes: [CODE], treeMs: 6000 });
    phone.showAt(4000, plain);
    expect((await phone.look(depth)).stored.picture).toBe(plain);
  });

  it.each(['fresh', 'screenshot'])('has a code covered that comes just after a %s tree', async (depth) => {
    const phone = phoneWith([plain]);
    phone.showAt(1900, other, [CODE]);
    const { hasCovers, picture, stored } = await phone.look(depth);
    expect([hasCovers, picture === other, stored.picture === other]).toEqual([true, false, false]);
  });

  it('is read only once if it never rests', async () => {
    const phone = phoneWith([plain, other, progress, other, plain]);
    expect([(await phone.look('fresh')).stored.picture, phone.treeReads]).toEqual([plain, 1]);
  });

  it.each([
    ['video frames', { pictureMs: 10 }, 300, 1850],
    ['a long reading', { treeMs: 6000 }, 4500, 5850],
  ])('and changes back leaves no tree to stand in, with %s', async (_, options, from, to) => {
    const phone = phoneWith([plain], options);
    phone.showAt(from, other, [...NODES, button('Undo', { bounds: CODE.bounds })]);
    phone.showAt(to, plain);
    await phone.look('fresh');
    expect((await phone.look('current')).screen.elements.map(({ label }) => label)).not.toContain('Undo');
  });

  it('leaves no tree to stand in where the source may have read it ahead of the second picture', async () => {
    expect(await standsIn([other, plain], plain, { quietMs: 0 })).toBe(false);
    expect(await standsIn([other, plain], plain)).toBe(true);
  });
});

describe('a new tree', () => {
  async function seenBefore(options) {
    const phone = phoneWith([plain], options);
    await phone.look('fresh');
    return phone;
  }

  it('of a screen seen before waits for no later picture, which still has to vouch for it', async () => {
    const phone = await seenBefore();
    phone.pictures = [other, plain, plain, plain, progress, plain];
    const { took, stored } = await phone.look('fresh');
    expect([took, stored.picture]).toEqual([2000, plain]);
    await phone.look('current');
    expect(phone.treeReads).toBe(3);
  });

  it('does not stand in after an input that came while the later picture was on its way', async () => {
    const phone = await seenBefore();
    setTimeout(() => phone.observer.forget(), 2100);
    await phone.look('fresh');
    await phone.look('current');
    expect(phone.treeReads).toBe(3);
  });

  it.each([
    ['the source waits for no quiet', { quietMs: 0 }],
    ['the tree has a hole', { nodes: [] }],
  ])('of a screen seen before waits for the later picture if %s', async (_, options) => {
    const phone = await seenBefore(options);
    phone.pictures = [plain, plain, plain, plain, caret];
    const { took, cardPicture } = await phone.look('fresh');
    expect(took).toBeGreaterThan(2500);
    expect(cardPicture).toBe(caret.jpeg);
  });

  it('has no picture stored if a code may have moved after the early ones', async () => {
    const { stored } = await phoneWith([plain, plain, progress, plain, other], { nodes: [CODE] }).look('fresh');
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
