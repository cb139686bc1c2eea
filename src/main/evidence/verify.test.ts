import { readFileSync } from 'node:fs';
import { buffer } from 'node:stream/consumers';
import { describe, expect, test } from 'vitest';
import { sha256 } from '../audit/chain/event';
import { loadSigner } from '../audit/chain/signer';
import { recordedHome } from '../audit/testing/record';
import { zippedBag } from './bag-writer';
import { check, exported, saved, zipBytes, zipped } from './testing/bundles';

async function bundle() {
  const { home, id } = recordedHome();
  return { home, id, ...(await exported(home)) };
}

const payloadOf = (files) => [...files].filter(([path]) => path.startsWith('data/'));
const pictureIn = (files) => [...files.keys()].find((path) => path.endsWith('.jpg'));
const replaceIn = (files, path, from, to) => files.set(path, files.get(path).toString().replace(from, to));

function rewriteManifests(files) {
  const list = (paths) => paths.map((path) => `${sha256(files.get(path))}  ${path}\n`).join('');
  files.set('manifest-sha256.txt', list(payloadOf(files).map(([path]) => path)));
  files.set('tagmanifest-sha256.txt', list(['bagit.txt', 'bag-info.txt', 'signer.pem', 'manifest-sha256.txt']));
}

async function signedAgain(files, home, id) {
  const payload = payloadOf(files).map(([path, data]) => ({ path, body: () => [data] }));
  return saved(await buffer(zippedBag(payload, loadSigner(home), id, () => {}).stream));
}

test('a bundle that was unzipped and zipped again still verifies, also inside its folder', async () => {
  const { files, facts } = await bundle();
  rewriteManifests(files);
  expect(await check(await zipped(files))).toEqual(facts);
  expect(await check(await zipped([...files].map(([path, data]) => [`my bundle/${path}`, data])))).toEqual(facts);
});

test('any one file that is changed or missing is refused', async () => {
  const { files } = await bundle();
  for (const [path, data] of files) {
    const others = [...files].filter(([other]) => other !== path);
    await expect(check(await zipped(others)), path).rejects.toThrow(`${path} is missing`);
    await expect(check(await zipped([...others, [path, `${data} `]])), path).rejects.toThrow(`${path} was changed`);
  }
});

test.each([
  ['a changed report', (files) => replaceIn(files, 'data/report.html', 'Denied', 'Allowed')],
  ['an added file', (files) => files.set('data/extra.txt', 'x')],
  ['a removed picture', (files) => files.delete(pictureIn(files))],
])('%s is refused although the manifests were rewritten', async (_, change) => {
  const { files } = await bundle();
  change(files);
  rewriteManifests(files);
  await expect(check(await zipped(files))).rejects.toThrow('manifest-sha256.txt was changed after it was signed');
});

test('an added or doubled file is refused', async () => {
  const { files } = await bundle();
  await expect(check(await zipped([...files, ['read-me.txt', 'x']]))).rejects.toThrow('read-me.txt was added');
  await expect(check(await zipped([['data/report.html', 'x'], ...files]))).rejects.toThrow('data/report.html twice');
});

describe('with the bag signed again', () => {
  test('by another key, the checkpoint gives it away', async () => {
    const { files, id } = await bundle();
    await expect(check(await signedAgain(files, recordedHome().home, id))).rejects.toThrow('checkpoint');
  });

  test.each([
    ['edited content', (files) => replaceIn(files, 'data/events.jsonl', 'six', 'ten'), 'event 4'],
    ['a removed event', (files) => replaceIn(files, 'data/events.jsonl', /.*"seq":5,.*\n/, ''), 'event 5'],
    ['a cut tail', (files) => replaceIn(files, 'data/events.jsonl', /.*\n$/, ''), 'event 12'],
    ['an edited tree', (files) => files.set('data/trees/6.txt', 'x'), 'event 6'],
    ['a swapped picture', (files) => files.set(pictureIn(files), 'x'), 'event 2'],
    ['a picture dropped without saying so', (files) => files.delete(pictureIn(files)), 'event 2'],
  ])('by the same key, the chain still names %s', async (_, change, event) => {
    const { files, home, id } = await bundle();
    change(files);
    await expect(check(await signedAgain(files, home, id))).rejects.toThrow(`${event} of session ${id}`);
  });
});

describe('a hostile archive', () => {
  const renamed = (bytes, from, to) => saved(Buffer.from(bytes.toString('latin1').replaceAll(from, to), 'latin1'));

  test.each(['../../evil', '/tmp/evil0', 'C:/an/evil', '..\\..\\evil'])('with the path %s is refused', async (name) => {
    const bytes = await zipBytes([['0123456789', 'x']]);
    await expect(check(renamed(bytes, '0123456789', name))).rejects.toThrow(/invalid|absolute/);
  });

  test('with a link, or a second name for a file, is refused', async () => {
    await expect(check(await zipped([['data', '/etc', { mode: 0o120777 }]]))).rejects.toThrow('data is a link');
    const bytes = readFileSync((await bundle()).file);
    bytes.write('../../repo', bytes.indexOf('data/report.html'));
    await expect(check(saved(bytes))).rejects.toThrow('two names');
  });

  test('that is oversized is refused by what it declares, and one that lies by what it gives', async () => {
    const bytes = await zipBytes([
      ['signer.pem', Buffer.alloc(1e6)],
      ['bagit.txt', ''],
    ]);
    const declare = (size) => bytes.writeUInt32LE(size, bytes.indexOf('PK\x01\x02') + 24);
    declare(4e9);
    await expect(check(saved(bytes))).rejects.toThrow('too big');
    declare(100);
    await expect(check(saved(bytes))).rejects.toThrow('too many bytes');
  });

  test('that is no bundle, or no zip, is named as such', async () => {
    await expect(check(await zipped([['a.txt', 'x']]))).rejects.toThrow('not a bundle');
    await expect(check(saved('hello'))).rejects.toThrow('not a sound zip file');
    await expect(check(`${saved('')}.absent`)).rejects.toThrow('no such file');
  });
});
