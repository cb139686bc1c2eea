import { existsSync, mkdtempSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createCanvas } from '@napi-rs/canvas';
import { afterAll, afterEach, beforeAll, beforeEach, describe, expect, test, vi } from 'vitest';
import { openAudit } from '../../src/main/audit/audit';
import { olderSession, treeOf } from '../../src/main/audit/testing/older';
import { edit, recordedHome, tempFolder } from '../../src/main/audit/testing/record';
import { recordErrand } from '../../src/main/audit/testing/samples';
import { exportBundle } from '../../src/main/evidence/export';
import { verifyBundle } from '../../src/main/evidence/verify';
import { see } from './testing/app';
import { violations } from './testing/axe';
import { openApp, openSharedApp, type TestApp } from './testing/fixtures';
import { timelineOf } from './testing/timeline';

let home: string;
const ids = {};
let ui: TestApp;
let timeline: ReturnType<typeof timelineOf>;

function screenShowing(text) {
  const canvas = createCanvas(90, 200);
  const context = canvas.getContext('2d');
  context.fillStyle = '#fff';
  context.fillRect(0, 0, text.length, 200);
  return { text, jpeg: canvas.toBuffer('image/jpeg') };
}

const bundlesInHome = () => readdirSync(home).filter((name) => name.includes('.zip'));
const hasContent = (id) => existsSync(join(home, 'sessions', id));

async function openOnThreeSessions(open) {
  home = mkdtempSync(join(tmpdir(), 'chaperone-'));
  for (const [name, daysAgo] of Object.entries({ old: 40, recent: 2, latest: 0 })) {
    vi.setSystemTime(vi.getRealSystemTime() - daysAgo * 86_400_000);
    const audit = openAudit(home);
    ids[name] = recordErrand(audit, screenShowing);
    audit.close();
  }
  vi.useRealTimers();
  ui = await open({ home });
  timeline = timelineOf(ui);
  await ui.resize(1024, 700);
}

async function showLatest() {
  await ui.open('Timeline');
  await ui.button('Filters').click();
  await timeline.filter('Session', ids.latest);
  await see(timeline.rows).toHaveCount(7);
}

describe('a record that these tests only read', () => {
  beforeAll(() => openOnThreeSessions(openSharedApp));
  beforeEach(showLatest);
  afterEach(() => ui.reset());
  afterAll(() => ui.close());

  test('a log opens in the window, and saves as it was recorded', async () => {
    await timeline.pick('A log was kept.');
    await ui.button('Open the log').click();
    await see(ui.page.getByRole('dialog', { name: 'Log' })).toContainText(/boot \S+ ok/);
    await ui.button('Close').click();
    const file = join(home, 'saved.log');
    await ui.chooseFile(file);
    await ui.button('Save the log…').click();
    await see(ui.page.getByText(`Saved as ${file}`)).toBeVisible();
    expect(readFileSync(file, 'utf8')).toMatch(/^boot \S+ ok\n$/);
  });

  test('an export that fails says why, and one that is cancelled leaves no file', async () => {
    await ui.button('Export evidence…').click();
    await ui.chooseFile(join(home, 'nowhere', 'lost.zip'));
    await ui.button('Save bundle…').click();
    await see(ui.page.getByRole('alert')).toContainText('does not exist');

    await ui.app.evaluate(({ dialog }) => {
      dialog.showSaveDialog = () => new Promise((resolve) => Object.assign(globalThis, { choose: resolve }));
    });
    await ui.button('Save bundle…').click();
    await see(ui.page.getByRole('progressbar', { name: 'Exporting' })).toBeVisible();
    await ui.button('Cancel').click();
    await ui.app.evaluate((_, filePath) => globalThis.choose({ filePath }), join(home, 'cancelled.zip'));
    await see(ui.page.getByRole('progressbar')).toBeHidden();
    await see(ui.page.getByRole('alert')).toBeHidden();
    expect(bundlesInHome()).toEqual([]);
    await ui.button('Cancel').click();
  });

  test('an export leaves out what was ticked, and shows who signed it', async () => {
    const file = join(tempFolder(), 'ours.zip');
    await ui.chooseFile(file);
    await ui.button('Export evidence…').click();
    const box = (name) => ui.page.getByRole('checkbox', { name });
    for (const name of ['Leave out pictures', 'Leave out some actions', 'Task 1']) await box(name).check();
    await see(ui.page.getByText('2 of 3 ticked')).toBeVisible();
    const rows = ui.page.locator('.picker-rows input');
    await rows.first().uncheck();
    await rows.last().click({ modifiers: ['Shift'] });
    await see(ui.page.getByText('3 of 3 ticked')).toBeVisible();
    for (const name of ['Task 1', 'Task 2']) await box(name).uncheck();
    await box('Type in Messages').check();
    expect(await violations(ui.page)).toEqual([]);
    await ui.button('Save bundle…').click();
    await see(ui.page.getByText(`Saved as ${file}`)).toBeVisible();
    const { withheld, fingerprint } = await verifyBundle(file);
    expect(withheld).toEqual({ pictures: true, screenText: false, steps: [`${ids.latest}:4`] });
    await see(ui.page.getByRole('dialog')).toContainText(fingerprint);
    await ui.button('Done').click();

    await ui.button('Open bundle…').click();
    await see(ui.page.getByText(`Signed by this computer, ${fingerprint}`)).toBeVisible();
    await ui.button('Close bundle').click();
  });

  test('a bundle from another computer opens read-only, and an altered one does not open', async () => {
    const other = recordedHome();
    const file = join(other.home, 'theirs.zip');
    const withhold = { pictures: true, steps: [`${other.id}:2`] };
    const { fingerprint } = await exportBundle({ home: other.home, file, withhold });
    await ui.chooseFile(file);
    await ui.button('Open bundle…').click();
    const notice = ui.page.getByRole('status').filter({ hasText: 'theirs.zip' });
    await see(notice).toContainText(new RegExp(`Read-only.*Signed by ${fingerprint}.*all pictures.*1 action`));
    await see(timeline.tasks).toContainText([/Denied.*prize.example/, /Content was removed/]);
    await timeline.showAll();
    await timeline.pick('Open prize.example');
    await see(timeline.step).toContainText('Denied by the person');
    await see(ui.page.getByRole('button', { name: /Export|Erase|Add note/ })).toHaveCount(0);
    await timeline.row('content removed').click();
    await see(timeline.step).toContainText('Withheld from this bundle');
    expect(await violations(ui.page)).toEqual([]);
    await ui.button('Close bundle').click();

    const bytes = readFileSync(file);
    bytes[bytes.indexOf('data/events.jsonl') + 200] ^= 1;
    writeFileSync(file, bytes);
    await ui.button('Open bundle…').click();
    await see(ui.page.getByRole('alert')).toContainText('theirs.zip does not verify');
    await see(ui.page.getByRole('heading', { level: 1 })).toHaveText('Timeline');
  });

  test('a bundle of an older session says what was left out, and marks what was cleaned', async () => {
    const tree = treeOf('Hotspot password', 'maple-heron-55');
    const older = olderSession([{ text: 'Tap "Don’t auto\u2011connect"', tree, picture: 'of the password' }]);
    const file = join(older.home, 'older.zip');
    await exportBundle({ home: older.home, file });
    await ui.chooseFile(file);
    await ui.button('Open bundle…').click();
    await see(ui.page.getByRole('status').filter({ hasText: 'older.zip' })).toContainText('Left out: 1 picture');
    await timeline.search.fill("don't auto-connect");
    await see(timeline.rows).toHaveCount(1);
    await timeline.pick('connect');
    await see(timeline.step).toContainText('Cleaned at export');
    const marked = await ui.page.evaluate(() => [...CSS.highlights.get('found')].map(String));
    expect(marked).toEqual(['Don’t', 'auto\u2011connect']);
    expect(await violations(ui.page)).toEqual([]);
    await ui.button('Close bundle').click();
  });
});

