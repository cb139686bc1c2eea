import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, afterEach, beforeAll, beforeEach, describe, expect, test } from 'vitest';
import { openAudit } from '../../src/main/audit/audit';
import { recordedHome } from '../../src/main/audit/testing/record';
import { intentOf, start } from '../../src/main/audit/testing/samples';
import { connectAgent } from '../testing/agent';
import { see } from './testing/app';
import { violations } from './testing/axe';
import { openApp, openSharedApp, type TestApp } from './testing/fixtures';
import { SMALL, smallPhone } from './testing/phone';
import { timelineOf } from './testing/timeline';

const MARKUP = '<img src=x onerror=alert(1)> & <b>bold</b>';

let ui: TestApp;
let timeline: ReturnType<typeof timelineOf>;

async function answered(agent, button, tool, args) {
  const reply = agent.call(tool, args);
  await see(timeline.rows.first()).toContainText('Waiting');
  await ui.open('Session');
  await ui.button(button).click();
  await ui.open('Timeline');
  return reply;
}

async function openTimeline(app) {
  ui = app;
  timeline = timelineOf(ui);
  await ui.resize(1024, 700);
  await ui.open('Timeline');
}

/** Has the agent's Delete chat denied, and its Navigate up approved. Gives the bounds of the second target. */
async function recordTwoTaps(phone, agent) {
  await ui.startSession('First phone');
  await ui.open('Timeline');
  await timeline.showAll();
  phone.receive('Mum', '东京见 مرحبا');
  phone.openChat('Mum');
  expect((await answered(agent, 'Deny', 'tap', { text: 'Delete chat', reason: MARKUP })).status).toBe('denied');
  const back = phone.boundsOf('Navigate up');
  expect((await answered(agent, 'Approve', 'tap', { text: 'Navigate up' })).status).toBe('done');
  return back;
}

test('actions and notes show as they happen, on return below a waiting card, and after Stop', async () => {
  const phone = smallPhone('first', 'First phone');
  await openTimeline(await openApp({ phones: [phone] }));
  await see(ui.page.getByText('Nothing has been recorded yet')).toBeVisible();
  const agent = await ui.connectAgent({ name: 'test-agent' });
  const back = await recordTwoTaps(phone, agent);
  await see(timeline.row('Delete the chat')).toContainText('Denied by you');
  await see(timeline.row('Navigate up')).toContainText('Done, allowed by you');
  await see(timeline.row('Navigate up')).not.toContainText('test-agent');

  await see(timeline.title).toHaveText('Tap "Navigate up" in Messages');
  await see(timeline.step.getByAltText('The screen after')).toBeVisible();
  const mark = await timeline.step.locator('.outline').boundingBox();
  const picture = await timeline.step.getByAltText('The screen before').boundingBox();
  expect((mark.x - picture.x) / picture.width).toBeCloseTo(back.x / SMALL.width, 2);
  expect((mark.y - picture.y) / picture.height).toBeCloseTo(back.y / SMALL.height, 2);

  const note = ui.page.getByRole('textbox', { name: 'Note' });
  await timeline.pick('Delete the chat');
  await note.fill('=1+1 walrus');
  await agent.call('note', { text: 'A walrus was seen' });
  await see(timeline.row('walrus')).toBeVisible();
  await timeline.pick('Navigate up');
  await see(note).toHaveValue('');
  await timeline.pick('Delete the chat');
  await note.press('Enter');
  await see(timeline.step.getByRole('list', { name: 'Notes' })).toContainText('=1+1 walrus');
  await timeline.search.fill('walrus');
  await see(timeline.rows).toHaveText([/A walrus was seen/, /Delete the chat/]);

  await ui.open('Session');
  phone.openChat('Mum');
  const power = (event) => ui.app.evaluate(({ powerMonitor }, name) => void powerMonitor.emit(name), event);
  const lapsing = agent.call('tap', { text: 'Navigate up' });
  await see(ui.card).toBeVisible();
  await power('suspend');
  await lapsing;
  const waiting = agent.call('tap', { text: 'Delete chat' });
  await see(ui.card).toContainText('Delete');
  await see(ui.button('Approve')).toBeEnabled();
  const place = await ui.button('Approve').boundingBox();
  await power('resume');
  const away = ui.page.getByRole('region', { name: 'While you were away' });
  await see(away).toContainText(/did not run.*Navigate up.*sleep/);
  await see(away).not.toContainText('Delete');
  expect(await ui.button('Approve').boundingBox()).toEqual(place);
  await ui.button('Dismiss what you missed').click();
  await see(away).toBeHidden();
  await ui.stopSession();
  await waiting;
  await see(ui.page.getByRole('status').filter({ hasText: 'Session ended' })).toContainText(/Denied.*5 actions/);
});

