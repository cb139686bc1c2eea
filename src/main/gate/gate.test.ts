import { afterEach, beforeEach, describe, expect, test, vi } from 'vitest';
import { button, text } from '../screen/testing/builders';
import { BANK, CHAT, chatWith } from '../session/testing/fake-device';
import { ALLOW_ALL, ASK_ALL, ASK_RISKY, profileOf, rig, ticketOf } from '../session/testing/rig';
import { Agent } from './agent';

const pass = (ms = 0) => vi.advanceTimersByTimeAsync(ms);
const SEND = { text: 'Send' };
const NEXT = { text: 'Next' };
const HELP = { message: 'Please sign in' };
const PLAN = { goal: 'Page through', apps: [CHAT], actions: 2, minutes: 5 };

beforeEach(() => vi.useFakeTimers());
afterEach(() => vi.useRealTimers());

/** Makes a call, lets `meanwhile` happen while its card waits, and answers it. */
async function answered({ call, answer }, tool, args, { choice = 'approve', meanwhile = () => {}, ...rest } = {}) {
  const reply = call(tool, args);
  await pass();
  meanwhile();
  answer(choice, rest);
  return reply;
}

describe('an approval', () => {
  test.each([
    ['the chat', (device) => Object.assign(device, { nodes: chatWith('Bo') })],
    ['the app', (device) => Object.assign(device, { app: 'com.example.other' })],
    ['the target', (device) => Object.assign(device, { nodes: [...chatWith('Ana').slice(0, 2), button('Pay')] })],
    ['the rotation', (device) => Object.assign(device, { stateFields: { rotation: 2 } })],
  ])('is void once %s has changed', async (_, change) => {
    const setup = rig();
    const reply = await answered(setup, 'tap', SEND, { meanwhile: () => change(setup.device) });
    expect(reply).toMatchObject({ status: 'failed', message: expect.stringContaining('approval is void') });
    expect(setup.device.inputs).toEqual([]);
  });

  test('follows a target that has only moved', async () => {
    const setup = rig();
    const [title, draft, send, next] = chatWith('Ana');
    await answered(setup, 'tap', NEXT, {
      meanwhile: () => Object.assign(setup.device, { nodes: [title, draft, next, send] }),
    });
    expect(setup.device.inputs).toMatchObject([{ point: { y: 420 } }]);
  });

  test('that cannot be recorded approves nothing', async () => {
    const setup = rig();
    const reply = await answered(setup, 'tap', SEND, { meanwhile: () => Object.assign(setup.record, { full: true }) });
    expect(reply.message).toContain('The disk is full.');
    expect(setup.session.view().problem).toBe('The disk is full.');
    expect(setup.device.inputs).toEqual([]);
  });
});

test("a denial carries the person's words, and three in a row pause the agent", async () => {
  const setup = rig();
  const reply = await answered(setup, 'tap', SEND, { choice: 'deny', message: 'Ask Bo first' });
  expect(reply).toMatchObject({ status: 'denied', message: expect.stringContaining('Ask Bo first') });
  await answered(setup, 'tap', SEND, { choice: 'deny' });
  expect(setup.session.view().hold).toBeUndefined();
  await answered(setup, 'tap', SEND, { choice: 'deny' });
  expect(setup.session.view().hold).toBe('denials');
});

test.each([
  ['a routine tap', (setup) => setup.call('tap', NEXT)],
  ['a request for help that is denied too', (setup) => answered(setup, 'ask_human', HELP, { choice: 'deny' })],
])('%s between denials does not put the pause off', async (_, between) => {
  const setup = rig(profileOf(ASK_RISKY));
  const denySend = () => setup.session.view().hold ?? answered(setup, 'tap', SEND, { choice: 'deny' });
  await denySend();
  await denySend();
  await between(setup);
  await denySend();
  expect(setup.session.view().hold).toBe('denials');
});

describe('the last tree', () => {
  test.each([
    ['stands in while the pixels are the same', () => {}, 0],
    ['is read again once they differ', (device) => Object.assign(device, { nodes: chatWith('Bo') }), 1],
    ['is read again when the picture is black', (device) => Object.assign(device, { black: true }), 1],
  ])('%s', async (_, change, reads) => {
    const { call, device } = rig(profileOf(ASK_RISKY));
    await call('snapshot');
    change(device);
    const before = device.treeReads;
    device.onInput = () => expect(device.treeReads - before).toBe(reads);
    expect((await call('tap', NEXT)).status).toBe('done');
  });
});

test('a tap that opens a blocked app shows and stores none of it, and Home still works', async () => {
  const { call, device, record } = rig(profileOf(ALLOW_ALL));
  device.onInput = () => Object.assign(device, { app: BANK, nodes: [text('Balance 9,999')] });
  const replies = [
    await call('tap', NEXT),
    await call('snapshot'),
    await call('screenshot'),
    await call('tap', { text: 'Balance' }),
  ];
  expect(replies.map(({ status }) => status)).toEqual(['done', 'denied', 'denied', 'denied']);
  expect(JSON.stringify([replies, record.steps])).not.toContain('9,999');
  expect(record.steps.flatMap(({ after }) => after ?? [])).toEqual([]);
  expect((await call('press', { key: 'home' })).status).toBe('done');
});

