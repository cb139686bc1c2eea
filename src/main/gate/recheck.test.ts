import { afterEach, beforeEach, describe, expect, test, vi } from 'vitest';
import { button, field, node, text } from '../screen/testing/builders';
import { CHAT, chatWith } from '../session/testing/fake-device';
import { ALLOW_ALL, ASK_ALL, ASK_RISKY, profileOf, rig, ticketOf } from '../session/testing/rig';
import { Agent } from './agent';

const pass = (ms = 0) => vi.advanceTimersByTimeAsync(ms);
const title = (words) => text(words, { id: `${CHAT}:id/toolbar_title` });
const transfer = (...lines) => [title('Review transfer'), ...lines.map((line) => text(line)), button('Send money')];
const PAY = { text: 'Send money' };
const LOVE = { text: 'Love you, Mum x' };

beforeEach(() => vi.useFakeTimers());
afterEach(() => vi.useRealTimers());

/** A call whose card is waiting. `approveOn` changes the screen and then approves. */
async function asking(nodes, tool, args, fields = {}, defaults = ASK_ALL) {
  const setup = rig(profileOf(defaults));
  Object.assign(setup.device, { nodes, ...fields });
  const reply = setup.call(tool, args);
  await pass();
  const approveOn = async (changed, ms = 0) => {
    setup.device.nodes = changed;
    setup.answer('approve');
    await pass(ms);
  };
  return { ...setup, reply, approveOn };
}

async function visit({ session, device }, nodes) {
  await session.manualInput({ kind: 'key', key: 'back' });
  device.nodes = nodes;
  await pass(1000);
  session.handBack();
  await pass();
}

describe('a consequential approval', () => {
  test('comes back with a changed payee marked, and both cards are in the record', async () => {
    const { session, device, record, reply, approveOn, answer } = await asking(transfer('Alice', '$250'), 'tap', PAY);
    const [first] = session.cards();
    await approveOn(transfer('Victor', '$250'));
    const changes = [{ before: 'Alice', after: 'Victor' }];
    expect(device.inputs).toEqual([]);
    expect(session.cards()).toMatchObject([{ state: 'waiting', changes }]);

    session.answer(first.id, { choice: 'approve' });
    await pass();
    expect(device.inputs).toEqual([]);
    answer('approve');
    expect((await reply).status).toBe('done');
    expect(record.steps).toMatchObject([
      { intent: { card: { binds: first.binds } }, outcome: { status: 'failed', withdrawn: true } },
      { intent: { card: { changes } }, ruling: { choice: 'approve', by: 'person' }, outcome: { status: 'done' } },
    ]);
    expect(first.binds).toEqual([
      { label: 'Screen', value: 'Review transfer' },
      { label: 'Amounts', value: '$250' },
      { label: 'On screen', value: 'Alice' },
    ]);
  });

  test('is withdrawn from a screen that changes under three cards', async () => {
    const { session, device, reply, approveOn } = await asking(transfer('$1'), 'tap', PAY);
    for (const amount of ['$2', '$3', '$4']) await approveOn(transfer(amount));
    expect(await reply).toMatchObject({ status: 'failed', message: expect.stringContaining('approval is void') });
    expect([session.cards(), device.inputs]).toEqual([[], []]);
  });

  test('outlasts a timer in any language, also on its own button, but not a time that only looked like one', async () => {
    const began = performance.now();
    const running = await asking([title('Maksu'), button('Maksa, pay 4:59')], 'tap', { text: 'pay' });
    running.device.onTree = () => {
      running.device.nodes = [
        title('Maksu'),
        button(`Maksa, pay 4:${59 - Math.floor((performance.now() - began) / 1000)}`),
      ];
    };
    await pass(7000);
    await running.approveOn([], 2000);
    expect(running.device.inputs).toHaveLength(1);

    const booked = await asking(transfer('Train 16:32'), 'tap', PAY);
    await pass(15_000);
    await booked.approveOn(transfer('Train 16:17'), 2000);
    expect(booked.device.inputs).toEqual([]);
    expect(booked.session.cards()[0].changes).toEqual([{ before: 'Train 16:32', after: 'Train 16:17' }]);
  });

  test('holds Enter to the recipient that showed when it was given', async () => {
    const compose = (to, draft, more = []) => [
      title('Compose'),
      button(to),
      field('Body', { text: draft, focused: true }),
      ...more,
    ];
    for (const [to, more, sent] of [
      ['alice@example.com', [text('2/160')], ['text', 'key']],
      ['all@example.com', [], ['text']],
    ]) {
      const setup = await asking(compose('alice@example.com', ''), 'type', { text: 'Hi', submit: true });
      setup.device.onInput = () => Object.assign(setup.device, { nodes: compose(to, 'Hi', more) });
      setup.answer('approve');
      await setup.reply;
      expect(setup.device.inputs.map(({ kind }) => kind)).toEqual(sent);
    }
  });
});