describe('a record that these tests only read', () => {
  beforeAll(async () => {
    const phone = smallPhone('first', 'First phone');
    await openTimeline(await openSharedApp({ phones: [phone] }));
    const agent = await connectAgent(ui.home, { name: 'test-agent' });
    await recordTwoTaps(phone, agent).finally(agent.close);
    await timeline.pick('Delete the chat');
    await ui.page.getByRole('textbox', { name: 'Note' }).fill('=1+1 walrus');
    await ui.page.keyboard.press('Enter');
    await see(timeline.step.getByRole('list', { name: 'Notes' })).toBeVisible();
    await ui.reset();
  });
  beforeEach(async () => {
    await ui.open('Timeline');
    await timeline.showAll();
  });
  afterEach(() => ui.reset());
  afterAll(() => ui.close());

  test('a task leads with its receipt, opens onto its actions by keyboard, and saves as a page', async () => {
    await ui.button('Tasks').click();
    await see(timeline.tasks).toHaveText([/gave no plan.*Denied.*2 actions/]);
    expect(await violations(ui.page)).toEqual([]);
    await timeline.tasks.press('Enter');
    await see(timeline.rows).toHaveText([/Navigate up/, /Delete the chat/]);
    await see(timeline.list).toBeFocused();

    await ui.button('Receipt…').click();
    await ui.chooseFile(join(ui.home, 'task.pdf'));
    await ui.button('Save as PDF…').click();
    await see(ui.page.getByRole('dialog')).toBeHidden();
    expect(readFileSync(join(ui.home, 'task.pdf'), 'latin1')).toMatch(/^%PDF/);
    await ui.button('Receipt…').click();
    await timeline.filter('Receipt for', 'chosen');
    await ui.page.getByRole('checkbox', { name: 'Delete the chat' }).check();
    await ui.chooseFile(join(ui.home, 'chosen.html'));
    await ui.button('Save as web page…').click();
    await see(ui.page.getByRole('dialog')).toBeHidden();
    const page = readFileSync(join(ui.home, 'chosen.html'), 'utf8');
    expect([page.includes('Delete the chat'), page.includes('Navigate up')]).toEqual([true, false]);

    await ui.button('Tasks').press('Enter');
    await see(timeline.tasks).toBeFocused();
  });

  test('a step names its decider and reasons, and keeps the agent’s claim apart, as text', async () => {
    await timeline.pick('Delete the chat');
    await see(timeline.step.getByRole('heading', { level: 4 })).toContainText('Denied by you after');
    await see(timeline.step.getByRole('listitem').first()).toContainText(/delete/i);
    await see(timeline.step.locator('blockquote')).toHaveText(`The agent’s claim, not checked${MARKUP}`);
    await ui.button('Filters').click();
    await timeline.step.getByText('Screen text before').click();
    await see(timeline.step.getByRole('region', { name: 'Screen text before' })).toContainText('东京见');
    expect(await violations(ui.page)).toEqual([]);
  });

  test('search finds screen text in any script, and nothing typed is a syntax error', async () => {
    for (const text of ['东京', 'مرحبا']) {
      await timeline.search.fill(text);
      await see(timeline.list).toHaveAttribute('aria-busy', 'false');
      await see(timeline.rows).toHaveText([/Navigate up.*东京见/, /Delete the chat.*东京见/]);
      expect(await ui.page.evaluate(() => [...CSS.highlights.get('found')].map(String))).toEqual([text, text]);
    }
    await timeline.search.fill('"zz* -q AND (');
    await see(ui.page.getByText('No action matches')).toBeVisible();
    await timeline.search.clear();
    await timeline.search.pressSequentially('onerror');
    await see(timeline.rows).toHaveText([/Delete the chat/]);
  });

  test('a slow answer to an earlier search is never shown', async () => {
    await ui.app.evaluate(({ ipcMain }) => {
      const channel = 'request:searchTimeline';
      const answer = ipcMain._invokeHandlers.get(channel);
      const held = Promise.withResolvers();
      globalThis.release = held.resolve;
      ipcMain.removeHandler(channel);
      ipcMain.handle(channel, async (event, input) => {
        if (input.query.text === 'started') await held.promise;
        return answer(event, input);
      });
    });
    await timeline.search.fill('Tap');
    await see(timeline.rows).toHaveCount(2);
    await ui.page.evaluate(() => {
      const note = () => {
        window.sawStale ||= document.querySelector('[role=listbox]')?.textContent.includes('Session started');
      };
      new MutationObserver(note).observe(document.body, { childList: true, subtree: true });
    });
    await timeline.search.fill('started');
    await timeline.search.fill('onerror');
    await ui.app.evaluate(() => globalThis.release());
    await see(timeline.rows).toHaveText([/Delete the chat/]);
    expect(await ui.page.evaluate(() => window.sawStale)).toBe(false);
  });

  test('each filter narrows the list, and the CSV file holds what is listed', async () => {
    await ui.button('Filters').click();
    const both = [/Navigate up/, /Delete the chat/];
    for (const [name, value, expected] of [
      ['App', 'com.example.messages', both],
      ['Tool', 'tap', both],
      ['Decision', 'Asked about', both],
      ['Risk', 'Routine input', [/Navigate up/]],
      ['Outcome', 'Denied', [/Delete the chat/]],
    ]) {
      await timeline.filter(name, value);
      await see(timeline.rows).toHaveText(expected);
      await timeline.showAll();
      await see(timeline.row('Session started')).toBeVisible();
    }
    await ui.page.getByLabel('To', { exact: true }).fill('2020-01-01');
    await see(ui.page.getByText('No action matches')).toBeVisible();
    await timeline.showAll();
    await ui.page.getByLabel('From', { exact: true }).fill('2020-01-01');
    await timeline.filter('Outcome', 'Denied');
    await see(timeline.rows).toHaveCount(1);

    const file = join(ui.home, 'denied.csv');
    await ui.chooseFile(file);
    await ui.button('Export CSV…').click();
    await see(ui.page.getByText(`Saved 1 row as ${file}`)).toBeVisible();
    expect(readFileSync(file, 'utf8')).toContain("'=1+1 walrus");
  });
});

