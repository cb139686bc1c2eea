import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { AuditReader } from './reader';
import { edit, openTestAudit, recordedHome, tempFolder } from './testing/record';
import { intentOf, recordErrand, screenShowing, start } from './testing/samples';

function readerOf(home) {
  const reader = new AuditReader(home);
  onTestFinished(() => reader.close());
  return reader;
}

test('a reader made before the record follows it, and gives out only intact files', async () => {
  const home = tempFolder();
  const reader = readerOf(home);
  const changed = vi.fn();
  reader.watch(changed);
  expect(await reader.search({})).toEqual({ entries: [] });
  await expect.poll(() => changed).toHaveBeenCalledOnce();
  expect(readdirSync(home)).toEqual([]);

  const id = recordErrand(openTestAudit(home).audit);
  const { before } = await reader.step(`${id}:2`);
  expect(Buffer.from(await reader.picture(before))).toEqual(screenShowing('Inbox').jpeg);
  expect(Buffer.from(await reader.attachment(`${id}:11`)).toString()).toBe('boot ••••7X ok\n');
  writeFileSync(join(home, 'sessions', `${before}.jpg`), 'swapped');
  expect(await reader.picture(before)).toBeUndefined();
  await expect(reader.picture('../signing-key.pem')).rejects.toThrow('not the id of a picture');
  await expect(reader.search({ limit: 0 })).rejects.toThrow('Invalid limit');
  await expect.poll(() => changed.mock.calls.length).toBeGreaterThan(1);
});

test('a page is whole however many near misses lie between its entries', async () => {
  const { home, audit } = openTestAudit();
  const session = audit.begin(start);
  for (let count = 0; count <= 500; count++) session.intent(intentOf(count % 500 ? 'now pay' : 'pay now'));
  const page = await readerOf(home).search({ text: '"pay now"' });
  expect(page).toEqual({ entries: [expect.objectContaining({ seq: 502 }), expect.objectContaining({ seq: 2 })] });
});

test('a cancelled verification gives no verdict, and a rebuilt index verifies again', async () => {
  const { home } = recordedHome();
  const reader = readerOf(home);
  const stop = new AbortController();
  const verifying = reader.verify({ signal: stop.signal });
  stop.abort();
  await expect(verifying).rejects.toThrow('Cancelled');
  edit(home, 'DELETE FROM search WHERE rowid = 6');
  expect(await reader.search({ text: 'six' })).toEqual({ entries: [] });
  edit(home, 'UPDATE search_data SET block = zeroblob(9) WHERE id > 10');
  await reader.reindex();
  expect((await reader.search({ text: 'six' })).entries).toHaveLength(1);
  expect((await reader.verify()).ok).toBe(true);
});

test('a CSV file holds every match, and no cell is a formula under any separator', async () => {
  const { home, audit } = openTestAudit();
  const session = audit.begin(start);
  const texts = ['=1+1', '+1', '-1', '@SUM(A1)', ' =1', '\t=1', '\r=1', 'a;=1', 'a\n=1', 'a,"=1', '＝1', '\v=1'];
  for (const text of texts) session.intent(intentOf(text, { agent: text, claim: text }));
  const file = join(tempFolder(), 'steps.csv');
  expect(await readerOf(home).exportCsv({ actionsOnly: true, limit: 1 }, file)).toBe(texts.length);
  const csv = readFileSync(file, 'utf8');
  const cells = [...csv.matchAll(/"((?:[^"]|"")*)"/g)].map(([, cell]) => cell.replaceAll('""', '"'));
  expect(csv).toMatch(/^\ufefftime,session,/);
  expect(cells).toHaveLength(texts.length * csv.split('\r\n')[0].split(',').length);
  expect(cells).toEqual(expect.arrayContaining(["'=1+1", 'a,"=1']));
  expect(cells.flatMap((cell) => cell.split(/[;\t\r\n]/)).filter((cell) => /^\s*[=+\-@＝]/.test(cell))).toEqual([]);
});
