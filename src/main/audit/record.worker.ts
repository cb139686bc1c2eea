import { statSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { workerData } from 'node:worker_threads';
import type { Query, Retention, TaskQuery, VerifyScope } from '../../shared/timeline';
import { type OutputOptions, writeWholeFile } from '../system/whole-file';
import { type Job, serveCalls } from '../system/worker-calls';
import type { Chains } from './chain/chains';
import { signerOf } from './chain/signer';
import { Cleaner } from './cleaning/cleaner';
import { Custody } from './custody';
import { DamageError, explain } from './faults';
import { type NamedFile, readIntact } from './files';
import { openRecord, suspectedDamage } from './opening';
import { finishErasures, inBatches, recordErasure } from './retention/erasure';
import { applyRetention, diskUsage, recordRetention, retentionOf } from './retention/retention';
import { EMPTY_INDEX } from './schema';
import { csvLines } from './search/csv';
import { facetsOf, matcher } from './search/matching';
import { sealEmptyIndex } from './search/seal';
import { indexSome } from './search/search-index';
import * as timeline from './search/timeline';
import { databasePath, type EventRow, openForReading, openForWriting, type Store } from './store';
import { withPasskeys } from './verify/answer-check';
import { verifyRecord } from './verify/verify';

/** The index can propose many entries that do not match, as for a phrase of common words. A search returns after this
 * many, so that other calls are not held up. */
const MISSES_PER_CALL = 400;

const home: string = workerData;
let opened: { store: Store | undefined; inode: number | undefined } | undefined;

/** Reopens the database if it has appeared or been set aside since the last call. */
function reading<Result>(work: (store: Store) => Result): Result | undefined {
  const inode = statSync(databasePath(home), { throwIfNoEntry: false })?.ino;
  if (!opened?.store || opened.inode !== inode) {
    opened?.store?.close();
    opened = undefined;
    opened = { store: openForReading(home), inode };
  }
  return opened.store && work(opened.store);
}

async function writing<Result>(work: (chains: Chains) => Promise<Result>): Promise<Result> {
  let chains: Chains | undefined;
  try {
    chains = openRecord(home).chains;
    return await work(chains);
  } catch (error) {
    throw explain(error, 'written');
  } finally {
    chains?.store.close();
  }
}

async function exportCsv(
  { query, file, replace }: { query: Query; file: string } & OutputOptions,
  job: Job,
): Promise<number> {
  const match = matcher(query);
  let rows = 0;
  function* matches(store: Store): Generator<Parameters<typeof match>[0]> {
    const total = store.lastRow();
    const abandoned = store.abandonedSessions();
    const cleaners = new Map<string, Cleaner | undefined>();
    for (const [row, entry] of timeline.candidates(store, query, abandoned)) {
      const tick = (): void => job.report(total - row, total);
      tick();
      if (!match(entry)) continue;
      rows += 1;
      const { session, seq } = entry;
      if (!cleaners.has(session)) cleaners.set(session, Cleaner.of(store, session, tick));
      const cleaner = cleaners.get(session);
      yield cleaner?.entry(store.withFollowUps(store.event(session, seq) as EventRow), abandoned.has(session)) ?? entry;
    }
  }
  await writeWholeFile(file, csvLines(reading(matches) ?? []), { replace });
  return rows;
}

/** Indexes a step at a time, and pauses between them so that a live session can write. */
async function catchUpIndex(_: undefined, job: Job): Promise<void> {
  if (!reading(() => true)) return;
  const store = openForWriting(home);
  try {
    store.custody = new Custody(home, signerOf(store));
    do {
      await sleep(5);
      job.report(0, 1);
    } while (indexSome(store, 2));
  } finally {
    store.close();
  }
}

function fileOf(session: string, file: NamedFile): Uint8Array | undefined {
  const found = readIntact(home, session, file);
  return typeof found === 'string' ? undefined : found;
}

const handlers = {
  search: (query: Query) => reading((store) => timeline.search(store, query, MISSES_PER_CALL)) ?? { entries: [] },
  step: (id: string) => reading((store) => timeline.step(store, id)),
  sessions: (_: undefined) => reading(timeline.sessions) ?? [],
  tasks: (query: TaskQuery) => reading((store) => timeline.tasks(store, query)) ?? { tasks: [] },
  facets: (_: undefined) => reading(timeline.facets) ?? facetsOf([]),
  filmstrip: (session: string) => reading((store) => timeline.filmstrip(store, session)) ?? [],
  cases: (session: string) => reading((store) => timeline.cases(store, session)) ?? [],
  picture: (id: string) => {
    const [session = '', hash = ''] = id.split('/');
    return fileOf(session, { kind: 'picture', hash });
  },
  attachment: (id: string) => {
    const entry = reading((store) => timeline.step(store, id));
    return entry?.attachment && fileOf(entry.session, entry.attachment);
  },
  lastRow: (_: undefined) => reading((store) => store.lastRow()) ?? 0,
  retention: (_: undefined) => reading((store) => retentionOf({ store, signer: signerOf(store) })) ?? {},
  usage: (_: undefined) => diskUsage(home),
  verify: (scope: VerifyScope, job: Job) => withPasskeys((answers) => verifyRecord(home, job, answers, scope)),
  exportCsv,
  catchUpIndex,
  erase: (session: string, job: Job) =>
    writing((chains) => {
      recordErasure(chains, session, 'person');
      return finishErasures(chains, job);
    }),
  retain: (retention: Retention | undefined, job: Job) =>
    writing((chains) => {
      if (retention) recordRetention(chains, retention);
      return applyRetention(chains, job);
    }),
  reindex: (_: undefined, job: Job) =>
    writing(({ store, signer }) => {
      store.write(() => {
        store.db.exec(`${EMPTY_INDEX} DELETE FROM upkeep; INSERT INTO upkeep VALUES (0, 0)`);
        sealEmptyIndex(store, signer);
      });
      return inBatches(store, job, () => indexSome(store, 256));
    }),
};

export type RecordHandlers = typeof handlers;

function describe(error: unknown): Error {
  const fault = explain(error, 'read');
  if (fault instanceof DamageError) suspectedDamage.trySet(home);
  return fault;
}

serveCalls(handlers, describe, () => opened?.store?.close());
