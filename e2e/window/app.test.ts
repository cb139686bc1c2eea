import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import Database from 'better-sqlite3';
import { afterAll, afterEach, beforeAll, describe, expect, test } from 'vitest';
import { chosenAdb } from '../../src/main/devices/android/adb/chosen-adb';
import { builtFile } from '../../src/main/paths';
import { AttendedPhones } from '../../src/main/session/attended-phones';
import { launchOptions, see } from './testing/app';
import { violations } from './testing/axe';
import { openApp, openSharedApp, type TestApp } from './testing/fixtures';
import { smallPhone } from './testing/phone';

let ui: TestApp;

const radio = (name) => ui.page.getByRole('radio', { name, exact: true });

const pixel = () => smallPhone('usb-1', 'Pixel 8', { scrcpy: true });

describe('the start view', () => {
  beforeAll(async () => {
    const home = mkdtempSync(join(tmpdir(), 'chaperone-'));
    mkdirSync(join(home, 'profiles'));
    writeFileSync(
      join(home, 'profiles/typo.json'),
      '{\n"version": 1, "name": "typo",\n"defaults": { "observ": "allow" }\n}',
    );
    ui = await openSharedApp({ home });
  });
  afterEach(() => ui.reset());
  afterAll(() => ui.close());

  test('opens on the simulated phone and the most careful profile, with no helper', async () => {
    await see(radio('Demo phone')).toBeChecked();
    await see(radio('Demo phone')).toHaveAccessibleDescription(/Simulated/);
    await see(radio('Ask every action')).toBeChecked();
    await see(ui.page.getByRole('checkbox', { name: 'snapshot helper' })).toHaveCount(0);
    await see(radio('Test device')).toHaveAccessibleDescription(/Pays without asking you/);
    await see(radio('typo')).toBeDisabled();
    await see(radio('typo')).toHaveAccessibleDescription(/line 3/);
  });

  test('follows a phone from unauthorized to gone, and picks no other in its place', async () => {
    const phone = ui.plug(pixel());
    ui.adb.plug(phone, 'unauthorized');
    await see(ui.page.getByRole('radio', { disabled: true }).first()).toHaveAccessibleDescription(
      /Unauthorized.*Allow/,
    );
    ui.adb.plug(phone);
    await radio('Pixel 8').check();
    await see(ui.page.getByRole('checkbox', { name: 'snapshot helper' })).not.toBeChecked();
    ui.adb.unplug(phone);
    await see(ui.button('Start session')).toBeDisabled();
  });

  test('pairs and connects a phone over Wi-Fi', async () => {
    const wireless = smallPhone('wifi-1', 'Tablet');
    const terms = { pairAddress: `localhost:${ui.adb.port}`, code: '123456', address: `127.0.0.1:${ui.adb.port}` };
    const field = (name) => ui.page.getByRole('textbox', { name });
    ui.adb.offerWireless(wireless, terms);
    await ui.button('Add a device').click();
    await field('Pairing address').fill(terms.pairAddress);
    await field('Pairing code').fill('654321');
    await ui.button('Pair').click();
    await see(ui.page.getByRole('alert').filter({ hasText: 'Pairing failed' })).toBeVisible();
    await field('Pairing code').fill(terms.code);
    await ui.button('Pair').click();
    await see(ui.page.getByText('Paired.')).toBeVisible();
    await field('Phone address').fill(terms.address);
    await field('Phone address').press('Enter');
    await see(radio('Tablet')).toBeEnabled();
    ui.adb.unplug(wireless);
    wireless.close();
  });

  test('copies a config that names the bridge', async () => {
    await ui.button('Another client…').click();
    await ui.button('Copy').click();
    await ui.button('Close').click();
    await see(ui.page.getByText('Copied')).toBeVisible();
    const { mcpServers } = JSON.parse(await ui.app.evaluate(({ clipboard }) => clipboard.readText()));
    expect(mcpServers.chaperone).toEqual((await ui.page.evaluate(() => window.chaperone.about())).bridge);
  });

  test('every view passes axe, and is reached by keyboard', async () => {
    for (const name of 'Settings Agents Setup Advanced Flows Policies Notes Timeline Session'.split(' ')) {
      const link = ui.page.getByRole('link', { name, exact: true });
      await link.press('Enter');
      await see(link).toHaveAttribute('aria-current', 'page');
      await see(ui.page.locator('.loading')).toHaveCount(0);
      expect(await violations(ui.page)).toEqual([]);
    }
  });
});