test('what was being read when the person took over is thrown away', async () => {
  const { call, device, record, session } = rig();
  device.nodes = [text('Private 4711')];
  device.onTree = () => device.treeReads === 1 && session.manualInput({ kind: 'text', text: '4711' });
  const reply = call('snapshot');
  await pass(10_000);
  device.nodes = chatWith('Ana');
  session.handBack();
  expect(JSON.stringify([await reply, record.steps.map(({ before }) => before.text), record.happenings])).not.toContain(
    '4711',
  );
  expect(record.happenings.map(({ kind }) => kind)).toEqual(['takeover', 'hand-back']);
});

test('what an input brought up is not read once the person has taken over', async () => {
  const { call, device, record, session } = rig(profileOf(ALLOW_ALL));
  device.onInput = () => session.manualInput({ kind: 'key', key: 'back' });
  expect(await call('tap', NEXT)).toMatchObject({ status: 'done', quoted: expect.stringContaining('took the phone') });
  expect(record.steps[0].after).toBeUndefined();
  expect(device.treeReads).toBe(1);
});

test('a pause between two inputs of a step ends it, even if it is lifted at once', async () => {
  const { call, device, session } = rig(profileOf(ALLOW_ALL));
  device.onInput = () => {
    session.pause();
    session.handBack();
  };
  expect((await call('type', { text: 'Bye', clear: true })).message).toContain('Only part of this was done.');
  expect(device.inputs).toMatchObject([{ kind: 'clear' }]);
});

test("one agent's tap does not land between the inputs of another's typing", async () => {
  const { call, device } = rig(profileOf(ALLOW_ALL));
  device.delayMs = 10;
  device.settle = () => new Promise((resolve) => setTimeout(resolve, 500));
  device.onInput = ({ text }) => text && Object.assign(device, { nodes: chatWith('Ana', text) });
  call('type', { text: 'Bye', clear: true, submit: true });
  call('tap', NEXT, { as: new Agent('Other') });
  await pass(5000);
  expect(device.inputs.map(({ kind }) => kind)).toEqual(['clear', 'text', 'key', 'tap']);
});

describe('the budget', () => {
  test('of actions stops input but not looking', async () => {
    const { call } = rig(profileOf(ALLOW_ALL, { limits: { actions: 2 } }));
    const replies = [await call('tap', NEXT), await call('tap', NEXT), await call('tap', NEXT), await call('snapshot')];
    expect(replies.map(({ status }) => status)).toEqual(['done', 'done', 'denied', 'done']);
  });

  test('of actions per minute frees up', async () => {
    const { call } = rig(profileOf(ALLOW_ALL, { limits: { actionsPerMinute: 1 } }));
    await call('tap', NEXT);
    expect((await call('tap', NEXT)).quoted).toContain('60 s');
    await pass(60_000);
    expect((await call('tap', NEXT)).status).toBe('done');
  });

  test('of minutes also stops what was approved too late', async () => {
    const setup = rig(profileOf(ASK_ALL, { limits: { minutes: 1 } }));
    await pass(50_000);
    const reply = await answered(setup, 'tap', SEND, { meanwhile: () => vi.advanceTimersByTime(11_000) });
    expect(reply.status).toBe('denied');
    expect(setup.device.inputs).toEqual([]);
  });
});

describe('a grant', () => {
  const isAsked = async ({ call, session }, args, options = {}) => {
    const stop = new AbortController();
    call('tap', args, { signal: stop.signal, ...options });
    await pass();
    const asked = session.cards().length > 0;
    stop.abort();
    await pass();
    return asked;
  };
  const granted = async () => {
    const setup = rig();
    await answered(setup, 'tap', NEXT, { grant: { scope: 'app', minutes: 5 } });
    return setup;
  };

  test("covers one agent's routine actions, and nothing consequential", async () => {
    const setup = await granted();
    expect(await isAsked(setup, NEXT)).toBe(false);
    expect(await isAsked(setup, SEND)).toBe(true);
    expect(await isAsked(setup, NEXT, { as: new Agent('Agent') })).toBe(true);
  });

  test.each([
    ['its time is up', () => pass(300_000)],
    ['it is revoked', ({ session }) => session.revokeGrant(session.view().grants[0].id)],
    ['the profile is switched', ({ session }) => session.switchProfile(profileOf(ASK_ALL))],
  ])('ends, on the record, when %s', async (_, end) => {
    const setup = await granted();
    await end(setup);
    expect(await isAsked(setup, NEXT)).toBe(true);
    expect(setup.record.happenings.map(({ kind }) => kind)).toEqual(expect.arrayContaining(['grant', 'grant-ended']));
  });

  test('that is revoked during a pause does not run what it had allowed', async () => {
    const { call, device, session } = await granted();
    const { apps } = device;
    device.apps = () => {
      device.apps = apps;
      session.pause();
      return apps();
    };
    device.stopApp = vi.fn();
    call('stop_app', { app: CHAT });
    await pass();
    session.revokeGrant(session.view().grants[0].id);
    session.handBack();
    await pass();
    expect(session.cards()).toHaveLength(1);
    expect(device.stopApp).not.toHaveBeenCalled();
  });

  test('cannot come from a consequential card', async () => {
    const setup = rig();
    await answered(setup, 'tap', SEND, { grant: { scope: 'app', minutes: 5 } });
    expect(setup.session.view().grants).toEqual([]);
  });

  test('from a plan runs out with its actions', async () => {
    const setup = rig();
    await answered(setup, 'propose_plan', PLAN);
    expect([await isAsked(setup, NEXT), await isAsked(setup, NEXT), await isAsked(setup, NEXT)]).toEqual([
      false,
      false,
      true,
    ]);
  });
});

