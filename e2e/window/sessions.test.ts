import { afterAll, afterEach, beforeAll, beforeEach, expect, test } from 'vitest';
import { see } from './testing/app';
import { violations } from './testing/axe';
import { openSharedApp, type TestAgent, type TestApp } from './testing/fixtures';
import { smallPhone } from './testing/phone';

let pixel: ReturnType<typeof smallPhone>;
let galaxy: typeof pixel;
let ui: TestApp;
let writer: TestAgent;
let shopper: TestAgent;

const tapped = (phone) => phone.inputs.filter(({ kind }) => kind === 'tap').map(({ label }) => label);
const cardOn = (model) => ui.card.filter({ hasText: model });
const answer = (model, name) => cardOn(model).getByRole('button', { name, exact: true }).click();
const mirror = () => ui.page.getByRole('region', { name: 'Mirror' });
const row = (model) => ui.page.getByRole('banner').getByRole('listitem').filter({ hasText: model });
const frame = () =>
  ui.app.evaluate(({ BrowserWindow }) => {
    const [window] = BrowserWindow.getAllWindows();
    return window.getBounds();
  });

async function askBoth() {
  pixel.openChat('Mum');
  galaxy.openCheckout();
  const back = writer.call('tap', { text: 'Navigate up' });
  await see(cardOn('Pixel 8')).toBeVisible();
  const pay = shopper.call('tap', { text: 'Pay' });
  await see(ui.card).toHaveCount(2);
  return { back, pay };
}

async function addGalaxySession() {
  await ui.button('Add a session').click();
  await ui.page.getByRole('radio', { name: 'Galaxy S24' }).check();
  await ui.page.getByRole('radio', { name: 'Ask when risky' }).check();
  await ui.button('Start session').click();
  await see(row('Galaxy S24')).toBeVisible();
}

async function assignShopper() {
  await ui.button('Phone for shopper').click();
  await ui.page.getByRole('menuitem', { name: 'Galaxy S24' }).click();
  await see(row('Galaxy S24')).toContainText('shopper');
}

async function addShopper() {
  await addGalaxySession();
  shopper = await ui.connectAgent({ name: 'shopper' });
  await assignShopper();
}

beforeAll(async () => {
  ui = await openSharedApp();
  await ui.resize(1024, 700);
});

beforeEach(async () => {
  pixel = ui.plug(smallPhone('usb-1', 'Pixel 8'));
  galaxy = ui.plug(smallPhone('usb-2', 'Galaxy S24'));
  await ui.startSession('Pixel 8');
  writer = await ui.connectAgent({ name: 'writer' });
  await see(ui.page.getByRole('banner')).toContainText('writer');
});

afterEach(() => ui.reset());
afterAll(() => ui?.close());

test('another session starts on another phone, and an agent hears only of the one that the person gives it', async () => {
  await ui.button('Add a session').click();
  await see(ui.page.getByRole('radio', { name: 'Pixel 8' })).toBeDisabled();
  await see(ui.button('Stop')).toBeVisible();
  await ui.page.getByRole('radio', { name: 'Galaxy S24' }).check();
  await ui.page.getByRole('radio', { name: 'Ask when risky' }).check();
  await ui.button('Start session').click();
  await see(row('Galaxy S24')).toContainText(/Ask when risky.*No agent connected/);
  await see(row('Pixel 8')).toContainText(/Ask every action.*writer/);
  await see(mirror().getByRole('heading')).toHaveText('Galaxy S24');

  shopper = await ui.connectAgent({ name: 'shopper' });
  expect((await shopper.call('snapshot')).text).toContain('no session');
  await assignShopper();
  const { text } = await shopper.call('status');
  expect(text).toContain('Galaxy S24');
  expect(text).not.toContain('Pixel');
});

test('a phone that is picked for the first time is offered the self-test, whose report can be copied', async () => {
  await ui.button('Add a session').click();
  await ui.page.getByRole('radio', { name: 'Galaxy S24' }).check();
  await see(ui.page.getByText('First time with this phone?')).toBeVisible();
  await ui.button('Test this phone…').click();
  await ui.button('Start the test').click();
  await see(ui.page.getByText('Some things do not work')).toBeVisible();
  await see(ui.page.getByRole('listitem').filter({ hasText: 'Mirror (fast route)' })).toContainText(
    'scrcpy cannot run',
  );
  expect(await violations(ui.page)).toEqual([]);
  await ui.button('Copy the report').click();
  await expect.poll(() => ui.app.evaluate(({ clipboard }) => clipboard.readText())).toContain('Galaxy S24, Android 14');
  await ui.button('Close').click();
  await see(ui.page.getByText('Parts of its last test failed.')).toBeVisible();
});

