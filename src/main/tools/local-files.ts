import { constants } from 'node:fs';
import { open, readdir, realpath, stat } from 'node:fs/promises';
import { homedir } from 'node:os';
import { basename, isAbsolute, join, relative, sep } from 'node:path';
import { Refusal } from '../../shared/errors';
import type { Profile } from '../../shared/profile';
import { layersOf } from '../policy/ceiling';
import { isApkName, type NamedFile } from '../system/named-file';

/** For one file, and for the APKs of a folder together. */
export const LARGEST_PACKAGE = 512 * 2 ** 20;
const MOST_APKS = 1000;

const realPathOf = (path: string): Promise<string | undefined> =>
  realpath(path.replace(/^~(?=$|[\\/])/, () => homedir())).catch(() => undefined);

function isInside(folder: string, path: string): boolean {
  const rest = relative(folder, path);
  return !isAbsolute(rest) && rest.split(sep)[0] !== '..';
}

/** Gives the real path of what lies in one of the folders, or is one of them. */
async function confine(path: string, folders: string[]): Promise<string> {
  const real = await realPathOf(path);
  const roots = await Promise.all(folders.map(realPathOf));
  if (real && roots.some((root) => root && isInside(root, real))) return real;
  // One answer for "not there" and "not allowed", or an agent could probe this computer's files.
  const listed = folders.length > 0 ? `It lists: ${folders.join(', ')}.` : 'It lists none, so ask the person.';
  throw new Refusal('denied', `That is not a file in a folder that the profile allows apps and files from. ${listed}`);
}

async function allowedPath(path: string, profile: Profile): Promise<string> {
  let real = path;
  for (const { install } of layersOf(profile).toReversed()) real = await confine(real, install?.folders ?? []);
  return real;
}

/** Reads a file for the phone, if it lies in a folder that the profile lists. */
export async function readLocalFile(path: string, profile: Profile, room = LARGEST_PACKAGE): Promise<NamedFile> {
  const real = await allowedPath(path, profile);
  // Without O_NONBLOCK, opening a named pipe would wait for ever.
  await using file = await open(real, constants.O_RDONLY | constants.O_NOFOLLOW | constants.O_NONBLOCK);
  const facts = await file.stat();
  if (!facts.isFile()) throw new Refusal('failed', 'That is not a regular file.');
  if (facts.size > room)
    throw new Refusal('failed', `That is larger than the limit of ${LARGEST_PACKAGE / 2 ** 20} MB.`);
  return { name: basename(real), bytes: await file.readFile() };
}

/** Reads one file, or the APKs that lie directly in a folder. Each is checked by itself, since it may be a link. */
export async function readLocalApp(path: string, profile: Profile): Promise<NamedFile[]> {
  const real = await allowedPath(path, profile);
  if (!(await stat(real)).isDirectory()) return [await readLocalFile(real, profile)];
  const names = (await readdir(real)).filter(isApkName).sort();
  if (names.length === 0) throw new Refusal('failed', 'That folder holds no .apk file. For iOS, zip the .app first.');
  if (names.length > MOST_APKS) throw new Refusal('failed', `That folder holds more than ${MOST_APKS} APKs.`);
  const files: NamedFile[] = [];
  let room = LARGEST_PACKAGE;
  for (const name of names) {
    const file = await readLocalFile(join(real, name), profile, room);
    room -= file.bytes.length;
    files.push(file);
  }
  return files;
}
