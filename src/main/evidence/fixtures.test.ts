// Every later version must open these files as they are. Never make them again: add a folder for a new format.
import { cpSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { expect, onTestFinished, test } from 'vitest';
import { SCHEMA_VERSION, versionOf } from '../audit/schema';
import { indexSome, lastIndexed } from '../audit/search/search-index';
import { cases, facets, sessions } from '../audit/search/timeline';
import { chainsOf, edit, find, openTestAudit, read, tempFolder, verify } from '../audit/testing/record';
import { idleJob, recordErrand } from '../audit/testing/samples';
import { sealHolds } from '../audit/testing/seal';
import { ProfileStore } from '../policy/profiles/profile-store';
import { OpenedBundle } from './opened-bundle';
import { check, exported } from './testing/bundles';
import { writeFixtureKey } from './testing/fixture-key';

const folder = fileURLToPath(new URL('fixtures/format-1', import.meta.url));

test('a record of format 1 verifies, is searched, recovers, goes on and exports', async () => {
  const home = tempFolder();
  cpSync(join(folder, 'home'), home, { recursive: true });
  writeFixtureKey(home);
  expect(verify(home)).toMatchObject({ ok: true, sessions: 3, events: 29 });
  const [killed, whole, erased] = read(home, sessions);
  expect([killed.state, whole.state, erased.erased]).toEqual(['interrupted', 'ended', true]);
  expect(find(home, { text: '東京 zoe' })).toMatchObject([{ session: whole.id, tool: 'type', decider: 'person' }]);
  expect(read(home, (store) => cases(store, killed.id))).toMatchObject([{ case: { target: { labels: ['Pay'] } } }]);

  recordErrand(openTestAudit(home).audit);
  expect(find(home, { status: 'unknown' })).toMatchObject([{ summary: 'Tap "Pay" in Shop' }]);
  expect(verify(home)).toMatchObject({ ok: true, sessions: 4 });
  expect((await check((await exported(home, { session: whole.id })).file)).events).toBe(13);
});

test('the index of format 1 is neither used nor blamed by a reader, and is rebuilt by a writer', () => {
  const home = tempFolder();
  cpSync(join(folder, 'home'), home, { recursive: true });
  writeFixtureKey(home);
  // An entry that the old index does not list, as it would not list "don’t" under "don't".
  edit(home, 'DELETE FROM search');
  const stored = readFileSync(join(home, 'audit.db'));
  const found = () => [find(home, { text: '東京 zoe' }), find(home, { tool: 'open_url' }), read(home, facets)];
  const before = found();
  expect(before).toMatchObject([[{ tool: 'type' }], [{}, {}], { tools: expect.arrayContaining(['type']) }]);
  expect(verify(home).problems).toEqual([]);
  expect(readFileSync(join(home, 'audit.db')).equals(stored)).toBe(true);

  const { store } = chainsOf(home);
  expect([versionOf(store.db), lastIndexed(store)]).toEqual([SCHEMA_VERSION, 0]);
  while (indexSome(store, 7)) expect([found(), verify(home).problems]).toEqual([before, []]);
  expect(sealHolds(home)).toBe(true);
  expect(lastIndexed(store)).toBe(store.lastRow());
  edit(home, 'DELETE FROM search');
  expect(verify(home).problems).toMatchObject([{ message: expect.stringContaining('search index') }]);
});

test('a bundle of format 1 verifies and opens', async () => {
  const bundle = await OpenedBundle.open({ file: join(folder, 'bundle.zip') }, idleJob);
  onTestFinished(() => bundle.close());
  expect(bundle.facts).toMatchObject({ events: 13, session: { actions: 3, denied: 1 } });
  expect(bundle.search({ text: 'upstream' }).entries).toMatchObject([{ tool: 'open_url', status: 'denied' }]);
  expect(bundle.search({ tool: 'tap' }).entries).toMatchObject([{ contentGone: true }]);
});

test('a profile of format 1 loads', () => {
  const { profile } = new ProfileStore(tempFolder()).load(join(folder, 'profile.json'));
  expect(profile).toMatchObject({
    name: 'Shop QA',
    limits: { actions: 500 },
    rules: [{ decision: 'deny' }, { decision: 'allow' }],
  });
});
