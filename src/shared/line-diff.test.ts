import { expect, test } from 'vitest';
import { changedLines } from './line-diff';

const shown = (before, after) => changedLines(before, after).map(({ sign, text }) => sign + text);

test('a line that only moved is shown where it went and where it came', () => {
  expect(shown('a\nb\nc', 'b\nc\na')).toEqual(['-a', '+a']);
  expect(shown('', 'a\r\nb\r\n')).toEqual(['+a', '+b']);
});

test('texts with nothing in common lose no line, however long', () => {
  const text = (word) => Array.from({ length: 3000 }, (_, line) => `${word} ${line}`).join('\n');
  expect(shown(text('old'), text('new'))).toHaveLength(6000);
});
