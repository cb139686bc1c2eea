import { getEventListeners } from 'node:events';
import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { Queue } from './queue';

beforeEach(() => vi.useFakeTimers());
afterEach(() => vi.useRealTimers());

const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

test('jobs run one at a time and in order, also after one fails', async () => {
  const queue = new Queue();
  const seen = [];
  const job = (name, ms) => async () => {
    seen.push(`start ${name}`);
    await sleep(ms);
    seen.push(`end ${name}`);
    if (name === 'a') throw new Error('a broke');
    return name;
  };
  const throwsAtOnce = () => {
    throw new Error('no promise');
  };
  const results = Promise.allSettled([queue.run(job('a', 50)), queue.run(throwsAtOnce), queue.run(job('b', 1))]);
  await vi.runAllTimersAsync();
  expect(seen).toEqual(['start a', 'end a', 'start b', 'end b']);
  expect((await results).map((result) => result.value ?? result.reason.message)).toEqual([
    'a broke',
    'no promise',
    'b',
  ]);
});

test('a job that is cancelled before it starts fails at once, never runs, and lets nobody past', async () => {
  const queue = new Queue(RangeError);
  const [cancelled, next] = [vi.fn(), vi.fn(async () => {})];
  const controller = new AbortController();
  await expect(queue.run(cancelled, AbortSignal.abort())).rejects.toThrow(RangeError);
  queue.run(() => sleep(1000));
  const waiting = queue.run(cancelled, controller.signal);
  queue.run(next);
  controller.abort();
  await expect(waiting).rejects.toEqual(new RangeError('The call was cancelled.'));
  await expect(queue.run(cancelled, controller.signal)).rejects.toThrow(RangeError);
  await vi.advanceTimersByTimeAsync(999);
  expect(next).not.toHaveBeenCalled();
  await vi.advanceTimersByTimeAsync(1);
  expect(next).toHaveBeenCalledOnce();
  expect(cancelled).not.toHaveBeenCalled();
});

test('a running job keeps the queue and its result when its signal aborts', async () => {
  const queue = new Queue();
  const next = vi.fn(async () => {});
  const controller = new AbortController();
  const running = queue.run(() => sleep(1000).then(() => 'tapped'), controller.signal);
  queue.run(next);
  controller.abort();
  await vi.advanceTimersByTimeAsync(999);
  expect(next).not.toHaveBeenCalled();
  await vi.advanceTimersByTimeAsync(1);
  expect(await running).toBe('tapped');
  expect(next).toHaveBeenCalledOnce();
});

test('a signal that outlives its jobs keeps no listener of theirs', async () => {
  const queue = new Queue();
  const { signal } = new AbortController();
  await Promise.all([1, 2, 3].map((n) => queue.run(async () => n, signal)));
  expect(getEventListeners(signal, 'abort')).toEqual([]);
});
