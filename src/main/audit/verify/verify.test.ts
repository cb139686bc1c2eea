import { readdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { canonical, sha256 } from '../chain/event';
import { edit, openTestAudit, recordedHome, tempFolder, verify } from '../testing/record';
import { intentOf, recordErrand, screenShowing, start } from '../testing/samples';

test('an untouched record verifies, and so does none at all', () => {
  expect(verify(recordedHome(2).home)).toMatchObject({ ok: true, sessions: 2, events: 24, pictures: 6, problems: [] });
  expect(verify(tempFolder())).toMatchObject({ ok: true, sessions: 0 });
});

test('a live session verifies before it is indexed', () => {
  const { home, audit } = openTestAudit();
  audit.begin(start).intent(intentOf('Tap'), screenShowing('Inbox'));
  expect(verify(home)).toMatchObject({ ok: true, events: 2 });
});

describe('names the first bad event', () => {
  const at = (seq) => `chain = '$' AND seq = ${seq}`;
  test.each([
    ['edited content', `UPDATE events SET content = replace(content, 'six', 'ten') WHERE ${at(4)}`, 4],
    ['edited screen text', `UPDATE events SET screen = screen || '!' WHERE ${at(3)}`, 3],
    ['an edited ruling', `UPDATE events SET link = replace(link, '"deny"', '"approve"') WHERE ${at(8)}`, 8],
    ['a link that is not JSON', `UPDATE events SET link = 'x' WHERE ${at(5)}`, 5],
    ['content removed with no erasure', `UPDATE events SET content = NULL WHERE ${at(7)}`, 7],
    ['content added', `UPDATE events SET content = '{}' WHERE ${at(5)}`, 5],
    ['an outcome moved to another step', `UPDATE events SET step = 2 WHERE ${at(9)}`, 9],
    ['a row moved in the timeline', `UPDATE events SET id = 999 WHERE ${at(7)}`, 7],
    ['a removed event', `DELETE FROM events WHERE ${at(5)}`, 5],
    [
      'reordered events',
      `UPDATE events SET seq = 99 WHERE ${at(4)}; UPDATE events SET seq = 4 WHERE ${at(7)}; UPDATE events SET seq = 7 WHERE ${at(99)}`,
      4,
    ],
    [
      'an inserted event',
      `INSERT INTO events SELECT NULL, chain, 13, step, link, tag, content, screen, serial FROM events WHERE ${at(2)}`,
      13,
    ],
    ['a cut tail', `DELETE FROM events WHERE chain = '$' AND seq > 6`, 7],
    [
      'a cut tail with no checkpoint',
      `DELETE FROM events WHERE chain = '$' AND seq > 6; DELETE FROM chains WHERE id = '$'`,
      7,
    ],
    ['edited counts', `UPDATE chains SET checkpoint = json_set(checkpoint, '$.denied', 0) WHERE id = '$'`, 13],
    ['a session made to look live', `UPDATE chains SET open = 1 WHERE id = '$'`, 12],
    ['a removed session', `DELETE FROM events WHERE chain = '$'; DELETE FROM chains WHERE id = '$'`, 1],
  ])('%s', (_, sql, seq) => {
    const { home, id } = recordedHome(2);
    edit(home, sql.replaceAll("'$'", `'${id}'`));
    const { ok, problems } = verify(home);
    expect(ok).toBe(false);
    expect(problems).toEqual([{ session: id, seq, message: expect.stringContaining(`Event ${seq} of session ${id}`) }]);
  });

  test('an edit whose later hashes were all recomputed', () => {
    const { home, id } = recordedHome();
    edit(home, (db) => {
      let prev = null;
      for (const row of db.prepare('SELECT * FROM events WHERE chain = ? ORDER BY seq').all(id)) {
        const link = { ...JSON.parse(row.link), prev };
        if (row.seq === 8) link.meta.choice = 'approve';
        db.prepare('UPDATE events SET link = ? WHERE id = ?').run(canonical(link), row.id);
        prev = sha256(canonical(link));
      }
    });
    expect(verify(home).problems).toMatchObject([{ session: id, seq: 8 }]);
  });

  test('a swapped or removed picture, and an altered log', () => {
    const { home, id } = recordedHome();
    const folder = join(home, 'sessions', id);
    writeFileSync(
      join(
        folder,
        readdirSync(folder).find((name) => name.endsWith('.log')),
      ),
      'nothing',
    );
    expect(verify(home).problems).toMatchObject([{ seq: 11 }]);
    writeFileSync(join(folder, `${sha256(screenShowing('Draft ready').jpeg)}.jpg`), screenShowing('Inbox').jpeg);
    expect(verify(home).problems).toMatchObject([{ seq: 6, message: expect.stringContaining('swapped') }]);
    rmSync(join(folder, `${sha256(screenShowing('Inbox').jpeg)}.jpg`));
    expect(verify(home).problems).toMatchObject([{ seq: 2, message: expect.stringContaining('lost its picture') }]);
  });

  test('a session put back to an earlier, validly signed state', () => {
    const { home, audit } = openTestAudit();
    const session = audit.begin(start);
    const early = edit(home, (db) => db.prepare('SELECT * FROM chains WHERE id = ?').get(session.id));
    session.intent(intentOf('Tap')).outcome({ status: 'done' });
    audit.close();
    edit(home, (db) => {
      db.prepare('DELETE FROM events WHERE chain = ? AND seq > 1').run(session.id);
      db.prepare('REPLACE INTO chains VALUES (@id, @open, @checkpoint, @signature)').run(early);
    });
    expect(verify(home).problems).toMatchObject([{ session: session.id, seq: 2 }]);
  });
});

test('finds the newest session removed with its index entries, even after more is recorded', () => {
  const { home, ids } = recordedHome(2);
  edit(
    home,
    `DELETE FROM events WHERE chain = '${ids[1]}' OR (chain = 'index' AND seq > 3);
     DELETE FROM chains WHERE id = '${ids[1]}';
     UPDATE chains SET checkpoint = json_set(checkpoint, '$.seq', 3) WHERE id = 'index'`,
  );
  const problem = { message: expect.stringContaining('Event 4 of the index') };
  expect(verify(home).problems[0]).toMatchObject(problem);
  recordErrand(openTestAudit(home).audit);
  expect(verify(home).problems[0]).toMatchObject(problem);
});

test.each([
  ['a row hidden from search', 'DELETE FROM search WHERE rowid = 6', 'search index'],
  ['a made-up filter value', "INSERT INTO search (rowid, terms) VALUES (500, 'agent06576696c')", 'search index'],
  ["a change to the index's own directory", 'UPDATE search_idx SET pgno = pgno + 2', 'search index'],
  ['index pages overwritten', 'UPDATE search_data SET block = zeroblob(9) WHERE id > 10', 'search index'],
  ['a block hidden from date filters', 'UPDATE spans SET latest = 0', 'search index'],
  ['future rows marked as indexed', 'UPDATE upkeep SET indexed = 9999', 'search index'],
  ['a trigger', 'CREATE TRIGGER mute BEFORE INSERT ON events BEGIN SELECT raise(IGNORE); END', 'structure'],
])('finds %s', (_, sql, words) => {
  const { home } = recordedHome();
  edit(home, sql);
  expect(verify(home).problems).toEqual([{ message: expect.stringContaining(words) }]);
});

test('finds that the database or its key has gone', () => {
  const { home } = recordedHome();
  rmSync(join(home, 'signing-key.pem'));
  expect(verify(home).problems[0].message).toMatch(/signing key.*is missing/);
  rmSync(join(home, 'audit.db'));
  expect(verify(home).problems[0].message).toContain('audit.db was found missing');
});
