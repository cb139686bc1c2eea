import { randomUUID } from 'node:crypto';
import { readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Signer } from './chain/signer';
import { databasePath } from './store';

const ID_LENGTH = 36;

/**
 * Tells whether anything but Chaperone has written to the database. `audit.stamp` holds a keyed hash of the size and
 * times of its files. Each of Chaperone's writes renews a stamp that it found right, so after any other write, or a
 * kill in the middle of one, the stamp stays wrong. Any failure here leaves it wrong too, which costs a whole check.
 */
export class Custody {
  readonly #path: string;

  constructor(
    readonly home: string,
    readonly signer: Signer,
  ) {
    this.#path = join(home, 'audit.stamp');
  }

  #stamp(id: string): string {
    const file = statSync(databasePath(this.home), { bigint: true });
    const log = statSync(`${databasePath(this.home)}-wal`, { bigint: true, throwIfNoEntry: false });
    // A mere reader makes an empty log. As root it also sets the log's owner, which changes its ctime.
    const logState = log?.size ? [log.ino, log.size, log.mtimeNs, process.geteuid?.() === 0 ? 0 : log.ctimeNs] : [];
    return id + this.signer.mac(['stamp', id, file.ino, file.size, file.mtimeNs, file.ctimeNs, ...logState].join(' '));
  }

  /** Names the present period in which only Chaperone has written, if there is one. */
  period(): string | undefined {
    try {
      const stamp = readFileSync(this.#path, 'utf8');
      const id = stamp.slice(0, ID_LENGTH);
      return stamp === this.#stamp(id) ? id : undefined;
    } catch {
      return undefined;
    }
  }

  /** Starts a new period, so that nothing verified in an earlier one is relied on. */
  begin(): string {
    const id = randomUUID();
    this.#write(id, 'w');
    return id;
  }

  /** Stamps are of one length, and writing over one is much quicker than emptying the file first. */
  renew(id: string): void {
    this.#write(id, 'r+');
  }

  #write(id: string, flag: string): void {
    try {
      writeFileSync(this.#path, this.#stamp(id), { flag, mode: 0o600 });
    } catch {
      // A record on a full or read-only disk can still be verified.
    }
  }
}
