import { copyFileSync, mkdirSync, readdirSync, readFileSync, rmSync, truncateSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { checkRecord } from '../doctor/record';
import { openAudit } from './audit';
import { createKey } from './chain/signer';
import { RecordError } from './contract';
import { firstStart } from './loss';
import { AuditReader } from './reader';
import { edit, openTestAudit, recordedHome, tempFolder, verify } from './testing/record';
import { intentOf, recordErrand, start } from './testing/samples';

const database = (home) => join(home, 'audit.db');
const remove = (home, ...names) => {
  for (const name of names) rmSync(join(home, name), { recursive: true });
};

function recordOneMore(home) {
  const audit = openAudit(home);
  recordErrand(audit);
  audit.close();
}

function replaceWithFresh(home, ...names) {
  const other = tempFolder();
  if (!names.includes('signing-key.pem')) {
    firstStart.set(other);
    copyFileSync(join(home, 'signing-key.pem'), join(other, 'signing-key.pem'));
  }
  openAudit(other).close();
  for (const name of names) copyFileSync(join(other, name), join(home, name));
}

test.each([
  ['emptied', (home) => truncateSync(database(home))],
  ['deleted', (home) => remove(home, 'audit.db')],
  ['deleted with the pictures', (home) => remove(home, 'audit.db', 'sessions')],
  ['deleted with the key', (home) => remove(home, 'audit.db', 'signing-key.pem')],
  ['replaced by a blank database', (home) => [remove(home, 'audit.db'), edit(home, 'VACUUM')]],
  ['replaced by a new record', (home) => replaceWithFresh(home, 'audit.db')],
  ['replaced by a new record and its key', (home) => replaceWithFresh(home, 'audit.db', 'signing-key.pem')],
  [
    'put back to an earlier copy',
    (home) => {
      const earlier = readFileSync(database(home));
      recordOneMore(home);
      writeFileSync(database(home), earlier);
    },
  ],
])('a database that was %s is reported for good', (_, harm) => {
  const { home } = recordedHome();
  harm(home);
  const lost = { ok: false, problems: [{ message: expect.stringContaining('Part of the record is lost') }] };
  expect(verify(home)).toMatchObject(lost);
  for (let starts = 0; starts < 3; starts++) {
    recordOneMore(home);
    expect(verify(home)).toMatchObject(lost);
    for (const folder of verify(home).setAside) rmSync(folder, { recursive: true });
  }
});

test.each([
  ['its rows', 'DELETE FROM events; DELETE FROM chains'],
  ['the event that records a loss', "DELETE FROM events WHERE link ->> '$.meta.kind' = 'loss'"],
])('a database that has lost %s does not verify after later starts', (_, sql) => {
  const { home } = recordedHome();
  truncateSync(database(home));
  recordOneMore(home);
  edit(home, sql);
  recordOneMore(home);
  expect(verify(home).ok).toBe(false);
});

test('what an emptied database left is kept, doctor fails, and later tampering is named first', async () => {
  const { home, id } = recordedHome();
  truncateSync(database(home));
  writeFileSync(`${database(home)}-wal`, 'the last commits');
  verify(home);
  recordOneMore(home);
  const [folder] = verify(home).setAside;
  expect(readdirSync(join(folder, 'sessions'))).toEqual([id]);
  expect(readFileSync(join(folder, 'audit.db-wal'), 'utf8')).toBe('the last commits');
  const reader = new AuditReader(home);
  expect(await checkRecord(reader).finally(() => reader.close())).toMatchObject([
    { status: 'failed', finding: expect.stringMatching(/missing or empty on \d.*at least 1 session/) },
  ]);
  edit(home, "UPDATE events SET content = replace(content, 'six', 'ten')");
  expect(verify(home).problems).toMatchObject([{ seq: 4 }, { message: expect.stringContaining('lost') }]);
});

// Windows cannot remove a file that SQLite holds open.
test.skipIf(process.platform === 'win32').each([rmSync, truncateSync])(
  'nothing more is recorded once the database has gone from under a session',
  (harm) => {
    const { home, audit } = openTestAudit();
    const session = audit.begin(start);
    harm(database(home));
    expect(() => session.intent(intentOf('Tap'))).toThrow(RecordError);
    expect(() => openAudit(home)).toThrow('a running session still uses it');
  },
);

test('a first start that was cut short, a stray file and a wholly new record are no loss', () => {
  const home = tempFolder();
  firstStart.set(home);
  createKey(home);
  expect(verify(home).ok).toBe(true);
  recordOneMore(home);
  writeFileSync(join(home, 'sessions', '.DS_Store'), '');
  mkdirSync(join(home, 'sessions', '20200101-000000-abcdef'));
  recordOneMore(home);
  expect(verify(home)).toMatchObject({ ok: true, sessions: 2, setAside: [] });
  remove(home, 'audit.db', 'signing-key.pem', 'sessions');
  recordOneMore(home);
  expect(verify(home)).toMatchObject({ ok: true, sessions: 1 });
});