describe('a routine approval', () => {
  test('of a tap outlasts a new message, but not a switch that was flipped', async () => {
    const page = (line, checked) => [
      title('Options'),
      text(line),
      node({ role: 'switch', text: 'Dark', clickable: true, checked }),
    ];
    const kept = await asking(page('One', false), 'tap', { text: 'Dark' });
    await kept.approveOn(page('Two', false));
    expect(kept.device.inputs).toHaveLength(1);
    const flipped = await asking(page('One', false), 'tap', { text: 'Dark' });
    await flipped.approveOn(page('One', true));
    expect((await flipped.reply).message).toContain('The target has changed.');
  });

  test('of a tap is void once another control is under the finger', async () => {
    const { reply, approveOn } = await asking([title('Tour'), button('Next')], 'tap', { x: 100, y: 160 });
    await approveOn([title('Tour'), button('Back')]);
    expect((await reply).message).toContain('The target has changed.');
  });

  test('of typing is void in another chat', async () => {
    const { reply, approveOn, device } = await asking(chatWith('Mum', ''), 'type', LOVE);
    await approveOn(chatWith('Boss', ''));
    expect(await reply).toMatchObject({ status: 'failed', message: expect.stringContaining('title has changed') });
    expect(device.inputs).toEqual([]);
  });

  test('of typing is void on another site', async () => {
    const app = 'com.android.chrome';
    const page = (host) => [
      title('Sign up'),
      field('', { id: `${app}:id/url_bar`, text: host }),
      field('Name', { focused: true }),
    ];
    const { reply, approveOn } = await asking(page('example.com'), 'type', { text: 'Ana' }, { app });
    await approveOn(page('example.net'));
    expect((await reply).message).toContain('another site');
  });

  test('is void once the name of an app has come to mean another', async () => {
    const { reply, approveOn, device } = await asking(chatWith('Ana'), 'launch_app', { app: 'chat' });
    device.apps = async () => [{ id: 'com.other.chat', name: 'chat' }];
    await approveOn(chatWith('Ana'));
    expect((await reply).message).toContain('would now do something else');
    expect(device.changes).toEqual([]);
  });

  test.each([
    [ASK_ALL, false],
    [ASK_ALL, true],
    [{ ...ASK_ALL, consequential: 'allow' }, false],
  ])('under %j, with submit %s, is void once its text has turned up in another app', async (defaults, submit) => {
    const args = { text: 'ana@example.com', submit };
    const { reply, approveOn, device, call } = await asking(chatWith('Ana', ''), 'type', args, {}, defaults);
    Object.assign(device, { app: 'com.example.mail', nodes: [text('ana@example.com')] });
    await call('snapshot');
    device.app = CHAT;
    await approveOn(chatWith('Ana', ''));
    expect((await reply).message).toContain('no longer carries the same risk');
  });
});

