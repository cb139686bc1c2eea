import { PlainError } from '../../shared/errors';
import type { JobOptions } from '../system/worker-calls';

/** Shows progress on a terminal, and turns Ctrl+C into a cancellation that cleans up. */
export async function withProgress<Result>(
  label: string,
  job: (options: JobOptions) => Promise<Result>,
): Promise<Result> {
  const stop = new AbortController();
  const abort = (): void => stop.abort(new PlainError('Cancelled.'));
  const show = (text: string): void => void (process.stderr.isTTY && process.stderr.write(`\r\x1b[K${text}`));
  process.on('SIGINT', abort).on('SIGTERM', abort);
  try {
    return await job({
      signal: stop.signal,
      onProgress: ({ done, total }) => show(`${label}… ${Math.floor((100 * done) / Math.max(1, total))}%`),
    });
  } finally {
    process.off('SIGINT', abort).off('SIGTERM', abort);
    show('');
  }
}
