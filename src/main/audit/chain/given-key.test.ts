import { generateKeyPairSync } from 'node:crypto';
import { expect, test } from 'vitest';
import { parseKey } from './given-key';

const pemOf = (key, rest = {}) => key.export({ type: 'pkcs8', format: 'pem', ...rest });
const { privateKey, publicKey } = generateKeyPairSync('ed25519');
const pem = pemOf(privateKey);
const base64 = (text) => Buffer.from(text).toString('base64');

test.each([
  ['as it is', pem],
  ['with CRLF and a byte order mark', `\uFEFF${pem.replaceAll('\n', '\r\n')}`],
  ['with escaped line breaks, in quotes', JSON.stringify(pem.replaceAll('\n', '\r\n'))],
  ['escaped twice', pem.replaceAll('\n', '\\\\n')],
  ['with spaces for line breaks', pem.replaceAll('\n', ' ')],
  ['in wrapped base64', base64(pem.replaceAll('\n', '\r\n')).replace(/.{76}/g, '$&\n')],
  ['without its first and last lines', pem.split('\n')[1]],
])('a key is read %s', (_, given) => {
  expect(parseKey(given).equals(privateKey)).toBe(true);
});

test.each([
  ['is empty', ' \n'],
  ['a key of type ec', pemOf(generateKeyPairSync('ec', { namedCurve: 'P-256' }).privateKey)],
  ['no private key', publicKey.export({ type: 'spki', format: 'pem' })],
  ['no private key', pem.slice(0, 60)],
  ['passphrase', pemOf(privateKey, { cipher: 'aes-256-cbc', passphrase: 'word' })],
])('a refusal says "%s"', (problem, given) => {
  expect(() => parseKey(given)).toThrow(problem);
});
