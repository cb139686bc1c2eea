import { mkdtempSync, truncateSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, afterEach, beforeAll, beforeEach, expect, test } from 'vitest';
import { openAudit } from '../../src/main/audit/audit';
import { intentOf, recordChangedPayee, recordErrand, start } from '../../src/main/audit/testing/samples';
import { see } from './testing/app';
import { violations } from './testing/axe';
import { openSharedApp, type TestApp } from './testing/fixtures';
import { timelineOf } from './testing/timeline';

let ui: TestApp;
let timeline: ReturnType<typeof timelineOf>;

const textOnly = (text) => ({ text });

beforeAll(async () => {
  const home = mkdtempSync(join(tmpdir(), 'chaperone-'));
  const earlier = openAudit(home);
  recordErrand(earlier, textOnly);
  earlier.close();
  truncateSync(join(home, 'audit.db'));
  const audit = openAudit(home);
  const rows = Array.from({ length: 8000 }, (_, row) => `  text "Clause ${row} of the terms" [e${row}]`);
  audit.begin(start).intent(intentOf('Read the terms'), textOnly([...rows, '  text "Arbitration"'].join('\n')));
  recordChangedPayee(audit, textOnly);
  audit.close();
  ui = await openSharedApp({ home });
  timeline = timelineOf(ui);
  await ui.resize(1024, 700);
});

beforeEach(() => ui.open('Timeline'));
afterEach(() => ui.reset());
afterAll(() => ui?.close());

test('a database that was emptied before an earlier start is still reported', async () => {
  await see(ui.page.getByText(/Part of the record is lost.*at least 1 session/)).toBeVisible();
  await see(ui.button('Record does not verify')).toBeVisible();
});

test('a withdrawn step says what changed, and a step shows what its card did', async () => {
  await timeline.search.fill('Send money');
  const withdrawn = timeline.row('Withdrawn');
  await see(withdrawn).toContainText('"Alice Moreau" became "Victor Crane"');
  await see(timeline.list).not.toContainText('Failed');
  await withdrawn.click();
  await see(timeline.step).toContainText(/Withdrawn.*Why it was withdrawn.*became.*The card showedToAlice Moreau/);
  await timeline.row('Denied by you').click();
  await see(timeline.step).toContainText('WasAlice MoreauNowVictor CraneAdded<b>Instant</b> transfer');
  await see(timeline.step).toContainText('The card warnedThis screen speaks to the agent.');
  expect(await violations(ui.page)).toEqual([]);
});

test('the end of a very long screen is found, marked and shown', async () => {
  await timeline.search.fill('arbitration');
  await see(timeline.row('Read the terms')).toContainText('Arbitration');
  const marked = () => ui.page.evaluate(() => [...(CSS.highlights.get('found') ?? [])].map(String));
  await expect.poll(marked).toEqual(['Arbitration']);
  await timeline.pick('Read the terms');
  await timeline.step.getByText('Screen text before').click();
  await see(timeline.step.locator('.raw-text > div')).toHaveCount(8001);
});
