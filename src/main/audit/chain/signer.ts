import {
  createHmac,
  createPrivateKey,
  createPublicKey,
  generateKeyPairSync,
  hkdfSync,
  type KeyObject,
  sign,
} from 'node:crypto';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { messageOf } from '../../../shared/errors';
import { RecordError } from '../contract';
import { START_AFRESH } from '../faults';
import { writeDurably } from '../files';
import { versionOf } from '../schema';
import type { Store } from '../store';
import { INDEX_CHAIN, sha256 } from './event';
import { givenKey, KEY_VARIABLE } from './given-key';

export function keyPath(home: string): string {
  return join(home, 'signing-key.pem');
}

/** The SHA-256 of the key's SubjectPublicKeyInfo, which `openssl pkey -pubin -outform DER | sha256sum` also gives. */
export function fingerprintOf(publicKey: KeyObject): string {
  return sha256(publicKey.export({ type: 'spki', format: 'der' }));
}

/** This computer's Ed25519 key. */
export class Signer {
  readonly publicKey: KeyObject;
  readonly fingerprint: string;
  readonly #privateKey: KeyObject;
  readonly #tagKey: Buffer;
  readonly #macKey: Buffer;

  constructor(privateKey: KeyObject) {
    this.#privateKey = privateKey;
    this.publicKey = createPublicKey(privateKey);
    this.fingerprint = fingerprintOf(this.publicKey);
    const seed = Buffer.from(privateKey.export({ format: 'jwk' }).d ?? '', 'base64url');
    this.#tagKey = Buffer.from(hkdfSync('sha256', seed, '', 'chaperone event tag', 32));
    this.#macKey = Buffer.from(hkdfSync('sha256', seed, '', 'chaperone mac', 32));
  }

  sign(message: Uint8Array): Buffer {
    return sign(null, message, this.#privateKey);
  }

  /**
   * A checkpoint shows that a chain was rewritten, but not from where. A tag on each row does, and fixes the row's
   * place among those of other sessions.
   */
  tag(row: number, link: string): string {
    return createHmac('sha256', this.#tagKey).update(`${row} ${link}`).digest('base64url').slice(0, 22);
  }

  /** A keyed hash, in hex. */
  mac(text: string): string {
    return createHmac('sha256', this.#macKey).update(text).digest('hex');
  }
}

/** The key to use with this record: the one from the environment, or else the home folder's. */
export function signerOf(store: Store): Signer {
  const given = givenKey();
  if (!given) return loadSigner(store.home);
  const signer = new Signer(given);
  const signedBy = versionOf(store.db) > 0 ? store.checkpoint(INDEX_CHAIN)?.key : undefined;
  if (signedBy === undefined || signedBy === signer.fingerprint) return signer;
  throw new RecordError(
    `The record in ${store.home} was signed by ${signedBy}, and the key in ${KEY_VARIABLE} is ${signer.fingerprint}. Set CHAPERONE_HOME to another folder, or unset the variable.`,
  );
}

export function loadSigner(home: string): Signer {
  const path = keyPath(home);
  try {
    return new Signer(createPrivateKey(readFileSync(path)));
  } catch (error) {
    const cause = existsSync(path) ? `cannot be read (${messageOf(error)})` : 'is missing';
    throw new RecordError(
      `The record's signing key, ${path}, ${cause}. Restore it from a backup, set ${KEY_VARIABLE} if the key came from there, or ${START_AFRESH}.`,
    );
  }
}

export function createKey(home: string): void {
  writeDurably(keyPath(home), generateKeyPairSync('ed25519').privateKey.export({ type: 'pkcs8', format: 'pem' }));
}