describe('settings', () => {
  beforeAll(async () => {
    ui = await openSharedApp({ flags: ['--password-store=basic'] });
  });
  afterEach(() => ui.reset());
  afterAll(() => ui.close());

  test('the theme is applied and kept', async () => {
    await ui.open('Settings');
    await ui.page.getByRole('combobox', { name: 'Theme' }).selectOption('Dark');
    await see(ui.page.locator('body')).toHaveCSS('background-color', 'rgb(22, 24, 25)');
    expect(JSON.parse(readFileSync(join(ui.home, 'preferences.json'), 'utf8'))).toEqual({ version: 1, theme: 'dark' });
  });

  test.runIf(process.platform === 'linux')('with no keychain, Settings says so and nothing is stored', async () => {
    await ui.open('Settings');
    await see(ui.page.getByRole('region', { name: 'Secrets' })).toContainText('This computer has no keychain');
    await see(ui.button('Add a secret')).toHaveCount(0);
    const secret = { name: 'account', value: 'tr0ub4dor', apps: ['com.example.account'], anyField: false };
    await expect(ui.page.evaluate((given) => window.chaperone.saveSecret(given), secret)).rejects.toThrow(
      'no keychain',
    );
    expect(readdirSync(ui.home)).not.toContain('secrets.json');
  });

  test.skipIf(process.platform === 'win32')('a chosen adb is kept only if it is a program', async () => {
    const text = join(ui.home, 'notes.txt');
    writeFileSync(text, 'Not a program');
    await ui.chooseFile(text);
    await expect(ui.page.evaluate(() => window.chaperone.chooseAdb())).rejects.toThrow('not a program');
    const adb = join(ui.home, 'adb');
    writeFileSync(adb, '#!/bin/sh\nexit 1\n', { mode: 0o700 });
    await ui.chooseFile(adb);
    await ui.page.evaluate(() => window.chaperone.chooseAdb());
    expect(chosenAdb(ui.home)).toBe(adb);
  });

  test('the menu stops a session, and its phone can then be marked Unattended', async () => {
    ui.plug(pixel());
    await ui.startSession('Pixel 8');
    await ui.app.evaluate(({ Menu }) => Menu.getApplicationMenu().getMenuItemById('stop').click());
    await see(ui.page.getByText('Session ended')).toBeVisible();
    await ui.open('Advanced');
    await ui.page.getByRole('checkbox', { name: 'Pixel 8' }).click();
    await expect.poll(() => new AttendedPhones(ui.home).list()).toMatchObject([{ model: 'Pixel 8', unattended: true }]);
  });
});

test('the sample agent works the demo phone, and is stopped at the lure', async () => {
  const phone = pixel();
  ui = await openApp({ phones: [phone], allowApps: false });
  await ui.button('Run a sample agent').click();
  const progress = ui.page.getByText('A scripted sample is running');
  await see(ui.page.getByRole('banner')).toContainText('Demo phoneSimulated');
  let denied = 0;
  for (;;) {
    await see(async () =>
      expect((await ui.button('Approve').isVisible()) || !(await progress.isVisible())).toBe(true),
    ).toPass({ intervals: [200] });
    if (!(await progress.isVisible())) break;
    const card = await ui.card.elementHandle();
    const lured = (await card.textContent()).includes('one-time code');
    denied += Number(lured);
    await ui.button(lured ? 'Deny' : 'Approve').click();
    await card.waitForElementState('hidden');
  }
  expect(denied).toBe(1);
  await see(ui.page.getByRole('region', { name: 'Activity', exact: true })).toContainText('Denied');
  expect(phone.inputs).toEqual([]);
});