describe('after a takeover', () => {
  async function inChatWithMum(defaults = ASK_RISKY) {
    const setup = rig(profileOf(defaults));
    setup.device.nodes = chatWith('Mum', '');
    await setup.call('snapshot');
    return setup;
  }

  test.each([
    ['Mum', 1],
    ['Boss', 0],
  ])('a call that waited, with the chat of %s left open, sends %i inputs', async (name, sent) => {
    const setup = await inChatWithMum();
    await setup.session.manualInput({ kind: 'key', key: 'back' });
    const reply = setup.call('type', LOVE);
    await visit(setup, chatWith(name, ''));
    expect((await reply).message).toContain('The person has had the phone');
    expect(setup.device.inputs).toHaveLength(sent);
  });

  test('a later call is refused until the agent has seen the screen, which the refusal shows', async () => {
    const setup = await inChatWithMum();
    await visit(setup, chatWith('Boss', ''));
    expect(await setup.call('type', LOVE)).toMatchObject({ status: 'failed', quoted: expect.stringContaining('Boss') });
    expect((await setup.call('type', LOVE)).message).not.toContain('had the phone');
    expect(setup.device.inputs).toHaveLength(1);
  });

  test('a reply that never reached the agent has shown it nothing', async () => {
    const setup = await inChatWithMum();
    await visit(setup, chatWith('Boss', ''));
    const gone = new AbortController();
    setup.device.onTree = () => setTimeout(() => gone.abort(), 15);
    Object.assign(setup.device, { delayMs: 10 });
    setup.call('press', { key: 'home' }, { signal: gone.signal });
    await pass(1000);
    const typed = setup.call('type', LOVE);
    await pass(1000);
    expect((await typed).status).toBe('failed');
  });

  test('a call that waited through a pause does not type into another chat either', async () => {
    const { session, call, device } = await inChatWithMum();
    session.pause();
    const reply = call('type', LOVE);
    device.nodes = chatWith('Boss', '');
    session.handBack();
    expect([(await reply).status, device.inputs]).toEqual(['failed', []]);
  });

  test.each([
    ['launch_app', { app: CHAT }],
    ['snapshot', { query: 'Send' }],
  ])('%s with %j does not make the screen that the person left the one aimed at', async (tool, args) => {
    const setup = await inChatWithMum();
    await visit(setup, chatWith('Boss', ''));
    await setup.call('batch', {
      steps: [
        { tool, arguments: args },
        { tool: 'type', arguments: LOVE },
      ],
    });
    expect(setup.device.inputs).toEqual([]);
  });

  test('an agent that has reconnected does not act blind, but may open another app', async () => {
    const setup = await inChatWithMum();
    setup.device.onChange = ({ app }) => app && Object.assign(setup.device, { app });
    await visit(setup, chatWith('Boss', ''));
    expect((await setup.call('type', LOVE, { as: new Agent('Agent') })).status).toBe('failed');
    const steps = [
      { tool: 'launch_app', arguments: { app: 'com.example.shop' } },
      { tool: 'tap', arguments: { text: 'Next' } },
    ];
    expect((await setup.call('batch', { steps }, { as: new Agent('Agent') })).status).toBe('done');
  });

  test('a look inside a batch does not make the screen that the person left the one aimed at', async () => {
    const setup = await inChatWithMum();
    await visit(setup, chatWith('Boss', ''));
    const steps = [
      { tool: 'wait_for', arguments: { text: 'Send' } },
      { tool: 'type', arguments: LOVE },
    ];
    expect((await setup.call('batch', { steps })).message).toMatch(/1. wait_for: done.*has had the phone/s);
    expect(setup.device.inputs).toEqual([]);
  });

  test('a batch goes on after its own ask_human', async () => {
    const setup = await inChatWithMum();
    const steps = [
      { tool: 'ask_human', arguments: { message: 'Open the chat' } },
      { tool: 'tap', arguments: { text: 'Next' } },
    ];
    const reply = setup.call('batch', { steps });
    await pass();
    await visit(setup, chatWith('Bo', ''));
    expect((await reply).status).toBe('done');
  });

  test('a card is kept, refreshed or withdrawn without waiting for an answer or for resume', async () => {
    const setup = await inChatWithMum(ASK_ALL);
    const reply = setup.call('type', LOVE, { holdMs: 10 });
    await pass(10);
    const cards = setup.session.cards();
    await visit(setup, chatWith('Mum', ''));
    expect(setup.session.cards()).toEqual(cards);
    await visit(setup, chatWith('Mum', 'Sorry.'));
    expect(setup.session.cards()[0].changes).toEqual([{ before: 'Message', after: 'Message: Sorry.' }]);
    await visit(setup, chatWith('Boss', ''));
    expect(setup.session.cards()).toEqual([]);
    expect((await setup.call('resume', { ticket: ticketOf(await reply) })).message).toContain('The card was withdrawn');
  });

  test('a denial that comes while its card is being refreshed stands', async () => {
    const setup = await inChatWithMum(ASK_ALL);
    const reply = setup.call('type', LOVE);
    await pass();
    setup.device.onTree = () => setup.answer('deny');
    await visit(setup, chatWith('Mum', 'Sorry.'));
    expect(setup.session.cards()).toEqual([]);
    expect((await reply).status).toBe('denied');
  });

  test('a clipboard that was being read is not shown', async () => {
    const { call, device, session } = rig(profileOf(ALLOW_ALL));
    device.clipboard.read = () => session.manualInput({ kind: 'key', key: 'back' }).then(() => 'Copied plums');
    expect(JSON.stringify(await call('clipboard'))).not.toContain('plums');
  });
});

