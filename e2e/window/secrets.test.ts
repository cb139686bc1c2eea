import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, afterEach, beforeAll, beforeEach, expect, test } from 'vitest';
import { see } from './testing/app';
import { violations } from './testing/axe';
import { openSharedApp, type TestAgent, type TestApp } from './testing/fixtures';
import { smallPhone } from './testing/phone';

const VALUE = 'tr0ub4dor-and-horse';

let phone: ReturnType<typeof smallPhone>;
let ui: TestApp;
let agent: TestAgent;

const dialog = (name) => ui.page.getByRole('dialog', { name });
const listed = () => ui.page.getByRole('region', { name: 'Secrets' });

async function typeSecretInto(app, field) {
  phone.open(app);
  const ref = (await agent.call('snapshot')).ref(`field "${field}"`);
  return agent.call('type', { ref, secret: 'account' });
}

/** The running app may have removed a temporary file since it was listed. */
function holdsValue(file) {
  try {
    return readFileSync(file).includes(VALUE);
  } catch (error) {
    if (error.code === 'ENOENT') return false;
    throw error;
  }
}

const store = (apps) =>
  ui.page.evaluate((secret) => window.chaperone.saveSecret(secret), {
    name: 'account',
    value: VALUE,
    apps,
    anyField: false,
  });

async function startWithSecret() {
  await store(['com.example.account']);
  await ui.startSession('Test phone', 'Test device');
  agent = await ui.connectAgent();
}

beforeAll(async () => {
  ui = await openSharedApp({ flags: ['-r', join(import.meta.dirname, 'testing/keychain.cjs')] });
});

beforeEach(async () => {
  phone = await ui.plugAndList(smallPhone('test', 'Test phone'));
});

afterEach(async () => {
  await ui.page.evaluate(async () => {
    const { listSecrets, removeSecret } = window.chaperone;
    for (const { name } of (await listSecrets()).secrets) await removeSecret({ name });
  });
  await ui.reset();
});

afterAll(() => ui?.close());

test('a secret needs a name, a value and an app, and is then listed without its value', async () => {
  await ui.open('Settings');
  await ui.button('Add a secret').click();
  await ui.button('Save').click();
  await see(ui.page.getByLabel('Value')).toHaveAccessibleDescription(/Enter the value/);
  await see(dialog('Add a secret')).toContainText('Choose at least one.');
  expect(await violations(ui.page)).toEqual([]);

  await ui.page.getByLabel('Name').fill('account');
  await ui.page.getByLabel('Value').fill('abc');
  await ui.button('Pick apps…').click();
  await ui.page.getByRole('checkbox', { name: 'Account', exact: true }).check();
  await ui.button('Done').click();
  await ui.button('Save').click();
  await see(dialog('Add a secret').getByRole('alert')).toContainText('at least 4 characters');
  await ui.page.getByLabel('Value').fill(VALUE);
  await ui.button('Save').click();

  await see(listed().getByRole('listitem')).toContainText(/account.*com\.example\.account.*Password fields only/);
  expect(await ui.page.content()).not.toContain(VALUE);
  expect(await ui.page.evaluate(() => window.chaperone.listSecrets())).toEqual({
    keychain: true,
    secrets: [{ name: 'account', apps: ['com.example.account'], anyField: false }],
  });

  await ui.button('Add a secret').click();
  await ui.page.getByLabel('Name').fill('account');
  await see(ui.page.getByLabel('Name')).toHaveAccessibleDescription(/Another secret has this name/);
  await ui.button('Cancel').click();
});

