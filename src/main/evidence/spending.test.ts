import { expect, test } from 'vitest';
import { buildEntry } from '../audit/entry';
import { csvLines } from '../audit/search/csv';
import { openTestAudit, read } from '../audit/testing/record';
import { intentOf, start } from '../audit/testing/samples';
import { exported } from './testing/bundles';

test('the report and the CSV count what was or may have been paid, and nothing else', async () => {
  const { home, audit } = openTestAudit();
  const session = audit.begin(start);
  const pay = (value) =>
    session.intent(intentOf('Pay', { spend: { purchase: value, sum: { value, currency: 'EUR' } } }));
  pay('0.10').outcome({ status: 'done' });
  pay('5.00').outcome({ status: 'denied' });
  pay('7.00').outcome({ status: 'failed' });
  pay('[redacted].00').outcome({ status: 'done' });
  pay('0.20');
  session.end('Stopped.');

  const entries = read(home, (store) => [...store.entries(session.id)].map((rows) => buildEntry(rows)));
  const lastCells = [...csvLines(entries.filter(({ kind }) => kind === 'action'))].map((line) =>
    line.trim().split(',').at(-2),
  );
  expect(lastCells).toEqual(['spent', '"0.10"', '""', '""', '"unknown"', '"0.20"']);
  const { files } = await exported(home);
  expect(String(files.get('data/report.html'))).toContain('€0.30 + 1 unknown sum');
});