test('a long session from another process scrolls, holds still as it grows, and scrubs', async () => {
  const { home } = recordedHome();
  await openTimeline(await openApp({ home }));
  await timeline.showAll();
  await ui.button('Filters').click();
  const audit = openAudit(ui.home);
  const session = audit.begin({ ...start, mode: 'serve' });
  const record = (number) => session.intent(intentOf(`Tap item ${number}.`)).outcome({ status: 'done' });
  for (let number = 1; number <= 420; number++) record(number);
  await see(timeline.rows.first()).toContainText('Tap item 420.');
  await timeline.filter('Agent', 'courier');
  await see(timeline.row('Open prize.example')).toBeVisible();
  await timeline.showAll();
  await timeline.filter('Session', session.id);
  await see(timeline.title).toHaveText('Tap item 420.');

  await timeline.list.press('ArrowDown');
  await see(timeline.title).toHaveText('Tap item 419.');

  const strip = ui.page.getByRole('slider', { name: 'Filmstrip' });
  await strip.press('Home');
  await see(timeline.row('Tap item 1.')).toBeInViewport();
  await timeline.list.press('End');
  await see(timeline.title).toContainText('Session started on Pixel 8');
  expect(await timeline.rows.count()).toBeLessThan(30);

  const { x, y, width } = await strip.boundingBox();
  await ui.page.mouse.move(x + 1, y + 20);
  await ui.page.mouse.down();
  await ui.page.mouse.move(x + width + 30, y + 20, { steps: 4 });
  await ui.page.mouse.up();
  await see(timeline.title).toHaveText('Tap item 420.');
  for (const key of ['Home', 'PageUp', 'PageUp', 'ArrowRight']) await strip.press(key);
  await see(strip).toHaveAttribute('aria-valuenow', '22');
  await see(timeline.row('Tap item 22.')).toBeInViewport();

  const place = await timeline.row('Tap item 22.').boundingBox();
  record(421);
  await see(strip).toHaveAttribute('aria-valuemax', '421');
  await see(timeline.row('Tap item 22.')).toHaveAttribute('aria-posinset', '400');
  expect(await timeline.row('Tap item 22.').boundingBox()).toEqual(place);
  await ui.button('Follow live').click();
  await see(timeline.title).toHaveText('Tap item 421.');
  audit.close();
});
