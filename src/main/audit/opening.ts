import { existsSync, mkdtempSync, readdirSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { ensurePrivateFolder } from '../paths';
import { Chains } from './chain/chains';
import { closeSession } from './chain/closing';
import { INDEX_CHAIN } from './chain/event';
import { heldLocks, removeLock, takeLock } from './chain/locks';
import { createKey, keyPath, loadSigner } from './chain/signer';
import { RecordError } from './contract';
import { DamageError, explain } from './faults';
import { sessionsFolder } from './files';
import { migrate, SCHEMA_VERSION, schemaChanges, versionOf } from './schema';
import { databasePath, openForReading, openForWriting, type Store } from './store';

const OPENING_LOCK = 'opening';
const SET_ASIDE_PREFIX = 'damaged-';

function suspicionPath(home: string): string {
  return join(home, 'audit.suspect');
}

/** Reading every page at each start would make it grow with the log, so that is done only after damage was met. */
export function suspectDamage(home: string): void {
  try {
    writeFileSync(suspicionPath(home), '', { mode: 0o600 });
  } catch {
    // The caller is already reporting the damage, which will be met again.
  }
}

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
    const health = existsSync(suspicionPath(home)) ? store.db.pragma('quick_check(1)', { simple: true }) : 'ok';
    if (health !== 'ok') throw new DamageError(String(health));
    store.lastRow();
    store.openSessions();
    const { fingerprint } = loadSigner(home);
    if ((store.checkpoint(INDEX_CHAIN)?.key ?? fingerprint) !== fingerprint) {
      throw new RecordError(
        `${keyPath(home)} is not the key that signed the record. Restore the right one, or move audit.db away to start a new record.`,
      );
    }
    return true;
  } finally {
    store.close();
  }
}

function setAside(home: string, damage: DamageError): string {
  if (heldLocks(home).some((name) => name !== OPENING_LOCK)) {
    throw new RecordError(
      `The record's database is damaged (${damage.detail}), and a running session still uses it. Stop that session, then try again.`,
    );
  }
  const folder = mkdtempSync(join(home, `${SET_ASIDE_PREFIX}${new Date().toISOString().slice(0, 10)}-`));
  const database = databasePath(home);
  // The database goes last: if this is cut short, the next start finds the damage again.
  for (const path of [sessionsFolder(home), `${database}-wal`, `${database}-shm`, database]) {
    if (existsSync(path)) renameSync(path, join(folder, basename(path)));
  }
  return folder;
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

function prepare(store: Store, exists: boolean): Chains {
  const chains = new Chains(store, loadSigner(store.home));
  if (versionOf(store.db) < SCHEMA_VERSION) {
    store.write(() => {
      migrate(store.db);
      if (!exists) chains.append(INDEX_CHAIN, { meta: { kind: 'created' } });
    });
  }
  try {
    recover(chains);
  } catch (error) {
    // Readers show an abandoned session truthfully without this, and a full disk must not keep them from it.
    if (explain(error, 'written') instanceof DamageError) suspectDamage(store.home);
  }
  return chains;
}

/** Opens the record for writing: makes it, or migrates it, or sets it aside if damaged, and closes dead sessions. */
export function openRecord(home: string): { chains: Chains; setAside?: string } {
  const unlock = takeLock(ensurePrivateFolder(home), OPENING_LOCK);
  let store: Store | undefined;
  try {
    let exists = false;
    let folder: string | undefined;
    try {
      exists = inspect(home);
    } catch (error) {
      const fault = explain(error, 'read');
      if (!(fault instanceof DamageError)) throw fault;
      folder = setAside(home, fault);
    }
    rmSync(suspicionPath(home), { force: true });
    if (!existsSync(keyPath(home))) createKey(home);
    store = openForWriting(home);
    return { chains: prepare(store, exists), setAside: folder };
  } catch (error) {
    store?.close();
    throw error;
  } finally {
    unlock();
  }
}
