import { posix } from 'node:path';
import type { Android } from '../system/android';
import { Exit } from './call';

const WRITABLE_FOLDER = /^\/(data\/local\/tmp|sdcard(\/(Download|Movies|Music|Pictures))?)$/;

export function absolute(path: string): string {
  return posix.resolve('/', path);
}

export function isFolder(path: string): boolean {
  return WRITABLE_FOLDER.test(absolute(path));
}

export function isWritable(path: string): boolean {
  return !isFolder(path) && isFolder(posix.dirname(absolute(path)));
}

export function readFile(android: Android, path: string, program: string): Buffer {
  const file = absolute(path);
  if (file === '/dev/null') return Buffer.alloc(0);
  const installed = /^\/data\/app\/([^/]+)\/base\.apk$/.exec(file)?.[1];
  const content = installed ? android.packages.get(installed)?.apk : android.files.get(file);
  if (!content) throw new Exit(1, `${program}: ${path}: No such file or directory`);
  return content;
}

/** Returns the way to append to a file, or nothing where the shell's user may not write. */
export function openFile(
  android: Android,
  path: string,
  { keep = false, terminal }: { keep?: boolean; terminal?: (data: string | Buffer) => void },
): ((data: string | Buffer) => void) | undefined {
  const file = absolute(path);
  if (file === '/dev/null') return () => {};
  if (file === '/dev/tty') return terminal;
  if (!isWritable(file)) return undefined;
  const { files } = android;
  if (!keep || !files.has(file)) files.set(file, Buffer.alloc(0));
  return (data) => void files.set(file, Buffer.concat([files.get(file) ?? Buffer.alloc(0), Buffer.from(data)]));
}

/** The files that a pattern names. As on a phone, a bare `*` finds the folders at the root. */
export function glob(android: Android, pattern: string): string[] {
  const names = [...android.files.keys(), 'data', 'dev', 'sdcard', 'system'];
  return names.filter((name) => posix.matchesGlob(name, pattern)).sort();
}
