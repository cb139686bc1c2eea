import { rmSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { PlainError } from '../../../shared/errors';
import type { Job } from '../../system/worker-calls';
import { type Chains, signedCheckpoint } from '../chain/chains';
import { INDEX_CHAIN, type Metadata } from '../chain/event';
import { sessionFolder } from '../files';
import { eraseFlowSums } from '../flow-sums';
import { changeIndex } from '../search/seal';
import { indexEntry, lastIndexed } from '../search/search-index';
import type { EntryRows, Store } from '../store';

type ErasureCause = Extract<Metadata, { kind: 'erasure' }>['cause'];

const ENTRIES_PER_BATCH = 32;
const PAGES_PER_BATCH = 64;
const LOG_WAIT_MS = 10_000;

/** Repeats a short transaction while it returns true, pausing after each so that a live session gets its turn. */
export async function inBatches(store: Store, job: Job, work: () => boolean): Promise<void> {
  for (;;) {
    job.report(0, 1);
    const started = performance.now();
    if (!store.write(work)) return;
    await sleep(store.openSessions().length > 0 ? Math.max(5, 2 * (performance.now() - started)) : 1);
  }
}

/** Records the erasure. The content goes in `finishErasures`, so that being killed in between loses no explanation. */
export function recordErasure(chains: Chains, session: string, cause: ErasureCause): void {
  const { store } = chains;
  store.write(() => {
    if (!store.chain(session)) throw new PlainError(`There is no session ${session}.`);
    if (store.chain(session)?.open) throw new PlainError(`Session ${session} is still running. Stop it first.`);
    chains.append(session, { meta: { kind: 'erasure', cause } });
  });
}

/** Sessions whose latest erasure has not been seen through. `upkeep.scrubbed` is the row of the last that has. */
export function unfinishedErasures({ store, signer }: Chains): { session: string; seq: number; row: number }[] {
  const sql = `SELECT chain AS session, seq, events.id AS row FROM chains CROSS JOIN events
    ON chain = chains.id AND seq = iif(json_valid(checkpoint), checkpoint ->> 'erased', NULL)
    WHERE chain != '${INDEX_CHAIN}' AND events.id > (SELECT scrubbed FROM upkeep) ORDER BY events.id`;
  // An erasure counts only if it is signed, so that editing the database cannot make Chaperone erase evidence.
  return store
    .sql<{ session: string; seq: number; row: number }>(sql)
    .all()
    .filter(({ session }) => signedCheckpoint(store.chain(session), signer));
}

async function removeContent(store: Store, session: string, before: number, job: Job): Promise<void> {
  rmSync(sessionFolder(store.home, session), { recursive: true, force: true });
  eraseFlowSums(store.home, session);
  const clear = store.sql('UPDATE events SET content = NULL, screen = NULL, serial = NULL WHERE id = ?');
  const entries = store.entries(session);
  await inBatches(store, job, () => {
    const through = lastIndexed(store);
    const batch = Array.from({ length: ENTRIES_PER_BATCH }, (): EntryRows | undefined => entries.next().value).filter(
      (rows): rows is EntryRows => rows !== undefined && rows[0].seq < before,
    );
    changeIndex(store, () =>
      batch.map((rows) => {
        for (const row of rows) if (row.seq < before) clear.run(row.id);
        const [first] = rows;
        if (first.id <= through) indexEntry(store, { ...first, content: null, screen: null }, through);
        return first;
      }),
    );
    return batch.length === ENTRIES_PER_BATCH;
  });
}

/** FTS5 only marks a row as deleted. Its tokens go when its segment is merged, so all segments are. */
async function mergeIndex(store: Store, job: Job): Promise<void> {
  const changes = store.sql<number>('SELECT total_changes()').pluck();
  let pages = -PAGES_PER_BATCH;
  await inBatches(store, job, () => {
    let merged = false;
    changeIndex(store, () => {
      const before = changes.get() as number;
      store.sql("INSERT INTO search (search, rank) VALUES ('merge', ?)").run(BigInt(pages));
      merged = (changes.get() as number) - before > 1;
      return [];
    });
    pages = PAGES_PER_BATCH;
    return merged;
  });
}

/** The write-ahead log holds old copies of pages. Says whether it could be emptied, which a long reader prevents. */
async function emptyLog(store: Store, job: Job): Promise<boolean> {
  const busyTimeout = store.db.pragma('busy_timeout', { simple: true });
  // A checkpoint that waits for a reader keeps writers out meanwhile.
  store.db.pragma('busy_timeout = 0');
  try {
    for (const deadline = performance.now() + LOG_WAIT_MS; performance.now() < deadline; await sleep(50)) {
      job.report(0, 1);
      if (store.moveLog(() => store.db.pragma('wal_checkpoint(TRUNCATE)', { simple: true })) === 0) return true;
    }
    return false;
  } finally {
    store.db.pragma(`busy_timeout = ${busyTimeout}`);
  }
}

/** Removes every trace of what recorded erasures cover. It is safe to cut short and to run again. */
export async function finishErasures(chains: Chains, job: Job): Promise<void> {
  const { store } = chains;
  const erasures = unfinishedErasures(chains);
  const last = erasures.at(-1);
  if (!last) return;
  for (const { session, seq } of erasures) await removeContent(store, session, seq, job);
  await mergeIndex(store, job);
  await inBatches(store, job, () => {
    store.db.pragma(`incremental_vacuum(${PAGES_PER_BATCH * 4})`);
    return store.db.pragma('freelist_count', { simple: true }) !== 0;
  });
  if (!(await emptyLog(store, job))) {
    throw new PlainError(
      'The content is erased, but a copy stays on disk while something is still reading the record. Chaperone will remove it later; erasing again does so now.',
    );
  }
  store.write(() => store.sql('UPDATE upkeep SET scrubbed = max(scrubbed, ?)').run(last.row));
}
