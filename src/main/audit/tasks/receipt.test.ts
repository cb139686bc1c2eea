import { expect, test } from 'vitest';
import { receiptOf } from './receipt';

test('an erased action that the person did by hand is not named by its tool', () => {
  const erased = { summary: 'tap', status: 'failed', effect: 'consequential', choice: 'self', contentGone: true };
  expect(receiptOf([erased])).toMatchObject([
    { text: 'You did it yourself: an action whose content was withheld or erased' },
  ]);
});

test('a tap that was stopped before it found its target has no line', () => {
  const tap = { summary: 'Tap something on the screen', status: 'denied', message: 'The person cancelled the run.' };
  expect(receiptOf([tap])).toEqual([]);
});
