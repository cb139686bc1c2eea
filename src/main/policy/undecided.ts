import type { Case } from '../../shared/case';
import type { Profile } from '../../shared/profile';
import type { Verdict } from '../../shared/verdict';
import { isBlocked, isUndecided } from './apps';

const NOT_LET_IN = 'The person has not yet allowed agents to see this app.';

/** The denial of an action that would show or touch an undecided app. Absent where an answer would change nothing. */
export function undecidedVerdict(profile: Profile, subject: Case): Verdict | undefined {
  const apps = appsMetBy(subject);
  const undecided = apps.find((app) => isUndecided(profile, app));
  if (!undecided || subject.view.locked || apps.some((app) => isBlocked(profile, app))) return undefined;
  return { decision: 'deny', effect: subject.effect, reasons: [NOT_LET_IN], undecided };
}

function appsMetBy({ tool, reach, app, view }: Case): string[] {
  if (tool === 'read_logs') return app ? [app] : [];
  if ((reach !== 'look' && reach !== 'input') || view.recents) return [];
  return view.app ? [view.app, ...view.showing] : view.showing;
}
