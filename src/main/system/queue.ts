import { addAbortListener } from 'node:events';
import PQueue from 'p-queue';
import { PlainError } from '../../shared/errors';

type ErrorClass = new (message: string) => Error;

/** Runs jobs one at a time, in the order of the calls. */
export class Queue {
  readonly #jobs = new PQueue({ concurrency: 1 });
  readonly #CancelError: ErrorClass;

  /** A job that is cancelled before it starts fails with a `CancelError`. */
  constructor(CancelError: ErrorClass = PlainError) {
    this.#CancelError = CancelError;
  }

  /** `signal` cancels only the wait. A job that has started keeps the queue until it ends, and gives its own result. */
  async run<T>(job: () => Promise<T>, signal?: AbortSignal): Promise<T> {
    // p-queue starts the next job as soon as a running job's signal aborts, so it gets one that aborts only in the wait.
    const waiting = new AbortController();
    const cancel = (): void => waiting.abort(new this.#CancelError('The call was cancelled.'));
    if (signal?.aborted) cancel();
    using listener = signal && addAbortListener(signal, cancel);
    const start = (): Promise<T> => {
      listener?.[Symbol.dispose]();
      return job();
    };
    return await this.#jobs.add(start, { signal: waiting.signal });
  }
}
