import { existsSync, readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import type { DiskUsage, Retention } from '../../../shared/timeline';
import type { Job } from '../../system/worker-calls';
import { type Chains, signedCheckpoint } from '../chain/chains';
import { INDEX_CHAIN } from '../chain/event';
import { sessionFolder, sessionsFolder } from '../files';
import { sessions } from '../search/timeline';
import { databasePath } from '../store';
import { finishErasures, recordErasure } from './erasure';

const DAY_MS = 86_400_000;
const MEGABYTE = 1_000_000;

function sizeOf(path: string): number {
  const stats = statSync(path, { throwIfNoEntry: false });
  if (!stats?.isDirectory()) return stats?.size ?? 0;
  try {
    return readdirSync(path).reduce((sum, name) => sum + sizeOf(join(path, name)), 0);
  } catch (error) {
    if (existsSync(path)) throw error;
    return 0;
  }
}

export function diskUsage(home: string): DiskUsage {
  const database = sizeOf(databasePath(home)) + sizeOf(`${databasePath(home)}-wal`);
  const files = sizeOf(sessionsFolder(home));
  return { database, files, total: database + files };
}

/** Limits count only if they are signed, so that editing the database cannot make Chaperone erase evidence. */
export function retentionOf({ store, signer }: Pick<Chains, 'store' | 'signer'>): Retention {
  return signedCheckpoint(store.chain(INDEX_CHAIN), signer)?.retention ?? {};
}

export function recordRetention(chains: Chains, retention: Retention): void {
  chains.store.write(() => chains.append(INDEX_CHAIN, { meta: { kind: 'retention', ...retention } }));
}

/** Erases ended sessions, oldest first, until the limits hold or none is left. Returns their ids. */
export async function applyRetention(chains: Chains, job: Job): Promise<string[]> {
  const { store } = chains;
  const { days = Number.POSITIVE_INFINITY, megabytes } = retentionOf(chains);
  const kept = sessions(store)
    .filter((session) => !session.erased && session.endedAt !== undefined)
    .reverse();
  const erased = new Set<string>();
  for (const { id } of kept) {
    const endedAt = chains.head(id).ended?.at;
    if (endedAt === undefined || Date.now() - endedAt <= days * DAY_MS) continue;
    recordErasure(chains, id, 'age');
    erased.add(id);
  }
  await finishErasures(chains, job);
  if (megabytes === undefined) return [...erased];

  const pages = store.sql<number>('SELECT page_count * page_size FROM pragma_page_count, pragma_page_size').pluck();
  const content = store
    .sql<number>('SELECT total(octet_length(content)) + total(octet_length(screen)) FROM events WHERE chain = ?')
    .pluck();
  // The write-ahead log is not counted: its size is temporary, and should not cause an erasure.
  const excess = (): number => (pages.get() as number) + sizeOf(sessionsFolder(store.home)) - megabytes * MEGABYTE;
  let over = excess();
  for (const { id } of kept.filter((session) => !erased.has(session.id))) {
    if (over <= 0) break;
    // Finishing rewrites the whole index, so it waits until enough should have gone.
    over -= sizeOf(sessionFolder(store.home, id)) + (content.get(id) as number);
    recordErasure(chains, id, 'size');
    erased.add(id);
    if (over > 0) continue;
    await finishErasures(chains, job);
    over = excess();
  }
  await finishErasures(chains, job);
  return [...erased];
}
