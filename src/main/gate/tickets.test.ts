import { afterEach, beforeEach, describe, expect, test, vi } from 'vitest';
import { DeviceError, DoubtError } from '../devices/device';
import { FakeDevice } from '../session/testing/fake-device';
import { ALLOW_ALL, profileOf, rig, ticketOf } from '../session/testing/rig';
import { Agent } from './agent';

const pass = (ms = 0) => vi.advanceTimersByTimeAsync(ms);
const SEND = { text: 'Send' };

beforeEach(() => vi.useFakeTimers());
afterEach(() => vi.useRealTimers());

async function pendingTap() {
  const setup = rig();
  const reply = setup.call('tap', SEND);
  await pass(45_000);
  expect((await reply).status).toBe('pending');
  return { ...setup, ticket: ticketOf(await reply) };
}

describe('a call that outlasts its hold', () => {
  test('runs only once resume is called, and resume then repeats the result', async () => {
    const { call, answer, device, ticket, session } = await pendingTap();
    answer('approve');
    await pass(59_000);
    expect(device.inputs).toEqual([]);
    expect(session.cards()[0].state).toBe('approved');
    expect((await call('resume', { ticket })).status).toBe('done');
    expect((await call('resume', { ticket })).status).toBe('done');
    expect(device.inputs).toHaveLength(1);
  });

  test('loses its approval after 60 s with no call', async () => {
    const { call, answer, device, ticket } = await pendingTap();
    answer('approve');
    await pass(60_001);
    expect(await call('resume', { ticket })).toMatchObject({
      status: 'failed',
      message: expect.stringContaining('lapsed'),
    });
    expect(device.inputs).toEqual([]);
  });

  test('loses its card after 5 minutes with no call', async () => {
    const { session, record } = await pendingTap();
    await pass(299_000);
    expect(session.cards()).toHaveLength(1);
    await pass(2000);
    expect(session.cards()).toEqual([]);
    expect(record.steps[0].outcome.status).toBe('failed');
  });

  test('is joined by an identical call, whatever its reason', async () => {
    const { call, answer, device, session } = await pendingTap();
    const again = call('tap', { ...SEND, reason: 'Trying again' });
    await pass();
    expect(session.cards()).toHaveLength(1);
    answer('approve');
    expect((await again).status).toBe('done');
    expect(device.inputs).toHaveLength(1);
  });

  test("is not another agent's to resume", async () => {
    const { call, answer, device, ticket } = await pendingTap();
    answer('approve');
    expect((await call('resume', { ticket }, { as: new Agent('Agent') })).status).toBe('failed');
    expect(device.inputs).toEqual([]);
  });

  test('does not keep the agent from looking', async () => {
    const { call } = await pendingTap();
    expect((await call('snapshot')).quoted).toContain('button "Send"');
  });

  test('tells of Stop when it is resumed', async () => {
    const { call, session, ticket } = await pendingTap();
    await session.stop();
    expect(await call('resume', { ticket })).toMatchObject({
      status: 'denied',
      message: expect.stringContaining('stopped'),
    });
  });
});

test('a cancelled call takes its card away, so that a retry asks again', async () => {
  const { call, session, record } = rig();
  const stop = new AbortController();
  call('tap', SEND, { signal: stop.signal });
  await pass();
  stop.abort();
  await pass();
  expect(session.cards()).toEqual([]);
  expect(record.steps[0].outcome).toEqual({ status: 'failed', message: 'The call was cancelled.' });
});

