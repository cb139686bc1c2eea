import { expect, test } from 'vitest';
import { see } from './testing/app';
import { openApp } from './testing/fixtures';
import { smallPhone } from './testing/phone';

test('asks once about each app, remembers the answer, and follows the list at once', async () => {
  const phone = smallPhone('own', 'Own phone');
  phone.android.packages.get('com.example.shop').handles.push('upi');
  phone.openChat('Mum');
  const ui = await openApp({ phones: [phone], allowApps: false });
  const agent = await ui.connectAgent();
  await ui.startSession('Own phone', 'Ask when risky');
  const question = ui.page.getByRole('group', { name: 'App access request' });
  const choice = (app, name) => ui.page.getByRole('radiogroup', { name: app }).getByRole('radio', { name });

  const first = agent.call('snapshot');
  await see(question).toContainText('Let agents see Messages?');
  await see(question).not.toContainText('Mum');
  await ui.button('Allow').click();
  expect((await first).text).toContain('Mum');

  expect((await agent.call('launch_app', { app: 'Shop' })).text).toContain('Call snapshot, which asks them.');
  const second = agent.call('screenshot');
  await see(question).toContainText('it opens UPI payment links');
  await ui.button('Block').click();
  expect(await second).toMatchObject({ status: 'denied', image: undefined });
  for (const row of ['You allowed Messages when asked.', 'You blocked Shop when asked.'])
    await see(ui.page.getByText(row)).toBeVisible();

  await ui.stopSession();
  await ui.startSession('Own phone', 'Ask when risky');
  expect((await agent.call('launch_app', { app: 'Messages' })).text).toContain('Mum');
  await ui.open('Settings');
  await see(choice('Shop', 'Block')).toBeChecked();
  await see(choice('Browser', 'Ask')).toBeChecked();
  await choice('Messages', 'Block').click();
  await see(choice('Messages', 'Block')).toBeChecked();
  expect((await agent.call('snapshot')).status).toBe('denied');
  await choice('Shop', 'Allow').click();
  await see(choice('Shop', 'Allow')).toBeChecked();
  expect((await agent.call('launch_app', { app: 'Shop' })).text).toContain('App: "Shop"');
});