test('one session, and then what is past its limit, is erased only once confirmed, and the record still verifies', async () => {
  await openOnThreeSessions(openApp);
  await showLatest();
  await timeline.filter('Session', ids.recent);
  await see(timeline.rows).toHaveCount(7);
  await timeline.pick('Type in Messages');
  await ui.button('Erase content…').click();
  await ui.button('Cancel').click();
  expect(hasContent(ids.recent)).toBe(true);
  await ui.button('Erase content…').click();
  await ui.button('Erase').click();
  await see(timeline.step).toContainText('Its content is gone');
  await see(timeline.row('content removed')).toHaveCount(3);
  expect(Object.values(ids).map(hasContent)).toEqual([true, false, true]);
  await ui.button('Tasks').click();
  await see(timeline.tasks.filter({ hasText: 'Work whose content was removed' }).first()).toBeVisible();

  await ui.open('Settings');
  await see(ui.page.getByRole('region', { name: 'Storage' })).toContainText(/Disk used.*\d [kM]B/);
  await timeline.filter('Erase sessions older than', '30 days');
  await ui.button('Apply limits').click();
  await see(ui.button('Cancel')).toBeFocused();
  expect(hasContent(ids.old)).toBe(true);
  await ui.button('Apply and erase').click();
  await see(ui.page.getByText('The content of 1 session was erased.')).toBeVisible();
  await see(ui.button('Apply limits')).toBeHidden();
  expect(Object.values(ids).map(hasContent)).toEqual([false, false, true]);
  await ui.open('Timeline');
  await see(ui.button('Record verified')).toBeVisible();
});

test('the badge names the first bad event, and a record that cannot be read is set aside at the next start', async () => {
  await openOnThreeSessions(openApp);
  await ui.open('Timeline');
  await see(ui.button('Record verified')).toBeVisible();
  await ui.open('Session');
  await showLatest();
  await ui.button('Record verified').click();
  await see(ui.page.getByRole('dialog')).toContainText('The whole record was last checked on');
  edit(home, `UPDATE events SET content = replace(content, 'a lure', 'fine') WHERE chain = '${ids.latest}'`);
  await ui.button('Check again').click();
  await see(ui.page.getByRole('dialog')).toContainText(`Event 8 of session ${ids.latest}`);
  await ui.page.keyboard.press('Escape');
  await see(ui.button('Record does not verify')).toBeVisible();
  await ui.button('Show where').click();
  await see(timeline.title).toHaveText('Open prize.example');
  await see(ui.page.getByText('Does not verify', { exact: true })).toBeVisible();

  edit(home, 'DROP TABLE search');
  await timeline.search.fill('prize');
  await see(ui.page.getByText('The record could not be read')).toBeVisible();
  await ui.app.close();

  ui = await openApp({ home });
  for (const view of ['Timeline', 'Settings']) {
    await ui.open(view);
    await see(ui.page.getByRole('status').filter({ hasText: 'A damaged record was set aside' })).toContainText(home);
  }
});
