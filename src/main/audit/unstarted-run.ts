import { existsSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { PlainError } from '../../shared/errors';
import type { SessionSummary } from '../../shared/timeline';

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

/** The session that a command means if it names none. `sessions` are newest first. */
export function latestSession(home: string, [latest]: SessionSummary[]): string | undefined {
  if (!latest || !existsSync(markPath(home))) return latest?.id;
  throw new PlainError(
    `The last \`flow run\` was refused or never started, so it has no session. Nothing was written. For the session before it, pass --session ${latest.id}.`,
  );
}
