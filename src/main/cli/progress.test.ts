import { expect, test } from 'vitest';
import { PlainError } from '../../shared/errors';
import { withProgress } from './progress';

test('Ctrl+C ends a job with an error that is printed without a stack', async () => {
  const job = withProgress('Testing', async ({ signal }) => {
    process.listeners('SIGINT').at(-1)('SIGINT');
    signal.throwIfAborted();
  });
  await expect(job).rejects.toBeInstanceOf(PlainError);
});
