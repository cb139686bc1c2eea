import {
  copyFileSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
  symlinkSync,
  utimesSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { openAudit } from '../audit';
import { loadSigner } from '../chain/signer';
import { Custody } from '../custody';
import { finishErasures, recordErasure } from '../retention/erasure';
import { chainsOf, edit, openTestAudit, recordedHome, tempFolder, verify } from '../testing/record';
import { idleJob, intentOf, recordErrand, screenShowing, start } from '../testing/samples';
import { verifyRecord } from './verify';

const verifyNew = (home) => verifyRecord(home, idleJob, undefined, 'new');

/** Some file systems move their clock on only every few milliseconds. */
function nextFileTime() {
  const probe = join(tempFolder(), 'probe');
  const touch = () => {
    writeFileSync(probe, '.');
    return statSync(probe).ctimeMs;
  };
  for (const first = touch(); touch() === first; );
}

test("the first check is whole, and later ones build on it across restarts and Chaperone's own writes", async () => {
  const { home, id } = recordedHome(2);
  expect(verifyNew(home)).not.toHaveProperty('wholeCheckAt');
  const { wholeCheckAt } = verifyNew(home);
  expect(wholeCheckAt).toBeTypeOf('number');
  const earlier = openAudit(home);
  recordErrand(earlier);
  earlier.close();
  const live = openTestAudit(home).audit.begin(start);
  expect(verifyNew(home)).toMatchObject({ ok: true, wholeCheckAt, sessions: 4, events: 37, pictures: 9 });
  live.intent(intentOf('Tap'), screenShowing('Inbox'));
  const chains = chainsOf(home);
  recordErasure(chains, id, 'person');
  await finishErasures(chains, idleJob);
  expect(verifyNew(home)).toEqual({ ...verify(home), ok: true, wholeCheckAt });
});

/** A verified record, then changed as a failing disk would change it: with no sign of a write. */
function decayedHome() {
  const { home } = recordedHome();
  verify(home);
  const custody = new Custody(home, loadSigner(home));
  const period = custody.period();
  edit(home, "UPDATE events SET screen = screen || '!'");
  custody.renew(period);
  return home;
}

test('a session that has not changed is not read again, except by a whole check', () => {
  const home = decayedHome();
  expect([verifyNew(home).ok, verify(home).ok, verifyNew(home).ok]).toEqual([true, false, false]);
});

test.each([
  [6, true],
  [8, false],
  [-8, false],
])('with the clock moved by %i days, the last whole check is relied on: %s', (days, isReliedOn) => {
  const home = decayedHome();
  vi.setSystemTime(Date.now() + days * 86_400_000);
  onTestFinished(() => vi.useRealTimers());
  expect(verifyNew(home).ok).toBe(isReliedOn);
});

const editEvent = (home) => edit(home, "UPDATE events SET content = replace(content, 'six', 'ten')");
const pictureIn = (home, id) => {
  const folder = join(home, 'sessions', id);
  return join(
    folder,
    readdirSync(folder).find((name) => name.endsWith('.jpg')),
  );
};

function keepingTimes(file, change) {
  const { atimeMs, mtimeMs } = statSync(file);
  change();
  utimesSync(file, atimeMs / 1000, mtimeMs / 1000);
}

const TAMPERINGS = {
  'an edited event': editEvent,
  "an edit that keeps the file's times": (home) => keepingTimes(join(home, 'audit.db'), () => editEvent(home)),
  'a row hidden from search': (home) => edit(home, 'DELETE FROM search WHERE rowid = 6'),
  'an edit with the stamp removed': (home) => [editEvent(home), rmSync(join(home, 'audit.stamp'))],
  'a removed picture': (home, id) => rmSync(pictureIn(home, id)),
  'a picture changed in place': (home, id) => {
    const file = pictureIn(home, id);
    keepingTimes(file, () => writeFileSync(file, readFileSync(file).reverse()));
  },
  'a picture changed beside a broken link': (home, id) => {
    const file = pictureIn(home, id);
    symlinkSync(join(home, 'nowhere'), join(home, 'sessions', id, 'link'), 'junction');
    expect(verifyNew(home).ok).toBe(true);
    writeFileSync(file, 'another');
  },
  'a database replaced by an edited copy': (home) => {
    const other = tempFolder();
    copyFileSync(join(home, 'audit.db'), join(other, 'audit.db'));
    editEvent(other);
    renameSync(join(other, 'audit.db'), join(home, 'audit.db'));
  },
  'an edit with the remembered check put back': (home) => {
    const file = join(home, 'audit.verified');
    const remembered = readFileSync(file);
    editEvent(home);
    verify(home);
    writeFileSync(file, remembered);
  },
};

test.each([...Object.keys(TAMPERINGS).map((name) => [name, 'closed']), ['an edited event', 'open']])(
  'finds %s, made while Chaperone was %s, also after more is recorded',
  (name, state) => {
    const { home, id } = recordedHome();
    expect(verify(home).ok).toBe(true);
    const running = state === 'open' ? openTestAudit(home).audit : undefined;
    running?.begin(start);
    nextFileTime();
    TAMPERINGS[name](home, id);
    (running ?? openTestAudit(home).audit).begin(start);
    expect([verifyNew(home).ok, verifyNew(home).ok]).toEqual([false, false]);
  },
);
