import { join } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { createCanvas } from '@napi-rs/canvas';
import { _electron } from '@playwright/test';
import { expect, onTestFinished, test } from 'vitest';
import { openTestAudit, tempFolder } from '../audit/testing/record';
import { intentOf, profile, start } from '../audit/testing/samples';
import { exported, unpacked } from './testing/bundles';

async function openBrowser() {
  const { ELECTRON_RUN_AS_NODE: _, ...env } = process.env;
  const browser = await _electron.launch({
    executablePath: process.execPath,
    args: [
      fileURLToPath(new URL('testing/browser.cjs', import.meta.url)),
      ...(process.getuid?.() === 0 ? ['--no-sandbox'] : []),
    ],
    env: { ...env, BROWSER_DATA: tempFolder() },
  });
  onTestFinished(() => browser.close());
  return browser.firstWindow();
}

test('in a real browser, markup in every field stays text, and the page loads only its pictures', async () => {
  const shown = [];
  const markup = (field) =>
    `"'></bdi></title><script>window.ran=1</script><img src=stray onerror=window.ran=1><i>${field}</i>&amp;`;
  const visible = (field) => shown[shown.push(markup(field)) - 1];
  const { home, audit } = openTestAudit();
  const session = audit.begin({
    ...start,
    device: { ...start.device, id: markup('serial'), model: visible('model'), detail: visible('detail') },
    profile: { ...profile, name: visible('profile'), hash: markup('hash') },
  });
  session.intent(intentOf('Routine \u202etxet')).outcome({ status: 'done' });
  session.intent(intentOf('Risky', { effect: 'consequential' })).outcome({ status: 'done' });
  const step = session.intent(
    intentOf(visible('summary'), {
      agent: visible('agent'),
      tool: visible('tool'),
      app: visible('app'),
      claim: visible('claim'),
      arguments: { [visible('argument')]: markup('value') },
      details: [{ label: visible('label'), value: visible('fact') }],
      target: {
        role: markup('role'),
        label: markup('target'),
        id: markup('id'),
        area: { x: 0.5, y: 0.25, width: 0.25, height: 0.5 },
      },
      verdict: { decision: 'ask', effect: 'interact', reasons: [visible('reason')] },
    }),
    { text: markup('screen'), jpeg: await createCanvas(90, 200).encode('jpeg') },
  );
  step.ruling({ choice: 'deny', by: 'person', message: visible('ruling') });
  step.outcome({ status: 'denied', message: visible('outcome') });
  session.happening('note', visible('happening'), { agent: visible('author') });
  session.attach(visible('attachment'), { kind: 'log', data: Buffer.from(markup('log')) });
  audit.note({ session: session.id, step: `${session.id}:6`, text: visible('note') });
  session.end(visible('end'));
  const folder = unpacked((await exported(home)).files);

  const page = await openBrowser();
  const requests = [];
  const complaints = [];
  page.on('request', (request) => requests.push(request.url()));
  page.on('console', (message) => message.type() === 'error' && complaints.push(message.text()));
  const url = pathToFileURL(join(folder, 'data/report.html')).href;
  await page.goto(url);
  const image = page.locator('img');
  await image.scrollIntoViewIfNeeded();
  await expect.poll(() => image.evaluate((element) => element.naturalWidth)).toBe(90);

  const text = await page.locator('body').textContent();
  expect(shown.filter((field) => !text.includes(field))).toEqual([]);
  expect(text).toContain('Routine \\u{202e}txet');
  expect(await page.locator('script, i, [onerror]').count()).toBe(0);
  expect(requests).toEqual([url, expect.stringMatching(/^file:.*\/data\/pictures\/\w+\.jpg$/)]);
  expect(complaints).toEqual([]);
  expect(await page.locator('tbody a').allTextContents()).toEqual(['#6', '#4']);

  const picture = await image.boundingBox();
  const mark = await page.locator('.mark').evaluate((rect) => ({ x: rect.getBBox().x, y: rect.getBBox().y }));
  expect(mark.x / picture.width).toBeCloseTo(0.5);
  expect(mark.y / picture.height).toBeCloseTo(0.25);

  await page.evaluate(() =>
    document.body.append(Object.assign(document.createElement('script'), { text: 'window.ran=1' })),
  );
  expect(await page.evaluate(() => window.ran)).toBeUndefined();
});