describe('a retry', () => {
  test('after unknown gets that result once, and only then runs again', async () => {
    const { call, device } = rig(profileOf(ALLOW_ALL));
    device.onInput = () => device.inputs.length === 1 && new DoubtError('The phone was unplugged.');
    expect((await call('tap', SEND)).status).toBe('unknown');
    expect((await call('tap', SEND)).status).toBe('unknown');
    expect(device.inputs).toHaveLength(1);
    expect((await call('tap', SEND)).status).toBe('done');
  });

  test('after a certain failure runs at once', async () => {
    const { call, device } = rig(profileOf(ALLOW_ALL));
    device.onInput = () => device.inputs.length === 1 && new DeviceError('Refused.');
    expect((await call('tap', SEND)).status).toBe('failed');
    expect((await call('tap', SEND)).status).toBe('done');
  });

  test('by a client that reconnected while its input was on the way does not send it again', async () => {
    const { call, device, session, agent } = rig(profileOf(ALLOW_ALL));
    const gone = new AbortController();
    device.delayMs = 10;
    const retried = new Promise((resolve) => {
      device.onInput = () => {
        gone.abort();
        session.dismiss(agent, 'Gone.');
        resolve(call('tap', SEND, { as: new Agent(agent.name) }));
      };
    });
    call('tap', SEND, { signal: gone.signal });
    await pass(1000);
    expect(await retried).toMatchObject({
      status: 'done',
      message: expect.stringContaining('earlier, identical call'),
    });
    expect(device.inputs).toHaveLength(1);
  });
});

test('a batch yields between inputs, and resume goes on with the next', async () => {
  const { call, device } = rig(profileOf(ALLOW_ALL));
  device.delayMs = 100;
  const steps = Array(4).fill({ tool: 'tap', arguments: { text: 'Next' } });
  const reply = call('batch', { steps }, { holdMs: 1000 });
  await pass(60_000);
  expect(device.inputs).toHaveLength(1);
  const resumed = call('resume', { ticket: ticketOf(await reply) });
  await pass(10_000);
  expect((await resumed).status).toBe('done');
  expect(device.inputs).toHaveLength(4);
});

test('an agent cannot have more than 8 cards open', async () => {
  const { call, session } = rig();
  const replies = Array.from({ length: 9 }, (_, index) => call('tap', { ...SEND, hold_ms: index }));
  expect((await replies[8]).message).toContain('limit');
  await pass();
  expect(session.cards()).toHaveLength(8);
});

describe('after a restart', () => {
  const started = (inFlight, fields = {}) =>
    rig(profileOf(ALLOW_ALL), { inFlight, device: Object.assign(new FakeDevice(), fields) });

  /** The calls in flight at the moment that a tap reaches the phone. */
  async function killedInMidTap() {
    const inFlight = new Set();
    const left = [];
    await started(inFlight, { onInput: () => left.push(...inFlight) }).call('tap', SEND);
    return new Set(left);
  }

  test('the call that was cut short gets unknown once, and no other call or agent or phone does', async () => {
    const inFlight = await killedInMidTap();
    expect((await started(new Set(inFlight), { hardwareId: 'other' }).call('tap', SEND)).status).toBe('done');
    const { call, device } = started(inFlight);
    expect((await call('tap', { text: 'Next' })).status).toBe('done');
    expect((await call('tap', SEND, { as: new Agent('Other') })).status).toBe('done');
    expect((await call('tap', SEND)).status).toBe('unknown');
    expect(device.inputs).toHaveLength(2);
    await pass();
    expect([...inFlight]).toEqual([]);
    expect((await call('tap', SEND)).status).toBe('done');
  });

  test('a call whose result had been delivered runs again, unless that result was unknown', async () => {
    for (const [outcome, status] of [
      [undefined, 'done'],
      [new DoubtError('No answer.'), 'unknown'],
    ]) {
      const inFlight = new Set();
      await started(inFlight, { onInput: () => outcome }).call('tap', SEND);
      await pass();
      expect((await started(inFlight).call('tap', SEND)).status).toBe(status);
    }
  });

  test('nothing has been sent that could not be noted as in flight', async () => {
    const { call, device } = started(Object.assign(new Set(), { add: () => expect.unreachable() }));
    expect((await call('tap', SEND)).status).toBe('failed');
    expect(device.inputs).toEqual([]);
  });
});

test('unknown stays owed however many other results are', async () => {
  const { call, device } = rig(profileOf(ALLOW_ALL));
  device.onInput = () => new DoubtError('No answer.');
  for (let hold = 0; hold < 70; hold++) await call('tap', { ...SEND, hold_ms: hold });
  await call('tap', { ...SEND, hold_ms: 0 });
  expect(device.inputs).toHaveLength(70);
});
