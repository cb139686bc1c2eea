import { WorkerCalls } from '../../system/worker-calls';
import type { ScriptHandlers } from './script.worker';

/** How long one script may compute. Scripts pause by watching the clock, so it is not shorter. */
const COMPUTING_MS = 15_000;
/** With the waits for `http`. */
const LONGEST_MS = 300_000;
/** For the thread to start on a busy computer. */
const SPARE_MS = 15_000;

export interface Evaluation {
  source: string;
  /** A file's value is not used. */
  isFile?: boolean;
  values: [string, string][];
  /** The names that throw when they are read. */
  secrets: string[];
  platform: string;
  copiedText?: string;
}

export interface ScriptTerms {
  allowHttp: string[];
  computingMs: number;
}

export type Outcome = { logs: string[] } & ({ value: string } | { error: string; line?: number });

/** The JavaScript of one run. It has a thread of its own, which starts at the first script. */
export class Scripts {
  readonly #worker: WorkerCalls<ScriptHandlers>;
  readonly #signal: AbortSignal;
  readonly #longestMs: number;

  constructor(signal: AbortSignal, allowHttp: string[] = [], computingMs = COMPUTING_MS) {
    this.#worker = new WorkerCalls('script', { allowHttp, computingMs } satisfies ScriptTerms);
    this.#signal = signal;
    this.#longestMs = allowHttp.length > 0 ? LONGEST_MS : computingMs + SPARE_MS;
  }

  async evaluate(evaluation: Evaluation): Promise<Outcome> {
    this.#signal.throwIfAborted();
    // QuickJS checks its own time only between instructions, so the thread is ended from outside as well.
    const end = (): void => void this.#worker.terminate(`a script ran for over ${this.#longestMs / 1000} s`);
    const timer = setTimeout(end, this.#longestMs);
    this.#signal.addEventListener('abort', end);
    try {
      return await this.#worker.call('evaluate', evaluation);
    } catch (error) {
      this.#signal.throwIfAborted();
      throw error;
    } finally {
      clearTimeout(timer);
      this.#signal.removeEventListener('abort', end);
    }
  }

  close(): Promise<void> {
    return this.#worker.terminate('its flow ended');
  }
}
