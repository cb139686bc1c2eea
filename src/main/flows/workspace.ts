import { existsSync, readFileSync, realpathSync, statSync } from 'node:fs';
import { homedir } from 'node:os';
import { basename, dirname, isAbsolute, join, relative, sep } from 'node:path';
import { messageOf } from '../../shared/errors';
import { LARGEST_FLOW } from '../../shared/flow';
import { DocumentError } from '../system/json-document';

export const LARGEST_MEDIA = 50 * 1024 * 1024;
/** UTF-8 takes up to three bytes for each unit of a string's length. */
const LARGEST_TEXT = 3 * LARGEST_FLOW;

const holds = (folder: string, ...names: string[]): boolean => names.some((name) => existsSync(join(folder, name)));

/** The top of a project, among the folders from a flow's own upwards. A copy of one may have no `.git`. */
function projectAmong(folders: string[]): string | undefined {
  const tests = folders.findLast((folder) => /^(?:\.?maestro|e2e)(?:[-_](?:tests?|flows))?$/.test(basename(folder)));
  return (
    folders.find((folder) => holds(folder, '.git')) ??
    (tests && (folders.find((folder) => folder === dirname(tests)) ?? tests)) ??
    folders.find((folder) => holds(folder, '.maestro', 'config.yaml', 'config.yml'))
  );
}

function isWithin(folder: string, path: string): boolean {
  const way = relative(folder, path);
  return way !== '..' && !way.startsWith(`..${sep}`) && !isAbsolute(way);
}

/** With the links followed in as much of it as exists. */
function realPath(path: string): string {
  if (existsSync(path)) return realpathSync.native(path);
  return dirname(path) === path ? path : join(realPath(dirname(path)), basename(path));
}

/** The folder whose files a flow may use. */
export class Workspace {
  readonly root: string;

  constructor(root: string) {
    this.root = realPath(root);
  }

  /**
   * The widest of a flow's own folder, its project, the current folder and the one that was named. The home folder and
   * those above it hold far more than a project, so they count only as the flow's own.
   */
  static around(folder: string, named?: string): Workspace {
    const [own, home] = [realPath(folder), realPath(homedir())];
    const above: string[] = [];
    for (let at = own; at !== dirname(at) && !isWithin(at, home); at = dirname(at)) above.push(at);
    const roots = [projectAmong(above), realPath('.'), named && realPath(named)];
    return new Workspace(above.findLast((at) => roots.includes(at)) ?? own);
  }

  /** The real path of a file inside. What lies outside is refused in the same words whether or not it exists. */
  find(path: string): string {
    const real = realPath(path);
    if (!isWithin(this.root, real)) throw new DocumentError(`is outside the workspace, which is ${this.root}`);
    if (!existsSync(real)) throw new DocumentError('does not exist');
    return real;
  }
}

/** Its errors are the ends of sentences that start with the file's name. */
export function readBytes(file: string, largest: number): Buffer {
  try {
    const stats = statSync(file);
    if (!stats.isFile()) throw new DocumentError('is not a file');
    if (stats.size > largest) throw new DocumentError('is too large');
    return readFileSync(file);
  } catch (error) {
    throw error instanceof DocumentError ? error : new DocumentError(`cannot be read: ${messageOf(error)}`);
  }
}

function encodingOf([first, second]: Buffer): string {
  if ((first === 0xff && second === 0xfe) || (first !== 0 && second === 0)) return 'utf-16le';
  return (first === 0xfe && second === 0xff) || (first === 0 && second !== 0) ? 'utf-16be' : 'utf-8';
}

/** As `readBytes`, for UTF-8 or UTF-16. */
export function readText(file: string): string {
  const bytes = readBytes(file, LARGEST_TEXT);
  try {
    return new TextDecoder(encodingOf(bytes), { fatal: true }).decode(bytes);
  } catch {
    throw new DocumentError('is not UTF-8 text. Save it as UTF-8');
  }
}
