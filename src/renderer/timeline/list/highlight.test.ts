import { expect, test } from 'vitest';
import { fromMatch } from './highlight';

test.each([
  ['auto-renew', 'Auto\u2011renew'],
  ["don't", 'Don’t'],
  ['"zoe"', 'Zoë'],
  ['STRASSE', 'Straße'],
  ['パス', 'ﾊﾟｽ'],
])('%s is found where the text has %s, after text that folding resizes', (query, shown) => {
  expect(fromMatch(`ﬁ ß e\u0301\u200b  ㈱ 123456789ab ${shown}!`, query)).toBe(`…123456789ab ${shown}!`);
});
