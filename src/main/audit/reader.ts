import type { TaskPage } from '../../shared/task';
import {
  type DiskUsage,
  type EntryDetail,
  entryIdSchema,
  type Facets,
  type Frame,
  type Page,
  type PastCase,
  pictureIdSchema,
  type Query,
  querySchema,
  type Retention,
  retentionSchema,
  type SessionSummary,
  sessionIdSchema,
  type TaskQuery,
  type TimelineSource,
  taskQuerySchema,
  type Verification,
  type VerifyScope,
} from '../../shared/timeline';
import type { OutputOptions } from '../system/whole-file';
import { type JobOptions, WorkerCalls } from '../system/worker-calls';
import { checked } from './input';
import type { RecordHandlers } from './record.worker';
import { DEFAULT_PAGE } from './search/matching';

const WATCH_INTERVAL_MS = 1000;

/** The record, from off the main thread. Each long job has a thread of its own, so none holds up a search. */
export class AuditReader implements TimelineSource {
  readonly #queries: WorkerCalls<RecordHandlers>;
  readonly #jobs = new Set<WorkerCalls<RecordHandlers>>();
  #watching: NodeJS.Timeout | undefined;

  constructor(readonly home: string) {
    this.#queries = new WorkerCalls('record', home);
  }

  async search(query: Query, options?: JobOptions): Promise<Page> {
    const { limit = DEFAULT_PAGE, ...rest } = checked(querySchema, query);
    const page: Page = { entries: [], next: rest.cursor };
    do {
      const part = await this.#queries.call(
        'search',
        { ...rest, cursor: page.next, limit: limit - page.entries.length },
        options,
      );
      page.entries.push(...part.entries);
      page.next = part.next;
    } while (page.next !== undefined && page.entries.length < limit);
    return page;
  }

  async step(id: string): Promise<EntryDetail | undefined> {
    return this.#queries.call('step', checked(entryIdSchema, id));
  }

  sessions(): Promise<SessionSummary[]> {
    return this.#queries.call('sessions', undefined);
  }

  async tasks(query: TaskQuery): Promise<TaskPage> {
    return this.#queries.call('tasks', checked(taskQuerySchema, query));
  }

  facets(): Promise<Facets> {
    return this.#queries.call('facets', undefined);
  }

  async filmstrip(session: string): Promise<Frame[]> {
    return this.#queries.call('filmstrip', checked(sessionIdSchema, session));
  }

  /** Oldest first. */
  async cases(session: string): Promise<PastCase[]> {
    return this.#queries.call('cases', checked(sessionIdSchema, session));
  }

  async picture(id: string): Promise<Uint8Array | undefined> {
    return this.#queries.call('picture', checked(pictureIdSchema, id));
  }

  async attachment(entry: string): Promise<Uint8Array | undefined> {
    return this.#queries.call('attachment', checked(entryIdSchema, entry));
  }

  retention(): Promise<Retention> {
    return this.#queries.call('retention', undefined);
  }

  /**
   * Calls back within a second of any process adding to the record, until this reader is closed. The first check, after
   * one second, always calls back.
   */
  watch(onChange: () => void): void {
    let seen: number | undefined;
    const look = async (): Promise<void> => {
      const last = await this.#queries.call('lastRow', undefined).catch(() => seen);
      if (last !== seen) onChange();
      seen = last;
    };
    clearInterval(this.#watching);
    this.#watching = setInterval(look, WATCH_INTERVAL_MS).unref();
  }

  usage(): Promise<DiskUsage> {
    return this.#job((worker) => worker.call('usage', undefined));
  }

  verify(options?: JobOptions, scope: VerifyScope = 'all'): Promise<Verification> {
    return this.#job((worker) => worker.call('verify', scope, options));
  }

  /** Writes every match, whatever the query's `limit`. Returns how many. */
  exportCsv(query: Query, file: string, { replace, ...options }: JobOptions & OutputOptions = {}): Promise<number> {
    return this.#job((worker) =>
      worker.call('exportCsv', { query: checked(querySchema, query), file, replace }, options),
    );
  }

  /** Erases the content of a session that has ended, and records that. */
  erase(session: string): Promise<void> {
    return this.#job((worker) => worker.call('erase', checked(sessionIdSchema, session)));
  }

  /** Records new limits if given, then erases what is past the limits. Returns the ids of the sessions erased. */
  retain(limits?: Retention): Promise<string[]> {
    return this.#job((worker) => worker.call('retain', limits && checked(retentionSchema, limits)));
  }

  /** Indexes the rows that the index has not seen. */
  catchUpIndex(): Promise<void> {
    return this.#job((worker) => worker.call('catchUpIndex', undefined));
  }

  reindex(): Promise<void> {
    return this.#job((worker) => worker.call('reindex', undefined));
  }

  async close(): Promise<void> {
    clearInterval(this.#watching);
    await Promise.all([this.#queries, ...this.#jobs].map((worker) => worker.close()));
  }

  async #job<Result>(run: (worker: WorkerCalls<RecordHandlers>) => Promise<Result>): Promise<Result> {
    const worker = new WorkerCalls<RecordHandlers>('record', this.home);
    this.#jobs.add(worker);
    try {
      return await run(worker);
    } finally {
      await worker.close();
      this.#jobs.delete(worker);
    }
  }
}
