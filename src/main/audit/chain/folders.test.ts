import { mkdirSync, readdirSync, readFileSync, symlinkSync } from 'node:fs';
import { homedir, tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { check, exported } from '../../evidence/testing/bundles';
import { step } from '../search/timeline';
import { openTestAudit, read, tempFolder } from '../testing/record';
import { intentOf, start } from '../testing/samples';
import { sha256 } from './event';
import { Folders } from './folders';

function hide(folder, text) {
  const folders = new Folders(tempFolder());
  folders.add([folder]);
  return folders.hide(text);
}

test.each([
  ['/home/sam', 'open /home/sam/a.apk failed', 'open [folder]/a.apk failed'],
  ['/home/sam/', 'It is in /home/sam.', 'It is in [folder].'],
  ['/home/sam', '{"p":"\\/home\\/sam\\/a"}', '{"p":"[folder]\\/a"}'],
  ['/home/sam', '?f=%2Fhome%2Fsam%2Fa', '?f=[folder]%2Fa'],
  ['/Users/Zoë Li', '/users/zoe\u0308 li/a', '[folder]/a'],
  ['/Users/Zoë Li', 'file:///Users/Zo%C3%AB%20Li/a', 'file:[folder]/a'],
  ['/Users/Zoë Li', '/Users/Zo\\u00eb\\ Li/a', '[folder]/a'],
  ['/var/folders/x1/k2_9/T', '/private/var/folders/x1/k2_9/T/a', '/private[folder]/a'],
  ['C:\\Users\\Sam (work)', 'c:\\users\\sam (work)\\a.apk', '[folder]\\a.apk'],
  ['C:\\Users\\Sam', '"C:\\\\Users\\\\Sam\\\\a"', '"[folder]\\\\a"'],
  ['C:\\Users\\Sam', 'C:\\\\\\\\Users\\\\\\\\Sam', '[folder]'],
  ['C:\\Users\\Sam', 'file:///C%3A/Users/Sam/a', 'file:///[folder]/a'],
  ['C:\\Users\\Sam', '\\\\?\\C:\\Users\\Sam\\a /mnt/c/Users/Sam/a', '\\\\?\\[folder]\\a /mnt/c[folder]/a'],
  ['D:\\apks', 'D:\\apks\\a "D:/apks"', '[folder]\\a "[folder]"'],
  ['\\\\nas\\acme', '\\\\nas\\acme\\a', '[folder]\\a'],
  ['~/acme', `~/acme/a ${join(homedir(), 'acme')}`, '[folder]/a [folder]'],
  ['/builds', 'one\\n/builds/a file:///builds/a', 'one\\n[folder]/a file://[folder]/a'],
])('%s is hidden in %s', (folder, text, expected) => {
  expect(hide(folder, text)).toBe(expected);
});

test.each([
  ['/tmp', '/data/local/tmp/a.apk https://example.com/tmp/a https://tmp/a'],
  ['/srv/sam', '/srv/samantha /srv/sam.old /srv/sam-2'],
  ['/', 'and/or /sdcard'],
  ['C:\\', 'C:\\ and/or'],
])('%s leaves %s alone', (folder, text) => {
  expect(hide(folder, text)).toBe(text);
});

test.skipIf(process.platform === 'win32')('a folder is also hidden where its link leads', () => {
  const [real, link] = [join(tempFolder(), 'acme'), join(tempFolder(), 'builds')];
  mkdirSync(real);
  symlinkSync(real, link);
  expect(hide(link, `${real}/a.apk`)).toBe('[folder]/a.apk');
});

function profileWith(...folders) {
  const json = JSON.stringify({ version: 1, name: 'QA', install: { folders, permissions: ['CAMERA'] } });
  return { name: 'QA', hash: sha256(json), json };
}

test('no folder of this computer is stored, and the agent is still told where a recording is', async () => {
  const { home, audit } = openTestAudit();
  const profile = profileWith('/srv/acme/builds');
  const session = audit.begin({ ...start, profile });
  session.happening('profile', 'A ceiling.', { profile: profileWith('E:\\zenith') });
  const path = 'F:\\elsewhere\\shop.apk';
  session
    .intent(intentOf(`Install ${path}`, { tool: 'manage_app', arguments: { path }, profileHash: profile.hash }))
    .outcome({ status: 'denied', message: `Not ${JSON.stringify(path)}. It lists: /srv/acme/builds, E:\\zenith.` });
  const video = session.attach('A recording.', { kind: 'recording', data: Buffer.from('video') });
  expect(readFileSync(video, 'utf8')).toBe('video');
  const log = { kind: 'log' as const, data: Buffer.from(`read ${join(homedir(), 'a')}`) };
  session.intent(intentOf('Stop')).outcome({ status: 'done', message: `It is at ${video}` }, undefined, log);
  audit.note({ session: session.id, text: `See ${join(tmpdir(), 'notes')}` });
  session.end(`Cannot write ${home}`);
  audit.close();

  const { file, files } = await exported(home);
  await check(file);
  const stored = readdirSync(home, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => readFileSync(join(entry.parentPath, entry.name)));
  for (const text of [
    home,
    join(homedir(), 'a'),
    join(tmpdir(), 'notes'),
    'acme',
    'zenith',
    'elsewhere',
    profile.hash,
  ]) {
    expect([...stored, ...files.values()].filter((data) => data.includes(text)).length, text).toBe(0);
  }
  expect(read(home, (store) => step(store, `${session.id}:3`))).toMatchObject({
    arguments: { path: '[folder]/shop.apk' },
    message: 'Not "[folder]/shop.apk". It lists: [folder], [folder].',
    profileHash: sha256(files.get('data/profile.json')),
  });
});

test('the hash of a stored profile changes with its folders, and differs on another computer', () => {
  const hashOf = ({ home, audit }, folder) => {
    const { id } = audit.begin({ ...start, profile: profileWith(folder) });
    return read(home, (store) => step(store, `${id}:1`)).profileHash;
  };
  const [here, there] = [openTestAudit(), openTestAudit()];
  expect(hashOf(here, '/srv/a')).toBe(hashOf(here, '/srv/a'));
  expect(new Set([hashOf(here, '/srv/a'), hashOf(here, '/srv/b'), hashOf(there, '/srv/a')]).size).toBe(3);
});
