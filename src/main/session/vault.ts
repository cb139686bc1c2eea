import { join } from 'node:path';
import { z } from 'zod';
import { messageOf, PlainError } from '../../shared/errors';
import { isTypeable } from '../../shared/typeable';
import { type Secret, type SecretSource, SHORTEST_SECRET } from '../observe/known-values';
import type { SecretTerms } from '../policy/action';
import { readJsonFile, writeJsonFile } from '../system/json-file';

export interface Keychain {
  encrypt(text: string): Promise<Buffer>;
  decrypt(bytes: Buffer): Promise<string>;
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

/** `forIos` lets it hold any character, which only iOS can type without the clipboard. */
export function checkSecret({ name, value, apps }: Secret, forIos = false): void {
  if (!/^[\p{L}\p{N}_.-]{1,64}$/u.test(name)) {
    throw new PlainError("A secret's name is up to 64 letters, digits, dots, dashes and underscores.");
  }
  if (value.length < SHORTEST_SECRET || /[\p{Cc}\p{Cs}\p{Co}\p{Zl}\p{Zp}]/u.test(value)) {
    throw new PlainError(`The secret ${name} must be one line of at least ${SHORTEST_SECRET} characters.`);
  }
  if (!forIos && !isTypeable(value)) {
    throw new PlainError(
      `Android cannot type the secret ${name}: it has a character outside ASCII, such as £ or é, and a secret never goes through the clipboard. Change it, or let the agent hand you the phone to type it.`,
    );
  }
  if (apps.length === 0) throw new PlainError(`Name at least one app that the secret ${name} may be typed into.`);
}

function unopened(name: string, cause: string): PlainError {
  return new PlainError(
    `The keychain could not open the secret ${name}. Unlock it and open Chaperone again, or remove the secret in Settings. (${cause})`,
  );
}

/** Secrets on disk, each sealed by the operating system's keychain. Without a keychain it stores nothing. */
export class Vault implements SecretSource {
  readonly #path: string;
  readonly #keychain: Keychain | undefined;
  /** By their sealed form. */
  readonly #values = new Map<string, string>();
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

  /** Rejects unless every secret opens, since one that cannot be read cannot be hidden from an agent either. */
  async open(): Promise<void> {
    for (const { name, sealed } of this.#read()) {
      if (this.#values.has(sealed)) continue;
      const value = await this.#unseal(sealed).catch((error) => {
        throw unopened(name, messageOf(error));
      });
      this.#values.set(sealed, value);
    }
  }

  /** Throws unless every secret has been opened, or was saved here. */
  secrets(): Secret[] {
    this.#opened ??= this.#read().map(({ sealed, ...terms }) => {
      const value = this.#values.get(sealed);
      if (value === undefined) throw unopened(terms.name, 'The file changed while Chaperone ran.');
      return { ...terms, value };
    });
    return this.#opened;
  }

  async save(secret: Secret, forIos = false): Promise<void> {
    const { name, apps, anyField, value } = secret;
    const sealed = await this.#seal(value);
    checkSecret(secret, forIos);
    this.#values.set(sealed, value);
    this.#write({ secrets: [...this.#read().filter((old) => old.name !== name), { name, apps, anyField, sealed }] });
  }

  remove(name: string): void {
    this.#write({ secrets: this.#read().filter((old) => old.name !== name) });
  }

  async key(id: string): Promise<string | undefined> {
    const sealed = this.#contents().keys?.[id];
    try {
      return sealed && this.#keychain && (await this.#unseal(sealed));
    } catch (error) {
      throw new PlainError(`The keychain could not open the server's key. Unlock it. (${messageOf(error)})`);
    }
  }

  async saveKey(id: string, value: string): Promise<void> {
    const sealed = await this.#seal(value);
    this.#write({ keys: { ...this.#contents().keys, [id]: sealed } });
  }

  removeKey(id: string): void {
    const { [id]: removed, ...keys } = this.#contents().keys ?? {};
    if (removed) this.#write({ keys });
  }

  async #seal(value: string): Promise<string> {
    if (!this.#keychain)
      throw new PlainError('This computer has no keychain, or it is locked, so Chaperone will not store secrets.');
    return (await this.#keychain.encrypt(value)).toString('base64');
  }

  async #unseal(sealed: string): Promise<string> {
    if (!this.#keychain) throw new Error('It is locked or missing.');
    return this.#keychain.decrypt(Buffer.from(sealed, 'base64'));
  }

  #contents(): Contents {
    return readJsonFile(this.#path, fileSchema) ?? { version: 1, secrets: [] };
  }

  #read(): Sealed[] {
    return this.#contents().secrets;
  }

  #write(changes: Partial<Contents>): void {
    const contents = { ...this.#contents(), ...changes };
    writeJsonFile(this.#path, contents);
    const kept = new Set(contents.secrets.map(({ sealed }) => sealed));
    for (const sealed of this.#values.keys()) if (!kept.has(sealed)) this.#values.delete(sealed);
    this.#opened = undefined;
  }
}
