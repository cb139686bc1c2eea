// Every later version must open these files as they are. Never make them again: add a folder for a new format.
import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { expect, onTestFinished, test } from 'vitest';
import { cases, sessions } from '../audit/search/timeline';
import { find, openTestAudit, read, tempFolder, verify } from '../audit/testing/record';
import { idleJob, recordErrand } from '../audit/testing/samples';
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
