import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { tempFolder } from '../audit/testing/record';
import { secretsFromEnvironment } from '../cli/session-options';
import { Vault } from './vault';

const keychain = { encrypt: async (text) => Buffer.from(text), decrypt: async (bytes) => bytes.toString() };
const terms = { name: 'PW', apps: ['com.example.shop'], anyField: false };

function offered(device, value) {
  vi.stubEnv('PW', value);
  onTestFinished(() => void vi.unstubAllEnvs());
  return secretsFromEnvironment({ device, profile: 'test-device', secret: [terms] }).secrets();
}

test.each(['Tulip£2026', 'café-latte', 'пароль12', 'no\u00a0break', 'don’t-tell', 'key🔑ring'])(
  '%s is refused, except for iOS',
  async (value) => {
    const vault = new Vault(tempFolder(), keychain);
    await expect(vault.save({ ...terms, value })).rejects.toThrow('Android cannot type the secret PW');
    expect(vault.list()).toEqual([]);
    await vault.save({ ...terms, value }, true);
    expect(vault.secrets()).toEqual([{ ...terms, value }]);

    for (const device of ['demo', '10.0.0.2:5555']) expect(() => offered(device, value)).toThrow('Android cannot');
    for (const device of ['ios:A1', 'simulator:A1', 'wda:127.0.0.1']) expect(offered(device, value)).toHaveLength(1);
  },
);

test.each(['two\nlines', 'two\u2028lines', 'enter\ue007', 'half\ud83d'])('%j is refused for iOS too', async (value) => {
  await expect(new Vault(tempFolder(), keychain).save({ ...terms, value }, true)).rejects.toThrow('must be one line');
});

test('a secret that is already stored opens whatever it holds, also after another is saved', async () => {
  const home = tempFolder();
  const secrets = [{ ...terms, sealed: Buffer.from('Tulip£2026').toString('base64') }];
  writeFileSync(join(home, 'secrets.json'), JSON.stringify({ version: 1, secrets }));
  const vault = new Vault(home, keychain);
  expect(() => vault.secrets()).toThrow('could not open the secret PW');
  await vault.open();
  await vault.save({ ...terms, name: 'other', value: ' ~%s"plain' });
  expect(vault.secrets().map(({ value }) => value)).toEqual(['Tulip£2026', ' ~%s"plain']);

  const locked = new Vault(home, undefined);
  await expect(locked.open()).rejects.toThrow('could not open the secret PW');
  for (const { name } of locked.list()) locked.remove(name);
  expect(locked.secrets()).toEqual([]);
});

test('saves that overlap are all kept, and what is open stays readable meanwhile', async () => {
  const home = tempFolder();
  const vault = new Vault(home, keychain);
  const save = (name) => vault.save({ ...terms, name, value: `value of ${name}` });
  await save('a');
  const saving = Promise.all([
    save('b'),
    vault.saveKey('x', 'key x'),
    vault.open(),
    save('c'),
    vault.saveKey('y', 'key y'),
  ]);
  expect(vault.secrets()).toMatchObject([{ value: 'value of a' }]);
  await saving;
  const later = new Vault(home, keychain);
  await later.open();
  for (const each of [vault, later]) {
    expect(each.secrets().map(({ value }) => value)).toEqual(['value of a', 'value of b', 'value of c']);
    expect([await each.key('x'), await each.key('y')]).toEqual(['key x', 'key y']);
  }
});
