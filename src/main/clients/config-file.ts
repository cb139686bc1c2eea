import { accessSync, constants, lstatSync, mkdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { messageOf, PlainError } from '../../shared/errors';
import { replaceFile } from '../system/whole-file';

/** A file's text, before and after. Absent where there is no file. */
export interface Edit {
  file: string;
  before: string | undefined;
  after: string | undefined;
  /** Takes out of either text what must not be shown. */
  mask?(text: string): string;
}

/** Claude Code keeps its history in the same file, which can reach many megabytes. */
const LARGEST_MB = 32;

/** Nothing if there is no such file. A byte order mark stays in the text, so that it is written back. */
export function readConfig(file: string): string | undefined {
  try {
    const stats = statSync(file, { throwIfNoEntry: false });
    if (!stats && lstatSync(file, { throwIfNoEntry: false })) throw new Error('it is a link to a file that is missing');
    if (!stats) return undefined;
    if (!stats.isFile()) throw new Error('it is not a regular file');
    if (stats.size > LARGEST_MB * 2 ** 20) throw new Error(`it is larger than ${LARGEST_MB} MB`);
    return new TextDecoder('utf-8', { fatal: true, ignoreBOM: true }).decode(readFileSync(file));
  } catch (error) {
    const cause = error instanceof TypeError ? 'it is not UTF-8 text' : messageOf(error);
    throw new PlainError(`${file} cannot be read: ${cause}.`);
  }
}

/** Replacing a file needs only its folder to be writable, which would defeat the point of a read-only one. */
export function checkWritable(file: string): void {
  try {
    accessSync(file, constants.W_OK);
    if (statSync(file).mode & 0o200) return;
  } catch {
    // The message below covers it.
  }
  throw new PlainError(`${file} is read-only. Make it writable, or add Chaperone to it by hand.`);
}

/** Keeps the text beside the file, readable by this user alone since configs hold tokens. Returns where. */
export function backUp(file: string, text: string): string {
  const backup = `${file}.chaperone-${new Date().toISOString().replace(/[-:.]/g, '')}.bak`;
  writeFileSync(backup, text, { flag: 'wx', mode: 0o600, flush: true });
  return backup;
}

/** Replaces the file in one step. A link still leads to it, and its mode and owner stay. */
export function writeConfig(file: string, text: string): void {
  mkdirSync(dirname(file), { recursive: true });
  replaceFile(file, text, statSync(file, { throwIfNoEntry: false })?.mode);
}
