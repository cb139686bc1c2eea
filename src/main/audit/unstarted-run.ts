import { existsSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

// A flow that is refused leaves no session, so the latest session is then that of some other run.

function markPath(home: string): string {
  return join(home, 'flow.unstarted');
}

/** Call it before anything can refuse the run. The next session to begin clears the mark. */
export function markUnstartedRun(home: string): void {
  try {
    writeFileSync(markPath(home), '', { mode: 0o600 });
  } catch {
    // With no home folder there is no earlier run, and opening the record reports one that cannot be written.
  }
}

export function clearUnstartedRun(home: string): void {
  rmSync(markPath(home), { force: true });
}

export function hasUnstartedRun(home: string): boolean {
  return existsSync(markPath(home));
}
