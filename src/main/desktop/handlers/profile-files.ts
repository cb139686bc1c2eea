import { createHash } from 'node:crypto';
import { constants, copyFileSync, existsSync, readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { stripComments } from 'jsonc-parser';
import { PlainError } from '../../../shared/errors';
import type { Profile } from '../../../shared/profile';
import type { OpenProfile, SaveConflict, SaveResult } from '../../../shared/requests/policies';
import type { ProfileStore } from '../../policy/profiles/profile-store';

/** The file that a draft came from. `anyway` is the person's answer to a conflict. */
interface Origin {
  id: string;
  revision: string;
  anyway: boolean;
}

function revisionOf(text: string): string {
  return createHash('sha256').update(text).digest('hex');
}

function conflictIn(text: string, revision: string): SaveConflict | undefined {
  if (revisionOf(text) !== revision) return 'changed';
  return stripComments(text) === text ? undefined : 'comments';
}

function backUp(file: string): string {
  let backup = `${file}.bak`;
  for (let copy = 2; existsSync(backup); copy++) backup = `${file}.${copy}.bak`;
  copyFileSync(file, backup, constants.COPYFILE_EXCL);
  return basename(backup);
}

/** The profiles as files, which the person may also be editing by hand. It takes listed ids only, never a path. */
export class ProfileFiles {
  readonly #folder: string;
  readonly #store: ProfileStore;

  constructor(home: string, store: ProfileStore) {
    this.#folder = join(home, 'profiles');
    this.#store = store;
  }

  pathOf(id: string): string {
    if (!this.#isOwn(id)) throw new PlainError('That profile has no file. It may have been deleted.');
    return join(this.#folder, id);
  }

  open(id: string): OpenProfile {
    const builtIn = this.#store.list().some((entry) => entry.id === id && entry.builtIn);
    const revision = builtIn ? undefined : revisionOf(readFileSync(this.pathOf(id), 'utf8'));
    const { profile, hash } = this.#store.load(id);
    return { id, profile, hash, revision };
  }

  save(profile: Profile, over: Origin | undefined): SaveResult {
    if (!over || !this.#isOwn(over.id)) return { id: this.#store.save(profile).id };
    const file = this.pathOf(over.id);
    const conflict = conflictIn(readFileSync(file, 'utf8'), over.revision);
    if (conflict && !over.anyway) return { conflict };
    const backup = conflict && backUp(file);
    return { id: this.#store.save(profile, over.id).id, backup };
  }

  #isOwn(id: string): boolean {
    return this.#store.list().some((entry) => entry.id === id && !entry.builtIn);
  }
}
