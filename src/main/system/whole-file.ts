import { closeSync, createWriteStream, lstatSync, openSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { pipeline } from 'node:stream/promises';
import writeFileAtomic from 'write-file-atomic';
import { PlainError } from '../../shared/errors';
import { isDiskFull } from './error-code';

// write-file-atomic follows links, keeps the owner, syncs, renames and cleans up. It is given no data, because it does
// not notice a short write and would put half a file in place when the disk fills. Its hook writes the data instead.

// The library briefly listens for this signal, which undoes Node's ignoring it: a file size limit would then kill us.
process.on('SIGXFSZ', () => undefined);

const PRIVATE = 0o600;
const NAME_TAKEN = 'it already exists. Choose another name, or pass --force to replace it';

export interface OutputOptions {
  /** The person has agreed to lose a file of that name, with `--force` or in a save dialog. */
  replace?: boolean;
}

function causeOf(error: unknown, file: string): string | undefined {
  const { code, syscall } = error as NodeJS.ErrnoException;
  if (isDiskFull(error)) return 'the disk is full';
  if (code === 'EEXIST') return NAME_TAKEN;
  if (code === 'ENOENT' || code === 'ENOTDIR') return `the folder ${dirname(file)} does not exist`;
  if (code === 'EROFS') return 'the disk is read-only';
  if (code === 'EACCES' || code === 'EPERM') return 'permission was denied';
  return syscall && code;
}

/** Says in plain words why `file` could not be written. An error that is not the file system's is returned as it is. */
export function writeError(error: unknown, file: string): unknown {
  const cause = causeOf(error, file);
  return cause ? new PlainError(`Cannot write ${file}: ${cause}.`) : error;
}

/** Replaces a file in one step. On failure the old one is left as it was. */
export function replaceFile(file: string, data: string | Uint8Array, mode: number = PRIVATE): void {
  writeFileAtomic.sync(file, '', { mode, tmpfileCreated: (draft) => writeFileSync(draft, data) });
}

/** Refuses a name that `writeWholeFile` would refuse, so that long work is not done first. */
export function checkOutput(file: string, { replace }: OutputOptions): void {
  const refuse = (cause: string): PlainError => new PlainError(`Cannot write ${file}: ${cause}.`);
  try {
    const found = statSync(file, { throwIfNoEntry: false });
    if (found && !found.isFile()) throw refuse(found.isDirectory() ? 'it is a folder' : 'it is not a regular file');
    if (!replace && lstatSync(file, { throwIfNoEntry: false })) throw refuse(NAME_TAKEN);
  } catch (error) {
    throw writeError(error, file);
  }
}

/** Streams to a file that takes its name only once it is whole. On failure, what had that name is left as it was. */
export async function writeWholeFile(
  file: string,
  source: AsyncIterable<Uint8Array> | Iterable<string>,
  { replace }: OutputOptions = {},
): Promise<void> {
  checkOutput(file, { replace });
  let reserved = false;
  const fill = async (draft: string): Promise<void> => {
    await pipeline(source, createWriteStream(draft, { flags: 'r+', flush: true }));
    if (replace) return;
    // A rename cannot refuse a name that was taken meanwhile, but an exclusive create can, on any file system.
    closeSync(openSync(file, 'wx', PRIVATE));
    reserved = true;
  };
  try {
    await writeFileAtomic(file, '', { mode: PRIVATE, tmpfileCreated: fill });
  } catch (error) {
    if (reserved) rmSync(file, { force: true });
    throw writeError(error, file);
  }
}