test('it reaches a password field of its app, and neither another field, the agent nor the disk', async () => {
  await startWithSecret();
  const replies = [
    await typeSecretInto('com.example.shop', 'Search products'),
    await typeSecretInto('com.example.account', 'Email'),
  ];
  expect(replies.map(({ status }) => status)).toEqual(['denied', 'denied']);
  expect(phone.inputs).toEqual([]);

  replies.push(await typeSecretInto('com.example.account', 'Password'));
  expect(phone.typed).toBe(VALUE);
  replies.push(await agent.call('tap', { text: 'Show password' }), await agent.call('snapshot'));
  expect(replies.slice(2).map(({ status }) => status)).toEqual(['done', 'done', 'done']);
  expect(replies.filter(({ text }) => text.includes(VALUE))).toEqual([]);
  const files = readdirSync(ui.home, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  expect(files.map(({ name }) => name)).toEqual(expect.arrayContaining(['secrets.json', 'audit.db']));
  expect(files.filter((file) => holdsValue(join(file.parentPath, file.name)))).toEqual([]);
});

test('it can be replaced by one for any field, and once removed it cannot be typed', async () => {
  await startWithSecret();
  await ui.open('Settings');
  await ui.button('Replace account').click();
  await see(ui.page.getByLabel('Value')).toHaveValue('');
  await ui.page.getByLabel('Value').fill('qa@example.com');
  await ui.page.getByRole('checkbox', { name: 'Allow it outside password fields' }).check();
  // These join the list as Save is pressed, and push it down.
  await ui.page.getByPlaceholder('Add another').fill('com.example.first.of.two com.example.second.of.two');
  await ui.button('Save').click();
  await see(listed()).toContainText(/second\.of\.two.*Any field/);
  expect((await typeSecretInto('com.example.account', 'Email')).status).toBe('done');
  expect(phone.inputs.at(-1)).toMatchObject({ kind: 'text', text: 'qa@example.com' });

  await ui.button('Remove account').click();
  await ui.button('Remove').click();
  await see(listed()).toContainText('No secret is stored.');
  phone.inputs.length = 0;
  expect((await agent.call('type', { secret: 'account' })).isError).toBe(true);
  expect(phone.inputs).toEqual([]);
});

test('a secret that was saved for an app’s name is flagged, and cannot be saved again until it has the id', async () => {
  await store(['Account']);
  await ui.open('Settings');
  await see(listed()).toContainText('"Account" is a name, and only an id works here');
  await ui.button('Replace account').click();
  await ui.page.getByLabel('Value').fill(VALUE);
  await ui.button('Save').click();
  await see(dialog('Replace a secret')).toContainText('"Account" is not an app id');

  await ui.button('Check against Test phone').click();
  await ui.button('Use com.example.account').click();
  await ui.page.getByPlaceholder('Add another').fill('shop, com.example.acount');
  await ui.page.keyboard.press('Enter');
  await see(ui.button('Remove com.example.shop')).toBeVisible();
  await ui.button('Save').click();
  await see(listed()).toContainText('Only in com.example.account, com.example.shop, com.example.acount');
  await see(listed()).toContainText('"com.example.acount" matches no app listed by Test phone.');
});

test('one that Android cannot type is refused, unless it is for iOS, and then fails there before any card', async () => {
  await ui.open('Settings');
  await ui.button('Add a secret').click();
  await ui.page.getByLabel('Name').fill('account');
  await ui.page.getByLabel('Value').fill('Tulip£2026');
  await ui.button('Pick apps…').click();
  await ui.page.getByRole('checkbox', { name: 'Account', exact: true }).check();
  await ui.button('Done').click();
  await ui.button('Save').click();
  await see(dialog('Add a secret').getByRole('alert')).toContainText('Android cannot type the secret account');
  await ui.page.getByRole('checkbox', { name: 'It is only for an iPhone or iPad' }).check();
  await ui.button('Save').click();
  await see(listed().getByRole('listitem')).toContainText('account');

  await ui.startSession('Test phone', 'Ask every action');
  agent = await ui.connectAgent();
  phone.open('com.example.account');
  const reply = await agent.call('type', { secret: 'account' });
  expect(reply).toMatchObject({ status: 'failed', text: expect.stringMatching(/^(?!.*Tulip).*printable ASCII/s) });
  await see(ui.card).toBeHidden();
  expect(phone.inputs).toEqual([]);
});