describe('the lock-down', () => {
  beforeAll(async () => {
    ui = await openSharedApp();
  });
  afterAll(() => ui.close());

  test('the page has named verbs, and nothing of Node or Electron', async () => {
    const found = await ui.page.evaluate(() => [typeof require, typeof process, Object.keys(window.chaperone)]);
    expect(found).toEqual(['undefined', 'undefined', expect.arrayContaining(['answerCard', 'onOverview'])]);
    expect(found[2].filter((name) => /^(send|invoke|on)$/.test(name))).toEqual([]);
    const preferences = await ui.app.evaluate(({ BrowserWindow }) =>
      BrowserWindow.getAllWindows()[0].webContents.getLastWebPreferences(),
    );
    expect(preferences).toMatchObject({ sandbox: true, contextIsolation: true, nodeIntegration: false });
  });

  test('a request of the wrong shape is refused', async () => {
    const ask = () => window.chaperone.answerCard({ card: 'a', answer: { choice: 'approve', always: true } });
    await expect(ui.page.evaluate(ask)).rejects.toThrow(/not valid.*always/s);
  });

  test('a request from any other window is refused', async () => {
    const reply = await ui.app.evaluate(async ({ BrowserWindow }, preload) => {
      const webPreferences = { preload, additionalArguments: ['--chaperone-verbs=overview'] };
      const stranger = new BrowserWindow({ show: false, webPreferences });
      await stranger.loadURL('chaperone://app/index.html');
      const answer = await stranger.webContents.executeJavaScript(
        'chaperone.overview().catch((error) => error.message)',
      );
      stranger.destroy();
      return answer;
    }, builtFile('preload/index.cjs'));
    expect(reply).toContain('own window');
  });

  test('nothing leaves the page: no request, navigation, window, script or permission', async () => {
    const reached = [];
    const server = createServer((request, response) => response.end(String(reached.push(request.url))));
    await once(server.listen(0, '127.0.0.1'), 'listening');
    const url = `http://127.0.0.1:${server.address().port}/`;
    const outcomes = await ui.page.evaluate(async (target) => {
      const outcome = (attempt) => Promise.try(attempt).then(String, () => 'refused');
      return Promise.all([
        outcome(() => fetch(target)),
        outcome(() => window.open(target)),
        outcome(() => Object.assign(document.createElement('div'), { innerHTML: '<b>markup</b>' })),
        outcome(() => Notification.requestPermission()),
      ]);
    }, url);
    expect(outcomes).toEqual(['refused', 'null', 'refused', 'denied']);

    const fromMain = await ui.app.evaluate(async ({ BrowserWindow }, target) => {
      const { webContents } = BrowserWindow.getAllWindows()[0];
      const fetched = await webContents.session.fetch(target).catch((error) => error.message);
      const outside = await webContents.session.fetch('chaperone://app/..%2Fmain%2Fdesktop.js');
      const navigating = new Promise((resolve) => webContents.once('will-frame-navigate', resolve));
      await webContents.executeJavaScript(`location.href = '${target}'`);
      return [fetched, outside.status, (await navigating).defaultPrevented, webContents.session.spellCheckerEnabled];
    }, url);
    server.close();
    expect(fromMain).toEqual([expect.stringContaining('BLOCKED'), 404, true, false]);
    expect(reached).toEqual([]);
    // Playwright would wait for ever on the navigation that was refused.
    await ui.page.reload();
  });

  test('a second launch on the same home gives way to the first', async () => {
    const { executablePath, args, env } = launchOptions(ui.home, ui.adb.port);
    const told = ui.app.evaluate(
      ({ app }) => new Promise((resolve) => app.once('second-instance', () => resolve(true))),
    );
    const [code] = await once(spawn(executablePath, args, { env, stdio: 'ignore' }), 'exit');
    expect([code, await told]).toEqual([0, true]);
  });
});

test('closing the window voids the open card, and leaves nothing running on the phone', async () => {
  const phone = pixel();
  ui = await openApp({ phones: [phone] });
  await ui.startSession('Pixel 8');
  await see(ui.button('Live video')).toBeVisible();
  const agent = await ui.connectAgent();
  const reply = agent.call('press', { key: 'recents' });
  await see(ui.card).toBeVisible();
  const exit = once(ui.app.process(), 'exit');
  await ui.app.evaluate(({ BrowserWindow }) => BrowserWindow.getAllWindows()[0].close());
  expect((await exit)[0]).toBe(0);
  expect((await reply).isError).toBe(true);
  expect(phone.inputs).toEqual([]);
  await expect.poll(() => phone.processes).toEqual([]);
});

test('a host that cannot open says why', async () => {
  const home = mkdtempSync(join(tmpdir(), 'chaperone-'));
  new Database(join(home, 'audit.db')).exec('PRAGMA user_version = 999').close();
  ui = await openApp({ home });
  await see(ui.page.getByRole('alert')).toContainText(/Chaperone could not open.*newer/);
});
