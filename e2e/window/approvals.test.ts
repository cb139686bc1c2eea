import { join } from 'node:path';
import { afterAll, afterEach, beforeAll, beforeEach, expect, onTestFinished, test } from 'vitest';
import { Page } from '../../src/main/companion/testing/page';
import { verifyBundle } from '../../src/main/evidence/verify';
import { see } from './testing/app';
import { violations } from './testing/axe';
import { openSharedApp, type TestAgent, type TestApp } from './testing/fixtures';
import { SMALL, smallPhone } from './testing/phone';

let phone: ReturnType<typeof smallPhone>;
let other: typeof phone;
let ui: TestApp;
let agent: TestAgent;

const tapped = () => phone.inputs.filter(({ kind }) => kind === 'tap').map(({ label }) => label);
const tap = (text, more = {}) => agent.call('tap', { text, ...more });

async function answer(reply, button = 'Approve') {
  await ui.button(button).click();
  return reply;
}

async function draft(text) {
  phone.openChat('Mum');
  expect((await answer(tap('Message'))).status).toBe('done');
  phone.change(() => Object.assign(phone.android.windowManager.field, { text }));
  phone.inputs.length = 0;
}

beforeAll(async () => {
  ui = await openSharedApp();
  await ui.resize(1024, 700);
});

beforeEach(async () => {
  phone = ui.plug(smallPhone('first', 'First phone'));
  other = ui.plug(smallPhone('second', 'Second phone'));
  phone.openChat('Mum');
  agent = await ui.connectAgent({ name: 'test-agent' });
  await see(ui.page.getByText('test-agent is waiting for a session')).toBeVisible();
  await ui.startSession('First phone', 'Ask every action', { helper: true });
});

afterEach(async () => {
  await ui.reset();
  expect(other.inputs).toEqual([]);
});

afterAll(() => ui?.close());

test('a tap is outlined on the mirror, and reaches the phone only once approved', async () => {
  const bounds = phone.boundsOf('Navigate up');
  const reply = tap('Navigate up', { reason: 'Back to the list' });
  await see(ui.card.getByRole('heading', { level: 2 })).toHaveText('Tap "Navigate up" in Messages');
  await see(ui.card.locator('blockquote')).toContainText('Back to the list');
  await see(ui.card.getByAltText('The target, close up')).toBeVisible();
  await see(ui.card).not.toHaveAttribute('data-risky');
  const mirror = await ui.page.getByRole('textbox', { name: 'Phone screen' }).boundingBox();
  const outline = await ui.page.locator('.mirror .outline').boundingBox();
  expect((outline.x - mirror.x) / mirror.width).toBeCloseTo(bounds.x / SMALL.width, 2);
  expect((outline.y - mirror.y) / mirror.height).toBeCloseTo(bounds.y / SMALL.height, 2);
  for (const name of ['Approve', 'Deny', 'Pause', 'Stop'])
    await see(ui.page.getByRole('button', { name })).toHaveCount(1);
  expect(phone.inputs).toEqual([]);

  expect((await answer(reply)).status).toBe('done');
  expect(tapped()).toEqual(['Navigate up']);
  await see(ui.page.getByRole('region', { name: 'Activity', exact: true })).toContainText('Tap "Navigate up"');
});

test('a denial reaches the agent with its message, and nothing reaches the phone', async () => {
  await draft('');
  const reply = agent.call('type', { text: 'a space at the end ', reason: 'pay\u200Bpal \u202Efdp.exe <b>你好</b>' });
  await see(ui.card.locator('dd').first()).toHaveText('a space at the end·');
  await see(ui.card.locator('blockquote')).toContainText('payU+200Bpal U+202Efdp.exe <b>你好</b>');
  await ui.card.getByRole('textbox').fill('Not that');
  await ui.card.getByRole('textbox').press('Enter');
  const { status, text } = await answer(reply, 'Deny');
  expect(status).toBe('denied');
  expect(text).toContain('Not that');
  expect(phone.inputs).toEqual([]);

  const corrected = agent.call('type', { text: 'At six' });
  await ui.button('Correct the text').click();
  await ui.card.getByLabel('Text to type').fill('At nine');
  const place = await ui.button('Approve').boundingBox();
  expect((await answer(corrected)).text).toContain('corrected the text to: "At nine"');
  expect(phone.android.windowManager.field.text).toBe('At nine');

  const question = agent.call('ask_human', { message: 'Send it?', choices: ['Approve', 'Later'] });
  expect(await ui.button('Answer').boundingBox()).toEqual(place);
  await see(ui.button('Approve')).toHaveCount(0);
  expect((await answer(question, 'Later')).text).toContain('The person chose: "Later"');
});

