import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, afterEach, beforeAll, beforeEach, expect, onTestFinished, test } from 'vitest';
import { see } from './testing/app';
import { violations } from './testing/axe';
import { openSharedApp, type TestApp } from './testing/fixtures';
import { smallPhone } from './testing/phone';

const SHOP_QA = {
  version: 1,
  name: 'Shop QA',
  defaults: { observe: 'allow', private: 'deny', interact: 'allow', consequential: 'ask', manage: 'ask' },
  apps: { only: ['com.example.shop', 'com.example.messages'], block: ['com.example.admin', 'org.work.*'] },
  rules: [{ decision: 'deny', tools: ['tap'], labels: ['Delete chat'], reason: 'Keep the history' }],
  install: { folders: ['/builds/my app'], permissions: ['android.permission.CAMERA'] },
  schemes: ['myshop'],
  limits: { actions: 500 },
};

let phone: ReturnType<typeof smallPhone>;

let ui: TestApp;

const fileOf = (name) => join(ui.home, 'profiles', name);
const saved = (name) => JSON.parse(readFileSync(fileOf(name), 'utf8'));
const item = (name) => ui.page.getByRole('option', { name, exact: true });
const field = (name) => ui.page.getByRole('textbox', { name, exact: true });
const group = (name) => ui.page.getByRole('group', { name, exact: true });
const editor = () => ui.page.getByRole('region', { name: 'Profile', exact: true });
const dialog = () => ui.page.getByRole('dialog');
const decision = (kind, name) => ui.page.getByRole('radiogroup', { name: kind }).getByRole('radio', { name });

async function save() {
  await ui.button('Save').click();
  await see(editor().getByText('Saved', { exact: true })).toBeVisible();
}

async function discard() {
  await ui.button('Discard').click();
  await dialog().getByRole('button', { name: 'Discard' }).click();
  await see(dialog()).toBeHidden();
}

async function writeByHand(name, text) {
  mkdirSync(fileOf(''), { recursive: true });
  writeFileSync(fileOf(name), text);
  await ui.page.evaluate(() => window.dispatchEvent(new Event('focus')));
}

async function importText(text) {
  const file = join(ui.home, 'to-import.json');
  writeFileSync(file, text);
  await ui.chooseFile(file);
  await ui.open('Advanced');
  await ui.button('Import…').click();
}

async function openShopQa(changes = {}) {
  await writeByHand('shop-qa.json', JSON.stringify({ ...SHOP_QA, ...changes }));
  await item('Shop QA').click();
}

async function enter(name, text) {
  await field(name).fill(text);
  await field(name).press('Enter');
}

beforeAll(async () => {
  ui = await openSharedApp();
  await ui.resize(1024, 700);
});

beforeEach(async () => {
  phone = await ui.plugAndList(smallPhone('test', 'Test phone'));
  await ui.open('Policies');
  await see(editor()).toBeVisible();
});

afterEach(async () => {
  rmSync(fileOf(''), { recursive: true, force: true });
  await ui.page.evaluate(() => localStorage.clear());
  await ui.reset();
});

afterAll(() => ui?.close());

test('a built-in is read-only, and a copy of it can be filled in, with apps from a phone that has no session', async () => {
  await item('Ask when risky').click();
  await see(editor()).toContainText('A built-in profile cannot be changed');
  await see(editor().locator('input')).toHaveCount(0);

  await ui.button('Make a copy').click();
  await see(field('Name')).toHaveValue('Copy of Ask when risky');
  await field('Name').fill('Shop QA');
  await decision('Private data', 'Deny').check();
  await ui.page.getByRole('checkbox', { name: 'Keep agents to certain apps' }).check();
  await group('Allowed apps').getByRole('button', { name: 'Pick apps…' }).click();
  for (const name of ['Shop', 'Messages']) await dialog().getByRole('checkbox', { name, exact: true }).check();
  await field('Search apps').fill('bank');
  await see(dialog().getByRole('checkbox')).toHaveAccessibleDescription(/Blocked by default/);
  await ui.button('Done').click();
  await field('Blocked apps').fill('com.example.admin, org.work.*');
  await ui.button('Add a rule').click();
  await see(field('Words on the control')).toBeFocused();
  await ui.page.keyboard.type('Delete chat\n');
  await ui.button('What the agent does').click();
  await see(ui.page.getByRole('checkbox', { name: 'Read the screen' })).toBeFocused();
  await ui.page.getByRole('checkbox', { name: 'Tap' }).check();
  await field('Reason').fill('Keep the history');
  await see(group('Rule 1')).toContainText(
    'Denies anything on a control that says "Delete chat" when the agent tries to tap.',
  );
  await field('Actions in a session').fill(' 500 ');
  await editor().getByText('Advanced').click();
  await ui.chooseFile('/builds/my app');
  await ui.button('Choose…').click();
  await see(group('Folders that apps may be installed from')).toContainText('/builds/my app');
  await field('Permissions that may be granted').fill('android.permission.CAMERA');
  await field('Kinds of link, besides http and https').fill('myshop');
  await save();

  expect(saved('shop-qa.json')).toEqual(SHOP_QA);
  expect(phone.inputs).toEqual([]);
});

