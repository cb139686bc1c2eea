import { randomUUID } from 'node:crypto';
import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { replaceFile } from '../../system/whole-file';
import { sha256 } from '../chain/event';
import type { Signer } from '../chain/signer';
import { Custody } from '../custody';
import { sessionFolder } from '../files';
import type { Store } from '../store';
import type { Signature } from './answer-check';

export interface CheckedSession {
  state: string;
  events: number;
  pictures: number;
  /** Passkey signatures are checked after the events, so these are not known to be good, and are checked each time. */
  signatures: Signature[];
}

export interface Findings {
  wholeCheckAt: number;
  sessions: Record<string, CheckedSession>;
}

const MAC_LENGTH = 64;

/** A failing disk changes a file with no sign of a write, so everything is read again after this long. */
const TRUSTED_MS = 7 * 86_400_000;

/** Changes when the session gains an event, and when one of its files is added, written to, replaced or removed. */
export function stateOf(store: Store, session: string): string {
  const folder = sessionFolder(store.home, session);
  try {
    const files = (existsSync(folder) ? readdirSync(folder) : []).map((name) => {
      const { ino, size, mtimeNs, ctimeNs } = statSync(join(folder, name), { bigint: true });
      return [name, ino, size, mtimeNs, ctimeNs].join(' ');
    });
    return sha256(JSON.stringify([store.chain(session), files]));
  } catch {
    // It matches no other state, so the session is read every time.
    return randomUUID();
  }
}

/** What the last verification found sound. Make it before reading the record: it holds for one period of `Custody`. */
export class Remembered {
  readonly #path: string;
  readonly #period: string;

  constructor(
    home: string,
    readonly signer: Signer,
  ) {
    const custody = new Custody(home, signer);
    this.#path = join(home, 'audit.verified');
    this.#period = custody.period() ?? custody.begin();
  }

  recall(): Findings | undefined {
    try {
      const text = readFileSync(this.#path, 'utf8');
      const json = text.slice(MAC_LENGTH);
      if (!text.startsWith(this.#mac(json))) return undefined;
      const findings: Findings = JSON.parse(json);
      return Math.abs(Date.now() - findings.wholeCheckAt) < TRUSTED_MS ? findings : undefined;
    } catch {
      return undefined;
    }
  }

  keep(findings: Findings): void {
    const json = JSON.stringify(findings);
    this.#write(this.#mac(json) + json);
  }

  forget(): void {
    this.#write('');
  }

  #mac(json: string): string {
    return this.signer.mac(`verified ${this.#period} ${json}`);
  }

  #write(text: string): void {
    try {
      replaceFile(this.#path, text);
    } catch {
      // A record on a full or read-only disk can still be verified.
    }
  }
}
