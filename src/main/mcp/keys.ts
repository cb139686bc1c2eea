import { hash, randomBytes, timingSafeEqual } from 'node:crypto';
import { EventEmitter } from 'node:events';
import { join } from 'node:path';
import { z } from 'zod';
import { PlainError } from '../../shared/errors';
import { type AccessSettings, accessSchema, type KeyTerms, keyTermsSchema, type ListedKey } from '../../shared/keys';
import type { AgentKey } from '../gate/agent';
import type { LoadedProfile, ProfileStore } from '../policy/profiles/profile-store';
import { readJsonFile, writeJsonFile } from '../system/json-file';

const MOST_KEYS = 100;

const storedKeySchema = keyTermsSchema.extend({
  preview: z.string(),
  /** A key has 256 random bits, so it needs no salt and no slow hash. */
  sha256: z.string().regex(/^[0-9a-f]{64}$/),
  createdAt: z.number(),
});

const fileSchema = accessSchema.extend({ version: z.literal(1), keys: z.array(storedKeySchema) });

type StoredKey = z.infer<typeof storedKeySchema>;
type KeyFile = z.infer<typeof fileSchema>;

const EMPTY: KeyFile = { version: 1, requireKeys: false, http: false, port: 24_277, keys: [] };

function mint(terms: KeyTerms): { secret: string; stored: StoredKey } {
  const preview = `ck_${randomBytes(4).toString('hex')}`;
  const secret = `${preview}_${randomBytes(32).toString('hex')}`;
  return { secret, stored: { ...terms, preview, sha256: hash('sha256', secret), createdAt: Date.now() } };
}

/** The agent keys of one home, and the settings on who may connect. While its file is damaged, every method throws. */
export class Keys {
  readonly events = new EventEmitter<{ change: [] }>().setMaxListeners(0);

  readonly #file: string;
  readonly #profiles: ProfileStore;
  readonly #lent = new Set<StoredKey>();

  constructor(home: string, profiles: ProfileStore) {
    this.#file = join(home, 'keys.json');
    this.#profiles = profiles;
  }

  settings(): AccessSettings {
    const { requireKeys, http, port } = this.#read();
    return { requireKeys, http, port };
  }

  changeSettings(change: Partial<AccessSettings>): void {
    this.#write({ ...this.#read(), ...change });
  }

  list(): ListedKey[] {
    return this.#read().keys.map(({ sha256: _, ...key }) => key);
  }

  /** Returns the key itself, which is not kept. */
  create(terms: KeyTerms): string {
    const file = this.#read();
    if (file.keys.length >= MOST_KEYS) throw new PlainError(`There are ${MOST_KEYS} keys. Revoke one first.`);
    if (file.keys.some(({ name }) => name.toLowerCase() === terms.name.toLowerCase())) {
      throw new PlainError(`There is already a key called ${terms.name}. Choose another name.`);
    }
    if (terms.ceiling !== undefined) this.#loadCeiling(terms.ceiling);
    const { secret, stored } = mint(terms);
    this.#write({ ...file, keys: [...file.keys, stored] });
    return secret;
  }

  revoke(preview: string): void {
    const file = this.#read();
    this.#write({ ...file, keys: file.keys.filter((key) => key.preview !== preview) });
  }

  /** A key that is never stored, and that lasts as long as `use` does. */
  async lend<T>(terms: KeyTerms, use: (secret: string) => Promise<T>): Promise<T> {
    const { secret, stored } = mint(terms);
    this.#lent.add(stored);
    try {
      return await use(secret);
    } finally {
      // Not announced: its agent is leaving anyway, and the record would say that the person revoked its key.
      this.#lent.delete(stored);
    }
  }

  /** Who a caller is, by the key that it shows, if any. Throws where it may not connect. */
  identify(secret: string | undefined): AgentKey | undefined {
    const { keys, requireKeys } = this.#read();
    if (secret === undefined) {
      if (requireKeys)
        throw new PlainError(
          'Chaperone requires a key. Ask the person to make one for you, under Settings > Advanced.',
        );
      return undefined;
    }
    const offered = hash('sha256', secret, 'buffer');
    const key = [...keys, ...this.#lent].find(({ sha256 }) => timingSafeEqual(Buffer.from(sha256, 'hex'), offered));
    if (!key) throw new PlainError('That key is wrong, or has been revoked. Ask the person for a new one.');
    const { preview, name, devices, ceiling } = key;
    return {
      preview,
      name,
      devices: devices?.map(({ id }) => id),
      ceiling: ceiling === undefined ? undefined : () => this.#loadCeiling(ceiling),
    };
  }

  /** Only by id: the store would also take the word for a name, or for a file in the working folder. */
  #loadCeiling(id: string): LoadedProfile {
    if (!this.#profiles.list().some((entry) => entry.id === id)) throw new PlainError(`There is no profile ${id}.`);
    return this.#profiles.load(id);
  }

  #read(): KeyFile {
    return readJsonFile(this.#file, fileSchema) ?? EMPTY;
  }

  #write(file: KeyFile): void {
    writeJsonFile(this.#file, fileSchema.parse(file));
    this.events.emit('change');
  }
}
