import { expect, test } from 'vitest';
import { receiptOf } from './receipt';

test('an erased action that the person did by hand is not named by its tool', () => {
  const erased = { summary: 'tap', status: 'failed', effect: 'consequential', choice: 'self', contentGone: true };
  expect(receiptOf([erased])).toMatchObject([
    { text: 'You did it yourself: an action whose content was withheld or erased' },
  ]);
});