test('cards share one queue, and the mirror shows only the phone of the card being looked at', async () => {
  await addShopper();
  const { back, pay } = await askBoth();
  await see(ui.card).toContainText(['Pixel 8', 'Galaxy S24']);
  const outline = mirror().locator('.outline');
  await see(mirror().getByRole('heading')).toHaveText('Pixel 8');
  await see(outline).toHaveCount(1);
  await see(outline).not.toHaveAttribute('data-risky');
  await cardOn('Galaxy S24').hover();
  await see(mirror().getByRole('heading')).toHaveText('Galaxy S24');
  await see(outline).toHaveCount(1);
  await see(outline).toHaveAttribute('data-risky');
  expect(await violations(ui.page)).toEqual([]);

  await cardOn('Pixel 8').getByRole('button', { name: 'Deny' }).focus();
  await see(mirror().getByRole('heading')).toHaveText('Pixel 8');
  await answer('Galaxy S24', 'Deny');
  await see(ui.card).toHaveCount(1);
  await answer('Pixel 8', 'Approve');
  expect([(await back).status, (await pay).status]).toEqual(['done', 'denied']);
  expect([tapped(pixel), tapped(galaxy)]).toEqual([['Navigate up'], []]);
});

test('a new card does not turn the mirror while the person is at it', async () => {
  await addGalaxySession();
  await row('Galaxy S24').getByRole('button').first().click();
  // By focus, since another test's window on the same display can end a hover.
  await mirror().getByRole('textbox', { name: 'Phone screen' }).focus();
  const reply = writer.call('press', { key: 'home' });
  await see(cardOn('Pixel 8')).toBeVisible();
  await see(mirror().getByRole('heading')).toHaveText('Galaxy S24');
  await answer('Pixel 8', 'Deny');
  await reply;
});

test('compact mode is small, answers cards, and gives the full window back as it was', async () => {
  await addShopper();
  const before = await frame();
  const { back, pay } = await askBoth();
  await ui.button('Compact mode').click();
  await expect.poll(frame).toMatchObject({ width: 400, height: 620 });
  await see(mirror()).toHaveCount(0);
  expect(await violations(ui.page)).toEqual([]);
  await answer('Pixel 8', 'Deny');
  await see(ui.card).toHaveCount(1);
  await answer('Galaxy S24', 'Approve');
  expect([(await back).status, (await pay).status]).toEqual(['denied', 'done']);
  await ui.button('Full window').click();
  await expect.poll(frame).toEqual(before);
});

test('Pause and Stop act on their own session, and one session looks as it did', async () => {
  await addShopper();
  await ui.button('Pause Pixel 8').click();
  await see(row('Pixel 8')).toContainText('Paused');
  expect((await shopper.call('press', { key: 'home' })).status).toBe('done');
  await ui.button('Continue Pixel 8').click();

  const { back, pay } = await askBoth();
  await ui.button('Stop Galaxy S24').click();
  expect((await pay).status).toBe('denied');
  await see(ui.button('Stop all')).toBeHidden();
  await see(ui.button('Pause')).toBeVisible();
  expect((await shopper.call('snapshot')).text).toContain('no session');
  await ui.button('Approve').click();
  expect((await back).status).toBe('done');
});

test('the sample agent gets a session of its own, and cannot be given a real phone', async () => {
  const sample = ui.page.evaluate(() => window.chaperone.runSampleAgent());
  await see(cardOn('Demo phone')).toBeVisible();
  await ui.button('Phone for Sample agent (scripted)').click();
  await see(ui.page.getByRole('menuitem', { name: 'Pixel 8' })).toBeDisabled();
  await ui.page.keyboard.press('Escape');
  await ui.button('Stop Demo phone').click();
  await sample;
  expect(pixel.inputs).toEqual([]);
});

test('Stop all ends every session and voids every card', async () => {
  await addShopper();
  const { back, pay } = await askBoth();
  await ui.button('Stop all').click();
  expect([(await back).status, (await pay).status]).toEqual(['denied', 'denied']);
  await see(ui.page.getByRole('heading', { name: 'New session' })).toBeVisible();
  expect([tapped(pixel), tapped(galaxy)]).toEqual([[], []]);
});
