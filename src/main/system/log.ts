import { appendFileSync, existsSync, renameSync, statSync } from 'node:fs';
import { join } from 'node:path';
import manifest from '../../../package.json';
import { ensureHome, ensurePrivateFolder } from '../paths';

/** Numbers, flags, and words from Chaperone's own source. Never what a phone, an agent or the person wrote. */
type Fields = Record<string, string | string[] | number | boolean | undefined>;

export const LOG_BYTES = 2 ** 20;
const OLDER_FILES = 2;
const MOST_FRAMES = 8;

let file: string | undefined;

export function logFile(home: string): string {
  return join(home, 'logs', 'chaperone.log');
}

function rotate(path: string): void {
  for (let age = OLDER_FILES; age > 0; age--) {
    const younger = age === 1 ? path : `${path}.${age - 1}`;
    if (existsSync(younger)) renameSync(younger, `${path}.${age}`);
  }
}

/** Adds one line to the diagnostic log, if this process has started one. */
export function log(event: string, fields: Fields = {}): void {
  if (!file) return;
  const line = `${JSON.stringify({ at: new Date().toISOString(), pid: process.pid, event, ...fields })}\n`;
  try {
    if ((statSync(file, { throwIfNoEntry: false })?.size ?? 0) + line.length > LOG_BYTES) rotate(file);
    appendFileSync(file, line, { mode: 0o600 });
  } catch {
    // A failure to log must not fail the caller. The record reports a full disk.
  }
}

/** A stack begins with the message, which may itself have lines that look like frames. */
function framesOf({ stack = '', message }: Error): string[] {
  const start = stack.indexOf(`${message}\n    at `);
  const lines = start < 0 ? [] : stack.slice(start + message.length).split('\n');
  return lines.flatMap((line) => /^ {4}at .*?([\w.-]+:\d+):\d+\)?$/.exec(line)?.[1] ?? []).slice(0, MOST_FRAMES);
}

/** Logs an error's class and where it was thrown. Its message is left out, since it may quote the phone. */
export function logError(where: string, error: unknown): void {
  const { code, syscall } = Object(error) as NodeJS.ErrnoException;
  const found = error instanceof Error && { kind: error.constructor.name, frames: framesOf(error) };
  log('error', { where, ...found, code: syscall && code });
}

export function startLog(home: string, program: string): void {
  ensureHome(home);
  file = logFile(home);
  try {
    ensurePrivateFolder(join(file, '..'));
  } catch {
    file = undefined;
  }
  const { platform, arch, versions } = process;
  log('start', { program, version: manifest.version, platform, arch, electron: versions.electron });
  process.on('uncaughtExceptionMonitor', (error) => logError('uncaught', error));
  process.on('exit', (code) => log('exit', { code }));
}
