import fc from 'fast-check';
import { expect, test } from 'vitest';
import { fold } from './fold';

test('plain text folds as the same text does with an invisible character in it', () => {
  fc.assert(
    fc.property(fc.string({ unit: 'binary-ascii' }), (text) => fold(text) === fold(`${text}\u200b`)),
    { seed: 20_261_225 },
  );
});

test.each([
  ['Auto\u2011renew', 'auto-renew'],
  ['Auto–renew', 'auto-renew'],
  ['Don’t allow', "don't allow"],
  ['Don´t allow', "don't allow"],
  ['„Löschen“', '"loschen"'],
  ['ＰＡＹ\u00a0now', 'pay now'],
  ['Sub\u00adscribe', 'subscribe'],
  ['ΟΔΟΣ', 'οδοσ'],
  ['ガス', 'ガス'],
])('%s folds to %s', (text, folded) => {
  expect(fold(text)).toBe(folded);
});