test('rules are said in plain words, and one that can never apply is flagged and fixed', async () => {
  await openShopQa({ rules: [{ decision: 'allow', labels: ['Share'] }] });
  await see(group('Rule 1')).toContainText('This never allows a button that says "Share"');
  await ui.button('Allow sharing').click();
  for (const [lead, words] of [
    ['Never', 'delete'],
    ['Ask before', 'paying'],
    ['May', 'send messages'],
  ]) {
    await ui.button(`${lead}…`).click();
    await ui.page.getByRole('menuitem', { name: `${lead} ${words}`, exact: true }).click();
  }
  await see(field('App')).toBeFocused();
  await ui.page.keyboard.type('Messages\n');
  await see(group('Rule 4')).toContainText('May send messages in Messages.');
  await save();
  expect(saved('shop-qa.json').rules).toEqual([
    { decision: 'allow', kinds: ['share'], labels: ['Share'] },
    { decision: 'deny', kinds: ['delete'] },
    { decision: 'ask', kinds: ['pay'] },
    { decision: 'allow', kinds: ['send'], apps: ['com.example.messages'] },
  ]);
});

test('mistakes are shown at their fields and block saving, and edits outlast the view and the page', async () => {
  await openShopQa();
  await field('Name').fill('observe ONLY');
  await field('Minutes in a session').fill('1.000');
  await field('Blocked apps').fill('com.example.bank!');
  await ui.button('Edit rule 1').click();
  await ui.button('Remove Delete chat').click();
  await ui.button('Save').click();
  await see(field('Name')).toBeFocused();
  await see(field('Name')).toHaveAccessibleDescription('Another profile has this name.');
  await see(field('Minutes in a session')).toHaveAccessibleDescription(/whole number/);
  await see(field('Blocked apps')).toHaveAccessibleDescription(/bank!.* is neither an app’s name nor an id/);
  await see(field('Words on the control')).toHaveAccessibleDescription('Choose at least one.');
  await see(editor()).toContainText('4 things to fix');
  expect(await violations(ui.page)).toEqual([]);

  await ui.open('Agents');
  await ui.page.reload();
  await ui.open('Policies');
  await see(field('Minutes in a session')).toHaveValue('1.000');
  await discard();
  await see(field('Name')).toHaveValue('Shop QA');
  expect(saved('shop-qa.json')).toEqual(SHOP_QA);
});

test('a typed name becomes the app’s id, and whatever matches no app is flagged, saved or not', async () => {
  await openShopQa({ rules: [{ decision: 'ask', apps: ['com.example.shpo'] }] });
  await see(field('Blocked apps')).toHaveAccessibleDescription(/no phone’s apps are known/);
  expect(phone.commands.filter((command) => !command.startsWith('getprop'))).toEqual([]);

  await enter('Blocked apps', 'ｍessages, Google Maps, 微信');
  await see(group('Blocked apps')).toContainText('Messages com.example.messages');
  await see(field('Blocked apps')).toHaveAccessibleDescription(
    /com.example.admin.* matches no app listed by Test phone.*org.work.*Google Maps.*微信/,
  );
  await see(field('Allowed apps')).toHaveAccessibleDescription('');
  await see(group('Rule 1')).toContainText('"com.example.shpo" matches no app');
  await enter('Unblocked sensitive apps', 'Bank');
  await see(group('Unblocked sensitive apps')).toContainText('com.example.bank');
  expect(await violations(ui.page)).toEqual([]);
  await save();
  expect(saved('shop-qa.json').apps).toMatchObject({
    block: [...SHOP_QA.apps.block, 'com.example.messages', 'Google Maps', '微信'],
    unblock: ['com.example.bank'],
  });
});

