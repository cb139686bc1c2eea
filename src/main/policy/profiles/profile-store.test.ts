import { createHash } from 'node:crypto';
import { mkdirSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterEach, beforeEach, expect, it } from 'vitest';
import { ProfileStore } from './profile-store';

const mine = { version: 1, name: 'Shop QA', defaults: { observe: 'allow' } };
let home: string;
let store: ProfileStore;

beforeEach(() => {
  home = mkdtempSync(join(tmpdir(), 'profiles-'));
  store = new ProfileStore(home);
});

afterEach(() => rmSync(home, { recursive: true }));

function put(name, content) {
  mkdirSync(join(home, 'profiles'), { recursive: true });
  writeFileSync(join(home, 'profiles', name), content);
  return join(home, 'profiles', name);
}

it('lists the built-ins, each with a summary', () => {
  expect(store.list().map(({ id, name, summary }) => [id, name, summary])).toEqual([
    ['observe-only', 'Observe only', 'Allows looking; denies everything else.'],
    ['ask-every-action', 'Ask every action', 'Allows looking; asks about everything else.'],
    [
      'ask-when-risky',
      'Ask when risky',
      'Allows looking and routine input; asks about private data, risky actions and app and device changes.',
    ],
    [
      'test-device',
      'Test device',
      'Pays without asking you. Allows looking, private data, routine input and risky actions; asks about app and device changes.',
    ],
  ]);
});

it('saves, finds by id, name or file, replaces and removes', () => {
  const { id, hash, json } = store.save(mine);
  expect(hash).toBe(createHash('sha256').update(json).digest('hex'));
  for (const key of [id, 'shop qa', 'shop-qa', join(home, 'profiles', id)]) expect(store.load(key).hash).toBe(hash);
  store.save({ ...mine, name: 'Renamed' }, id);
  expect(store.load(id).name).toBe('Renamed');
  expect(store.save(mine).id).toBe('shop-qa-2.json');
  store.remove(id);
  expect(readdirSync(join(home, 'profiles'))).toEqual(['shop-qa-2.json']);
});

it('gives the same hash however the file is laid out', () => {
  const file = put(
    'a.json',
    '\uFEFF// Mine\r\n{"defaults": {"observe": "allow",},\r\n"name": "Shop QA", /* one */ "version": 1,}\r\n',
  );
  const { hash } = store.load(file);
  store.remove('a.json');
  expect(store.save(mine).hash).toBe(hash);
});

it('lists a broken file with its problem, and does not load it', () => {
  put('broken.json', '{\n"version": 2}');
  expect(store.list().at(-1)).toMatchObject({
    name: 'broken',
    problem: expect.stringMatching(/broken\.json, line 2: version/),
  });
  expect(() => store.load('broken')).toThrow('line 2');
});

it('lets nothing pose as a built-in, or change one', () => {
  put('observe-only.json', JSON.stringify({ ...mine, name: 'Observe Only', defaults: { interact: 'allow' } }));
  expect(store.list().at(-1)?.problem).toContain('built-in');
  store.load('observe-only').profile.defaults.interact = 'allow';
  expect(store.load('Observe only').profile.defaults.interact).toBe('deny');
  expect(() => store.save({ ...mine, name: 'test device' })).toThrow('already');
  expect(() => store.save(mine, 'test-device')).toThrow('built-in');
  expect(() => store.remove('test-device')).toThrow('built-in');
});

it('keeps inside its folder, and saves nothing invalid', () => {
  expect(store.save({ ...mine, name: '../../up' }).id).toBe('up.json');
  expect(() => store.remove('../profiles/up.json')).toThrow('no profile');
  expect(() => store.save({ ...mine, defaults: { observe: 'yes' } })).toThrow('allow, ask, deny');
  expect(store.list()).toHaveLength(5);
});

it('says why a name or a file cannot be used', () => {
  put('a.json', JSON.stringify(mine));
  put('b.json', JSON.stringify(mine));
  expect(() => store.load('Shop QA')).toThrow('a.json, b.json');
  put('package.json', JSON.stringify(mine));
  expect(() => store.load('package.json')).toThrow('both a saved profile and a file');
  expect(() => store.load('nothing')).toThrow('ask-when-risky');
  expect(() => store.load(home)).toThrow('not a file');
  expect(() => store.load(put('big.txt', ' '.repeat(300_000)))).toThrow('over 256 KB');
  expect(() => store.load(put('wide.txt', Buffer.from(`\uFEFF${JSON.stringify(mine)}`, 'utf16le')))).toThrow('UTF-8');
});
