import { createHash } from 'node:crypto';
import { existsSync, readdirSync, readFileSync, rmSync, statSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import askEveryAction from '../../../../resources/profiles/ask-every-action.json';
import askWhenRisky from '../../../../resources/profiles/ask-when-risky.json';
import observeOnly from '../../../../resources/profiles/observe-only.json';
import testDevice from '../../../../resources/profiles/test-device.json';
import { messageOf } from '../../../shared/errors';
import { type Profile, type ProfileEntry, profileSchema } from '../../../shared/profile';
import { ensurePrivateFolder } from '../../paths';
import { DocumentError, quote, readDocumentText } from '../../system/json-document';
import { replaceFile, writeError } from '../../system/whole-file';
import { parseProfile } from './parse-profile';
import { summarize } from './summary';

export interface LoadedProfile {
  id: string;
  name: string;
  /** The SHA-256 of `json`. */
  hash: string;
  /** Plain JSON in a fixed key order, so that comments and layout do not change the hash. */
  json: string;
  profile: Profile;
}

const BUILT_IN = new Map(
  Object.entries({
    'observe-only': observeOnly,
    'ask-every-action': askEveryAction,
    'ask-when-risky': askWhenRisky,
    'test-device': testDevice,
  }).map(([id, profile]) => [id, profileSchema.parse(profile)]),
);

/** The built-in profiles, and the person's own in `HOME/profiles`. A user profile's id is its file name. */
export class ProfileStore {
  readonly #folder: string;

  constructor(home: string) {
    this.#folder = join(home, 'profiles');
  }

  /** The built-ins first. A broken file is listed with its problem. */
  list(): ProfileEntry[] {
    const builtIn = [...BUILT_IN].map(([id, profile]) => entryOf(id, profile, true));
    return [...builtIn, ...this.#ownIds().map((id) => this.#ownEntry(id))];
  }

  load(idOrNameOrFile: string): LoadedProfile {
    const entries = this.list();
    const { id } = entries.find((entry) => entry.id === idOrNameOrFile) ?? named(entries, idOrNameOrFile) ?? {};
    if (id === idOrNameOrFile && !BUILT_IN.has(id) && existsSync(id) && resolve(id) !== resolve(this.#folder, id)) {
      throw new DocumentError(`${id} is both a saved profile and a file here. Give its name, or the path ./${id}.`);
    }
    if (id !== undefined) return loaded(id, BUILT_IN.get(id) ?? this.#readOwn(id));
    if (existsSync(idOrNameOrFile)) {
      return loaded(idOrNameOrFile, parseProfile(readDocumentText(idOrNameOrFile, 'profile'), idOrNameOrFile));
    }
    const known = entries.map((entry) => entry.id).join(', ');
    throw new DocumentError(`There is no profile or file called ${idOrNameOrFile}. Give a file, or one of: ${known}.`);
  }

  /** Replaces the person's profile `id`, or without one adds a profile. */
  save(profile: Profile, id?: string): LoadedProfile {
    if (id !== undefined) this.#checkOwn(id);
    const checked = parseProfile(jsonOf(profile), 'The profile');
    if (this.list().some((entry) => entry.id !== id && sameName(entry.name, checked.name))) {
      throw new DocumentError(`There is already a profile called ${quote(checked.name)}. Choose another name.`);
    }
    const saved = loaded(id ?? this.#freeId(checked.name), checked);
    try {
      replaceFile(join(ensurePrivateFolder(this.#folder), saved.id), saved.json);
    } catch (error) {
      throw new DocumentError(`The profile could not be saved: ${messageOf(error)}`);
    }
    return saved;
  }

  /** The person's own profile that stands for `running`: itself, or else a copy, which is made if none is the same. */
  ownFor({ id, name, json }: LoadedProfile): Pick<LoadedProfile, 'id' | 'name'> {
    if (this.#ownIds().includes(id)) return { id, name };
    const entries = this.list();
    for (let count = 1; ; count++) {
      const copy = { ...JSON.parse(json), name: `${name.slice(0, 60)} (my rules${count > 1 ? ` ${count}` : ''})` };
      const taken = entries.find((entry) => sameName(entry.name, copy.name));
      if (!taken) return this.save(copy);
      if (!taken.problem && isDeepStrictEqual({ rules: [], ...this.#readOwn(taken.id) }, { rules: [], ...copy })) {
        return taken;
      }
    }
  }

  /** Changes the text of the person's profile `id`, which must be valid before and after. Gives a way to put it back. */
  editText(id: string, edit: (text: string, profile: Profile) => string): () => void {
    this.#checkOwn(id);
    const file = join(this.#folder, id);
    const profile = this.#readOwn(id);
    const before = readFileSync(file, 'utf8');
    const after = edit(before, profile);
    parseProfile(after, file);
    const write = (text: string): void => {
      try {
        replaceFile(file, text, statSync(file).mode);
      } catch (error) {
        throw writeError(error, file);
      }
    };
    write(after);
    return () => write(before);
  }

  remove(id: string): void {
    this.#checkOwn(id);
    rmSync(join(this.#folder, id));
  }

  #ownIds(): string[] {
    if (!existsSync(this.#folder)) return [];
    return readdirSync(this.#folder)
      .filter((file) => /^[^.].*\.jsonc?$/i.test(file))
      .sort();
  }

  #ownEntry(id: string): ProfileEntry {
    try {
      return entryOf(id, this.#readOwn(id), false);
    } catch (error) {
      return { id, name: stem(id), summary: 'This profile cannot be used.', builtIn: false, problem: messageOf(error) };
    }
  }

  #readOwn(id: string): Profile {
    const file = join(this.#folder, id);
    const profile = parseProfile(readDocumentText(file, 'profile'), file);
    if ([...BUILT_IN.values()].some(({ name }) => sameName(name, profile.name))) {
      throw new DocumentError(
        `${file}: ${quote(profile.name)} is the name of a built-in profile. Choose another name.`,
      );
    }
    return profile;
  }

  #checkOwn(id: string): void {
    if (BUILT_IN.has(id)) throw new DocumentError('A built-in profile cannot be changed. Make a copy of it.');
    if (!this.#ownIds().includes(id)) throw new DocumentError(`There is no profile ${quote(id)}.`);
  }

  #freeId(name: string): string {
    const words = name.toLowerCase().match(/[\p{L}\p{M}\p{N}]+/gu) ?? ['profile'];
    const base = [...words.join('-')].slice(0, 50).join('');
    let id = `${base}.json`;
    for (let copy = 2; existsSync(join(this.#folder, id)); copy++) id = `${base}-${copy}.json`;
    return id;
  }
}

function named(entries: ProfileEntry[], name: string): ProfileEntry | undefined {
  const matches = entries.filter((entry) => sameName(entry.name, name) || sameName(stem(entry.id), name));
  const builtIn = matches.find((entry) => entry.builtIn);
  if (builtIn || matches.length < 2) return builtIn ?? matches[0];
  const ids = matches.map((entry) => entry.id).join(', ');
  throw new DocumentError(`More than one profile is called ${quote(name)}. Give one of: ${ids}.`);
}

function sameName(a: string, b: string): boolean {
  return a.trim().normalize().toLowerCase() === b.trim().normalize().toLowerCase();
}

function stem(id: string): string {
  return id.replace(/\.jsonc?$/i, '');
}

function jsonOf(profile: Profile): string {
  return `${JSON.stringify(profile, undefined, 2)}\n`;
}

function entryOf(id: string, profile: Profile, builtIn: boolean): ProfileEntry {
  return { id, name: profile.name, summary: summarize(profile), builtIn };
}

export function loaded(id: string, profile: Profile): LoadedProfile {
  const json = jsonOf(profile);
  const hash = createHash('sha256').update(json).digest('hex');
  return { id, name: profile.name, hash, json, profile: structuredClone(profile) };
}
