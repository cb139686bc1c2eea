import { beforeEach, expect, onTestFinished, test } from 'vitest';
import { BANK } from '../../src/main/devices/ios/testing/iphone';
import { startWda } from '../../src/main/devices/ios/testing/wda-server';
import { see } from './testing/app';
import { violations } from './testing/axe';
import { openApp, type TestApp } from './testing/fixtures';

let wda: Awaited<ReturnType<typeof startWda>>;
let ui: TestApp;

const listed = () => ui.page.getByRole('radio', { name: 'Test iPhone', exact: true });
const tapped = () => wda.phone.inputs.filter(({ kind }) => kind === 'tap').map(({ label }) => label);

async function answer(reply, sentence, button = 'Approve') {
  await see(ui.card).toContainText(sentence);
  await ui.button(button).click();
  return (await reply).status;
}

beforeEach(async () => {
  wda = await startWda();
  onTestFinished(() => wda.close());
  ui = await openApp();
});

test('the person adds an iPhone by its address, uses its mirror, ends its session and removes it', async () => {
  await ui.button('Add a device').click();
  await ui.page.getByLabel('Kind of device').selectOption({ label: 'iPhone, by WebDriverAgent’s address' });
  await see(ui.page.getByText('has no authentication')).toBeVisible();
  const address = ui.page.getByRole('textbox', { name: 'Address' });
  await address.fill('ftp://phone.example');
  await address.press('Enter');
  await see(ui.page.getByText('not an http or https address')).toBeVisible();
  expect(await violations(ui.page)).toEqual([]);
  await address.fill(wda.address);
  await ui.button('Add').click();
  await see(listed()).toBeEnabled();

  await ui.startSession('Test iPhone');
  const canvas = ui.page.locator('.mirror canvas');
  await expect.poll(() => canvas.evaluate(({ width, height }) => [width, height])).toEqual([390, 844]);
  const screen = ui.page.getByRole('textbox', { name: 'Phone screen' });
  const { width, height } = await screen.boundingBox();
  await screen.click({ position: { x: width / 2, y: (height * 270) / 844 } });
  await expect.poll(() => tapped().at(-1)).toBe('Password');

  expect(wda.session).toBeDefined();
  await ui.stopSession();
  await expect.poll(() => wda.session).toBeUndefined();
  await ui.button('Remove Test iPhone').click();
  await see(listed()).toBeHidden();
});

test('an agent types and sends only as far as the person approves, and is kept from a blocked app', async () => {
  await ui.page.evaluate((address) => window.chaperone.addWda({ address }), wda.address);
  await ui.startSession('Test iPhone');
  const agent = await ui.connectAgent();
  const look = agent.call('snapshot');
  await ui.button('Allow').click();
  const ref = (await look).ref('field "Message"');
  expect(await answer(agent.call('type', { ref, text: 'Oui, à sept heures 👍' }), 'Message')).toBe('done');
  expect(await answer(agent.call('tap', { text: 'Send' }), 'Tap "Send" in Chat', 'Deny')).toBe('denied');
  expect(wda.phone.sent).toEqual([]);
  const sending = agent.call('tap', { text: 'Send' });
  await see(ui.card).toContainText('Oui, à sept heures');
  expect(await answer(sending, 'Tap "Send" in Chat')).toBe('done');
  expect([wda.phone.sent, tapped()]).toEqual([['Oui, à sept heures 👍'], ['Message', 'Send']]);

  wda.phone.front = BANK;
  expect(await agent.call('screenshot')).toMatchObject({ status: 'denied', image: undefined });
});
