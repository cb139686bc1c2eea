import { closeSync, openSync } from 'node:fs';
import { NEVER_ABORTS } from '../../system/never';
import { waitAtMost } from '../deadline';

/** A shell's start-up files may wait for input. */
const SHELL_MS = 10_000;

export function hasTerminal(): boolean {
  try {
    closeSync(openSync('/dev/tty', 'r'));
    return true;
  } catch {
    return false;
  }
}

/**
 * The PATH of the person's login shell, which an app that is opened from the Dock or a menu does not inherit. One that
 * is started in a terminal has it already, and an interactive shell would take that terminal from it.
 */
export async function loginPath(): Promise<string | undefined> {
  if (process.platform === 'win32' || hasTerminal()) return undefined;
  const { shellPath } = await import('shell-path');
  return waitAtMost(SHELL_MS, NEVER_ABORTS, shellPath());
}
