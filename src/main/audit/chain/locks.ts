import { closeSync, existsSync, openSync, readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import Database from 'better-sqlite3';
import { ensurePrivateFolder } from '../../paths';

// A lock is an empty database held in an exclusive transaction. The system lets go of it when its process dies,
// however that happens, so neither a reused pid nor a reboot can make a dead writer look alive.

function lockFolder(home: string): string {
  return join(home, 'locks');
}

/** SQLite would make the file readable by all. Its journals take the mode of the database. */
export function createPrivateFile(path: string): void {
  // Closing any descriptor of a file drops this process's locks on it, so one that exists must not be opened here.
  if (!existsSync(path)) closeSync(openSync(path, 'a', 0o600));
}

/** Returns the function that lets go. */
export function takeLock(home: string, name: string): () => void {
  const path = join(ensurePrivateFolder(lockFolder(home)), name);
  createPrivateFile(path);
  const lock = new Database(path, { timeout: 20_000 });
  try {
    lock.exec('PRAGMA journal_mode = MEMORY; BEGIN EXCLUSIVE');
  } catch (error) {
    lock.close();
    throw error;
  }
  return () => lock.close();
}

export function isLocked(home: string, name: string): boolean {
  let probe: Database.Database | undefined;
  try {
    probe = new Database(join(lockFolder(home), name), { readonly: true, timeout: 0 });
    probe.pragma('schema_version');
    return false;
  } catch (error) {
    return (error as { code?: string }).code === 'SQLITE_BUSY';
  } finally {
    probe?.close();
  }
}

export function heldLocks(home: string): string[] {
  return readdirSync(lockFolder(home)).filter((name) => isLocked(home, name));
}

export function removeLock(home: string, name: string): void {
  rmSync(join(lockFolder(home), name), { force: true });
}
