import { mkdirSync, mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { afterAll, afterEach, beforeAll, expect, test } from 'vitest';
import { clientOn } from '../../src/main/clients/known-clients';
import { freePort } from '../../src/main/mcp/testing/rig';
import { see } from './testing/app';
import { violations } from './testing/axe';
import { openSharedApp, type TestApp } from './testing/fixtures';
import { smallPhone } from './testing/phone';

const CLAUDE = '{\n  "theme": "dark",\n  "mcpServers": {\n    "mobile": { "command": "mobile-mcp" }\n  }\n}\n';

let home: string;
const fileOf = (id) => clientOn({ platform: process.platform, home: join(home, 'user'), env: {} }, id).file;
const read = (id) => readFileSync(fileOf(id), 'utf8');
let ui: TestApp;
const region = (name) => ui.page.getByRole('region', { name, exact: true });
const dialog = () => ui.page.getByRole('dialog');

function writeConfigs() {
  rmSync(dirname(fileOf('claude-desktop')), { recursive: true, force: true });
  for (const [id, text] of Object.entries({ 'claude-code': CLAUDE, cursor: '{}', codex: 'model = ' })) {
    mkdirSync(dirname(fileOf(id)), { recursive: true });
    writeFileSync(fileOf(id), text);
  }
}

beforeAll(async () => {
  home = mkdtempSync(join(tmpdir(), 'chaperone-'));
  writeConfigs();
  ui = await openSharedApp({ home, phones: [smallPhone('TEST0001', 'Test phone')] });
  await ui.resize(1024, 700);
});

afterEach(async () => {
  writeConfigs();
  await ui.page.evaluate(() => window.chaperone.changeAgentAccess({ requireKeys: false, http: false }));
  await ui.reset();
});

afterAll(() => ui?.close());

test('a client is connected from the start view, with its rules, and disconnected again', async () => {
  await ui.button('Connect Claude Code').click();
  await see(region('The change')).toContainText('Bash(adb:*)');
  await dialog().getByRole('checkbox', { name: 'Switch off “mobile”' }).check();
  await see(region('The change')).toContainText('.chaperone-off');
  expect(read('claude-code')).toBe(CLAUDE);
  expect(await violations(ui.page)).toEqual([]);
  await ui.button('Connect').click();
  await see(ui.button('Claude Code is connected')).toBeVisible();
  const { mcpServers } = JSON.parse(read('claude-code'));
  expect(Object.keys(mcpServers)).toEqual(['chaperone']);
  await ui.connectAgent({ bridge: mcpServers.chaperone });

  await ui.open('Agents');
  await see(region('Here now')).toContainText('Claude Code self-declared');
  await see(region('Clients')).toContainText('This file cannot be used: line 1');
  await see(ui.button('Connect: Codex')).toHaveCount(0);
  await ui.button('Disconnect: Claude Code').click();
  await ui.button('Disconnect').click();
  await see(ui.button('Connect: Claude Code')).toBeVisible();
  await see(region('Clients')).toContainText('"mobile", which can probably reach a phone with no supervision');
  expect(JSON.parse(read('claude-code'))).toEqual(JSON.parse(CLAUDE));
});

test.runIf(process.platform === 'linux')('Claude Desktop is connected only once it has quit', async () => {
  const lock = join(dirname(fileOf('claude-desktop')), 'SingletonLock');
  mkdirSync(dirname(lock), { recursive: true });
  symlinkSync(`computer-${process.pid}`, lock);
  await ui.open('Agents');
  await ui.button('Connect: Claude Desktop').click();
  await see(dialog()).toContainText('Quit Claude Desktop first');
  await ui.button('Connect').click();
  await see(dialog()).toContainText('Claude Desktop is running');
  writeFileSync(fileOf('claude-desktop'), '{"preferences": {}}');
  rmSync(lock);
  await ui.button('Connect').click();
  await see(ui.button('Disconnect: Claude Desktop')).toBeVisible();
  expect(Object.keys(JSON.parse(read('claude-desktop'))).sort()).toEqual(['mcpServers', 'preferences']);
});

test('a key is shown once, given to a client, named on its card, and revoked', async () => {
  await ui.open('Advanced');
  await ui.page.getByRole('checkbox', { name: 'Require a key' }).click();
  await see(region('Who may connect')).toContainText('turned away');
  await ui.button('New key').click();
  await dialog().getByRole('textbox', { name: 'Name' }).fill('Shop tests');
  await dialog().getByRole('combobox', { name: 'Ceiling' }).selectOption({ label: 'Ask every action' });
  await dialog().getByRole('radio', { name: 'Only these' }).check();
  await dialog().getByRole('checkbox', { name: 'Test phone' }).check();
  expect(await violations(ui.page)).toEqual([]);
  await ui.button('Create key').click();
  const key = await dialog().locator('pre').innerText();
  await ui.button('Give it to Cursor').click();
  await ui.button('Connect').click();
  await see(dialog()).toHaveCount(0);
  expect(await ui.page.content()).not.toContain(key);

  await ui.startSession('Test phone', 'Test device');
  const agent = await ui.connectAgent({ bridge: JSON.parse(read('cursor')).mcpServers.chaperone });
  const reply = agent.call('press', { key: 'home' });
  await see(ui.card).toContainText('Shop tests');
  await see(ui.card.getByRole('img', { name: 'Verified:', exact: true })).toBeVisible();
  await ui.open('Advanced');
  await see(region('Keys')).toContainText('Only Test phone · Ceiling: Ask every action');
  await ui.button('Revoke: Shop tests').click();
  await ui.button('Revoke').click();
  expect((await reply).text).toContain('revoked');
  await ui.open('Agents');
  await see(ui.button('Give it a key: Cursor')).toBeVisible();
  await ui.open('Timeline');
  await see(ui.page.getByRole('main')).toContainText(`Shop tests key ${key.slice(0, 11)}`);
});

test('HTTP is switched on, and needs a key', async () => {
  const port = await freePort();
  await ui.page.evaluate((chosen) => window.chaperone.changeAgentAccess({ port: chosen }), port);
  await ui.open('Advanced');
  await ui.page.getByRole('checkbox', { name: 'Serve HTTP' }).click();
  const url = `http://127.0.0.1:${port}/mcp`;
  await see(region('Who may connect')).toContainText(url);
  expect((await fetch(url, { method: 'POST' })).status).toBe(401);
  expect(await violations(ui.page)).toEqual([]);
});
