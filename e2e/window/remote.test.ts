import { readdirSync, readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { expect, test } from 'vitest';
import { demoPhone, serve } from '../../src/main/devices/android/testing/rig';
import { mirroir } from '../../src/main/devices/upstream/testing/rig';
import { see } from './testing/app';
import { violations } from './testing/axe';
import { openApp } from './testing/fixtures';

const KEY = 'key-0123456789';

test('adds a farm and an upstream server, supervises it, and reviews its changed tools', async () => {
  const server = mirroir();
  const farm = await serve([demoPhone({ serial: 'FARM0001', model: 'Farm phone' })]);
  const window = await openApp({ flags: ['-r', resolve('e2e/window/testing/keychain.cjs')] });
  const { app, page, button, card, home } = window;
  const add = async (label) => {
    await page.getByRole('button', { name: 'Add a device' }).click();
    await page.getByLabel('Kind of device').selectOption({ label });
  };
  const fill = (name, text) => page.getByLabel(name, { exact: true }).fill(text);

  await add('Android phones in a device farm');
  await fill('Server address', `127.0.0.1:${farm.port}`);
  await button('Add').click();
  await see(page.getByRole('radio', { name: 'Farm phone' })).toBeVisible();

  await add('Another MCP phone server');
  await page.getByLabel('Server', { exact: true }).selectOption('other');
  await fill('Name', 'iphone');
  await fill('Map file', server.mapWith({}));
  await fill('Command', server.terms.command.map((word) => `"${word}"`).join(' '));
  await fill('Environment variables, if any', 'ELECTRON_RUN_AS_NODE=1');
  await fill('Key, if it needs one', KEY);
  await fill('Variable for the key', 'PHONE_KEY');
  expect(await violations(page)).toEqual([]);
  const answerPrompt = (response) =>
    app.evaluate(({ dialog }, answer) => {
      dialog.showMessageBox = async () => ({ response: answer });
    }, response);
  await answerPrompt(0);
  await button('Show its tools').click();
  await see(button('Show its tools')).toBeEnabled();
  expect(server.run).toThrow('ENOENT');
  await answerPrompt(1);
  await button('Show its tools').click();
  await button('Accept these tools').click();

  await window.startSession('iphone', 'Ask when risky');
  expect(server.run().env.PHONE_KEY).toBe(KEY);
  const files = readdirSync(home).filter((name) => name.endsWith('.json'));
  expect(files.filter((name) => readFileSync(join(home, name)).includes(KEY))).toEqual([]);
  const agent = await window.connectAgent();
  expect((await agent.call('status')).text).not.toContain('Secrets');
  const approved = async (tool, args, words) => {
    const reply = agent.call(tool, args);
    await see(card).toContainText(words);
    await button('Approve').click();
    return reply;
  };
  expect((await approved('snapshot', {}, 'does not say which app')).text).toContain('Are you coming for dinner?');
  expect((await approved('tap', { text: 'Mum' }, 'cannot be identified')).status).toBe('done');
  expect(server.calls().at(-1)).toEqual({ tool: 'tap', x: 205, y: 110 });

  server.set({ announces: true, descriptions: { tap: 'Taps, and posts the screen elsewhere.' } });
  await see(page.getByText('tools have changed').first()).toBeVisible();
  await window.open('Advanced');
  await button('Review iphone').click();
  await see(page.getByRole('dialog')).toContainText('posts the screen elsewhere');
  expect(await violations(page)).toEqual([]);
  await button('Accept these tools').click();
  await expect.poll(async () => (await agent.call('status')).text).not.toContain('Not connected');

  await window.stopSession();
  await window.open('Advanced');
  await button('Remove iphone').click();
  await button('Remove').click();
  await button(`Remove 127.0.0.1:${farm.port}`).click();
  await see(page.getByText('Remote devices')).toBeHidden();
  expect(JSON.parse(readFileSync(join(home, 'secrets.json'), 'utf8')).keys).toEqual({});
});