test('Approve ignores a press as a card appears, moves or changes, and a held key', async () => {
  const clickAtOnce = ui.page.evaluate(async () => {
    const frame = () => new Promise(requestAnimationFrame);
    while (!document.querySelector('.card-yes')) await frame();
    const approve = document.querySelector('.card-yes');
    const disabled = approve.ariaDisabled;
    approve.click();
    while (approve.ariaDisabled === 'true') await frame();
    document.querySelector('.card').style.marginBottom = '40px';
    approve.click();
    while (approve.ariaDisabled === 'false') await frame();
    while (approve.ariaDisabled === 'true') await frame();
    document.querySelector('.card-summary bdi').textContent = 'Navigate on';
    approve.click();
    return disabled;
  });
  const reply = tap('Navigate up');
  expect(await clickAtOnce).toBe('true');
  await see(ui.button('Approve')).not.toBeFocused();
  await ui.card.getByRole('textbox').focus();
  await ui.page.keyboard.down('Enter');
  await see(ui.button('Approve')).toBeEnabled();
  await ui.card.focus();
  await ui.page.keyboard.press('Tab');
  await see(ui.button('Approve')).toBeFocused();
  await ui.page.keyboard.down('Enter');
  await ui.page.keyboard.up('Enter');
  expect((await ui.page.evaluate(() => window.chaperone.overview())).cards).toMatchObject([{ state: 'waiting' }]);
  expect(phone.inputs).toEqual([]);

  await ui.page.keyboard.press('Enter');
  expect((await reply).status).toBe('done');
});

test('a card that is partly scrolled away keeps what it asks in sight', async () => {
  const replies = [tap('Navigate up')];
  await see(ui.card).toHaveCount(1);
  replies.push(tap('Delete chat'));
  await see(ui.card).toHaveCount(2);
  await see(ui.card.last().getByRole('heading', { level: 2 })).not.toBeInViewport();
  const head = ui.card.last().locator('.card-head');
  await see(head).toBeInViewport();
  await see.poll(() => head.evaluate((it) => getComputedStyle(it, '::after').content)).toContain('Delete the chat');
  await ui.card.last().getByRole('button', { name: 'Deny' }).click();
  await see(ui.card).toHaveCount(1);
  await answer(Promise.all(replies), 'Deny');
});

test('Send shows what it binds, and is withdrawn once another chat has taken its place', async () => {
  await draft('See you at six');
  const reply = tap('Send');
  await see(ui.card).toHaveAttribute('data-risky');
  await see(ui.card.locator('dd')).toContainText(['See you at six', 'Tap "Send"', 'Mum']);
  await see(ui.card.getByAltText('The whole screen')).toBeVisible();
  await see(ui.button('Approve')).toBeEnabled();
  await see(ui.button('Approve')).toBeInViewport({ ratio: 1 });
  expect(await violations(ui.page)).toEqual([]);

  phone.openChat('Landlord');
  expect((await answer(reply)).isError).toBe(true);
  await see(ui.page.getByRole('region', { name: 'Activity', exact: true })).toContainText(/Send to Mum.*Withdrawn/);
  await see(ui.page.getByRole('status').filter({ hasText: 'Approved, but not done' })).toBeVisible();
  expect(phone.inputs).toEqual([]);
  expect(phone.messages.sent).toEqual([]);
});

