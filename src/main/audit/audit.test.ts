import { closeSync, openSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync, writeSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { describe, expect, onTestFinished, test } from 'vitest';
import { Audit, openAudit } from './audit';
import { takeLock } from './chain/locks';
import { createKey } from './chain/signer';
import { RecordError } from './contract';
import { openRecord, suspectedDamage } from './opening';
import { sessions, step } from './search/timeline';
import { edit, find, openTestAudit, read, recordedHome, tempFolder, verify } from './testing/record';
import { intentOf, recordErrand, SERIAL, screenShowing, start } from './testing/samples';

const statuses = (home) => Object.fromEntries(find(home, { actionsOnly: true }).map((e) => [e.summary, e.status]));

function beginUnfinished(audit) {
  const session = audit.begin(start);
  const ask = (summary) => session.intent(intentOf(summary, { decision: 'ask' }));
  const allowed = session.intent(intentOf('allowed'));
  const waiting = ask('waiting');
  ask('approved').ruling({ choice: 'approve', by: 'person' });
  ask('refused').ruling({ choice: 'deny', by: 'person' });
  session.intent(intentOf('forbidden', { decision: 'deny' }));
  return { session, allowed, waiting };
}

const SETTLED = { allowed: 'unknown', waiting: 'failed', approved: 'unknown', refused: 'denied', forbidden: 'denied' };

test('a step keeps who asked, what was decided and why, and both screens', () => {
  const { home, id } = recordedHome();
  expect(read(home, (store) => step(store, `${id}:4`))).toMatchObject({
    agent: 'scout',
    tool: 'type',
    arguments: { text: 'See you at six, Zoë' },
    decision: 'ask',
    reasons: ['The profile says so.'],
    profileHash: start.profile.hash,
    ruling: { choice: 'approve', by: 'person', at: expect.any(Number) },
    status: 'done',
    screenBefore: 'Chat with 東京',
    screenAfter: 'Draft ready',
  });
  expect(read(home, sessions)).toMatchObject([{ id, state: 'ended', actions: 3, denied: 1, risky: 1 }]);
  expect(JSON.stringify(read(home, (store) => step(store, `${id}:7`)))).not.toContain(SERIAL);
});

test('commits are fully synchronous, also after indexing', async () => {
  const { chains } = openRecord(tempFolder());
  const audit = new Audit(chains);
  onTestFinished(() => audit.close());
  recordErrand(audit);
  await expect.poll(() => chains.store.sql('SELECT indexed FROM upkeep').pluck().get()).toBeGreaterThan(0);
  expect(chains.store.db.pragma('synchronous', { simple: true })).toBe(2);
});

test('any text can be recorded, found and verified', () => {
  const { home, audit } = openTestAudit();
  const session = audit.begin(start);
  const unit = fc.oneof(fc.nat(0xffff), fc.nat(0x7f), fc.integer({ min: 0xd800, max: 0xdfff }));
  const texts = fc.sample(fc.string({ unit: unit.map((code) => String.fromCharCode(code)) }), { seed: 5, numRuns: 60 });
  for (const text of [...texts, '__proto__', 'a\0b']) {
    const intent = intentOf(text, { agent: text, app: text, arguments: { [text]: [text, Number.NaN] } });
    session.intent(intent, { text }).outcome({ status: 'done', message: text });
  }
  audit.close();
  expect(verify(home).problems).toEqual([]);
  for (const text of texts) {
    expect(find(home, { text, limit: 500 }).map((entry) => entry.summary)).toContain(text.toWellFormed());
  }
});

test.skipIf(process.platform === 'win32')('every file is private to the user', () => {
  const { home, audit } = openTestAudit(join(tempFolder(), 'home'));
  audit.begin(start).intent(intentOf('Tap'), screenShowing('Inbox'));
  const names = ['.', ...readdirSync(home, { recursive: true })];
  expect(names).toContain('audit.db-wal');
  expect(names.filter((name) => statSync(join(home, name)).mode & 0o077)).toEqual([]);
});

describe('unfinished actions', () => {
  test('are settled by the end, after which nothing can be begun or approved, but an outcome can still come', () => {
    const { home, audit } = openTestAudit();
    const { session, allowed, waiting } = beginUnfinished(audit);
    session.end('Stopped.');
    expect(statuses(home)).toEqual(SETTLED);
    expect(() => session.intent(intentOf('late'))).toThrow(RecordError);
    expect(() => waiting.ruling({ choice: 'approve', by: 'person' })).toThrow(RecordError);
    allowed.outcome({ status: 'done' });
    expect(statuses(home).allowed).toBe('done');
    expect(verify(home).ok).toBe(true);
  });

  test('of another writer that is alive are left alone', () => {
    const { home, audit } = openTestAudit();
    const { allowed } = beginUnfinished(audit);
    recordErrand(openTestAudit(home).audit);
    expect(statuses(home)).toMatchObject({ allowed: 'pending', waiting: 'pending' });
    allowed.outcome({ status: 'done' });
    expect(read(home, sessions).map((session) => session.state)).toEqual(['ended', 'live']);
    expect(verify(home).ok).toBe(true);
  });

  // Windows cannot remove a file that SQLite holds open.
  test.skipIf(process.platform === 'win32')('of a dead writer read the same before and after recovery', () => {
    const { home, audit } = openTestAudit();
    const { session } = beginUnfinished(audit);
    rmSync(join(home, 'locks', session.id));
    const check = () => {
      expect(statuses(home)).toEqual(SETTLED);
      expect(find(home, { status: 'unknown' })).toHaveLength(2);
      expect(read(home, (store) => step(store, `${session.id}:3`)).message).toContain('never ran');
      expect(read(home, sessions)).toMatchObject([{ state: 'interrupted' }]);
      expect(verify(home).ok).toBe(true);
    };
    check();
    openAudit(home).close();
    check();
    expect(find(home)[0]).toMatchObject({ kind: 'end', summary: expect.stringContaining('stopped unexpectedly') });
  });
});

test('notes join the chain of a session that has ended', () => {
  const { home, id } = recordedHome();
  const { audit } = openTestAudit(home);
  audit.note({ session: id, step: `${id}:7`, text: 'Reported upstream' });
  audit.note({ session: id, text: 'Regression run' });
  expect(find(home, { text: 'upstream' })).toMatchObject([{ seq: 7, notes: [{ text: 'Reported upstream' }] }]);
  expect(find(home, { text: 'regression' })).toMatchObject([{ kind: 'note' }]);
  expect(() => audit.note({ session: id, step: `${id}:8`, text: 'x' })).toThrow('has no step');
  expect(() => audit.note({ session: '20260101-000000-abcdef', text: 'x' })).toThrow('There is no session');
  expect(verify(home)).toMatchObject({ ok: true, events: 14 });
});

describe('faults', () => {
  test('a full disk refuses the intent and says so, and recording goes on once there is room', () => {
    const home = tempFolder();
    const { chains } = openRecord(home);
    const audit = new Audit(chains);
    const session = audit.begin(start);
    const attempt = () => session.intent(intentOf('Tap'), { text: 'x'.repeat(50_000) });
    chains.store.db.pragma('max_page_count = 1');
    expect(attempt).toThrow(RecordError);
    expect(attempt).toThrow('the disk is full');
    chains.store.db.pragma('max_page_count = 1000000');
    attempt().outcome({ status: 'done' });
    audit.close();
    expect(verify(home)).toMatchObject({ ok: true, events: 4 });
  });

  test.each([
    ['not a database', (bytes) => Buffer.alloc(bytes.length, 'junk')],
    ['cut short', (bytes) => bytes.subarray(0, 9000)],
  ])('a database that is %s is set aside with its pictures', (_, damage) => {
    const { home, id } = recordedHome();
    const damaged = damage(readFileSync(join(home, 'audit.db')));
    writeFileSync(join(home, 'audit.db'), damaged);
    expect(verify(home).problems[0].message).toContain('damaged');
    const { audit } = openTestAudit(home);
    expect(readFileSync(join(audit.setAside, 'audit.db')).equals(damaged)).toBe(true);
    expect(readdirSync(join(audit.setAside, 'sessions'))).toEqual([id]);
    recordErrand(audit);
    expect(verify(home)).toMatchObject({ ok: true, sessions: 1, setAside: [audit.setAside] });
  });

  test('damage deep in the file is set aside at the start after it is met, but not from under a live session', () => {
    const { home } = recordedHome(4);
    const sql = "SELECT pageno FROM dbstat WHERE name = 'events' AND pagetype = 'leaf' ORDER BY path LIMIT 1 OFFSET 2";
    const page = edit(home, (db) => db.prepare(sql).pluck().get());
    const file = openSync(join(home, 'audit.db'), 'r+');
    writeSync(file, Buffer.alloc(4096, 0xff), 0, 4096, (page - 1) * 4096);
    closeSync(file);
    expect(verify(home).problems[0].message).toContain('damaged');
    const unlock = takeLock(home, 'some-session');
    expect(() => openAudit(home)).toThrow('a running session still uses it');
    unlock();
    expect(openTestAudit(home).audit.setAside).toContain('damaged-');
  });

  test('a sound database is kept although damage was suspected', () => {
    const { home } = recordedHome();
    suspectedDamage.trySet(home);
    expect(openTestAudit(home).audit.setAside).toBeUndefined();
    expect(verify(home)).toMatchObject({ ok: true, sessions: 1 });
  });

  test('a database from a newer version is refused untouched', () => {
    const { home } = recordedHome();
    edit(home, 'PRAGMA user_version = 99');
    const before = readFileSync(join(home, 'audit.db'));
    expect(() => openAudit(home)).toThrow('newer Chaperone');
    expect(verify(home).problems[0].message).toContain('newer Chaperone');
    expect(readFileSync(join(home, 'audit.db')).equals(before)).toBe(true);
  });

  test('a record is not continued with another key, or with none', () => {
    const { home } = recordedHome();
    createKey(home);
    expect(() => openAudit(home)).toThrow('is not the key that signed the record');
    rmSync(join(home, 'signing-key.pem'));
    expect(() => openAudit(home)).toThrow('is missing');
  });
});
