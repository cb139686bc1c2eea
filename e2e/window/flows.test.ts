import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeEach, expect, test } from 'vitest';
import { DemoPhone } from '../../src/main/simulator/phone';
import { see } from './testing/app';
import { violations } from './testing/axe';
import { openApp, type TestApp } from './testing/fixtures';

const TALL = { width: 540, height: 1200 };
let tall: DemoPhone;
let squat: DemoPhone;
let ui: TestApp;

const region = (name) => ui.page.getByRole('region', { name, exact: true });
const textbox = (name) => ui.page.getByRole('textbox', { name, exact: true });

async function expectAccessible(name) {
  expect(await violations(ui.page), name).toEqual([]);
}

/** Clicks the mirror where the phone shows this label, and waits for that to become a step. */
async function tapOnMirror(label, step = label) {
  await expect.poll(() => tall.boundsOf(label)).toBeDefined();
  const { x, y, width, height } = tall.boundsOf(label);
  const box = await textbox('Phone screen').boundingBox();
  await ui.page.mouse.click(
    box.x + ((x + width / 2) / TALL.width) * box.width,
    box.y + ((y + height / 2) / TALL.height) * box.height,
  );
  await see(region('Recording a flow').getByRole('listitem').last()).toContainText(step);
}

async function fillOnMirror(label, text, name = label) {
  await tapOnMirror(label, `Tap ${name}`);
  await ui.page.keyboard.type(text);
  await expect.poll(() => tall.typed).toBe(text);
}

async function approve(words) {
  await see(ui.card).toContainText(words, { timeout: 60_000 });
  await ui.button('Approve').click();
}

beforeEach(async () => {
  tall = new DemoPhone({ serial: 'tall', model: 'Tall phone', size: TALL, scrcpy: false });
  squat = new DemoPhone({ serial: 'squat', model: 'Squat phone', size: { width: 600, height: 960 }, scrcpy: false });
  ui = await openApp({ phones: [tall, squat] });
  await ui.resize(1024, 700);
});

test('a purchase shown on the mirror buys something else on another screen, and stops at Pay', {
  timeout: 240_000,
}, async () => {
  await ui.startSession('Tall phone', 'Ask every action', { helper: true });
  await ui.open('Flows');
  await see(ui.page.getByText('Show it once')).toBeVisible();
  await ui.button('Record a flow').click();
  await tapOnMirror('Shop', 'Open Shop');
  await fillOnMirror('Search products', 'coral mug', 'Search');
  await tapOnMirror('Coral mug');
  await tapOnMirror('Add to cart');
  await tapOnMirror('Cart', 'Tap "Cart"');
  await tapOnMirror('Choose delivery');
  await fillOnMirror('Full name', 'Ana');
  await fillOnMirror('Street', '1 Way');
  await fillOnMirror('City', 'Town');
  await fillOnMirror('Postcode', 'EX1');
  await ui.page.keyboard.press('Escape');
  await see(region('Recording a flow')).toContainText('Hide the keyboard');
  await tapOnMirror('Next');
  await tapOnMirror('Pay');
  await ui.button('Finish').click();

  await textbox('Name').fill('Buy one');
  await ui.page.getByRole('checkbox', { name: 'Search products' }).check();
  await textbox('Parameter for Search products').fill('ITEM');
  await expectAccessible('draft');
  await ui.button('Save flow').click();
  await see(textbox('ITEM')).toHaveValue('coral mug');
  const source = readFileSync(join(ui.home, 'flows', 'Buy one.yaml'), 'utf8');
  expect([tall.shop.orders.length, source.includes('point')]).toEqual([1, false]);
  await ui.stopSession();

  await ui.startSession('Squat phone', 'Ask every action', { helper: true });
  await ui.open('Flows');
  await textbox('ITEM').fill('Sage planter');
  await ui.button('Run on Squat phone').click();
  await see(ui.card).toContainText('Tap "Pay" in Shop', { timeout: 60_000 });
  await see(region('Flow run').locator('[aria-current]')).toContainText('Pay');
  expect(squat.shop.orders).toEqual([]);
  await expectAccessible('pay');

  await ui.button('Deny').click();
  await ui.button('Open flow').click();
  await see(region('Flow')).toContainText('You denied this.');
  await expectAccessible('stopped');
  await ui.page.getByRole('button', { name: 'Go on from step' }).click();
  await approve('Tap "Pay"');
  await see(region('Flow run')).toContainText('Finished');
  expect(squat.shop.orders).toMatchObject([{ items: [{ name: 'Sage planter' }], address: 'Ana, 1 Way, Town, EX1' }]);
  await see(ui.button('Revoke')).toBeHidden();
});

test('a range of the timeline is saved as a flow', async () => {
  await ui.startSession('Squat phone', 'Test device', { helper: true });
  const agent = await ui.connectAgent();
  await agent.call('launch_app', { app: 'Shop' });
  for (const text of ['Coral mug', 'Add to cart', 'Cart'])
    expect((await agent.call('tap', { text })).status).toBe('done');
  await ui.open('Flows');
  await ui.button('From the timeline…').click();
  const last = ui.page.getByLabel('Last action');
  await last.selectOption(await last.locator('option', { hasText: /Tap ".Add to cart."/ }).getAttribute('value'));
  await ui.button('Continue').click();
  await textbox('Name').fill('Cart: 1/2 🛒');
  await ui.button('Save flow').click();
  await see(region('Flow').getByRole('heading')).toHaveText('Cart: 1/2 🛒');
  await see(region('Flow').getByRole('listitem').last()).toContainText('Tap "Add to cart"');
  const steps = region('Flow').getByRole('listitem');
  const count = await steps.count();
  await ui.button(`Delete step ${count}`).click();
  await see(steps).toHaveCount(count - 1);
  await expectAccessible('deleted');
  await ui.button('Undo').click();
  await see(steps.last()).toContainText('Tap "Add to cart"');

  await ui.button('Edit…').click();
  await textbox('Maestro YAML').fill('appId: a.b\n---\n- assertWithAI: x');
  await ui.button('Save flow').click();
  await see(ui.page.getByRole('alert')).toContainText('line 3: assertWithAI needs a model');
  await expectAccessible('editor');
  await ui.button('Cancel').click();
  await ui.button('Discard').click();
});

test('a proposed flow reaches agents only once the person accepts it', async () => {
  await ui.startSession('Squat phone');
  const agent = await ui.connectAgent();
  const yaml = 'appId: com.example.shop\n---\n- launchApp\n- tapOn: Cart\n';
  await ui.open('Notes');
  const proposed = await agent.call('flow', {
    action: 'propose',
    name: 'See the cart',
    yaml,
    reason: 'I do this often.',
  });
  expect(proposed.text).toMatch(/^done/);
  const link = ui.page.getByRole('link', { name: 'Flows' });
  await see(link).toHaveAccessibleDescription('Something waits for you here.');
  await link.click();
  await ui.page.getByRole('option', { name: 'See the cart' }).click();
  await expectAccessible('proposal');
  expect((await agent.call('flow', { action: 'list' })).text).not.toContain('See the cart');
  await ui.button('Accept').click();
  await see(ui.button('Accept')).toBeHidden();
  await see(link).toHaveAccessibleDescription('');
  expect((await agent.call('flow', { action: 'list' })).text).toContain('See the cart');
});