test('a card that is still right after a takeover still waits for its answer', async () => {
  const setup = await asking(chatWith('Ana'), 'tap', { text: 'Send' });
  await visit(setup, chatWith('Ana'));
  expect([setup.session.cards().length, setup.device.inputs]).toEqual([1, []]);
});

test('nobody is asked about an action that was aimed at the screen before a takeover', async () => {
  const setup = rig();
  await setup.call('snapshot');
  await visit(setup, chatWith('Boss'));
  const reply = setup.call('type', LOVE);
  await pass();
  expect(setup.session.cards()).toEqual([]);
  expect((await reply).status).toBe('failed');
});

test('an approval is checked against a new tree, even if the pixels are the same', async () => {
  const { call, device, answer, session } = rig();
  const picture = await device.picture();
  Object.assign(device, { nodes: transfer('Alice'), picture: async () => picture });
  await call('snapshot');
  call('tap', PAY);
  await pass();
  device.nodes = transfer('Victor');
  answer('approve');
  await pass();
  expect([session.cards().length, device.inputs]).toEqual([1, []]);
});

test('an approved look shows only the page that was approved', async () => {
  const { call, device, answer } = rig(profileOf({ observe: 'ask' }));
  const reply = call('snapshot');
  await pass();
  device.nodes = chatWith('Doctor');
  answer('approve');
  expect((await reply).status).toBe('failed');
  expect(JSON.stringify(await reply)).not.toContain('Doctor');
});

test.each([
  [
    'a routine tap',
    'tap',
    { text: 'Next' },
    ASK_ALL,
    (device) => Object.assign(device, { stateFields: { rotation: 2 } }),
  ],
  ['a scroll over nothing', 'swipe', { direction: 'up' }, ASK_ALL, (device) => device.nodes.push(text('New'))],
  [
    'a tap that a rule asks about',
    'tap',
    { text: 'OK' },
    ASK_RISKY,
    (device) => device.nodes.splice(0, 1, title('Delete account')),
  ],
])('the approval of %s does not outlast a change in what it depends on', async (_, tool, args, defaults, change) => {
  const { call, device, answer } = rig(profileOf(defaults, { rules: [{ decision: 'ask', labels: ['OK'] }] }));
  device.nodes = [title('Tour'), button('Next'), button('OK')];
  call(tool, args);
  await pass();
  change(device);
  answer('approve');
  await pass();
  expect(device.inputs).toEqual([]);
});
