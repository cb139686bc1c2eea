import fc from 'fast-check';
import { expect, it } from 'vitest';
import { findSecrets } from './spellings';

const found = (text, ...values) => findSecrets(text, values).map(({ start, end }) => text.slice(start, end));
const base64 = (text, encoding) => Buffer.from(text, encoding).toString('base64');

it.each([
  ['plum Anchor@77', 'PLUM ANCHOR@77'],
  ['plum Anchor@77', 'plum+Anchor%4077'],
  ['plum Anchor@77', 'plum%2520Anchor%254077'],
  ['plum Anchor@77', '%70lum%20anchor@77'],
  ['plum Anchor@77', 'p l u m-A n c h o r, @77'],
  ['plum Anchor@77', 'ｐｌｕｍ\u200bAnchor＠77'],
  ['plum Anchor@77', '706C756D20416E63686F72403737'],
  ['Tulip£2026', 'Tulip%c2%A32026'],
  ['Tulip£2026', 'Tulip%A32026'],
  ['Tulip£2026', 'Tulip\\\\u00a32026'],
  ['Tulip£2026', 'Tulip&pound;2026'],
  ['Tulip£2026', 'Tulip&amp;#xA3;2026'],
  ['Tulip£2026', 'TulipÂ£2026'],
  ['Tulip£2026', base64('sam:Tulip£2026', 'latin1')],
  ['Tulip£2026', encodeURIComponent(base64('??>Tulip£2026!'))],
  ['Tulip£2026', base64(`${'x'.repeat(52)}Tulip£2026 and more`).replace(/.{76}/, '$&\n')],
  ['plum Anchor@77', base64('u=sam&p=plum+Anchor%4077')],
  ['Straße-9', 'STRASSE 9'],
  ['key🔑ring', 'key\\ud83d\\udd11ring'],
  ['a"b\\c/d<e', 'a\\"b\\\\c\\/d\\u003ce'],
  ['50%41"off', '50%41\\"off'],
  ['-C+++', '-c+++'],
  ['1234', '31:32:33:34'],
])('finds %s written as %s', (value, spelling) => {
  expect(found(`(İ) ${spelling}; done`, 'other', value)).toEqual([spelling]);
});

it('leaves text that only resembles a value', () => {
  expect(found('plum Anchor@78, a plum, C and c++', 'plum Anchor@77', '-C+++', '')).toEqual([]);
});

it('joins values that overlap', () => {
  expect(found('abcdefgh, abcdef', 'abcdef', 'efgh')).toEqual(['abcdefgh', 'abcdef']);
});

it('finds any value under any of the encodings, with any text around it', () => {
  const encodings = [
    (text) => encodeURIComponent(text),
    (text) => encodeURIComponent(encodeURIComponent(text)),
    (text) => new URLSearchParams({ p: text }).toString(),
    (text) => JSON.stringify(JSON.stringify(text)),
    (text) => [...text].map((character) => `&#${character.codePointAt(0)};`).join(''),
    (text) => Buffer.from(text).toString('hex'),
    (text) => Buffer.from(text).toString('base64'),
    (text) => Buffer.from(text).toString('base64url'),
  ];
  const value = fc
    .string({ unit: fc.constantFrom(...'aZ9 £é密🔑%&"\\+/-;#n4'), minLength: 2 })
    .map((text) => `Kq${text}w7`);
  const around = fc.stringMatching(/^[a-z:]{0,5}$/);
  const property = fc.property(
    value,
    around,
    around,
    fc.constantFrom(...encodings),
    (secret, before, after, encode) => {
      expect(found(encode(before + secret + after), secret)).toHaveLength(1);
    },
  );
  fc.assert(property, { seed: 14, numRuns: 1000 });
});
