import { constants } from 'node:fs';
import { open, realpath } from 'node:fs/promises';
import { homedir } from 'node:os';
import { isAbsolute, relative, sep } from 'node:path';
import { Refusal } from '../../shared/errors';
import type { Profile } from '../../shared/profile';
import { layersOf } from '../policy/ceiling';

export const LARGEST_PACKAGE = 512 * 2 ** 20;

const realPathOf = (path: string): Promise<string | undefined> =>
  realpath(path.replace(/^~(?=$|[\\/])/, () => homedir())).catch(() => undefined);

function isInside(folder: string, path: string): boolean {
  const rest = relative(folder, path);
  return rest !== '' && !isAbsolute(rest) && rest.split(sep)[0] !== '..';
}

/** Gives the real path of a file that lies in one of the folders. */
async function confine(path: string, folders: string[]): Promise<string> {
  const real = await realPathOf(path);
  const roots = await Promise.all(folders.map(realPathOf));
  if (real && roots.some((root) => root && isInside(root, real))) return real;
  // One answer for "not there" and "not allowed", or an agent could probe this computer's files.
  const listed = folders.length > 0 ? `It lists: ${folders.join(', ')}.` : 'It lists none, so ask the person.';
  throw new Refusal('denied', `That is not a file in a folder that the profile allows installs from. ${listed}`);
}

/** Reads a file to be installed, if the profile allows installs from its folder. */
export async function readInstallFile(path: string, profile: Profile): Promise<Buffer> {
  let real = path;
  for (const { install } of layersOf(profile).toReversed()) real = await confine(real, install?.folders ?? []);
  // Without O_NONBLOCK, opening a named pipe would wait for ever.
  await using file = await open(real, constants.O_RDONLY | constants.O_NOFOLLOW | constants.O_NONBLOCK);
  const facts = await file.stat();
  if (!facts.isFile()) throw new Refusal('failed', 'That is not a regular file. Give the path of a package file.');
  if (facts.size > LARGEST_PACKAGE)
    throw new Refusal('failed', `The file is larger than the limit of ${LARGEST_PACKAGE / 2 ** 20} MB.`);
  return await file.readFile();
}
