import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { ALLOW_ALL, ASK_ALL, profileOf, rig, ticketOf } from '../session/testing/rig';

const MINUTE = 60_000;
const NEXT = { text: 'Next' };
const pass = (ms = 0) => vi.advanceTimersByTimeAsync(ms);
/** To a process, sleep is the time of day moving on while its timers stand still. */
const setClock = (byMs) => vi.setSystemTime(Date.now() + byMs);

beforeEach(() => vi.useFakeTimers());
afterEach(() => vi.useRealTimers());

test('a budget is no longer for a clock that is set back, and counts sleep after that', async () => {
  const { call } = rig(profileOf(ALLOW_ALL, { limits: { minutes: 10 } }));
  await pass(2 * MINUTE);
  setClock(-60 * MINUTE);
  expect((await call('status')).message).toContain('Budget left: 8 minutes.');
  setClock(8 * MINUTE);
  expect((await call('tap', NEXT)).quoted).toContain('used up');
});

test('a rate is not lifted by a clock that is set forward', async () => {
  const { call } = rig(profileOf(ALLOW_ALL, { limits: { actionsPerMinute: 1 } }));
  await call('tap', NEXT);
  setClock(60 * MINUTE);
  expect((await call('tap', NEXT)).status).toBe('denied');
});

test('a grant ends during sleep', async () => {
  const { call, answer, session } = rig(profileOf(ASK_ALL));
  call('tap', NEXT);
  await pass();
  answer('approve', { grant: { scope: 'app', minutes: 5 } });
  await pass();
  setClock(5 * MINUTE);
  call('tap', NEXT);
  await pass();
  expect(session.cards()).toHaveLength(1);
});

test('an approval lapses during sleep', async () => {
  const { call, answer, device } = rig();
  const reply = call('tap', NEXT, { holdMs: 10 });
  await pass(10);
  answer('approve');
  await pass();
  setClock(2 * MINUTE);
  expect((await call('resume', { ticket: ticketOf(await reply) })).message).toContain('lapsed');
  expect(device.inputs).toEqual([]);
});

test('a wait is no longer for a clock that is set back', async () => {
  const { call } = rig();
  const reply = call('wait_for', { text: 'Never', timeout_ms: 1000 });
  await pass(500);
  setClock(-60 * MINUTE);
  await pass(1000);
  expect((await reply).message).toContain('had not happened');
});
