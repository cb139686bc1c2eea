import type { TaskPage } from '../../shared/task';
import {
  type BundleFacts,
  type EntryDetail,
  type Facets,
  type Frame,
  type Page,
  type Query,
  querySchema,
  type ReceiptScope,
  type SessionSummary,
  type TaskQuery,
  type TimelineSource,
  taskQuerySchema,
} from '../../shared/timeline';
import { checked } from '../audit/input';
import { type JobOptions, WorkerCalls } from '../system/worker-calls';
import type { EvidenceHandlers } from './evidence.worker';

/** A bundle from any computer, as a timeline. It neither writes nor needs a record here. */
export class BundleReader implements TimelineSource {
  readonly #worker: WorkerCalls<EvidenceHandlers>;

  private constructor(
    worker: WorkerCalls<EvidenceHandlers>,
    readonly facts: BundleFacts,
  ) {
    this.#worker = worker;
  }

  /** Verifies the whole bundle first, and throws a PlainError if it does not. */
  static async open(file: string, options?: JobOptions): Promise<BundleReader> {
    const worker = new WorkerCalls<EvidenceHandlers>('evidence');
    try {
      return new BundleReader(worker, await worker.call('open', { file }, options));
    } catch (error) {
      await worker.close();
      throw error;
    }
  }

  async search(query: Query): Promise<Page> {
    return this.#worker.call('search', checked(querySchema, query));
  }

  step(id: string): Promise<EntryDetail | undefined> {
    return this.#worker.call('step', id);
  }

  async sessions(): Promise<SessionSummary[]> {
    return [this.facts.session];
  }

  async tasks(query: TaskQuery): Promise<TaskPage> {
    return this.#worker.call('tasks', checked(taskQuerySchema, query));
  }

  facets(): Promise<Facets> {
    return this.#worker.call('facets', undefined);
  }

  filmstrip(session: string): Promise<Frame[]> {
    return this.#worker.call('filmstrip', session);
  }

  picture(id: string): Promise<Uint8Array | undefined> {
    return this.#worker.call('picture', id);
  }

  attachment(entry: string): Promise<Uint8Array | undefined> {
    return this.#worker.call('attachment', entry);
  }

  receipt(scope: ReceiptScope): Promise<string> {
    return this.#worker.call('bundleReceipt', scope);
  }

  close(): Promise<void> {
    return this.#worker.close();
  }
}
