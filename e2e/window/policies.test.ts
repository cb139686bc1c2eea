import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, afterEach, beforeAll, expect, test } from 'vitest';
import { connectAgent } from '../testing/agent';
import { launchApp, type RunningApp, see } from './testing/app';
import { violations } from './testing/axe';
import { smallPhone } from './testing/phone';

const phone = smallPhone('test', 'Test phone');
let ui: RunningApp;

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
  await ui.button('Import…').click();
}

beforeAll(async () => {
  ui = await launchApp({ phones: [phone] });
  await ui.resize(1024, 700);
  await ui.open('Policies');
});

afterEach(() => expect(ui.errors).toEqual([]));
afterAll(() => ui?.close());

test('a built-in is read-only, and a copy of it can be filled in, with apps from a phone that has no session', async () => {
  await item('Ask when risky').click();
  await see(editor()).toContainText('A built-in profile cannot be changed');
  await see(editor().locator('input')).toHaveCount(0);
  await ui.button('What would this do?').click();
  await see(dialog()).toContainText('There is no session to try it on yet');
  await ui.button('Close').click();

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
  await ui.chooseFile('/builds/my app');
  await ui.button('Choose…').click();
  await see(group('Folders that apps may be installed from')).toContainText('/builds/my app');
  await field('Permissions that may be granted').fill('android.permission.CAMERA');
  await field('Kinds of link, besides http and https').fill('myshop');
  await save();

  expect(saved('shop-qa.json')).toEqual({
    version: 1,
    name: 'Shop QA',
    defaults: { observe: 'allow', private: 'deny', interact: 'allow', consequential: 'ask', manage: 'ask' },
    apps: { only: ['com.example.shop', 'com.example.messages'], block: ['com.example.admin', 'org.work.*'] },
    rules: [{ decision: 'deny', tools: ['tap'], labels: ['Delete chat'], reason: 'Keep the history' }],
    install: { folders: ['/builds/my app'], permissions: ['android.permission.CAMERA'] },
    schemes: ['myshop'],
    limits: { actions: 500 },
  });
  expect(phone.inputs).toEqual([]);
});

test('mistakes are shown at their fields and block saving, and edits outlast the view and the page', async () => {
  const before = saved('shop-qa.json');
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
  expect(saved('shop-qa.json')).toEqual(before);
});

test('a draft is tried against the session, which keeps its profile until it is switched', async () => {
  await ui.startSession('Test phone', 'Shop QA', { helper: true });
  const agent = await connectAgent(ui.home);
  try {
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
  } finally {
    await agent.close();
    await ui.stopSession();
  }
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
  await item('Shop QA').click();
  await ui.chooseFile(file);
  await ui.button('Export…').click();
  await see(ui.page.getByText(`Exported to ${file}`)).toBeVisible();
  await ui.button('Dismiss').last().click();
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
  await see(dialog()).toContainText('Line 2');
  await ui.button('Close').click();
});

test('the page cannot name a file outside the list of profiles', async () => {
  for (const verb of ['openProfile', 'revealProfile', 'deleteProfile']) {
    for (const id of ['../exported.json', join(ui.home, 'exported.json')]) {
      const asked = ui.page.evaluate(([name, input]) => window.chaperone[name](input), [verb, { id }]);
      await expect(asked).rejects.toThrow(/no file|no profile/);
    }
  }
  expect(existsSync(join(ui.home, 'exported.json'))).toBe(true);
});