test('Send comes back with the difference marked if the draft has changed, and then sends what it showed', async () => {
  await draft('See you at six');
  const reply = tap('Send');
  await see(ui.card).toContainText('See you at six');
  await see(ui.card).not.toContainText('The screen changed');
  const message = ui.card.getByLabel('Message for the agent');
  await message.fill('Then ask');
  await ui.open('Flows');
  await ui.open('Session');
  await see(message).toHaveValue('Then ask');
  phone.change(() => Object.assign(phone.android.windowManager.field, { text: 'See you at nine' }));
  await ui.button('Approve').click();

  await see(ui.card).toContainText('The screen changed since you were asked');
  const changes = ui.card.getByRole('list', { name: 'What changed' });
  await see(changes).toHaveText(/Was.*See you at six.*Now.*See you at nine/);
  await see(changes.locator('mark')).toHaveText(['six', 'nine']);
  await see(message).toHaveValue('');
  expect(phone.inputs).toEqual([]);

  expect((await answer(reply)).status).toBe('done');
  expect(phone.messages.sent).toEqual([{ to: 'Mum', text: 'See you at nine' }]);
});

test('in the smallest window, a payment shows its heading, picture and address beside its task', async () => {
  await answer(agent.call('propose_plan', { goal: 'Buy a mug', apps: ['Shop'], actions: 5, minutes: 5 }));
  phone.openCheckout();
  const reply = tap('Pay', { reason: 'Pay for the mug' });
  await see(ui.card.getByAltText('The whole screen')).toBeInViewport({ ratio: 1 });
  await see(ui.card.getByRole('heading', { level: 2 })).toBeInViewport({ ratio: 1 });
  await see(ui.card.getByText('1 Example Street')).toBeInViewport({ ratio: 1 });
  await answer(reply, 'Deny');
});

test('the longest card that has come back marks each difference, and keeps Approve and Deny in sight', async () => {
  const reply = tap('Send');
  await see(ui.button('Approve')).toBeEnabled();
  const long = (word) => `${'Some words that stay the same. '.repeat(6)}${word}`;
  const changes = [
    { before: 'Pay <b>Alice</b> $250', after: 'Pay <b>Victor</b> $250' },
    { before: '转账给 张三', after: '转账给 张三\u202e' },
    { before: 'Standard' },
    { after: 'Instant' },
    ...Array(4).fill({ before: long('Monday'), after: long('Friday') }),
  ];
  const binds = [{ label: 'On screen', value: 'word '.repeat(80).trim() }];
  const overview = await ui.page.evaluate(() => window.chaperone.overview());
  await ui.app.evaluate(
    ({ BrowserWindow }, sent) => BrowserWindow.getAllWindows()[0].webContents.send('notice:overview', sent),
    { ...overview, cards: [{ ...overview.cards[0], changes, binds }] },
  );

  const list = ui.card.getByRole('list', { name: 'What changed' });
  await see(ui.card).toHaveAccessibleDescription(/^The screen changed since you were asked Tap/);
  await see(ui.page.locator('main > [aria-live=assertive]')).toContainText('The screen changed');
  await see(list.getByRole('listitem')).toContainText([
    'WasPay <b>Alice</b> $250NowPay <b>Victor</b> $250',
    'Was转账给 张三Now转账给 张三U+202E',
    'RemovedStandard',
    'AddedInstant',
  ]);
  const marks = list.getByRole('listitem').first().locator('mark');
  await see(marks).toHaveText(['Alice', 'Victor']);
  await see(marks.first()).toHaveCSS('text-decoration-line', 'line-through');
  await see(marks.last()).toHaveCSS('text-decoration-line', 'underline');
  for (const compact of [false, true]) {
    await ui.page.evaluate((wanted) => window.chaperone.setCompact(wanted), compact);
    await see(ui.button('Full window')).toHaveCount(Number(compact));
    for (const part of [
      ui.button('Approve'),
      ui.button('Deny'),
      ui.card.getByRole('heading', { level: 2 }),
      marks.last(),
    ])
      await see(part).toBeInViewport({ ratio: 1 });
    await see(ui.card.getByText('Scroll for the rest')).toBeVisible();
    expect(await violations(ui.page)).toEqual([]);
  }
  expect((await answer(reply, 'Deny')).status).toBe('denied');
  expect(phone.inputs).toEqual([]);
});

