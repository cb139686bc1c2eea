import type { Case } from '../../shared/case';
import type { Grant, Verdict } from '../../shared/verdict';
import { coveringGrant } from './grants';

export interface TaskBounds {
  /** Ids. */
  apps: string[];
  isUsedUp: boolean;
}

/** The person reads this on the card, and the agent in a denial. */
const NEXT = 'More needs a new plan.';

/** An action that strays from its task is at best asked about. Only the person's own grant answers for it. */
export function withinTask(verdict: Verdict, subject: Case, bounds: TaskBounds, grants: Grant[]): Verdict {
  const reason = strayingOf(subject, bounds);
  if (!reason || verdict.decision === 'deny' || verdict.grant) return verdict;
  if (verdict.decision === 'ask') return { ...verdict, reasons: [reason, ...verdict.reasons] };
  const grantable = verdict.effect === 'interact';
  const grant = grantable ? coveringGrant(grants, subject)?.id : undefined;
  return grant ? { ...verdict, grant } : { ...verdict, decision: 'ask', reasons: [reason, ...subject.why], grantable };
}

/** Looking, going back and going home never stray. Nor does input to the launcher or to a dialog of the system's. */
function strayingOf({ reach, effect, app, view, url }: Case, { apps, isUsedUp }: TaskBounds): string | undefined {
  if (reach === 'look' || reach === 'list' || reach === 'home' || reach === 'back') return undefined;
  const isSystems = reach === 'input' && view.system && app === view.app;
  const isOutside = app === undefined ? url !== undefined : !apps.includes(app);
  const concernsApp = reach !== 'phone' || url !== undefined;
  if (concernsApp && isOutside && !isSystems) return `This app is not among those of the task. ${NEXT}`;
  return isUsedUp && effect === 'interact' ? `The task has used up its actions or its time. ${NEXT}` : undefined;
}
