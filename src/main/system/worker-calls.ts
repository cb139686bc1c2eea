import { type MessagePort, parentPort, Worker } from 'node:worker_threads';
import { messageOf, PlainError } from '../../shared/errors';
import type { Progress } from '../../shared/timeline';
import { builtFile } from '../paths';

/** A handler's view of its call. `report` throws once the call is cancelled, so long work calls it often. */
export interface Job {
  report(done: number, total: number): void;
}

export interface JobOptions {
  signal?: AbortSignal;
  onProgress?: (progress: Progress) => void;
}

type Handlers = Record<string, (input: never, job: Job) => unknown>;

interface Request {
  id: number;
  name: string;
  input: unknown;
  /** Shared memory, because a worker that is busy reads no messages. */
  cancelled: Int32Array;
}

type Reply = { id: number } & ({ result: unknown } | { error: string } | { progress: Progress });

const PROGRESS_INTERVAL_MS = 50;

function jobOf(port: MessagePort, { id, cancelled }: Request): Job {
  let reported = Number.NEGATIVE_INFINITY;
  return {
    report(done, total) {
      if (Atomics.load(cancelled, 0)) throw new PlainError('Cancelled.');
      if (done < total && performance.now() - reported < PROGRESS_INTERVAL_MS) return;
      reported = performance.now();
      port.postMessage({ id, progress: { done, total } } satisfies Reply);
    },
  };
}

/** The worker's side. */
export function serveCalls(handlers: Handlers, describe: (error: unknown) => Error, close: () => void): void {
  const port = parentPort as MessagePort;
  port.on('message', async (request: Request | 'close') => {
    if (request === 'close') {
      close();
      port.close();
      return;
    }
    const { id, name, input } = request;
    try {
      port.postMessage({ id, result: await handlers[name]?.(input as never, jobOf(port, request)) } satisfies Reply);
    } catch (error) {
      port.postMessage({ id, error: describe(error).message } satisfies Reply);
    }
  });
}

interface OpenCall {
  cancel(): void;
  receive(reply: Reply): void;
  settled: Promise<unknown>;
}

/** Calls the handlers of one worker, which starts at the first call and keeps no idle process alive. */
export class WorkerCalls<Served extends Handlers> {
  readonly #open = new Map<number, OpenCall>();
  #worker: Worker | undefined;
  #nextId = 0;
  #closed = false;

  constructor(
    readonly name: string,
    readonly data?: unknown,
  ) {}

  async call<Name extends keyof Served & string>(
    name: Name,
    input: Parameters<Served[Name]>[0],
    { signal, onProgress }: JobOptions = {},
  ): Promise<Awaited<ReturnType<Served[Name]>>> {
    if (this.#closed || signal?.aborted) throw new PlainError('Cancelled.');
    const worker = this.#worker ?? this.#start();
    const request: Request = { id: this.#nextId++, name, input, cancelled: new Int32Array(new SharedArrayBuffer(4)) };
    const { promise, resolve, reject } = Promise.withResolvers<unknown>();
    const cancel = (): void => void Atomics.store(request.cancelled, 0, 1);
    const receive = (reply: Reply): void => {
      if ('progress' in reply) onProgress?.(reply.progress);
      else if ('error' in reply) reject(new PlainError(reply.error));
      else resolve(reply.result);
    };
    this.#open.set(request.id, { cancel, receive, settled: promise });
    signal?.addEventListener('abort', cancel);
    try {
      worker.ref();
      worker.postMessage(request);
      return (await promise) as Awaited<ReturnType<Served[Name]>>;
    } finally {
      signal?.removeEventListener('abort', cancel);
      this.#open.delete(request.id);
      if (this.#open.size === 0) worker.unref();
    }
  }

  /** Cancels what is under way and lets it clean up. Terminating the thread could leave a partial file. */
  async close(): Promise<void> {
    this.#closed = true;
    const calls = [...this.#open.values()];
    for (const call of calls) call.cancel();
    await Promise.allSettled(calls.map((call) => call.settled));
    const worker = this.#worker;
    if (!worker) return;
    worker.ref();
    worker.postMessage('close');
    await new Promise((resolve) => worker.once('exit', resolve));
  }

  /** Ends the thread at once, and fails its calls with this cause. A later call starts a new thread. */
  async terminate(cause: string): Promise<void> {
    const worker = this.#worker;
    if (!worker) return;
    this.#forget(worker, cause);
    await worker.terminate();
  }

  #forget(worker: Worker, cause: string): void {
    if (this.#worker !== worker) return;
    this.#worker = undefined;
    for (const [id, call] of this.#open) call.receive({ id, error: `The ${this.name} thread stopped: ${cause}.` });
  }

  #start(): Worker {
    // A small young generation keeps a long export from growing the process by the default's 100 MB or so.
    const resourceLimits = { maxYoungGenerationSizeMb: 12 };
    const worker = new Worker(builtFile(`main/${this.name}.worker.js`), { workerData: this.data, resourceLimits });
    let cause = 'it exited';
    worker.on('message', (reply: Reply) => this.#open.get(reply.id)?.receive(reply));
    worker.on('error', (error) => {
      cause = messageOf(error);
    });
    worker.on('exit', () => this.#forget(worker, cause));
    this.#worker = worker;
    return worker;
  }
}