test('with no phone nothing is guessed, and the demo phone’s id never replaces a blocked name', async () => {
  ui.adb.unplug(phone);
  await openShopQa({ apps: { only: ['com.example.shop'] }, rules: [{ decision: 'deny', apps: ['Google Maps'] }] });
  await see(ui.button('Check against Demo phone')).toBeVisible();
  await enter('Blocked apps', 'Messages');
  await enter('Allowed apps', 'Account');
  await see(field('Allowed apps')).toHaveAccessibleDescription(/only an id works here.*no phone’s apps are known/);
  await see(group('Blocked apps')).toContainText('Any app named Messages');
  await ui.button('Edit rule 1').click();
  await decision('Decision', 'Allow').check();
  await see(field('App')).toHaveAccessibleDescription(/a name cannot allow an app/);
  await decision('Decision', 'Deny').check();

  await ui.button('Check against Demo phone').first().click();
  await see(group('Allowed apps')).toContainText('com.example.account');
  await see(group('Blocked apps')).toContainText('com.example.messages');
  await save();
  expect(saved('shop-qa.json').apps).toEqual({
    only: ['com.example.shop', 'com.example.account'],
    block: ['com.example.messages', 'Messages'],
  });
});

test('where several apps share a name, the person chooses', async () => {
  await ui.app.evaluate(({ ipcMain }) => {
    const value = ['com.one.notes', 'com.two.notes'].map((id) => ({ id, name: 'Notes', sensitive: false }));
    const answerWith = (handler) => {
      ipcMain.removeHandler('request:phoneApps');
      ipcMain.handle('request:phoneApps', handler);
    };
    const usual = ipcMain._invokeHandlers.get('request:phoneApps');
    globalThis.putBack = () => answerWith(usual);
    answerWith(() => ({ value }));
  });
  onTestFinished(() => ui.app.evaluate(() => globalThis.putBack()));
  await openShopQa({ apps: { only: ['com.example.shop'] } });
  await enter('Allowed apps', 'Notes');
  await see(field('Allowed apps')).toHaveAccessibleDescription(/is the name of 2 apps. Choose one/);
  await ui.button('Use com.two.notes').click();
  await save();
  expect(saved('shop-qa.json').apps.only).toEqual(['com.example.shop', 'com.two.notes']);
});

test('a draft is tried against the session, which keeps its profile until it is switched', async () => {
  await openShopQa();
  await ui.button('What would this do?').click();
  await see(dialog()).toContainText('There is no session to try it on yet');
  await ui.button('Close').click();
  await ui.startSession('Test phone', 'Shop QA', { helper: true });
  const agent = await ui.connectAgent();
  phone.openChat('Mum');
  const statuses = [];
  for (const text of ['Delete chat', 'Navigate up', 'Mum']) statuses.push((await agent.call('tap', { text })).status);
  expect(statuses).toEqual(['denied', 'done', 'done']);

  await ui.open('Policies');
  await see(editor()).toContainText('keeps the version that it started with');
  await ui.button('What would this do?').click();
  await see(dialog()).toContainText('No step would be treated differently');
  await ui.button('Close').click();
  await decision('Routine input', 'Ask').check();
  await ui.button('What would this do?').click();
  await see(dialog().getByRole('list', { name: 'Totals' })).toContainText('Cards for you2 instead of 0');
  await see(dialog().getByRole('region', { name: '2 steps would change' }).getByRole('listitem')).toHaveText([
    /Tap "Navigate up" in Messages.*Allowed.*Asked/,
    /Tap "Mum" in Messages.*Allowed.*Asked/,
  ]);
  expect(await violations(ui.page)).toEqual([]);
  await ui.button('Close').click();

  await decision('Routine input', 'Deny').check();
  await save();
  expect((await agent.call('tap', { text: 'Navigate up' })).status).toBe('done');
  await ui.button('Switch it now').click();
  await see(ui.button('Switch it now')).toBeHidden();
  expect((await agent.call('tap', { text: 'Mum' })).status).toBe('denied');
  expect(phone.inputs.map(({ label }) => label)).toEqual(['Navigate up', 'Mum', 'Navigate up']);
});

