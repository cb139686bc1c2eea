import { copyFileSync, existsSync, mkdtempSync, rmSync, statSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import Database from 'better-sqlite3';
import { codeOf } from '../system/error-code';
import { type Checkpoint, parseCheckpoint } from './chain/checkpoint';
import type { StoredEvent } from './chain/event';
import { createPrivateFile, isLocked } from './chain/locks';
import { RecordError } from './contract';
import type { Custody } from './custody';
import { DamageError } from './faults';
import { APPLICATION_ID, SCHEMA_VERSION, versionOf } from './schema';

export interface EventRow extends StoredEvent {
  id: number;
  chain: string;
  seq: number;
  step: number | null;
  tag: string;
}

export interface ChainRow {
  id: string;
  open: number;
  checkpoint: string;
  signature: string;
}

/** The rows of one entry: its first event, then those that follow it up. */
export type EntryRows = [EventRow, ...EventRow[]];

export function databasePath(home: string): string {
  return join(home, 'audit.db');
}

/** One connection to `audit.db`. */
export class Store {
  readonly #statements = new Map<string, Database.Statement>();
  readonly #transaction: Database.Transaction<(work: () => unknown) => unknown>;
  #committed: Store | undefined;
  /** Without it, a write through this connection counts as another program's. */
  custody: Custody | undefined;

  constructor(
    readonly home: string,
    readonly db: Database.Database,
    /** The temporary folder that holds the database, if this connection reads a copy. */
    readonly copy?: string,
  ) {
    this.#transaction = db.transaction((work) => work());
  }

  sql<Row = unknown>(source: string): Database.Statement<unknown[], Row> {
    const statement = this.#statements.get(source) ?? this.db.prepare(source);
    this.#statements.set(source, statement);
    return statement as Database.Statement<unknown[], Row>;
  }

  /** `work` sees the record as of one moment. */
  read<Result>(work: () => Result): Result {
    return this.#transaction.deferred(work) as Result;
  }

  write<Result>(work: () => Result): Result {
    if (this.db.inTransaction) return this.#transaction.immediate(work) as Result;
    let period: string | undefined;
    try {
      return this.#transaction.immediate(() => {
        // Only once the lock is held, since the wait for it may have been a wait for another program's write.
        period = this.custody?.period();
        return work();
      }) as Result;
    } finally {
      if (period) this.custody?.renew(period);
    }
  }

  /** Runs work that moves commits from the write-ahead log into the database, and so cannot be in a transaction. */
  moveLog<Result>(work: () => Result): Result {
    const period = this.custody?.period();
    const result = work();
    if (period) this.custody?.renew(period);
    return result;
  }

  /** A second connection. Inside `write`, it shows the record as it was before the transaction. */
  get committed(): Store {
    this.#committed ??= new Store(this.home, new Database(this.db.name, { readonly: true }));
    return this.#committed;
  }

  chain(id: string): ChainRow | undefined {
    return this.sql<ChainRow>('SELECT * FROM chains WHERE id = ?').get(id);
  }

  /** As stored: its signature is not checked. */
  checkpoint(id: string): Checkpoint | undefined {
    return parseCheckpoint(this.chain(id)?.checkpoint ?? '');
  }

  event(chain: string, seq: number): EventRow | undefined {
    return this.sql<EventRow>('SELECT * FROM events WHERE chain = ? AND seq = ?').get(chain, seq);
  }

  lastRow(): number {
    return this.sql<number | null>('SELECT max(id) FROM events').pluck().get() ?? 0;
  }

  withFollowUps(first: EventRow): EntryRows {
    const sql = 'SELECT * FROM events WHERE chain = ? AND step = ? ORDER BY seq';
    return [first, ...this.sql<EventRow>(sql).all(first.chain, first.seq)];
  }

  /** A chain's events in order. They are read a few at a time, so the connection is free between any two. */
  *events(chain: string): Generator<EventRow> {
    const next = this.sql<EventRow>('SELECT * FROM events WHERE chain = ? AND seq > ? ORDER BY seq LIMIT 64');
    let after = Number.NEGATIVE_INFINITY;
    for (let rows = next.all(chain, after); rows.length > 0; rows = next.all(chain, after)) {
      for (const row of rows) {
        after = row.seq;
        yield row;
      }
    }
  }

  *entries(session: string): Generator<EntryRows> {
    for (const row of this.events(session)) if (row.step === null) yield this.withFollowUps(row);
  }

  openSessions(): string[] {
    return this.sql<string>('SELECT id FROM chains WHERE open').pluck().all();
  }

  /** Sessions whose writer died. Ask before reading them, or one that ends meanwhile would look interrupted. */
  abandonedSessions(): Set<string> {
    return new Set(this.openSessions().filter((session) => !isLocked(this.home, session)));
  }

  close(): void {
    this.#committed?.close();
    this.moveLog(() => this.db.close());
    removeCopy(this.copy);
  }
}

