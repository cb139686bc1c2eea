import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { replaceFile } from '../../system/whole-file';
import { sha256 } from '../chain/event';
import type { Signer } from '../chain/signer';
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

/** What the last verification found sound. It holds for as long as its period of `Custody` lasts. */
export interface Remembered {
  period: string;
  wholeCheckAt: number;
  sessions: [id: string, checked: CheckedSession][];
}

const MAC_LENGTH = 64;

function pathOf(home: string): string {
  return join(home, 'audit.verified');
}

/** Changes when the session gains an event, and when one of its files is added, written to, replaced or removed. */
export function stateOf(store: Store, session: string): string {
  const folder = sessionFolder(store.home, session);
  let files: string[];
  try {
    files = readdirSync(folder).map((name) => {
      const { ino, size, mtimeNs, ctimeNs } = statSync(join(folder, name), { bigint: true });
      return [name, ino, size, mtimeNs, ctimeNs].join(' ');
    });
  } catch {
    // An erasure takes the folder. If anything else did, the state differs from that of the files which were there.
    files = [];
  }
  return sha256(JSON.stringify([store.chain(session), files]));
}

export function recall(home: string, signer: Signer, period: string): Remembered | undefined {
  try {
    const text = readFileSync(pathOf(home), 'utf8');
    const json = text.slice(MAC_LENGTH);
    if (!text.startsWith(signer.mac(`verified ${json}`))) return undefined;
    const remembered: Remembered = JSON.parse(json);
    return remembered.period === period ? remembered : undefined;
  } catch {
    return undefined;
  }
}

export function remember(home: string, signer: Signer, remembered: Remembered): void {
  const json = JSON.stringify(remembered);
  try {
    replaceFile(pathOf(home), signer.mac(`verified ${json}`) + json);
  } catch {
    // On a full or read-only disk, the next verification does the same work again.
  }
}