test('a broken file shows its line and can be revealed, and neither comments nor outside edits are lost', async () => {
  await writeByHand('mine.jsonc', '{\n  "version": 1,\n  "name": "Mine",\n  "defaults": { "observe": "yes" }\n}');
  await item('mine').click();
  await see(editor().getByRole('alert')).toContainText(/mine\.jsonc.*Line 4/);
  await ui.app.evaluate(({ shell }) => {
    shell.showItemInFolder = (path) => Object.assign(globalThis, { revealed: path });
  });
  await ui.button('Show the file').click();
  await expect.poll(() => ui.app.evaluate(() => globalThis.revealed)).toBe(fileOf('mine.jsonc'));

  const commented = '\uFEFF{\r\n  // Why\r\n  "version": 1, "name": "Mine", "defaults": { "observe": "allow", },\r\n}';
  await writeByHand('mine.jsonc', commented);
  await decision('Routine input', 'Ask').check();
  await ui.button('Save').click();
  await see(dialog()).toContainText('This file has comments');
  expect(readFileSync(fileOf('mine.jsonc'), 'utf8')).toBe(commented);
  await ui.button('Save anyway').click();
  await see(dialog()).toBeHidden();
  expect(saved('mine.jsonc').defaults).toMatchObject({ observe: 'allow', interact: 'ask', manage: 'deny' });
  expect(readFileSync(fileOf('mine.jsonc.bak'), 'utf8')).toBe(commented);

  await field('Name').fill('Renamed here');
  await writeByHand('mine.jsonc', JSON.stringify({ ...saved('mine.jsonc'), schemes: ['tel'] }));
  await ui.button('Save').click();
  await see(dialog()).toContainText('This file has changed since you began');
  await ui.button('Save anyway').click();
  await see(dialog()).toBeHidden();
  expect(saved('mine.jsonc').name).toBe('Renamed here');
  expect(saved('mine.jsonc.2.bak').schemes).toEqual(['tel']);

  await ui.button('Delete this profile').click();
  await ui.button('Delete').click();
  await see(item('Renamed here')).toBeHidden();
  expect(existsSync(fileOf('mine.jsonc'))).toBe(false);
});

test('an export imports as it was, under a free name', async () => {
  const file = join(ui.home, 'exported.json');
  await openShopQa();
  await ui.chooseFile(file);
  await ui.button('Export…').click();
  await see(ui.page.getByText(`Exported to ${file}`)).toBeVisible();
  await ui.button('Dismiss').last().click();
  await ui.open('Advanced');
  await ui.button('Import…').click();
  await see(editor()).toContainText('Everything carried over.');
  await save();
  expect(saved('shop-qa-2.json')).toEqual({ ...saved('shop-qa.json'), name: 'Shop QA 2' });
});

test('other tools’ policies import with a list of what did not carry over, and other files are refused', async () => {
  await importText(JSON.stringify({ allow: ['type_text', 'shake'], blockedApps: ['Shop', 'Health'] }));
  await see(editor()).toContainText(/Imported from mirroir.*"shake" has no counterpart.*blocked app "Health"/);
  expect(existsSync(fileOf('from-mirroir.json'))).toBe(false);
  await save();
  expect(saved('from-mirroir.json').apps).toEqual({ block: ['com.example.shop'] });

  await importText(JSON.stringify({ allowedPackages: ['com.example.*'], maxLogLines: 10 }));
  await see(editor()).toContainText(/Imported from android-agent-mcp.*"maxLogLines" has no counterpart/);
  await see(group('Allowed apps')).toContainText('com.example.*');
  await discard();
  await see(item('From android-agent-mcp')).toBeHidden();

  await importText('{\n"allow": [tap]\n}');
  await see(ui.page.getByRole('alert')).toContainText('Line 2');
});

test('the page cannot name a file outside the list of profiles', async () => {
  writeFileSync(join(ui.home, 'exported.json'), JSON.stringify(SHOP_QA));
  for (const verb of ['openProfile', 'revealProfile', 'deleteProfile']) {
    for (const id of ['../exported.json', join(ui.home, 'exported.json')]) {
      const asked = ui.page.evaluate(([name, input]) => window.chaperone[name](input), [verb, { id }]);
      await expect(asked).rejects.toThrow(/no file|no profile/);
    }
  }
  expect(existsSync(join(ui.home, 'exported.json'))).toBe(true);
});

test('a site can be blocked, and a link in its place is refused with the fix', async () => {
  await openShopQa();
  await enter('Blocked sites', 'intranet.example.org');
  await enter('Unblocked sites', 'https://worldbank.org');
  await see(editor()).toContainText('with no scheme, port or path');
  await editor().getByRole('button', { name: 'Remove https://worldbank.org' }).click();
  await save();
  expect(saved('shop-qa.json').sites).toEqual({ block: ['intranet.example.org'] });
});