function removeCopy(folder: string | undefined): void {
  if (folder) rmSync(folder, { recursive: true, force: true });
}

/** How SQLite says that it cannot make the index of the write-ahead log, which even a reader needs. */
const NO_LOG_INDEX = /^SQLITE_(CANTOPEN|READONLY|IOERR_SHM)/;

/** Returns nothing while no record has been made. It changes no byte of the database, whatever state that is in. */
export function openForReading(home: string): Store | undefined {
  // SQLite would delete the log of an empty database, and the log may be all that is left.
  if (!statSync(databasePath(home), { throwIfNoEntry: false })?.size) return undefined;
  try {
    return connect(home);
  } catch (error) {
    if (!NO_LOG_INDEX.test(codeOf(error))) throw error;
    return connectToCopy(home);
  }
}

function connect(home: string, copy?: string): Store | undefined {
  const db = new Database(databasePath(copy ?? home), { readonly: true });
  let store: Store | undefined;
  try {
    if (holdsRecord(db, databasePath(home))) store = new Store(home, db, copy);
    return store;
  } finally {
    if (!store) db.close();
  }
}

/** For a read-only or full disk. SQLite's own `immutable` mode would skip the commits that are still in the log. */
function connectToCopy(home: string): Store | undefined {
  const copy = mkdtempSync(join(tmpdir(), 'chaperone-copy-'));
  let store: Store | undefined;
  try {
    const [from, to] = [databasePath(home), databasePath(copy)];
    copyFileSync(from, to);
    if (existsSync(`${from}-wal`)) copyFileSync(`${from}-wal`, `${to}-wal`);
    store = connect(home, copy);
    return store;
  } finally {
    // Where open files can be removed, that is done at once, so that a kill leaves no copy of the record behind.
    if (!store || process.platform !== 'win32') removeCopy(copy);
  }
}

function holdsRecord(db: Database.Database, path: string): boolean {
  const sql = `SELECT user_version, application_id, (SELECT count(*) FROM sqlite_schema)
    FROM pragma_user_version, pragma_application_id`;
  const [version, application, objects] = db.prepare(sql).raw().get() as [number, number, number];
  if (version > SCHEMA_VERSION) {
    throw new RecordError(
      `${path} was written by a newer Chaperone (database version ${versionOf(db)}; this one reads up to ${SCHEMA_VERSION}). It was left untouched. Update Chaperone to use it.`,
    );
  }
  if (version === 0 && objects === 0) return false;
  if (application !== APPLICATION_ID) throw new DamageError('it is not a Chaperone record');
  return true;
}

export function openForWriting(home: string): Store {
  createPrivateFile(databasePath(home));
  const db = new Database(databasePath(home));
  try {
    // auto_vacuum only takes on an empty database, and setting it again would be a write.
    if (db.pragma('page_count', { simple: true }) === 0) db.pragma('auto_vacuum = INCREMENTAL');
    db.exec(`PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA secure_delete = ON;
      PRAGMA journal_size_limit = 16777216`);
  } catch (error) {
    db.close();
    throw error;
  }
  return new Store(home, db);
}
