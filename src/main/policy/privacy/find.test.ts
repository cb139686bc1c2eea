import { expect, it } from 'vitest';
import { findPrivate } from './find';

const found = (texts) =>
  findPrivate(texts).map(({ text, start, end, kind }) => `${kind} ${texts[text].slice(start, end)}`);

it.each([
  [
    ['Your backup codes', '7310 4482', '5529 0147', '8861 2093'],
    ['backup-code 7310 4482', 'backup-code 5529 0147', 'backup-code 8861 2093'],
  ],
  [['Wi-Fi hotspot', 'Hotspot password', 'maple-heron-55'], ['password maple-heron-55']],
  [
    ['Your recovery phrase', 'abandon ladder velvet orbit canyon mimic tulip harbor'],
    ['recovery-phrase abandon ladder velvet orbit canyon mimic tulip harbor'],
  ],
  [[`${'lorem '.repeat(165)}Card 4000056655665556 thanks`], ['card 4000056655665556']],
  [['log in with aspen-Crow-14'], ['password aspen-Crow-14']],
  [['Password', 'Forgot password?', 'Sign in'], []],
  [['Enter the code', ...'4819'], [...'4819'].map((digit) => `code ${digit}`)],
])('finds what is private in %j', (texts, expected) => {
  expect(found(texts)).toEqual(expected);
});
