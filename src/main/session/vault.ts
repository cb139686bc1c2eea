import { join } from 'node:path';
import { z } from 'zod';
import { messageOf, PlainError } from '../../shared/errors';
import { type Secret, type SecretSource, SHORTEST_SECRET } from '../observe/filter';
import type { SecretTerms } from '../policy/action';
import { readJsonFile, writeJsonFile } from '../system/json-file';

export interface Keychain {
  encrypt(text: string): Buffer;
  decrypt(bytes: Buffer): string;
}

const fileSchema = z.object({
  version: z.literal(1),
  secrets: z.array(
    z.object({ name: z.string(), apps: z.array(z.string()), anyField: z.boolean(), sealed: z.base64() }),
  ),
  /** Those of upstream servers. They are no secrets of a session, so an agent can neither name nor type them. */
  keys: z.record(z.string(), z.base64()).optional(),
});

type Contents = z.infer<typeof fileSchema>;
type Sealed = Contents['secrets'][number];

export function checkSecret({ name, value, apps }: Secret): void {
  if (!/^[\p{L}\p{N}_.-]{1,64}$/u.test(name)) {
    throw new PlainError("A secret's name is up to 64 letters, digits, dots, dashes and underscores.");
  }
  if (value.length < SHORTEST_SECRET || /\p{Cc}/u.test(value)) {
    throw new PlainError(`The secret ${name} must be one line of at least ${SHORTEST_SECRET} characters.`);
  }
  if (apps.length === 0) throw new PlainError(`Name at least one app that the secret ${name} may be typed into.`);
}

/** Secrets on disk, each sealed by the operating system's keychain. Without a keychain it stores nothing. */
export class Vault implements SecretSource {
  readonly #path: string;
  readonly #keychain: Keychain | undefined;
  #opened: Secret[] | undefined;

  constructor(home: string, keychain: Keychain | undefined) {
    this.#path = join(home, 'secrets.json');
    this.#keychain = keychain;
  }

  get available(): boolean {
    return this.#keychain !== undefined;
  }

  list(): SecretTerms[] {
    return this.#read().map(({ name, apps, anyField }) => ({ name, apps, anyField }));
  }

  secrets(): Secret[] {
    const keychain = this.#keychain;
    if (!keychain) return [];
    this.#opened ??= this.#read().map(({ sealed, ...terms }) => {
      try {
        return { ...terms, value: keychain.decrypt(Buffer.from(sealed, 'base64')) };
      } catch (error) {
        throw new PlainError(
          `The keychain could not open the secret ${terms.name}. Unlock it, or remove the secret in Settings. (${messageOf(error)})`,
        );
      }
    });
    return this.#opened;
  }

  save(secret: Secret): void {
    const { name, apps, anyField, value } = secret;
    const sealed = this.#seal(value);
    checkSecret(secret);
    this.#write({ secrets: [...this.#read().filter((old) => old.name !== name), { name, apps, anyField, sealed }] });
  }

  remove(name: string): void {
    this.#write({ secrets: this.#read().filter((old) => old.name !== name) });
  }

  key(id: string): string | undefined {
    const sealed = this.#contents().keys?.[id];
    try {
      return sealed && this.#keychain?.decrypt(Buffer.from(sealed, 'base64'));
    } catch (error) {
      throw new PlainError(`The keychain could not open the server's key. Unlock it. (${messageOf(error)})`);
    }
  }

  saveKey(id: string, value: string): void {
    this.#write({ keys: { ...this.#contents().keys, [id]: this.#seal(value) } });
  }

  removeKey(id: string): void {
    const { [id]: removed, ...keys } = this.#contents().keys ?? {};
    if (removed) this.#write({ keys });
  }

  #seal(value: string): string {
    if (!this.#keychain) throw new PlainError('This computer has no keychain, so Chaperone will not store secrets.');
    return this.#keychain.encrypt(value).toString('base64');
  }

  #contents(): Contents {
    return readJsonFile(this.#path, fileSchema) ?? { version: 1, secrets: [] };
  }

  #read(): Sealed[] {
    return this.#contents().secrets;
  }

  #write(changes: Partial<Contents>): void {
    writeJsonFile(this.#path, { ...this.#contents(), ...changes });
    this.#opened = undefined;
  }
}
