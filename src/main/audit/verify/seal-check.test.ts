import fc from 'fast-check';
import { describe, expect, onTestFinished, test } from 'vitest';
import { Audit } from '../audit';
import { AuditReader } from '../reader';
import { finishErasures, recordErasure } from '../retention/erasure';
import { changeIndex } from '../search/seal';
import { indexSome } from '../search/search-index';
import { SEGMENT_ROWS, segmentsOf } from '../search/segments';
import { chainsOf, edit, read, recordedHome, tempFolder, verify } from '../testing/record';
import { idleJob, intentOf, recordErrand, start } from '../testing/samples';
import { sealHolds } from '../testing/seal';
import { indexMatchesEvents } from './index-check';

const INDEX_PROBLEM = [{ message: expect.stringContaining('search index') }];

/** The end of the index's token for every action, and another of the same length. */
const [ACTION, OTHER] = ['ction', 'ctioo'].map((text) => Buffer.from(text).toString('hex'));

/** A record that is indexed only when the test says so, in pages so small that a merge takes many steps. */
function smallPages() {
  const home = tempFolder();
  const chains = chainsOf(home);
  const { store } = chains;
  store.db.pragma('synchronous = OFF');
  const command = (name, value) =>
    store.write(() =>
      changeIndex(store, () => {
        store.sql('INSERT INTO search (search, rank) VALUES (?, ?)').run(name, BigInt(value));
        return [];
      }),
    );
  command('pgsz', 64);
  const audit = new Audit(chains);
  onTestFinished(() => audit.close());
  const catchUp = (rows) => {
    while (indexSome(store, rows));
  };
  return { home, chains, store, audit, command, catchUp };
}

test('the seal and the index stay right through late follow-ups, unfinished merges and erasures', async () => {
  const { home, chains, store, audit, command, catchUp } = smallPages();
  const sessions = [audit.begin(start), audit.begin(start)];
  const steps = [];
  const draws = fc.sample(fc.noBias(fc.tuple(fc.nat(9), fc.nat(999), fc.lorem())), { seed: 5, numRuns: 240 });
  for (const [round, [kind, number, text]] of draws.entries()) {
    if (kind < 4) steps.push(sessions[number % 2].intent(intentOf(text), { text }));
    else if (kind < 6) steps.splice(-(number % 4), 1)[0]?.outcome({ status: 'done' }, { text });
    else if (kind < 9) indexSome(store, 1 + (number % 6));
    else command('merge', number % 3 ? 4 : -4);
    if (round % 20 === 0) expect(sealHolds(home), `round ${round}`).toBe(true);
  }
  store.write(() => Array.from({ length: 300 }, () => sessions[1].happening('pause', 'a')));
  catchUp(150);
  for (const session of sessions) {
    session.end('Stopped.');
    recordErasure(chains, session.id, 'person');
    await finishErasures(chains, idleJob);
    expect(sealHolds(home)).toBe(true);
    const ids = sessions.map(({ id }) => id);
    expect(read(home, (reading) => indexMatchesEvents(reading, ids, idleJob))).toBe(true);
  }
});

