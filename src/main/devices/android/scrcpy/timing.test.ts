import { afterEach, beforeEach, describe, expect, it, vi } from 'vitest';
import { Freshness } from './freshness';
import { Stillness } from './stillness';

const signal = new AbortController().signal;
const frame = (milliseconds, bytes = 5000) => ({
  kind: 'frame',
  microseconds: milliseconds * 1000,
  data: new Uint8Array(bytes),
});

beforeEach(() => void vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout', 'performance'] }));
afterEach(() => void vi.useRealTimers());

async function timed(work) {
  const began = performance.now();
  const outcome = work.then((value) => ({ value, took: performance.now() - began }));
  await vi.runAllTimersAsync();
  return outcome;
}

describe('settling', () => {
  async function settledAfter(framesAt, bytes) {
    const stillness = new Stillness();
    stillness.onInput();
    for (const time of framesAt) setTimeout(() => stillness.onPacket(frame(time, bytes)), time);
    return (await timed(stillness.settle(signal).then(() => stillness.whenStill(async () => {})))).took;
  }
  const every = (gap, until) => Array.from({ length: until / gap }, (_, index) => (index + 1) * gap);

  it('waits out an animation, but not the repeated frames or the blinking that follow', async () => {
    expect(await settledAfter([...every(16, 400), 500, 600, 700, 1000, 1500])).toBe(470);
  });

  it('ends soon when nothing moves, even if empty frames keep coming', async () => {
    expect(await settledAfter(every(16, 4000), 30)).toBe(120);
  });

  it.each([
    ['at the first frame, if that is all', [30], [30, 60], 310],
    ['again after an animation', every(16, 400), [16, 470, 500], 750],
    ['the tree again, if the screen moves before the quiet is over', [30, 90], [30, 60, 310], 560],
    ['once, if it moves only after the quiet', [30, 130], [30, 60], 310],
  ])('reads %s', async (_, framesAt, readsAt, took) => {
    const stillness = new Stillness();
    const [began, reads] = [performance.now(), []];
    const read = (ms) => () => {
      reads.push(performance.now() - began);
      return new Promise((resolve) => setTimeout(resolve, ms, reads.length));
    };
    stillness.onInput();
    for (const time of framesAt) setTimeout(() => stillness.onPacket(frame(time)), time);
    const look = stillness.settle(signal).then(() => stillness.glance(read(30)));
    expect(await timed(look.then(() => stillness.asOfStill(read(250))))).toEqual({ value: readsAt.length, took });
    expect(reads).toEqual(readsAt);
  });

  it('reads again after a read that failed while the screen moved', async () => {
    const stillness = new Stillness();
    stillness.onInput();
    for (const time of [30, 90]) setTimeout(() => stillness.onPacket(frame(time)), time);
    const read = vi.fn().mockRejectedValueOnce(new Error('No root.')).mockResolvedValue('tree');
    expect((await timed(stillness.settle(signal).then(() => stillness.asOfStill(read)))).value).toBe('tree');
  });

  it('lets only the first state be read before the screen is still', async () => {
    const stillness = new Stillness();
    stillness.onInput();
    setTimeout(() => stillness.onPacket(frame(30)), 30);
    const glance = () => stillness.glance(async () => {});
    expect((await timed(stillness.settle(signal).then(glance).then(glance))).took).toBe(100);
  });

  it('is bounded on a screen that never rests', async () => {
    expect(await settledAfter(every(16, 4000))).toBe(1500);
  });
});

describe('the newest frame', () => {
  it('counts after a change of windows only once video has come and the lag has passed', async () => {
    const freshness = new Freshness();
    freshness.onPacket(frame(0));
    vi.advanceTimersByTime(1000);
    const change = { after: performance.now() - 500, before: performance.now() };
    expect(await timed(freshness.hasCaughtUp(change, signal))).toEqual({ value: false, took: 250 });
    freshness.onPacket(frame(1250));
    expect(await timed(freshness.hasCaughtUp(change, signal))).toEqual({ value: true, took: 0 });
  });

  it('does not count while the video is backed up, whatever the clocks have drifted', async () => {
    const freshness = new Freshness();
    const longAgo = { after: -1000, before: -1000 };
    freshness.onPacket(frame(0));
    vi.advanceTimersByTime(36_000_000);
    freshness.onPacket(frame(35_998_000));
    expect(await freshness.hasCaughtUp(longAgo, signal)).toBe(true);
    vi.advanceTimersByTime(900);
    freshness.onPacket(frame(35_998_016));
    expect(await freshness.hasCaughtUp(longAgo, signal)).toBe(false);
  });
});
