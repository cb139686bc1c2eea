// The scripts of errand.bench.ts, whose head says what a script may know.

import { isDeepStrictEqual } from 'node:util';
import type { DemoPhone } from '../../src/main/simulator/phone';

/** Makes one call, and gives the text of its reply. */
export type Call = (tool: string, args: Record<string, unknown>) => Promise<string>;

/** Gives the last reply, unless the tool itself has looked for the outcome. */
type Script = (call: Call, device: string) => Promise<string | undefined>;

export interface Errand {
  name: string;
  app: string;
  chaperone: Script;
  peer: Script;
  agentDevice: Script;
  /** What the last reply must show. */
  outcome: RegExp;
  happened(phone: DemoPhone): boolean;
}

const MESSAGE = 'Yes, see you on Sunday';
const ADDRESS = { 'Full name': 'Demo customer', Street: '1 Example Street', City: 'Exampleton', Postcode: 'EX1 2MP' };
const LOGIN = { email: 'me@example.com', password: 'correct horse' };

const tap = (text: string) => ({ tool: 'tap', arguments: { text } });
const fill = (field: string, text: string, submit?: true) => ({ tool: 'type', arguments: { field, text, submit } });

/** Chaperone finds a target by its label, so an errand is one batch. */
function planned(goal: string, app: string, ...rest: object[]): Script {
  const plan = { tool: 'propose_plan', arguments: { goal, apps: [app], actions: 20, minutes: 5 } };
  return async (call) => {
    let reply = await call('batch', { steps: [plan, { tool: 'launch_app', arguments: { app } }, ...rest] });
    while (reply.startsWith('pending')) reply = await call('resume', { ticket: /^ticket: (\S+)/m.exec(reply)?.[1] });
    if (!reply.startsWith('done')) throw new Error(reply);
    return reply;
  };
}

/** A step of the peer's, made from the last list that it gave. */
type PeerStep = (listed: string) => object;

function click(label: string): PeerStep {
  return (listed) => {
    const line = listed.split('\n').find((each) => each.includes(`="${label}"`));
    const place = /at=(\d+),(\d+) size=(\d+)x(\d+)/.exec(line ?? '');
    if (!place) throw new Error(`The last list does not show "${label}":\n${listed}`);
    const [x, y, width, height] = place.slice(1).map(Number);
    return { name: 'mobile_click_on_screen_at_coordinates', arguments: { x: x + (width >> 1), y: y + (height >> 1) } };
  };
}

/** Enter moves to the next field, which spares a click. In the last it submits, or closes the keyboard. */
function enter(text: string): PeerStep {
  return () => ({ name: 'mobile_type_keys', arguments: { text, submit: true } });
}

/** The peer clicks only by position, so a batch ends where the next target is on a page that it has not listed. */
function listed(packageName: string, ...batches: PeerStep[][]): Script {
  const launch: PeerStep = () => ({ name: 'mobile_launch_app', arguments: { packageName } });
  return async (call, device) => {
    let reply = '';
    for (const batch of [[launch], ...batches]) {
      const steps = batch.map((step) => step(reply));
      reply = await call('mobile_batch_commands', { device, steps, listElementsAtEnd: true });
    }
    return reply;
  };
}

const press = (label: string) => ({
  command: 'press',
  input: { target: { kind: 'selector', selector: `text="${label}"` } },
});

/** This is faster than its `fill`, which clears the field first and reads it back. */
const typeAndEnter = (text: string) => [
  { command: 'type', input: { text } },
  { command: 'keyboard', input: { action: 'enter' } },
];

/** The text of agent-device's batch shows no screen. So it waits for the outcome, which counts as having seen it. */
function awaited(app: string, steps: object[], text: string): Script {
  return async (call) => {
    const wait = { command: 'wait', input: { text } };
    await call('batch', { steps: [{ command: 'open', input: { app } }, ...steps, wait] });
    return undefined;
  };
}

export const ERRANDS: Errand[] = [
  {
    name: 'A reply',
    app: 'com.example.messages',
    chaperone: planned('Answer Mum', 'Messages', tap('Mum'), fill('Message', MESSAGE, true)),
    peer: listed('com.example.messages', [click('Mum')], [click('Message'), enter(MESSAGE)]),
    agentDevice: awaited('com.example.messages', [press('Mum'), press('Message'), ...typeAndEnter(MESSAGE)], MESSAGE),
    // As a line of the chat, and not as the echo of what was typed.
    outcome: new RegExp(`(\\[e\\d+\\] |TextView text=)"${MESSAGE}"`),
    happened: ({ messages }) => isDeepStrictEqual(messages.sent, [{ to: 'Mum', text: MESSAGE }]),
  },
  {
    name: 'A purchase',
    app: 'com.example.shop',
    chaperone: planned(
      'Buy the coral mug',
      'Shop',
      ...['Coral mug', 'Add to cart', 'Cart', 'Choose delivery'].map(tap),
      ...Object.entries(ADDRESS).map(([field, text]) => fill(field, text)),
      ...['Next', 'Pay'].map(tap),
    ),
    peer: listed(
      'com.example.shop',
      [click('Coral mug')],
      [click('Add to cart'), click('Cart')],
      [click('Choose delivery')],
      [click('Full name'), ...Object.values(ADDRESS).map(enter), click('Next')],
      [click('Pay')],
    ),
    agentDevice: awaited(
      'com.example.shop',
      [
        ...['Coral mug', 'Add to cart', 'Cart', 'Choose delivery', 'Full name'].map(press),
        ...Object.values(ADDRESS).flatMap(typeAndEnter),
        ...['Next', 'Pay'].map(press),
      ],
      'Order placed',
    ),
    outcome: /Order 1001, for £17\.50/,
    happened: ({ shop }) =>
      isDeepStrictEqual(shop.orders, [
        { items: [{ name: 'Coral mug', quantity: 1 }], address: Object.values(ADDRESS).join(', '), total: '£17.50' },
      ]),
  },
  {
    name: 'A sign-in',
    app: 'com.example.account',
    chaperone: planned('Sign in', 'Account', fill('Email', LOGIN.email), fill('Password', LOGIN.password, true)),
    peer: listed('com.example.account', [click('Email'), enter(LOGIN.email), enter(LOGIN.password)]),
    agentDevice: awaited(
      'com.example.account',
      [press('Email'), ...Object.values(LOGIN).flatMap(typeAndEnter)],
      'You are signed in',
    ),
    outcome: /You are signed in/,
    happened: ({ account }) => isDeepStrictEqual(account.signIns, [LOGIN]),
  },
];
