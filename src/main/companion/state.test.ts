import { expect, test } from 'vitest';
import { served } from './testing/served';

test('a change between two requests is in the second reply, and a slow record holds back only the receipts', async () => {
  const reads = [];
  const { paired, ask, session } = await served({ tasks: () => new Promise((resolve) => reads.push(resolve)) });
  const page = await paired();
  const first = await page.call('state');
  const { card } = await ask('tap', { text: 'Send' });
  const second = await page.call('state', { after: first.revision });
  expect(second.cards).toMatchObject([{ id: card }]);

  session.pause();
  const third = await page.call('state', { after: second.revision });
  expect([third.sessions[0].hold, reads.length]).toEqual(['paused', 1]);

  // The record changed during the first reading, so another must follow it.
  const fourth = page.call('state', { after: third.revision });
  reads[0]([]);
  await expect.poll(() => reads.length).toBe(2);
  reads[1]([{ receipt: [{ text: 'Sent' }] }]);
  expect((await fourth).receipts).toHaveLength(1);
});
