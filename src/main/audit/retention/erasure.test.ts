import { randomBytes } from 'node:crypto';
import fc from 'fast-check';
import { afterEach, expect, test, vi } from 'vitest';
import { FlowSums } from '../flow-sums';
import { indexSome } from '../search/search-index';
import { facets, sessions } from '../search/timeline';
import { filesHolding } from '../testing/holds';
import { chainsOf, edit, find, openTestAudit, read, recordedHome, verify } from '../testing/record';
import { idleJob, intentOf, recordErrand, SERIAL, screenShowing, start } from '../testing/samples';
import { finishErasures, recordErasure } from './erasure';
import { applyRetention, diskUsage, recordRetention } from './retention';

afterEach(() => vi.useRealTimers());

function erase(chains, session) {
  recordErasure(chains, session, 'person');
  return finishErasures(chains, idleJob);
}

test('erasing keeps the chain and who did what, records itself, and takes the rest', async () => {
  const { home, id } = recordedHome();
  await erase(chainsOf(home), id);
  expect(verify(home)).toMatchObject({ ok: true, events: 13, pictures: 0 });
  expect(find(home)[0]).toMatchObject({ kind: 'erasure' });
  expect(find(home, { status: 'denied' })).toMatchObject([
    { agent: 'courier', summary: 'Open a link', contentGone: true },
  ]);
  expect(find(home, { text: 'six' })).toEqual([]);
  expect(read(home, facets).apps).toEqual([]);
  expect(read(home, sessions)).toMatchObject([{ erased: true, actions: 3 }]);
  for (const text of ['See you', '東京', SERIAL, 'picture of']) expect(filesHolding(home, text), text).toEqual([]);
});

test("erasing a session takes what its flows paid, and leaves other sessions' sums", async () => {
  const { home, id } = recordedHome();
  const kept = { value: '5.00', currency: 'GBP' };
  new FlowSums(home, 'Refill pills', id).add({ value: '96.50', currency: 'GBP' });
  new FlowSums(home, 'Lunch', 'other').add(kept);
  await erase(chainsOf(home), id);
  for (const text of ['Refill pills', '96.50']) expect(filesHolding(home, text), text).toEqual([]);
  expect(new FlowSums(home, 'Lunch', 'later').last).toEqual(kept);
});

test('no byte of an erased session is left where sessions share pages, while the app has the record open', async () => {
  const { home, audit } = openTestAudit();
  const chains = chainsOf(home);
  const marks = ['𠀀', '𡀀', '𢀀', '𣀀'];
  const records = marks.map(() => audit.begin(start));
  const draws = fc.sample(fc.tuple(fc.nat(3), fc.noBias(fc.nat(120))), { seed: 3, numRuns: 400 });
  for (const [which, length] of draws) {
    const text = `${marks[which]} filler `.repeat(1 + length);
    records[which].intent(intentOf(marks[which]), { text }).outcome({ status: 'done', message: marks[which] });
    if (length % 8 === 0) indexSome(chains.store, 100);
  }
  for (const record of records) record.end('Stopped.');
  audit.begin(start).intent(intentOf('Still going'), screenShowing('Inbox'));
  for (const [which, mark] of marks.entries()) {
    expect(find(home, { text: mark })).not.toEqual([]);
    await erase(chains, records[which].id);
    expect(filesHolding(home, mark), mark).toEqual([]);
  }
  expect(verify(home).problems).toEqual([]);
});

test('an erasure that was cut short verifies, and is finished by the next upkeep', async () => {
  const { home, id } = recordedHome();
  const chains = chainsOf(home);
  recordErasure(chains, id, 'person');
  expect(verify(home).ok).toBe(true);
  await applyRetention(chains, idleJob);
  expect(filesHolding(home, 'See you')).toEqual([]);
});

test('a running session cannot be erased', () => {
  const { home, audit } = openTestAudit();
  expect(() => recordErasure(chainsOf(home), audit.begin(start).id, 'person')).toThrow('still running');
});

test('retention by age erases only sessions that ended before the limit', async () => {
  vi.useFakeTimers({ toFake: ['Date'], now: Date.UTC(2026, 0, 1) });
  const { home, audit } = openTestAudit();
  const old = recordErrand(audit);
  audit.begin(start);
  vi.setSystemTime(Date.UTC(2026, 0, 20));
  recordErrand(audit);
  vi.setSystemTime(Date.UTC(2026, 1, 5));
  const chains = chainsOf(home);
  recordRetention(chains, { days: 30 });
  expect(await applyRetention(chains, idleJob)).toEqual([old]);
  expect(await applyRetention(chains, idleJob)).toEqual([]);
  expect(find(home)[0].summary).toContain('older than');
  expect(verify(home).ok).toBe(true);
});

test('retention by size erases the oldest sessions until the record fits', async () => {
  const { home, audit } = openTestAudit();
  const ids = [1, 2, 3, 4].map(() => recordErrand(audit, (text) => ({ text, jpeg: randomBytes(160_000) })));
  const chains = chainsOf(home);
  recordRetention(chains, { megabytes: 2 });
  expect(await applyRetention(chains, idleJob)).toEqual(ids.slice(0, 2));
  expect(diskUsage(home).total).toBeLessThan(2e6);
  expect(verify(home).ok).toBe(true);
});

test('limits or an erasure written straight into the database erase nothing', async () => {
  const { home } = recordedHome();
  edit(home, `UPDATE chains SET checkpoint = json_set(checkpoint, '$.erased', 12, '$.retention.megabytes', 0)`);
  expect(await applyRetention(chainsOf(home), idleJob)).toEqual([]);
  expect(find(home, { text: 'six' })).toHaveLength(1);
});