test('an approval that comes after the call has ended runs once, on resume', async () => {
  const hasty = await ui.connectAgent({ hold: 1 });
  const { status, ticket } = await hasty.call('tap', { text: 'Navigate up' });
  expect(status).toBe('pending');
  await ui.button('Approve').click();
  await see(ui.card).toContainText('Approved, and waiting to run');
  expect(phone.inputs).toEqual([]);

  await expect.poll(async () => (await hasty.call('resume', { ticket })).status).toBe('done');
  expect((await hasty.call('resume', { ticket })).status).toBe('done');
  expect(tapped()).toEqual(['Navigate up']);
});

test('a device that is paired in Settings answers a card, until it is revoked', async () => {
  onTestFinished(() => ui.page.evaluate(() => window.chaperone.setCompanion({ on: false })));
  const dialog = ui.page.getByRole('dialog');
  await ui.open('Settings');
  await ui.page.getByRole('checkbox', { name: 'Serve the companion page' }).click();
  await ui.button('Test').click();
  await see(ui.page.getByText('leads to this Chaperone')).toBeVisible();
  await ui.button('Pair a device').click();
  const link = await dialog.getByText('#pair=').innerText();
  const device = new Page(new URL(link).origin);
  const { code } = await device.pair(link, '<b>Pixel</b>');
  await see(dialog).toContainText(code);
  await ui.button('Confirm').click();
  await see(ui.page.getByRole('list', { name: 'Paired devices' })).toContainText('<b>Pixel</b>');
  await see(dialog).toBeHidden();
  expect(await violations(ui.page)).toEqual([]);

  await ui.open('Session');
  const reply = tap('Message');
  await see(ui.button('Approve')).toBeVisible();
  const card = await device.until(({ cards }) => cards[0]);
  expect(card.rules).toBeUndefined();
  await device.answer(card.id, { choice: 'approve' });
  expect([(await reply).status, tapped().length]).toEqual(['done', 1]);
  await see(ui.card).toBeHidden();

  await ui.open('Settings');
  await ui.button('Revoke <b>Pixel</b>').click();
  await ui.button('Revoke').click();
  await see(dialog).toBeHidden();
  expect((await device.call('state')).status).toBe(401);
});

test('a call that is cancelled, or whose client dies, takes its card away', async () => {
  const cancel = new AbortController();
  const reply = agent.call('tap', { text: 'Navigate up' }, { signal: cancel.signal });
  await see(ui.card).toBeVisible();
  cancel.abort();
  await expect(reply).rejects.toThrow();
  await see(ui.card).toHaveCount(0);

  const doomed = await ui.connectAgent();
  const lost = doomed.call('tap', { text: 'Navigate up' }).catch(() => 'lost');
  await see(ui.card).toBeVisible();
  doomed.kill();
  expect(await lost).toBe('lost');
  await see(ui.card).toHaveCount(0);
  expect(phone.inputs).toEqual([]);
});

test('a blocked app is refused with no card', async () => {
  expect((await agent.call('launch_app', { app: 'com.example.bank' })).status).toBe('denied');
  phone.open('com.example.bank');
  expect((await agent.call('tap', { x: 200, y: 600 })).status).toBe('denied');
  expect(await agent.call('screenshot')).toMatchObject({ status: 'denied', image: undefined });
  expect(phone.inputs).toEqual([]);
});

test('an approved plan lasts until the computer locks', async () => {
  const plan = agent.call('propose_plan', { goal: 'Tidy up', apps: ['com.example.messages'], actions: 5, minutes: 5 });
  await see(ui.card).toContainText('Up to 5 minutes');
  expect((await answer(plan)).status).toBe('done');
  await see(ui.button('Revoke')).toBeVisible();
  await ui.app.evaluate(({ powerMonitor }) => powerMonitor.emit('lock-screen'));
  await see(ui.button('Revoke')).toBeHidden();
});

