import { execFileSync } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { sha256 } from '../audit/chain/event';
import { AuditReader } from '../audit/reader';
import { edit, openTestAudit, recordedHome, tempFolder } from '../audit/testing/record';
import { intentOf, profile, SERIAL, screenShowing, start } from '../audit/testing/samples';
import { BundleReader } from './bundle-reader';
import { exportBundle } from './export';
import { check, exported, unpacked } from './testing/bundles';
import { verifyBundle } from './verify';

const holding = (files, text) => [...files].filter(([, data]) => data.includes(text)).map(([path]) => path);

test('the latest session becomes a bag that verifies, and holds no serial', async () => {
  const { home, ids } = recordedHome(2);
  const { file, facts, files } = await exported(home);
  expect(facts).toMatchObject({ session: { id: ids[1], actions: 3, denied: 1 }, events: 12, files: files.size });
  expect(await check(file)).toEqual(facts);
  expect(sha256(files.get('data/profile.json'))).toBe(profile.hash);
  expect(files.get('data/trees/3.txt').toString()).toBe('Chat with 東京');
  expect(holding(files, SERIAL)).toEqual([]);
  expect(holding(files, ids[0])).toEqual([]);
  const payload = [...files].filter(([path]) => path.startsWith('data/')).map(([, data]) => data);
  expect(files.get('bag-info.txt').toString()).toContain(
    `Payload-Oxum: ${Buffer.concat(payload).length}.${payload.length}`,
  );
});

test.runIf(process.platform === 'linux')('the unzipped bag passes sha256sum', async () => {
  const { files } = await exported(recordedHome().home);
  const cwd = unpacked(files);
  const output = execFileSync('sha256sum', ['--strict', '-c', 'manifest-sha256.txt', 'tagmanifest-sha256.txt'], {
    cwd,
  });
  expect(output.toString().trim().split('\n')).toHaveLength(files.size - 2);
});

test('pictures and screen text can be left out, and the bundle says so', async () => {
  const { file, files } = await exported(recordedHome().home, { withhold: { pictures: true, screenText: true } });
  expect((await check(file)).withheld).toEqual({ pictures: true, screenText: true, steps: [] });
  for (const text of ['picture of', 'Inbox', '<img']) expect(holding(files, text)).toEqual([]);
  expect(holding(files, 'all pictures and recordings and all screen text')).toEqual(['data/report.html']);
});

test('a step that is left out takes its screens from its neighbours too', async () => {
  const { home, id } = recordedHome();
  const { file, files } = await exported(home, { withhold: { steps: [`${id}:4`] } });
  expect((await check(file)).withheld.steps).toEqual([`${id}:4`]);
  for (const text of ['See you', 'invitation', '東京', 'Draft ready']) expect(holding(files, text), text).toEqual([]);
  expect(holding(files, 'Inbox')).toHaveLength(2);
  await expect(exported(home, { withhold: { steps: [`${id}:5`] } })).rejects.toThrow('is not a step');
});

test('a live session, and one that was erased, export and verify', async () => {
  const { home, id } = recordedHome();
  openTestAudit(home).audit.begin(start).intent(intentOf('Tap'), screenShowing('Inbox'));
  expect((await check((await exported(home)).file)).session.state).toBe('live');
  const reader = new AuditReader(home);
  await reader.erase(id).finally(() => reader.close());
  expect((await check((await exported(home, { session: id })).file)).session.erased).toBe(true);
});

test('a session that was tampered with, or is not there, is not exported', async () => {
  const { home } = recordedHome();
  await expect(exported(home, { session: '20260101-000000-abcdef' })).rejects.toThrow('There is no session');
  await expect(exported(home, { file: join(home, 'absent', 'a.zip') })).rejects.toThrow('absent does not exist');
  await expect(exported(tempFolder())).rejects.toThrow('no session to export');
  edit(home, "UPDATE events SET content = replace(content, 'six', 'ten')");
  await expect(exported(home)).rejects.toThrow(/does not verify. Event 4/);
});

test('a cancelled export leaves no file, and what had the name as it was', async () => {
  const { home, audit } = openTestAudit();
  const session = audit.begin(start);
  for (let step = 0; step < 150; step++) session.intent(intentOf('Tap'), { text: 'Inbox', jpeg: randomBytes(200_000) });
  const folder = tempFolder();
  const file = join(folder, 'bundle.zip');
  writeFileSync(file, 'earlier');
  const stop = new AbortController();
  const onProgress = () => readdirSync(folder).length > 1 && stop.abort();
  await expect(exportBundle({ home, file, replace: true, signal: stop.signal, onProgress })).rejects.toThrow(
    'Cancelled',
  );
  expect(readdirSync(folder)).toEqual(['bundle.zip']);
  expect(readFileSync(file, 'utf8')).toBe('earlier');
});

test('a bundle reads as the record does', async () => {
  const { home, id } = recordedHome();
  const file = join(tempFolder(), 'bundle.zip');
  await exportBundle({ home, file });
  const readers = [await BundleReader.open(file), new AuditReader(home)];
  onTestFinished(async () => void (await Promise.all(readers.map((reader) => reader.close()))));
  const [fromBundle, fromRecord] = await Promise.all(
    readers.map(async (reader) => {
      const first = await reader.search({ limit: 4 });
      const step = await reader.step(`${id}:4`);
      return {
        pages: [first.entries, await reader.search({ cursor: first.next })],
        found: await reader.search({ text: '東京', decision: 'ask' }),
        step,
        rest: [await reader.sessions(), await reader.facets(), await reader.filmstrip(id)],
        files: [await reader.picture(step.after), await reader.attachment(`${id}:11`)],
      };
    }),
  );
  expect(fromBundle).toEqual(fromRecord);
  expect(fromBundle.found.entries).toHaveLength(1);
});

test('a signer can be required by fingerprint or by key file', async () => {
  const { file, facts, files } = await exported(recordedHome().home);
  const key = join(tempFolder(), 'signer.pem');
  writeFileSync(key, files.get('signer.pem'));
  await expect(verifyBundle(file, { keys: [key] })).resolves.toEqual(facts);
  await expect(verifyBundle(file, { keys: ['0'.repeat(64), facts.fingerprint.toUpperCase()] })).resolves.toEqual(facts);
  await expect(verifyBundle(file, { keys: ['0'.repeat(64), '1'.repeat(64)] })).rejects.toThrow(
    `signed by ${facts.fingerprint}, not by`,
  );
  await expect(verifyBundle(file, { keys: [key, ''] })).rejects.toThrow('neither a fingerprint');
});
