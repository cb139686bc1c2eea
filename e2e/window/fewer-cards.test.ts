import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, afterEach, beforeAll, beforeEach, expect, test } from 'vitest';
import { AuditReader } from '../../src/main/audit/reader';
import { see } from './testing/app';
import { violations } from './testing/axe';
import { openSharedApp, type TestAgent, type TestApp } from './testing/fixtures';
import { smallPhone } from './testing/phone';

let phone: ReturnType<typeof smallPhone>;
let ui: TestApp;
let agent: TestAgent;
let reader: AuditReader;
/** The sentence of each card that was shown. */
let cards: string[];

const grants = () => ui.page.getByRole('region', { name: 'Allowed without asking' });
const task = () => ui.page.getByRole('region', { name: 'Task', exact: true });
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
});

afterEach(() => ui.reset());

afterAll(async () => {
  await reader?.close();
  await ui?.close();
});

test('replying to a message takes two cards: the plan and Send, and what-if counts the plan as given', async () => {
  await plan('Answer Mum', ['Messages']);
  await step('launch_app', { app: 'Messages' });
  const chat = await tap('Mum');
  await step('type', { ref: chat.ref('field'), text: 'Yes, see you on Sunday' });
  await tap('Send');
  expect(cards).toEqual(['Allow routine input in Messages', 'Send to Mum']);
  expect(phone.messages.sent).toEqual([{ to: 'Mum', text: 'Yes, see you on Sunday' }]);
  await see(task()).toContainText(/Answer Mum.*37 of 40 actions left · 10 min left.*In Messages/);
  await see(task().getByRole('button', { name: 'Revoke' })).toBeVisible();
  await step('note', { text: 'Sent', outcome: 'done' });
  await see(task()).toBeHidden();
  await see(ui.page.getByRole('region', { name: 'Just ended' })).toContainText(/Answer Mum.*(Sent|Send).*6 actions/);
  await see(ui.page.getByRole('banner')).toContainText('6 actions');
  await see(ui.page.getByRole('region', { name: 'Activity', exact: true })).toContainText('Yes, see you on Sunday');
  const [{ session, receipt }] = (await reader.tasks({ limit: 1 })).tasks;
  expect(receipt).toMatchObject([{ text: 'Sent to Mum in Messages: “Yes, see you on Sunday”' }]);
  const pdf = join(ui.home, 'receipt.pdf');
  await ui.chooseFile(pdf);
  await ui.page.evaluate((request) => window.chaperone.saveReceipt(request), { session, format: 'pdf' });
  expect(readFileSync(pdf, 'latin1')).toMatch(/^%PDF.*\/Subtype \/Image/s);

  await ui.open('Timeline');
  await see(ui.page.getByRole('article', { name: 'Step' }).getByRole('heading', { level: 3 })).toHaveText(
    'Send to Mum',
  );

  await ui.open('Policies');
  await ui.button('What would this do?').click();
  await see(ui.page.getByRole('dialog')).toContainText(/1 as before.*No step would be.*still cover 3 steps/);
  await ui.button('Close').click();
});

test('a call after Stop asks for a session like the last, and its first card offers to allow the rest', async () => {
  await ui.button('Stop').click();
  await see(ui.button('Start session')).toBeVisible();
  await ui.page.reload();
  const launch = agent.call('launch_app', { app: 'Messages' });
  const request = ui.page.getByRole('group', { name: 'Session request' });
  await see(request).toContainText('Test phone, under Ask every action');
  expect(await violations(ui.page)).toEqual([]);
  await request.getByRole('button', { name: 'Start' }).click();
  await ui.card.getByRole('button', { name: 'Allow routine input in Messages' }).click();
  expect((await launch).status).toBe('done');
  await tap('Mum');
  expect(cards).toEqual([]);
});

test('a grant given on a card is listed, works until it is revoked, and is recorded', async () => {
  phone.openChat('Mum');
  const first = agent.call('tap', { text: 'Navigate up' });
  await ui.card.getByLabel('Allow').selectOption({ label: 'Routine input in this app, for 15 minutes' });
  await ui.button('Approve').click();
  expect((await first).status).toBe('done');
  await see(grants()).toContainText(/Routine input in Messages.*1[56] min left/);
  await tap('Mum');
  expect(cards).toEqual([]);

  await ui.button('Revoke').click();
  await see(grants()).toBeHidden();
  await deny(agent.call('tap', { text: 'Navigate up' }));
  expect(phone.inputs.map(({ label }) => label)).toEqual(['Navigate up', 'Mum']);
  expect((await entries()).filter(({ kind }) => kind.startsWith('grant'))).toMatchObject([
    { summary: expect.stringContaining('you revoked it') },
    { summary: 'Granted for 15 minutes: Routine input in Messages' },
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
  await see(task()).toContainText('In Messages, Shop');
  await see(task().getByRole('button', { name: 'Revoke' })).toBeVisible();
  await deny(reply);
  expect(phone.inputs).toEqual([]);
});