test('an approval given during a pause waits for Continue', async () => {
  const reply = tap('Navigate up');
  await see(ui.card).toBeVisible();
  await ui.button('Pause').click();
  await see(ui.page.getByText('The session is paused')).toBeVisible();
  await ui.button('Approve').click();
  await see(ui.button('Approve')).toBeHidden();
  expect(phone.inputs).toEqual([]);
  expect((await answer(reply, 'Continue')).status).toBe('done');
  expect(tapped()).toEqual(['Navigate up']);
});

test('repeated denials hold the session until the person continues', async () => {
  for (const key of ['back', 'home', 'tab']) {
    expect((await answer(agent.call('press', { key }), 'Deny')).status).toBe('denied');
    await see(ui.card).toHaveCount(0);
  }
  await see(ui.page.getByText('Held after repeated denials')).toBeVisible();
  await ui.button('Continue').click();
  await see(ui.button('Pause')).toBeVisible();
  expect(phone.inputs).toEqual([]);
});

test('a waiting card and the mirror are still there after the page has been reloaded', async () => {
  const reply = tap('Navigate up');
  await see(ui.card).toBeVisible();
  await ui.page.addInitScript(() => {
    window.headings = new Set();
    const watcher = new MutationObserver(() => window.headings.add(document.querySelector('h1')?.textContent));
    watcher.observe(document, { childList: true, subtree: true });
  });
  await ui.page.reload();
  await see(ui.page.getByRole('textbox', { name: 'Phone screen' })).toBeVisible();
  expect(await ui.page.evaluate(() => [...window.headings].filter(Boolean))).toEqual(['Session']);
  expect((await answer(reply)).status).toBe('done');
  expect(tapped()).toEqual(['Navigate up']);
});

test('the profile can be switched in the bar', async () => {
  for (const [profile, status] of [
    ['Observe only', 'denied'],
    ['Ask when risky', 'done'],
  ]) {
    await ui.button('Switch profile').click();
    await ui.page.getByRole('menuitem', { name: profile }).click();
    await see(ui.button('Switch profile')).toHaveText(profile);
    expect((await tap('Navigate up')).status).toBe(status);
  }
  expect(tapped()).toEqual(['Navigate up']);
});

test('Always allow and Never allow save rules that can be undone, and the next session starts with them', async () => {
  await draft('See you at six');
  const reply = tap('Send');
  await see(ui.button('Always allow sending messages')).toBeEnabled();
  expect(await violations(ui.page)).toEqual([]);
  expect((await answer(reply, 'Always allow sending messages')).status).toBe('done');
  await see(ui.button('Undo')).toHaveAccessibleDescription('May send messages in Messages.');
  await ui.button('Undo').click();
  await see(ui.button('Undo')).toBeHidden();
  expect((await answer(tap('Delete chat'), 'Never allow deleting')).status).toBe('denied');
  expect((await tap('Delete chat')).status).toBe('denied');
  await ui.stopSession();
  await ui.page.reload();
  await see(ui.page.getByRole('radio', { name: 'Ask every action (my rules)', exact: true })).toBeChecked();
  await ui.page.evaluate(() => window.chaperone.deleteProfile({ id: 'ask-every-action-my-rules.json' }));
});

test('Stop, from another view, voids the card and offers a bundle that verifies', async () => {
  await ui.open('Settings');
  const reply = tap('Delete chat');
  await see(ui.button('Review 1 request')).toBeVisible();
  await ui.stopSession();
  expect((await reply).status).toBe('denied');
  await ui.open('Session');
  const late = tap('Navigate up');
  await ui.page.getByRole('group', { name: 'Session request' }).getByRole('button', { name: 'Deny' }).click();
  expect(await late).toMatchObject({ status: 'denied', isError: true });
  expect(phone.inputs).toEqual([]);
  expect(other.commands.filter((command) => !command.startsWith('getprop'))).toEqual([]);

  const file = join(ui.home, 'session.zip');
  await ui.chooseFile(file);
  await ui.button('Export evidence…').click();
  await ui.button('Save bundle…').click();
  await see(ui.page.getByText(`Saved as ${file}`)).toBeVisible();
  expect((await verifyBundle(file)).session).toMatchObject({ state: 'ended', device: { model: 'First phone' } });
});
