import { accessSync, constants, existsSync, mkdtempSync, readdirSync, renameSync } from 'node:fs';
import { basename, join } from 'node:path';
import { ensurePrivateFolder } from '../paths';
import { Chains } from './chain/chains';
import { closeSession } from './chain/closing';
import { INDEX_CHAIN } from './chain/event';
import { givenKey } from './chain/given-key';
import { heldLocks, removeLock, takeLock } from './chain/locks';
import { createKey, keyPath, signerOf } from './chain/signer';
import { RecordError } from './contract';
import { Custody } from './custody';
import { DamageError, explain, START_AFRESH } from './faults';
import { sessionFolder, sessionsFolder } from './files';
import { findTraces, firstStart, type Loss, type Traces, unknownSessions } from './loss';
import { Marker } from './marker';
import { migrate, SCHEMA_VERSION, schemaChanges, versionOf } from './schema';
import { sealEmptyIndex } from './search/seal';
import { hasUsableIndex } from './search/search-index';
import { databasePath, openForReading, openForWriting, type Store } from './store';

const OPENING_LOCK = 'opening';
const SET_ASIDE_PREFIX = 'damaged-';

/** Asks the next start to check every page of the database. Doing so at every start would be slow for a large record. */
export const suspectedDamage = new Marker('audit.suspect');

export function setAsideFolders(home: string): string[] {
  const names = existsSync(home) ? readdirSync(home) : [];
  return names.filter((name) => name.startsWith(SET_ASIDE_PREFIX)).map((name) => join(home, name));
}

/** Says whether a record exists, and throws if it is one that must not be written to. */
function inspect(home: string): boolean {
  const store = openForReading(home);
  if (!store) return false;
  try {
    const [missing] = schemaChanges(store.db).missing;
    if (missing) throw new DamageError(`it lacks ${missing}`);
    const health = suspectedDamage.isSet(home) ? store.db.pragma('quick_check(1)', { simple: true }) : 'ok';
    if (health !== 'ok') throw new DamageError(String(health));
    store.lastRow();
    store.openSessions();
    const { fingerprint } = signerOf(store);
    if ((store.checkpoint(INDEX_CHAIN)?.key ?? fingerprint) !== fingerprint) {
      throw new RecordError(
        `${keyPath(home)} is not the key that signed the record. Restore the right one, or ${START_AFRESH}.`,
      );
    }
    return true;
  } finally {
    store.close();
  }
}

/** Moves those of these paths that exist to a new folder, and returns it. */
function setAside(home: string, paths: string[], subfolder = ''): string | undefined {
  const present = paths.filter((path) => existsSync(path));
  if (present.length === 0) return undefined;
  const folder = mkdtempSync(join(home, `${SET_ASIDE_PREFIX}${new Date().toISOString().slice(0, 10)}-`));
  const target = ensurePrivateFolder(join(folder, subfolder));
  for (const path of present) renameSync(path, join(target, basename(path)));
  return folder;
}

function setRecordAside(home: string, state: string): string | undefined {
  if (heldLocks(home).some((name) => name !== OPENING_LOCK)) {
    throw new RecordError(
      `The record's database is ${state}, and a running session still uses it. Stop that session, then try again.`,
    );
  }
  const database = databasePath(home);
  // The database goes last: if this is cut short, the next start finds the damage again.
  return setAside(home, [sessionsFolder(home), `${database}-wal`, `${database}-shm`, database]);
}

function recover(chains: Chains): void {
  const { store } = chains;
  for (const session of store.abandonedSessions()) {
    store.write(() => {
      if (!store.chain(session)?.open) return;
      closeSession(chains, session, 'Chaperone stopped unexpectedly. The session was closed at the next start.', true);
    });
    removeLock(store.home, session);
  }
}

interface Found {
  exists: boolean;
  setAside?: string;
  loss?: Loss;
}

/** Leaves the home folder with a database that can be written to, or with none. */
function inspectOrSetAside(home: string, { hadDatabase, sessions }: Traces): Found {
  try {
    const exists = inspect(home);
    if (exists || !hadDatabase) return { exists };
  } catch (error) {
    const fault = explain(error, 'read');
    if (!(fault instanceof DamageError)) throw fault;
    return { exists: false, setAside: setRecordAside(home, `damaged (${fault.detail})`) };
  }
  const loss: Loss = { kind: 'loss', cause: 'emptied', sessions: sessions.length };
  return { exists: false, setAside: setRecordAside(home, 'missing or empty'), loss };
}

function prepare(store: Store, { exists, loss }: Found): Chains {
  const chains = new Chains(store, signerOf(store));
  store.custody = new Custody(store.home, chains.signer);
  if (versionOf(store.db) < SCHEMA_VERSION) {
    store.write(() => {
      const emptiesIndex = !hasUsableIndex(store);
      migrate(store.db);
      if (emptiesIndex) sealEmptyIndex(store, chains.signer);
      if (!exists) chains.append(INDEX_CHAIN, { meta: { kind: 'created' } });
      if (loss) chains.append(INDEX_CHAIN, { meta: loss });
    });
  }
  try {
    recover(chains);
  } catch (error) {
    // Readers show an abandoned session truthfully without this, and a full disk must not keep them from it.
    if (explain(error, 'written') instanceof DamageError) suspectedDamage.trySet(store.home);
  }
  return chains;
}

/** Records that sessions are gone from the database, then sets their files aside. */
function recordReplacement(chains: Chains, traces: Traces): string | undefined {
  const { store } = chains;
  const lost = unknownSessions(store, traces);
  if (lost.length === 0) return undefined;
  store.write(() => chains.append(INDEX_CHAIN, { meta: { kind: 'loss', cause: 'replaced', sessions: lost.length } }));
  const folders = lost.map((session) => sessionFolder(store.home, session));
  return setAside(store.home, folders, 'sessions');
}

/**
 * Opens the record for writing: makes it, or migrates it, or sets it aside if damaged. It records any loss, and closes
 * dead sessions.
 */
export function openRecord(home: string): { chains: Chains; setAside?: string } {
  const given = givenKey();
  // Of a read-only disk, SQLite says only that it cannot open a file.
  accessSync(ensurePrivateFolder(home), constants.W_OK);
  const unlock = takeLock(home, OPENING_LOCK);
  let store: Store | undefined;
  try {
    const traces = findTraces(home);
    const found = inspectOrSetAside(home, traces);
    suspectedDamage.clear(home);
    if (!found.exists && !found.loss) firstStart.set(home);
    if (!given && !existsSync(keyPath(home))) createKey(home);
    store = openForWriting(home);
    const chains = prepare(store, found);
    firstStart.clear(home);
    return { chains, setAside: found.exists ? recordReplacement(chains, traces) : found.setAside };
  } catch (error) {
    store?.close();
    throw error;
  } finally {
    unlock();
  }
}
