import { createECDH, randomBytes } from 'node:crypto';
import { expect as expectPage } from '@playwright/test';
import { expect, onTestFinished, test } from 'vitest';
import { workplace } from '../testing/serve';
import { violations } from '../window/testing/axe';
import { openPhoneBrowser } from './testing/browser';
import { freePorts, startProxy } from './testing/proxy';

const HOST = 'chaperone.test';
const NAME = 'Sam’s <phone>';
const see = expectPage.configure({ timeout: 60_000 });

/** Controls that are too small for a finger, or that stick out of the screen. */
const awkwardControls = (page) =>
  page.locator('button, input, select, summary').evaluateAll((controls) =>
    controls
      .filter((control) => {
        const { width, height, right } = control.getBoundingClientRect();
        return Math.round(Math.min(width, height)) < 44 || right > innerWidth;
      })
      .map(({ outerHTML }) => outerHTML),
  );

test.runIf(process.platform === 'linux')(
  'a phone pairs through a TLS proxy, and supervises an errand',
  { timeout: 300_000 },
  async () => {
    const place = await workplace();
    onTestFinished(place.close);
    const { folder, phone } = place;
    const [port, upstream] = await freePorts();
    const origin = `https://${HOST}:${port}`;
    const args = ['--companion', origin, '--companion-port', String(upstream)];
    const [proxy, host] = await Promise.all([
      startProxy({ folder, host: HOST, port, upstream }),
      place.serve('ask-every-action', { args }),
    ]);
    onTestFinished(proxy.stop);
    const [browser, agent] = await Promise.all([
      openPhoneBrowser({ folder, host: HOST, keyHash: proxy.keyHash }),
      place.agent(),
    ]);
    onTestFinished(() => browser.context.close());
    const { page, context, devtools } = browser;
    const button = (name) => page.getByRole('button', { name, exact: true });
    const group = (name) => page.getByRole('group', { name, exact: true });
    const alert = page.getByRole('alert');
    const idle = page.getByText('Nothing is waiting for you');
    const call = async (tool, args) => {
      const reply = await agent.call(tool, args);
      return reply.status === 'pending' ? call('resume', { ticket: reply.ticket }) : reply;
    };
    const link = /^pair (\S+)/m.exec(host.said)[1];
    const pair = async () => {
      await page.goto(link);
      await page.getByRole('textbox', { name: 'Name' }).fill(NAME);
      await button('Pair').tap();
    };

    // Pairing. The link leaves no trace, and works once.
    await pair();
    await see(idle).toBeVisible();
    // A supervised phone knows the page by this name.
    await see(page.getByRole('main', { name: 'Chaperone companion page' })).toBeVisible();
    await see(page).toHaveTitle('Chaperone companion page');
    await pair();
    await see(alert).toContainText('link no longer works');
    expect(await violations(page)).toEqual([]);
    const { entries } = await devtools.send('Page.getNavigationHistory');
    expect(entries.map(({ url }) => url).join()).not.toContain('#');

    // With no token, as after installing the page on iOS, the passkey signs in.
    await page.evaluate(() => localStorage.clear());
    await page.reload();
    await button('Sign in').tap();
    await see(page.getByText(`Paired as ${NAME}`)).toBeVisible();

    const planned = call('propose_plan', { goal: 'Buy the coral mug', apps: ['Shop'], actions: 10, minutes: 10 });
    await button('Approve').tap();
    expect((await planned).status).toBe('done');
    await see(page.getByRole('region', { name: 'Task' })).toContainText('Buy the coral mug');

    // A finger that came down before the card did approves nothing, however late it lifts.
    await page.locator('main').dispatchEvent('pointerdown');
    phone.openCheckout();
    const paid = call('tap', { text: 'Pay' });
    await see(group('Approval request')).toContainText('£17.50');
    await see(button('Approve')).toBeEnabled();
    const begun = [];
    page.on('request', (request) => request.url().endsWith('/beginAnswer') && begun.push(request));
    await button('Approve').dispatchEvent('click', { detail: 1 });
    await see(page.getByRole('img', { name: 'The target, close up' })).toBeVisible();
    await page.setViewportSize({ width: 320, height: 568 });
    expect(await awkwardControls(page)).toEqual([]);
    await page.setViewportSize({ width: 390, height: 844 });
    expect(await violations(page)).toEqual([]);
    expect(begun).toEqual([]);
    await see(button(/(Always|Never) allow/)).toHaveCount(0);

    // With no connection, the card does not pass for live. What was typed on it is kept.
    await page.getByRole('textbox', { name: 'Message for the agent' }).fill('Keep the receipt');
    await context.setOffline(true);
    await see(alert).toContainText('out of reach');
    await see(group('Approval request')).toBeHidden();
    await context.setOffline(false);

    // A payment needs the person, not only their phone.
    await browser.setUserVerified(false);
    await button('Approve').tap();
    await see(alert).toContainText('Nothing was approved');
    expect(phone.shop.orders).toEqual([]);
    await browser.setUserVerified(true);
    await button('Approve').tap();
    await see(idle).toBeVisible();
    expect(await paid).toMatchObject({ status: 'done', text: expect.stringContaining('Keep the receipt') });

    phone.openCheckout();
    const refused = call('tap', { text: 'Pay' });
    await button('Deny').tap();
    expect((await refused).status).toBe('denied');
    expect(phone.shop.orders).toHaveLength(1);

    const asked = call('ask_human', { message: 'Gift wrap?', choices: ['Wrap it', 'Leave it'] });
    await group('Question').getByRole('button', { name: 'Leave it' }).tap();
    expect((await asked).text).toContain('Leave it');

    await agent.call('note', { text: 'Bought one.', outcome: 'done' });
    await see(page.getByRole('list', { name: 'Receipt' })).toContainText(/Paid £17\.50.*Denied/);
    await button('Pause').tap();
    await see(page.getByText('The session is paused')).toBeVisible();
    expect((await agent.call('status')).text).toMatch(/paused/i);
    expect(await violations(page)).toEqual([]);
    await button('Continue').tap();
    await see(button('Pause')).toBeVisible();

    // A push shows fixed words, whatever it holds.
    await see(button('Turn on notifications')).toBeEnabled();
    await browser.push('Pay £17.50');
    const shown = await page.evaluate(async () => {
      const notifications = await (await navigator.serviceWorker.ready).getNotifications();
      return notifications.map(({ title, body }) => [title, body]);
    });
    expect(shown).toEqual([['Chaperone', 'A card is waiting for your answer.']]);
    expect(await page.evaluate(() => caches.keys())).toEqual([]);
    expect((await devtools.send('Page.getInstallabilityErrors')).installabilityErrors).toEqual([]);

    // A real subscription needs the browser maker's service, so this one is made up. No card follows it.
    const keys = {
      p256dh: createECDH('prime256v1').generateKeys('base64url'),
      auth: randomBytes(16).toString('base64url'),
    };
    await page.evaluate(
      (json) => {
        PushManager.prototype.subscribe = PushManager.prototype.getSubscription = async () => ({
          toJSON: () => json,
          unsubscribe() {},
        });
      },
      { endpoint: `https://127.0.0.1:${port}/push`, keys },
    );
    await button('Turn on notifications').tap();
    await button('Turn off notifications').tap();
    await see(button('Turn on notifications')).toBeVisible();

    await button('Stop').tap();
    await see(page.getByText('No session', { exact: true })).toBeVisible();
    const token = await page.evaluate(() => localStorage.getItem('token'));
    await host.stop();
    await see(alert).toContainText('out of reach');
    expect(browser.problems).toEqual([]);
    for (const secret of [link.split('=')[1], token]) {
      expect(proxy.log()).not.toContain(secret);
      expect(place.filesHolding(secret)).toEqual([]);
    }

    const { stdout } = await place.run('audit', 'search', '--json', '--tool', 'tap');
    const taps = stdout
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line));
    expect(taps).toMatchObject([
      { status: 'denied', approver: NAME },
      { status: 'done', approver: NAME },
    ]);
    await place.run('export', 'errand.zip');
    expect(await place.run('verify', 'errand.zip')).toMatchObject({
      code: 0,
      stdout: expect.stringContaining(`2 by "${NAME}"`),
    });
  },
);
