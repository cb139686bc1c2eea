import { expect, test } from 'vitest';
import { Feed } from './feed';
import { layOut, shiftAt } from './rows';

const entryOf = (seq, more = {}) => ({
  id: `s:${seq}`,
  session: 's',
  seq,
  at: seq,
  status: 'done',
  summary: 'Tap',
  ...more,
});

function feedOf(count) {
  const record = Array.from({ length: count }, (_, seq) => entryOf(seq));
  const faults = [];
  const feed = new Feed(async ({ cursor = Number.POSITIVE_INFINITY, limit }) => {
    if (faults.length > 0) throw faults.pop();
    const entries = record.slice(0, cursor).reverse().slice(0, limit);
    return { entries, next: entries.length === limit ? entries.at(-1).seq : undefined };
  }, {});
  return { record, faults, feed };
}

async function scrollToEnd(feed) {
  let page = await feed.read();
  while (feed.lookAt(page.entries.at(-1), true)) page = await feed.read();
  return page;
}

test('scrolling reads every entry once, newest first', async () => {
  const { record, feed } = feedOf(1000);
  expect((await feed.read()).entries).toHaveLength(100);
  expect((await scrollToEnd(feed)).entries).toEqual(record.toReversed());
});

test('a live update reads again as far as the person is looking, and no further', async () => {
  const { record, feed } = feedOf(2000);
  await scrollToEnd(feed);
  feed.lookAt(record[1500], false);
  record[1500] = entryOf(1500, { status: 'denied' });
  record.push(...Array.from({ length: 400 }, (_, more) => entryOf(2000 + more)));
  feed.invalidate();
  const { entries } = await feed.read();
  expect(entries[0].seq).toBe(2399);
  expect(entries.find(({ seq }) => seq === 1500).status).toBe('denied');
  expect(entries).toHaveLength(1000);
});

test('after a failure, the next read starts afresh', async () => {
  const { record, faults, feed } = feedOf(3);
  await feed.read();
  record.push(entryOf(3));
  feed.invalidate();
  faults.push(new Error('busy'));
  await expect(feed.read()).rejects.toThrow('busy');
  expect((await feed.read()).entries).toHaveLength(4);
});

test('a heading starts each session and each day', () => {
  const tomorrow = 86_400_000;
  const rows = layOut([entryOf(4, { session: 't' }), entryOf(3, { at: tomorrow }), entryOf(2), entryOf(1)]);
  expect(rows.map(({ heading }) => heading > 0)).toEqual([true, true, true, false]);
});

test('a row is held still when it hands its heading to a newer one', () => {
  const before = layOut([entryOf(2), entryOf(1)]);
  const after = layOut([entryOf(3), entryOf(2), entryOf(1)]);
  expect(shiftAt(5, before, after)).toBe(before[1].height);
});
