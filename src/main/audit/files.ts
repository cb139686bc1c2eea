import { closeSync, existsSync, fsyncSync, openSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { ensurePrivateFolder } from '../paths';
import { replaceFile } from '../system/whole-file';
import { type Content, sha256 } from './chain/event';

export const EXTENSIONS = { picture: 'jpg', log: 'log', recording: 'mp4' } as const;

/** A file that an event names by its SHA-256. */
export interface NamedFile {
  kind: keyof typeof EXTENSIONS;
  hash: string;
}

export function filesNamedBy(content: Content | undefined): NamedFile[] {
  const files: NamedFile[] = content?.picture ? [{ kind: 'picture', hash: content.picture }] : [];
  return content?.attachment ? [...files, content.attachment] : files;
}

export function sessionsFolder(home: string): string {
  return join(home, 'sessions');
}

/** Sessions share no files, so that erasing one is removing its folder. */
export function sessionFolder(home: string, session: string): string {
  return join(sessionsFolder(home), session);
}

export function filePath(home: string, session: string, { kind, hash }: NamedFile): string {
  return join(sessionFolder(home, session), `${hash}.${EXTENSIONS[kind]}`);
}

function syncFolder(folder: string): void {
  // Windows cannot open a folder, and journals a rename by itself.
  if (process.platform === 'win32') return;
  const descriptor = openSync(folder, 'r');
  try {
    fsyncSync(descriptor);
  } finally {
    closeSync(descriptor);
  }
}

/** When this returns the file is whole and on disk. If it throws, or the process dies, the name is not taken. */
export function writeDurably(path: string, data: string | Uint8Array): void {
  replaceFile(path, data);
  syncFolder(dirname(path));
}

export function createSessionFolder(home: string, session: string): void {
  syncFolder(dirname(ensurePrivateFolder(sessionFolder(home, session))));
}

/** Returns the file's hash. */
export function keepFile(
  home: string,
  session: string,
  kind: NamedFile['kind'],
  data: Uint8Array,
  hash: string = sha256(data),
): string {
  const path = filePath(home, session, { kind, hash });
  if (!existsSync(path)) writeDurably(path, data);
  return hash;
}

export function readIntact(home: string, session: string, file: NamedFile): Buffer | 'missing' | 'changed' {
  try {
    const data = readFileSync(filePath(home, session, file));
    return sha256(data) === file.hash ? data : 'changed';
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'ENOENT') return 'missing';
    throw error;
  }
}
