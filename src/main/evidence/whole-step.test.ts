import { statSync } from 'node:fs';
import { expect, onTestFinished, test } from 'vitest';
import { AuditReader } from '../audit/reader';
import { lastIndexed } from '../audit/search/search-index';
import { openTestAudit, read, verify } from '../audit/testing/record';
import { intentOf, recordChangedPayee, start } from '../audit/testing/samples';
import { LIMITS } from './bundle-format';
import { BundleReader } from './bundle-reader';
import { exported } from './testing/bundles';

/** The record and its bundle, which must answer alike. */
async function bothEnds(home) {
  const bundle = await exported(home);
  const readers = [new AuditReader(home), await BundleReader.open(bundle.file)];
  onTestFinished(async () => void (await Promise.all(readers.map((reader) => reader.close()))));
  return { ...bundle, readers };
}

test('what a card showed, and why it was withdrawn, is stored, found, reported and erased', async () => {
  const { home, audit } = openTestAudit();
  const id = recordChangedPayee(audit);
  audit.close();
  expect(verify(home).problems).toEqual([]);
  const { readers, files } = await bothEnds(home);
  for (const reader of readers) {
    const found = async (query) => (await reader.search(query)).entries;
    for (const text of ['speaks', 'instant']) expect(await found({ text })).toMatchObject([{ seq: 4 }]);
    expect(await found({ text: '$250' })).toMatchObject([{ seq: 4, message: undefined }, { seq: 2 }]);
    for (const query of [{ status: 'failed' }, { text: 'withdrawn' }]) {
      expect(await found(query)).toMatchObject([{ withdrawn: true, message: expect.stringContaining('became') }]);
    }
    expect((await reader.step(`${id}:4`)).card.changes).toHaveLength(2);
  }
  const report = files.get('data/report.html').toString();
  const text = report.replace(/<style>.*<\/style>/s, '').replace(/<[^>]+>/g, '');
  expect(text).toMatch(/0Failed1Withdrawn.*WithdrawnThe screen changed.*Card showedTo Alice MoreauAmount \$250/s);
  expect(text).toMatch(/Was Alice MoreauNow Victor CraneAdded &#60;b&#62;Instant.*Card warnedThis screen speaks/);
  expect(text).not.toContain('failed');

  const withheld = await exported(home, { withhold: { steps: [`${id}:2`, `${id}:4`] } });
  expect([...withheld.files.values()].join()).not.toContain('Moreau');
  await readers[0].erase(id);
  expect((await readers[0].search({ text: 'Moreau' })).entries).toEqual([]);
  expect(verify(home).problems).toEqual([]);
});

test('every part of a very long screen is found, with an excerpt that shows it, and is exported whole', async () => {
  const rows = Array.from({ length: 8000 }, (_, row) => `    text "Straße ${row}:   ﬁle   item${row}x" [e${row}]`);
  const oneLine = `text "${'Grüße   ﬃ '.repeat(10_000)} needle ${'more '.repeat(100)}"`;
  const screen = [...rows, oneLine, '', '  button "Accept all"', '', '  link "Imprint"'].join('\n');
  const { home, audit } = openTestAudit();
  const session = audit.begin(start);
  session.intent(intentOf('Look'), { text: screen }).outcome({ status: 'done' });
  const isIndexed = () => read(home, (store) => lastIndexed(store) === store.lastRow());
  await expect.poll(isIndexed, { timeout: 60_000 }).toBe(true);
  audit.close();
  expect(verify(home).problems).toEqual([]);
  const { readers, files } = await bothEnds(home);
  expect(files.get('data/trees/2.txt').toString()).toBe(screen);
  for (const reader of readers) {
    expect((await reader.step(`${session.id}:2`)).screenBefore).toBe(screen);
    for (const [text, shown] of [
      ['item0x', 'item0x'],
      ['item7999x', 'item7999x'],
      ['needle', 'needle'],
      ['"[e7000] text"', '[e7000] text "Straße 7001'],
      ['imprint', 'link "Imprint"'],
    ]) {
      expect((await reader.search({ text })).entries).toMatchObject([{ excerpt: expect.stringContaining(shown) }]);
    }
  }
});

test('long screens that repeat themselves do not make a bundle look like a zip bomb', async () => {
  const { home, audit } = openTestAudit();
  const text = 'text "Loading"\n'.repeat(100_000);
  audit.begin(start).intent(intentOf('Look'), { text });
  expect(statSync((await exported(home)).file).size * LIMITS.ratio).toBeGreaterThan(text.length);
});
