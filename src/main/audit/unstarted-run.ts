import { PlainError } from '../../shared/errors';
import type { SessionSummary } from '../../shared/timeline';
import { Marker } from './marker';

/**
 * A flow that is refused leaves no session, so the latest session is then that of some other run. Set this before
 * anything can refuse the run. The next session to begin clears it.
 */
export const unstartedRun = new Marker('flow.unstarted');

/** The session that a command means if it names none. `sessions` are newest first. */
export function latestSession(home: string, [latest]: SessionSummary[]): string | undefined {
  if (!latest || !unstartedRun.isSet(home)) return latest?.id;
  throw new PlainError(
    `The last \`flow run\` was refused or never started, so it has no session. Nothing was written. For the session before it, pass --session ${latest.id}.`,
  );
}
