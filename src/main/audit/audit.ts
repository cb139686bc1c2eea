import { EventEmitter } from 'node:events';
import { statSync } from 'node:fs';
import { PlainError } from '../../shared/errors';
import { type NewNote, newNoteSchema } from '../../shared/timeline';
import { redact } from '../policy/privacy/redact';
import type { Chains } from './chain/chains';
import { Sanitizer } from './chain/sanitizer';
import { type Guard, SessionWriter } from './chain/session-writer';
import { RecordError, type SessionRecord, type SessionStart } from './contract';
import { parseEntryId } from './entry';
import { DamageError, explain } from './faults';
import { checked } from './input';
import { openRecord, suspectedDamage } from './opening';
import { AuditReader } from './reader';
import { unfinishedErasures } from './retention/erasure';
import { retentionOf } from './retention/retention';
import { hasLongScreenNext, indexSome } from './search/search-index';
import { databasePath } from './store';
import { unstartedRun } from './unstarted-run';

/** About two steps. Indexing shares the main thread with the mirror, so it is done in small batches. */
const INDEX_ROWS = 4;
const INDEX_ROWS_AT_CLOSE = 64;
const INDEX_DELAY_MS = 500;
const FIRST_UPKEEP_MS = 5000;
const UPKEEP_INTERVAL_MS = 3_600_000;

/** Writes the record. Several processes may each hold one for the same home. */
export class Audit {
  /** `change` follows each write by this process. */
  readonly events = new EventEmitter<{ change: [] }>();
  readonly #chains: Chains;
  readonly #reader: AuditReader;
  readonly #inode: bigint | undefined;
  #upkeep: NodeJS.Timeout | undefined;
  #sessions: SessionWriter[] = [];
  #indexing: NodeJS.Timeout | undefined;

  constructor(
    chains: Chains,
    /** The folder to which this start moved a damaged record, or the files of lost sessions. The person should be told. */
    readonly setAside?: string,
  ) {
    this.#chains = chains;
    this.#inode = this.#currentInode();
    this.#reader = new AuditReader(chains.store.home);
    this.#upkeepIn(FIRST_UPKEEP_MS);
    this.#indexIn(INDEX_DELAY_MS);
  }

  begin(start: SessionStart): SessionRecord {
    const session = this.#guard(() => new SessionWriter(this.#chains, this.#guard, start));
    unstartedRun.clear(this.#chains.store.home);
    this.#sessions = [...this.#sessions.filter((other) => !other.ended), session];
    return session;
  }

  /** Adds the person's note to any session, live or ended. */
  note(note: NewNote): void {
    const { session, step, text } = checked(newNoteSchema, note);
    const { store } = this.#chains;
    const target = step === undefined ? { session, seq: 1 } : parseEntryId(step);
    this.#guard(() =>
      store.write(() => {
        if (target.session !== session || store.event(session, target.seq)?.step !== null) {
          throw new PlainError(step ? `Session ${session} has no step ${step}.` : `There is no session ${session}.`);
        }
        const content = { text: new Sanitizer(store.home).text(redact(text)) };
        this.#chains.append(session, { meta: { kind: 'note' }, step: step ? target.seq : undefined, content });
      }),
    );
  }

  /** Ends any session that is still open. */
  close(): void {
    const { store } = this.#chains;
    if (!store.db.open) return;
    for (const session of this.#sessions) {
      try {
        session.end('Chaperone was closed.');
      } catch {
        // It reads as interrupted, and the next start closes it.
      }
    }
    clearTimeout(this.#indexing);
    clearTimeout(this.#upkeep);
    void this.#reader.close();
    this.#index(INDEX_ROWS_AT_CLOSE);
    store.close();
  }

  readonly #guard: Guard = (work) => {
    const { store } = this.#chains;
    if (!store.db.open) throw new RecordError('The record is closed.');
    let result: ReturnType<typeof work>;
    try {
      // SQLite would go on writing to a file that no longer has a name.
      if (this.#currentInode() !== this.#inode) {
        throw new RecordError('The record cannot be written: audit.db was removed or emptied. Restart Chaperone.');
      }
      result = work();
    } catch (error) {
      throw this.#fault(error);
    }
    this.#indexIn(INDEX_DELAY_MS);
    this.events.emit('change');
    return result;
  };

  #currentInode(): bigint | undefined {
    const stats = statSync(databasePath(this.#chains.store.home), { bigint: true, throwIfNoEntry: false });
    return stats?.size ? stats.ino : undefined;
  }

  #fault(error: unknown): PlainError {
    const fault = explain(error, 'written');
    if (fault instanceof DamageError) suspectedDamage.trySet(this.#chains.store.home);
    return fault;
  }

  /** Applies the retention limits, and finishes any erasure that was cut short. */
  #upkeepIn(milliseconds: number): void {
    this.#upkeep = setTimeout(async () => {
      this.#upkeepIn(UPKEEP_INTERVAL_MS);
      try {
        const { days, megabytes } = retentionOf(this.#chains);
        if (!days && !megabytes && unfinishedErasures(this.#chains).length === 0) return;
        if ((await this.#reader.retain()).length > 0) this.events.emit('change');
      } catch (error) {
        this.#fault(error);
      }
    }, milliseconds).unref();
  }

  #indexIn(milliseconds: number): void {
    this.#indexing ??= setTimeout(async () => {
      const progress = this.#index(INDEX_ROWS);
      // If the thread fails, the next write tries again, and a search reads unindexed rows directly until then.
      const caughtUp =
        progress === 'long screen' &&
        (await this.#reader.catchUpIndex().then(
          () => true,
          () => false,
        ));
      this.#indexing = undefined;
      if ((progress === 'more' || caughtUp) && this.#chains.store.db.open) this.#indexIn(0);
    }, milliseconds).unref();
  }

  /**
   * The index can be caught up later, so it waits neither for the disk nor for another writer. A long screen
   * would freeze the main thread, so it is left for a worker.
   */
  #index(rows: number): 'more' | 'long screen' | 'stop' {
    const { store } = this.#chains;
    const busyTimeout = store.db.pragma('busy_timeout', { simple: true });
    try {
      store.db.exec('PRAGMA synchronous = NORMAL; PRAGMA busy_timeout = 0');
      if (hasLongScreenNext(store, rows)) return 'long screen';
      return indexSome(store, rows) ? 'more' : 'stop';
    } catch (error) {
      this.#fault(error);
      return 'stop';
    } finally {
      store.db.exec(`PRAGMA synchronous = FULL; PRAGMA busy_timeout = ${busyTimeout}`);
    }
  }
}

export function openAudit(home: string): Audit {
  try {
    const { chains, setAside } = openRecord(home);
    return new Audit(chains, setAside);
  } catch (error) {
    throw explain(error, 'written');
  }
}
