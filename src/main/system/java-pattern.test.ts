import { expect, test } from 'vitest';
import { matchWhole } from './java-pattern';

test.each([
  ['[a-z&&[^c]]', ['b', 'B'], ['c', 'C', '&']],
  ['[a-c[x-z]]+', ['az'], ['a]']],
  ['[^a-c&&b-d]', ['a', 'd'], ['b']],
  ['[]a-]+', [']-a'], ['b']],
  ['(?!Pay).*', ['Send'], ['pay now']],
  ['.*(?<=\\d) items?', ['3 items'], ['no items']],
  ['(a|b)\\1(?<x>c)\\k<x>', ['aacc'], ['abcc']],
  ['a*+a|(?>b+)b|c++', ['cc'], ['aa', 'bb']],
  ['(?-i)Ok(?i:ay)', ['OkAY'], ['okay']],
  ['(?-s).+', ['a'], ['a\nb']],
  ['(?x) a b # note', ['ab'], ['a b']],
  ['\\p{Alpha}\\h\\p{IsCyrillic}\\p{Sc}\\P{L}', ['a\u00a0ж€1'], ['é ж€1']],
  ['\\Qa.b\\E\\u00e9\\x41\\-\\uD83D\\uDE00', ['a.bÉa-😀'], ['axbéa-😀']],
  ['\\Aa$\\R^b\\z', ['a\r\nb'], ['ab']],
  ['\\s\\d{2,3}', [' 12'], ['\u00a012', ' 1']],
  ['a]}', ['a]}'], ['a']],
  ['{name}.', ['{NAME}.'], ['{name}s']],
  ['*.txt', ['*.TXT'], ['a.txt']],
  ['(a.', ['(A.'], ['(ab']],
  ['\\y.', ['\\y.'], ['ya']],
  ['a.\\', ['a.\\'], ['ab']],
])('%s is read as Java reads it', (pattern, matching, others) => {
  expect(matchWhole(pattern, [...matching, ...others])).toEqual(matching);
});

test('a pattern that cannot be run says so', () => {
  expect(() => matchWhole('(?=a)(a+)+b', ['a'.repeat(200)])).toThrow('takes too long');
  expect(() => matchWhole('\\p{InGreek}', ['a'])).toThrow('\\p{InGreek} in a pattern is not supported');
});
