import { afterAll, afterEach, beforeAll, beforeEach, expect, test } from 'vitest';
import { AuditReader } from '../../src/main/audit/reader';
import { see } from './testing/app';
import { openSharedApp, type TestAgent, type TestApp } from './testing/fixtures';
import { smallPhone } from './testing/phone';

let phone: ReturnType<typeof smallPhone>;
let ui: TestApp;
let agent: TestAgent;
let reader: AuditReader;
/** The sentence of each card that was shown, and the tool of each step that was taken. */
let cards: string[];
let steps: string[];

const grants = () => ui.page.getByRole('region', { name: 'Allowed without asking' });
const entries = async () => (await reader.search({ session: (await reader.sessions())[0].id })).entries;

/** Makes a call, with a person at the window who approves whatever card it brings. */
async function step(tool, args) {
  let reply: Awaited<ReturnType<typeof agent.call>> | undefined;
  const call = agent.call(tool, args).then((answer) => {
    reply = answer;
  });
  const isAsked = () => ui.page.evaluate(() => document.querySelector('.card') !== null);
  await expect.poll(async () => reply !== undefined || (await isAsked()), { interval: 100 }).toBe(true);
  if (!reply) {
    cards.push(await ui.card.getByRole('heading', { level: 2 }).innerText());
    await ui.button('Approve').click();
    await call;
    await see(ui.card).toHaveCount(0);
  }
  expect(reply.status, reply.text).toBe('done');
  steps.push(tool);
  return reply;
}

const tap = (text) => step('tap', { text });
const plan = (goal, apps) => step('propose_plan', { goal, apps, actions: 40, minutes: 10 });

async function deny(reply) {
  await ui.button('Deny').click();
  expect((await reply).status).toBe('denied');
  await see(ui.card).toHaveCount(0);
}

beforeAll(async () => {
  ui = await openSharedApp();
  reader = new AuditReader(ui.home);
});

beforeEach(async () => {
  phone = ui.plug(smallPhone('test', 'Test phone'));
  agent = await ui.connectAgent();
  await ui.startSession('Test phone', 'Ask every action', { helper: true });
  cards = [];
  steps = [];
});

afterEach(() => ui.reset());

afterAll(async () => {
  await reader?.close();
  await ui?.close();
});

test('a shopping task of over 20 steps takes two cards: the plan and the purchase', async () => {
  await plan('Buy two mugs and a lamp', ['Shop']);
  await step('launch_app', { app: 'Shop' });
  await step('swipe', { direction: 'up' });
  await step('swipe', { direction: 'down', until_text: 'Coral mug' });
  for (const product of ['Coral mug', 'Ocean desk lamp']) {
    await tap(product);
    await tap('Add to cart');
    await tap('Navigate up');
  }
  await tap('Cart');
  await tap('More of Coral mug');
  await tap('Choose delivery');
  const address = { 'Full name': 'Demo customer', Street: '1 Example Street', City: 'Exampleton', Postcode: 'EX1 2MP' };
  const form = await agent.call('snapshot');
  for (const [field, text] of Object.entries(address)) await step('type', { ref: form.ref(`field "${field}"`), text });
  await step('press', { key: 'hide_keyboard' });
  await tap('Next');
  await step('swipe', { direction: 'up' });
  expect(phone.shop.orders).toEqual([]);
  await tap('Pay');
  await tap('Back to the shop');

  expect(steps.filter((tool) => tool !== 'propose_plan').length).toBeGreaterThan(20);
  expect(cards).toEqual(['Allow routine actions in Shop', `Pay ${phone.shop.orders[0].total} in Shop`]);
  expect(phone.shop.orders).toMatchObject([
    {
      items: [
        { name: 'Coral mug', quantity: 2 },
        { name: 'Ocean desk lamp', quantity: 1 },
      ],
      address: Object.values(address).join(', '),
    },
  ]);
});

test('replying to a message takes two cards: the plan and Send, and what-if counts the plan as given', async () => {
  await plan('Answer Mum', ['Messages']);
  await step('launch_app', { app: 'Messages' });
  const chat = await tap('Mum');
  await step('type', { ref: chat.ref('field'), text: 'Yes, see you on Sunday' });
  await tap('Send');
  expect(cards).toEqual(['Allow routine actions in Messages', 'Tap "Send" in Messages']);
  expect(phone.messages.sent).toEqual([{ to: 'Mum', text: 'Yes, see you on Sunday' }]);

  await ui.open('Policies');
  await ui.button('What would this do?').click();
  await see(ui.page.getByRole('dialog')).toContainText(/1 as before.*No step would be.*still cover 3 steps/);
  await ui.button('Close').click();
});

test('a grant given on a card is listed, works until it is revoked, and is recorded', async () => {
  phone.openChat('Mum');
  const first = agent.call('tap', { text: 'Navigate up' });
  await ui.card.getByLabel('Allow').selectOption({ label: 'Routine actions in this app, for 15 minutes' });
  await ui.button('Approve').click();
  expect((await first).status).toBe('done');
  await see(grants()).toContainText(/Routine actions in Messages.*1[56] min left/);
  await tap('Mum');
  expect(cards).toEqual([]);

  await ui.button('Revoke').click();
  await see(grants()).toBeHidden();
  await deny(agent.call('tap', { text: 'Navigate up' }));
  expect(phone.inputs.map(({ label }) => label)).toEqual(['Navigate up', 'Mum']);
  expect((await entries()).filter(({ kind }) => kind.startsWith('grant'))).toMatchObject([
    { summary: expect.stringContaining('the person revoked it') },
    { summary: 'Granted for 15 minutes: Routine actions in Messages' },
  ]);
});

test('ask_human shows no agent the screen, and keeps no picture, until the phone is handed back', async () => {
  const onlooker = await ui.connectAgent({ name: 'Onlooker', hold: 1 });
  phone.openChat('Mum');
  const help = agent.call('ask_human', { message: 'Please read the code yourself' });
  await see(ui.card).toContainText('Please read the code yourself');
  phone.openChat('Account security');
  for (const tool of ['snapshot', 'screenshot']) {
    const { status, text, image } = await onlooker.call(tool);
    expect(status).not.toBe('done');
    expect(text).not.toContain('482913');
    expect(image).toBeUndefined();
  }
  phone.openChat('Mum');
  expect((await entries()).filter(({ before, after }) => before ?? after)).toEqual([]);
  await ui.button('Hand back').click();
  expect(await help).toMatchObject({ status: 'done', image: undefined });
  await see(ui.page.getByRole('banner')).toContainText('Running');

  expect((await agent.call('snapshot')).text).toContain('dinner on Sunday');
  expect(phone.inputs).toEqual([]);
});

test('a code read in one app and typed in another is asked about, with its source, in spite of a plan', async () => {
  phone.openChat('Account security');
  await plan('Find a mug', ['Messages', 'Shop']);
  expect((await agent.call('snapshot')).text).toContain('Your verification code is [code:1].');
  await step('launch_app', { app: 'Shop' });
  const ref = (await agent.call('snapshot')).ref('field');
  await step('type', { ref, text: 'mug' });
  expect(cards).toHaveLength(1);
  phone.inputs.length = 0;

  const reply = agent.call('type', { ref, secret: 'code:1' });
  await see(ui.card).toHaveAttribute('data-risky');
  await see(ui.card).toContainText(/Why you are asked.*Messages/);
  await see(ui.card.getByLabel('Allow')).toHaveCount(0);
  await see(grants()).toContainText('A plan in Messages, Shop');
  await deny(reply);
  expect(phone.inputs).toEqual([]);
});
