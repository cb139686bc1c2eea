import { readdirSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { messageOf } from '../../shared/errors';
import { RecordError } from '../audit/contract';
import { ensurePrivateFolder } from '../paths';

/** No client retries a call after this long. */
const KEPT_MS = 7 * 24 * 3_600_000;

/** The digests of the calls that may have reached a phone, and whose agents have not had their result. */
export interface InFlight extends Iterable<string> {
  add(digest: string): unknown;
  delete(digest: string): unknown;
}

/** Keeps each as an empty file, which outlives a process that is killed. */
export class InFlightFolder implements InFlight {
  readonly #folder: string;

  constructor(home: string) {
    this.#folder = join(home, 'in-flight');
  }

  *[Symbol.iterator](): Iterator<string> {
    for (const digest of readdirSync(ensurePrivateFolder(this.#folder))) {
      const writtenAt = statSync(join(this.#folder, digest), { throwIfNoEntry: false })?.mtimeMs ?? 0;
      if (Date.now() - writtenAt > KEPT_MS) this.delete(digest);
      else yield digest;
    }
  }

  add(digest: string): void {
    try {
      writeFileSync(join(this.#folder, digest), '', { mode: 0o600 });
    } catch (error) {
      throw new RecordError(messageOf(error));
    }
  }

  /** One that cannot be removed costs a later session one needless `unknown`. */
  delete(digest: string): void {
    try {
      rmSync(join(this.#folder, digest), { force: true });
    } catch {}
  }
}