test.each(['allow', 'deny'])('a plan shows no card where routine input is set to %s', async (interact) => {
  const { call, session } = rig(profileOf({ ...ASK_ALL, interact }));
  const reply = call('propose_plan', PLAN);
  await pass();
  expect(session.cards()).toEqual([]);
  expect((await reply).status).toBe('done');
  expect(session.view().grants).toEqual([]);
});

describe('ask_human', () => {
  test('never shows a card that promises privacy while the agents can look', async () => {
    const { call, session, answer } = rig();
    session.pause();
    call('ask_human', HELP);
    call('ask_human', { message: 'Please solve this' });
    await pass();
    session.handBack();
    await pass();
    answer('approve');
    await pass();
    expect(session.cards()).toHaveLength(1);
    expect(session.view().hold).toBe('takeover');
  });

  test('holds every look until the phone is handed back, however long that takes', async () => {
    const { call, session, device } = rig();
    const help = call('ask_human', HELP);
    await pass();
    const look = call('screenshot');
    await pass(3_600_000);
    expect((await look).status).toBe('pending');
    expect(device.treeReads).toBe(0);
    session.handBack();
    expect((await call('resume', { ticket: ticketOf(await help) })).status).toBe('done');
  });

  test('leaves the phone with the person when the agent cancels', async () => {
    const { call, session } = rig();
    const stop = new AbortController();
    call('ask_human', HELP, { signal: stop.signal });
    await pass();
    stop.abort();
    await pass();
    expect(session.view().hold).toBe('takeover');
  });

  test('is denied where there is nobody', async () => {
    const { call, session } = rig(profileOf(ASK_ALL), { decider: 'nobody' });
    expect((await call('ask_human', HELP)).status).toBe('denied');
    expect(session.view().hold).toBeUndefined();
  });
});

test('the record has every page of a long screen', async () => {
  const { call, device, record } = rig();
  device.nodes = Array.from({ length: 300 }, (_, at) => text(`${'Words and more words. '.repeat(5)}Line ${at}.`));
  expect((await call('snapshot')).message).toContain('Page 1 of 3');
  expect(record.steps[0].before.text).toContain('Line 299.');
});

test('a step is judged by the action that it names, whichever tool it came through', async () => {
  const { session, agent, device } = rig(profileOf({ observe: 'allow' }));
  const resolve = () => ({ kind: 'tap', target: { point: { x: 1, y: 1 } }, count: 1, holdMs: 0 });
  const work = (context) => context.perform({ needs: 'current', resolve });
  const job = { call: { tool: 'snapshot', arguments: {} }, key: '', acts: false, work };
  const result = await session.submit(agent, job, { signal: new AbortController().signal, holdMs: 1000 });
  expect([result.status, device.changes]).toEqual(['denied', []]);
});

test('a call that is cancelled while its screen is read shows no card', async () => {
  const { call, device, record } = rig();
  const stop = new AbortController();
  device.onTree = () => stop.abort();
  call('tap', SEND, { signal: stop.signal });
  await pass();
  expect(record.steps).toMatchObject([
    { intent: { summary: expect.stringMatching(/^Tap /) }, outcome: { status: 'failed' } },
  ]);
});

test('Pause does not end a takeover', async () => {
  const { session } = rig();
  await session.manualInput({ kind: 'key', key: 'back' });
  session.pause();
  expect(session.view().hold).toBe('takeover');
});

test('a missing target tells nothing of a screen that the agent has not been let see', async () => {
  const { call, device } = rig(profileOf({ ...ALLOW_ALL, observe: 'ask' }));
  device.nodes = [button('Results for Ana'), button('Results for Bo')];
  expect(JSON.stringify(await call('tap', { text: 'Results' }))).not.toContain('Ana');
});
