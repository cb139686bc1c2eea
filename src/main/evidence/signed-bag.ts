import { createPublicKey, type KeyObject } from 'node:crypto';
import type { z } from 'zod';
import { envelopeSchema, openEnvelope } from '../audit/chain/dsse';
import { FORMAT, sha256 } from '../audit/chain/event';
import { fingerprintOf } from '../audit/chain/signer';
import type { Archive } from './archive';
import { BUNDLE_TYPE, BundleError, PATHS, signatureText, statementSchema } from './bundle-format';

/** The most that is read before the signature has been checked. */
const UNSIGNED_BYTES = 65_536;

export function parseJson<Value>(schema: z.ZodType<Value>, text: string | Buffer, name: string): Value {
  try {
    return schema.parse(JSON.parse(text.toString()));
  } catch {
    throw new BundleError(`${name} is not in the form that it should be`);
  }
}

function readKey(pem: Buffer): KeyObject {
  try {
    const key = createPublicKey(pem);
    if (key.asymmetricKeyType === 'ed25519') return key;
  } catch {
    // Reported below.
  }
  throw new BundleError(`${PATHS.signer} is not an Ed25519 public key`);
}

/** A bag whose signature and list of files have been checked. It gives out only bytes that the signature covers. */
export class SignedBag {
  readonly #hashes = new Map<string, string>();
  readonly #unchecked = new Set<string>();
  readonly #archive: Archive;

  private constructor(
    archive: Archive,
    readonly key: KeyObject,
  ) {
    this.#archive = archive;
  }

  /** `signers` are the fingerprints to accept. With none, any is accepted. */
  static async open(archive: Archive, signers: string[] = []): Promise<SignedBag> {
    if (!archive.has(PATHS.declaration)) throw new BundleError(`it is not a bundle: ${PATHS.declaration} is missing`);
    const key = readKey(await archive.read(PATHS.signer, UNSIGNED_BYTES));
    const text = await archive.read(PATHS.signature, UNSIGNED_BYTES);
    const envelope = parseJson(envelopeSchema, text, PATHS.signature);
    const signed = openEnvelope(envelope, BUNDLE_TYPE, key);
    if (signed === undefined) throw new BundleError(`its signature was not made by the key in ${PATHS.signer}`);
    const fingerprint = fingerprintOf(key);
    if (signers.length > 0 && !signers.includes(fingerprint))
      throw new BundleError(`it was signed by ${fingerprint}, not by ${signers.join(' or ')}`);
    if (parseJson(statementSchema.pick({ v: true }), signed, 'its signed statement').v > FORMAT) {
      throw new BundleError('it was made by a newer Chaperone. Update Chaperone to check it');
    }
    // Nothing covers the signature's own file, so it may hold nothing but the signature.
    const sig = Buffer.from(envelope.signatures[0]?.sig ?? '', 'base64').toString('base64');
    if (text.toString() !== signatureText(signed, fingerprint, sig))
      throw new BundleError(`${PATHS.signature} was changed`);
    const bag = new SignedBag(archive, key);
    await bag.#list(parseJson(statementSchema, signed, 'its signed statement').manifests);
    return bag;
  }

  async #list(manifests: Record<string, string>): Promise<void> {
    for (const [manifest, signed] of Object.entries(manifests)) {
      this.#hashes.set(manifest, signed);
      for (const line of (await this.read(manifest)).toString().split('\n').filter(Boolean)) {
        const [, hash, path] = /^([0-9a-f]{64}) {2}(.+)$/.exec(line) ?? [];
        if (!hash || !path) throw new BundleError(`${manifest} is not in the form that it should be`);
        if (!this.#archive.has(path)) throw new BundleError(`${path} is missing`);
        if ((this.#hashes.get(path) ?? hash) !== hash) throw new BundleError(`${path} is listed with two hashes`);
        this.#hashes.set(path, hash);
        this.#unchecked.add(path);
      }
    }
    const added = this.#archive.paths.find((path) => path !== PATHS.signature && !this.#hashes.has(path));
    if (added !== undefined) throw new BundleError(`${added} was added after it was signed`);
  }

  get fileCount(): number {
    return this.#hashes.size + 1;
  }

  hashOf(path: string): string | undefined {
    return this.#hashes.get(path);
  }

  #confirm(path: string, hash: string): void {
    if (hash !== this.#hashes.get(path)) throw new BundleError(`${path} was changed after it was signed`);
    this.#unchecked.delete(path);
  }

  async read(path: string): Promise<Buffer> {
    const data = await this.#archive.read(path);
    this.#confirm(path, sha256(data));
    return data;
  }

  /** Hashes every file that has not been read. */
  async checkTheRest(tick: () => void): Promise<void> {
    for (const path of this.#unchecked) {
      tick();
      this.#confirm(path, await this.#archive.hash(path));
    }
  }

  get checkedCount(): number {
    return this.fileCount - this.#unchecked.size;
  }
}
