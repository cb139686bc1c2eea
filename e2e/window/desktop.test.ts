import { once } from 'node:events';
import { mkdirSync, mkdtempSync, readFileSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { beforeEach, expect, onTestFinished, test } from 'vitest';
import { logFile } from '../../src/main/system/log';
import { STOP_SHORTCUTS } from '../../src/shared/requests/desktop';
import { see } from './testing/app';
import { violations } from './testing/axe';
import { openApp, type TestApp } from './testing/fixtures';
import { smallPhone } from './testing/phone';

/** Not the usual ones, which another test's app on the same display may hold. */
const KEYS = STOP_SHORTCUTS[1];
let phone: ReturnType<typeof smallPhone>;
let ui: TestApp;

const stateFileIn = (home) => join(home, 'window/state.json');
const onWindow = (method, ...args) =>
  ui.app.evaluate(
    ({ BrowserWindow }, [name, given]) => BrowserWindow.getAllWindows()[0][name](...given),
    [method, args],
  );
const menu = (id) =>
  ui.app.evaluate(({ Menu }, item) => void Menu.getApplicationMenu().getMenuItemById(item).click(), id);
const notices = () => ui.app.evaluate(() => kept.notices.map(({ title, body, actions }) => ({ title, body, actions })));
const tooltip = () => ui.app.evaluate(() => kept.tooltip);
const holdsShortcut = () => ui.app.evaluate(({ globalShortcut }, keys) => globalShortcut.isRegistered(keys), KEYS);
const press = (key) => ui.page.keyboard.press(key);
const hasFocus = (locator) => locator.evaluate((element) => element === document.activeElement);

async function tabTo(locator, key = 'Tab') {
  for (let presses = 0; presses < 40 && !(await hasFocus(locator)); presses++) await press(key);
  await see(locator).toBeFocused();
}

async function startWithAgent() {
  ui.adb.plug(phone);
  phone.openChat('Mum');
  await ui.startSession('Pixel 8');
  return ui.connectAgent();
}

async function keepRunning() {
  await ui.open('Settings');
  await ui.page.getByRole('checkbox', { name: 'Keep running' }).click();
  await see(ui.page.getByRole('checkbox', { name: 'Keep running' })).toBeChecked();
}

beforeEach(async () => {
  phone = smallPhone('usb-1', 'Pixel 8');
  onTestFinished(() => phone.close());
  const home = mkdtempSync(join(tmpdir(), 'chaperone-'));
  mkdirSync(join(home, 'window'));
  const onLostDisplay = { x: 9000, y: -4000, width: 1100, height: 720 };
  writeFileSync(stateFileIn(home), JSON.stringify({ version: 1, maximized: false, full: onLostDisplay }));
  ui = await openApp({ home });
  // A bare X server has no tray and shows no notifications, so this keeps what Electron is handed for them.
  await ui.app.evaluate(({ Notification, Tray, globalShortcut }) => {
    globalThis.kept = { notices: [] };
    Notification.prototype.show = function () {
      kept.notices.push(this);
    };
    Tray.prototype.setToolTip = (text) => Object.assign(kept, { tooltip: text });
    const register = globalShortcut.register.bind(globalShortcut);
    globalShortcut.register = (keys, onPress) => register(keys, Object.assign(kept, { onPress }).onPress);
  });
});

test('by keyboard alone, a newcomer sets up a phone and supervises it, and the log holds nothing shown or typed', async () => {
  await tabTo(ui.button('Set up my phone…'));
  await press('Enter');
  const guide = ui.page.getByRole('dialog');
  await see(guide).toContainText(/Build number.*Auto Blocker.*permission monitoring.*Waiting for a phone/);
  ui.adb.plug(phone, 'unauthorized');
  await see(guide.getByRole('status').last()).toContainText(/unauthorized.*Unlock the phone/);
  ui.adb.plug(phone);
  await tabTo(ui.button('Use this phone'));
  expect(await violations(ui.page)).toEqual([]);
  await press('Enter');
  await see(ui.page.getByRole('radio', { name: 'Pixel 8' })).toBeChecked();

  const agent = await ui.connectAgent();
  await ui.page.getByRole('radio', { name: 'Pixel 8' }).press('Space');
  await tabTo(ui.button('Start session'));
  await press('Enter');
  await see(ui.button('Stop')).toBeVisible();
  phone.openChat('Mum');

  const typed = agent.call('type', { ref: (await agent.call('snapshot')).ref('field'), text: 'Zebra crossing' });
  await tabTo(ui.button('Approve'));
  await see(ui.button('Approve')).toBeEnabled();
  await press('Space');
  expect((await typed).status).toBe('done');
  await see(ui.page.getByRole('region', { name: 'Requests and activity' })).toBeFocused();

  const sent = agent.call('tap', { text: 'Send' });
  await tabTo(ui.card.getByRole('textbox'));
  await ui.page.keyboard.type('Quagga instead');
  await tabTo(ui.button('Deny'));
  await press('Enter');
  expect((await sent).text).toMatch(/^denied.*Quagga instead/s);

  await tabTo(ui.page.getByRole('textbox', { name: 'Phone screen' }), 'Shift+Tab');
  await ui.page.keyboard.type('Okapi');
  await tabTo(ui.button('Hand back'));
  await expect.poll(() => phone.typed).toContain('Okapi');
  await press('Enter');
  await see(ui.page.getByRole('banner')).toContainText('Running');

  await tabTo(ui.button('Pause'), 'Shift+Tab');
  await press('Enter');
  await see(ui.button('Continue')).toBeFocused();
  await press('Enter');
  await tabTo(ui.button('Stop'));
  await press('Enter');
  await see(ui.page.getByText('Session ended')).toBeVisible();
  await tabTo(ui.button('Export evidence…'));
  expect(phone.messages.sent).toEqual([]);

  const log = readFileSync(logFile(ui.home), 'utf8');
  expect(log).toMatch(/"program":"window".*"tool":"tap","status":"denied".*"hold":"takeover".*session-ended/s);
  expect(log).not.toMatch(/Zebra|Quagga|Okapi|Mum|dinner|Pixel|usb-1/);
});

test('a waiting agent and a card call by a notification, which brings the window up and cannot approve', async () => {
  await onWindow('hide');
  const first = await ui.connectAgent({ name: 'first' });
  await expect.poll(notices).toMatchObject([{ title: 'An agent is waiting for a session' }]);
  const second = await ui.connectAgent({ name: 'second' });
  await see(ui.page.getByText('and 1 more are waiting')).toBeVisible();
  await second.close();
  expect([(await notices()).length, await onWindow('isVisible')]).toEqual([1, false]);
  await ui.app.evaluate(() => kept.notices.pop().emit('click'));
  await expect.poll(() => onWindow('isVisible')).toBe(true);
  await first.close();

  const agent = await startWithAgent();
  await keepRunning();
  await onWindow('close');
  await expect.poll(notices).toContainEqual(expect.objectContaining({ title: 'Chaperone is still running' }));
  await ui.app.evaluate(() => kept.notices.splice(0).length);

  const reply = agent.call('tap', { text: 'Send' });
  await expect
    .poll(notices, { timeout: 20_000 })
    .toEqual([{ title: 'A request is waiting for you', body: 'Open Chaperone to see what is asked.', actions: [] }]);
  await expect.poll(tooltip).toBe('Chaperone: 1 request waiting');
  expect(await onWindow('isVisible')).toBe(false);
  await ui.app.evaluate(() => kept.notices.pop().emit('click'));
  await see(ui.card).toBeFocused();
  await press('Enter');
  await press('Space');
  await see(ui.button('Approve')).toBeEnabled();

  await ui.app.evaluate(({ powerMonitor }) => powerMonitor.emit('suspend'));
  expect((await reply).text).toContain('went to sleep');
  await see(ui.card).toHaveCount(0);
  await expect.poll(tooltip).toBe('Chaperone: 1 session running');
  expect(phone.inputs).toEqual([]);
});

test('the global shortcut stops the session and is let go, and the setup checks then follow the phone', async () => {
  ui.adb.plug(phone);
  await ui.startSession('Pixel 8');
  await ui.open('Settings');
  await ui.page.getByRole('combobox', { name: 'Stop from any app' }).selectOption(KEYS);
  await expect.poll(holdsShortcut).toBe(true);
  await ui.open('Session');
  await ui.app.evaluate(() => kept.onPress());
  await see(ui.page.getByText('Session ended')).toBeVisible();
  await expect.poll(holdsShortcut).toBe(false);

  await menu('checks');
  await see(ui.page.getByRole('region', { name: 'In order' })).toContainText(/Pixel 8.*Record.*verify/);
  ui.adb.plug(phone, 'unauthorized');
  await see(ui.page.getByRole('region', { name: 'To fix' })).toContainText(/unauthorized.*Unlock the phone/);
});

// It needs a display of a known size, which only Xvfb gives.
test.runIf(process.platform === 'linux')(
  'the window opens on a display that is here, and quitting ends even an app that keeps running, and keeps its place',
  async () => {
    const { x, y, width, height } = await onWindow('getBounds');
    const area = await ui.app.evaluate(({ screen }) => screen.getPrimaryDisplay().workArea);
    expect({ width, height }).toEqual({ width: 1100, height: 720 });
    expect(Math.min(x, y, area.width - x - width, area.height - y - height)).toBeGreaterThanOrEqual(0);

    await keepRunning();
    const agent = await startWithAgent();
    const reply = agent.call('press', { key: 'home' });
    await see(ui.card).toBeVisible();
    const place = { x: 12, y: 14, width: 1030, height: 710 };
    await onWindow('setBounds', place);
    await expect.poll(() => onWindow('getBounds')).toEqual(place);
    const exit = once(ui.app.process(), 'exit');
    ui.app.process().kill('SIGTERM');
    expect((await exit)[0]).toBe(0);
    expect((await reply).isError).toBe(true);
    expect(phone.inputs).toEqual([]);
    expect(JSON.parse(readFileSync(stateFileIn(ui.home), 'utf8')).full).toEqual(place);
  },
);