describe('Chaperone never seals what was tampered with', () => {
  const indexMore = (home) => {
    const chains = chainsOf(home);
    const audit = new Audit(chains);
    const id = recordErrand(audit);
    while (indexSome(chains.store, 1));
    onTestFinished(() => audit.close());
    return { chains, audit, id };
  };

  test.each([
    ['a hidden row', 'DELETE FROM search WHERE rowid = 6'],
    ['a hidden row with no seal', 'DELETE FROM search WHERE rowid = 6; DELETE FROM seal'],
    ['a hidden row with another sum', "DELETE FROM search WHERE rowid = 6; UPDATE seal SET sum = 'x'"],
    [
      'a reworded page',
      `UPDATE search_data SET block = CAST(replace(block, '${ACTION}', '${OTHER}') AS BLOB) WHERE id > 10`,
    ],
  ])('%s, by indexing more and merging it all', async (_, sql) => {
    const { home } = recordedHome();
    edit(home, sql);
    expect(verify(home).problems).toEqual(INDEX_PROBLEM);
    const { chains, id } = indexMore(home);
    recordErasure(chains, id, 'person');
    await finishErasures(chains, idleJob);
    expect(sealHolds(home)).toBe(false);
    expect(verify(home).problems).toEqual(INDEX_PROBLEM);
  });

  test('an event that is put right again once it has been indexed', () => {
    const { home, id } = recordedHome();
    const swap = (from, to) => edit(home, `UPDATE events SET content = replace(content, '${from}', '${to}')`);
    const { chains, audit } = indexMore(home);
    swap('six', 'qqq');
    audit.note({ session: id, step: `${id}:4`, text: 'Seen.' });
    indexSome(chains.store, 9);
    swap('qqq', 'six');
    expect(verify(home).problems).toEqual(INDEX_PROBLEM);
  });

  test('what a trigger did before it was removed', () => {
    const { home } = recordedHome();
    edit(home, 'CREATE TRIGGER narrow AFTER UPDATE ON upkeep BEGIN UPDATE spans SET latest = 0; END');
    indexMore(home);
    edit(home, 'DROP TRIGGER narrow');
    expect(verify(home).problems).toEqual(INDEX_PROBLEM);
  });

  test('a page that is put right again after a merge has copied it', () => {
    const { home, store, audit, command, catchUp } = smallPages();
    const session = audit.begin(start);
    session.intent(intentOf('Tap'));
    catchUp(9);
    const [{ id, lastPage }] = segmentsOf(store).values();
    // These sort after every token of the first segment, so the merge goes on when that is used up.
    session.intent(intentOf(String.fromCodePoint(...Array.from({ length: 30 }, (_, index) => 0x20000 + index))));
    catchUp(9);
    const row = id * SEGMENT_ROWS + lastPage;
    const page = store.sql('SELECT block FROM search_data WHERE id = ?').pluck().get(row);
    const put = (block) =>
      edit(home, (db) => db.prepare('UPDATE search_data SET block = ? WHERE id = ?').run(block, row));
    const lastEntry = page.readUInt16BE(2) - 1;
    put(Buffer.from(page).fill(page[lastEntry] + 1, lastEntry, lastEntry + 1));
    for (let pages = -1; segmentsOf(store).get(id).lastPage > 0; pages = 1) command('merge', pages);
    put(page);
    expect(verify(home).problems).toEqual(INDEX_PROBLEM);
  });
});

test('finds erased content that was put back, and an index put back to before an erasure', async () => {
  const { home, id } = recordedHome();
  edit(home, `VACUUM INTO '${home}/before.db'`);
  const chains = chainsOf(home);
  recordErasure(chains, id, 'person');
  await finishErasures(chains, idleJob);
  const restore = (sql) => edit(home, `ATTACH '${home}/before.db' AS old; ${sql}`);
  restore('UPDATE events SET content = (SELECT content FROM old.events AS kept WHERE kept.id = 6) WHERE id = 6');
  expect(verify(home).problems).toEqual(INDEX_PROBLEM);
  edit(home, 'UPDATE events SET content = NULL WHERE id = 6');
  expect(verify(home).ok).toBe(true);
  for (const table of ['search_data', 'search_idx', 'search_docsize', 'spans', 'upkeep', 'seal']) {
    restore(`DELETE FROM main.${table}; INSERT INTO main.${table} SELECT * FROM old.${table}`);
  }
  expect(verify(home).problems).toEqual(INDEX_PROBLEM);
});

test('a sound index verifies without its seal, and has one again once it is rebuilt', async () => {
  const { home } = recordedHome();
  edit(home, 'DELETE FROM seal');
  expect([sealHolds(home), verify(home).ok]).toEqual([false, true]);
  const reader = new AuditReader(home);
  await reader.reindex().finally(() => reader.close());
  expect(sealHolds(home)).toBe(true);
});
