import type { Profile } from '../../../shared/profile';
import type { ChangedStep, Tally, WhatIfResult } from '../../../shared/requests/policies';
import type { PastCase } from '../../../shared/timeline';
import type { Decision } from '../../../shared/verdict';
import { whatIf } from '../../policy/what-if';

const MOST_CHANGES = 300;

type Step = ChangedStep & { covered: boolean };

/** Assumes that the person gives the same plans and grants again. Otherwise an unchanged profile would seem stricter. */
function judgeAgain(profile: Profile, past: PastCase): Step[] {
  const verdict = whatIf(profile, past.case);
  if (!verdict || !past.decision) return [];
  const covered = past.decider === 'grant' && verdict.grantable === true;
  const after = covered ? 'allow' : verdict.decision;
  const { id, summary, decision: before } = past;
  return [{ id, summary, before, after, reason: verdict.reasons.join(' '), covered }];
}

function tally(decisions: Decision[]): Tally {
  const counts = { allow: 0, ask: 0, deny: 0 };
  for (const decision of decisions) counts[decision]++;
  return counts;
}

export function compareVerdicts(profile: Profile, cases: PastCase[]): WhatIfResult {
  const steps = cases.flatMap((past) => judgeAgain(profile, past));
  const changes = steps.filter(({ before, after }) => before !== after);
  return {
    before: tally(steps.map(({ before }) => before)),
    after: tally(steps.map(({ after }) => after)),
    covered: steps.filter(({ covered }) => covered).length,
    changed: changes.length,
    changes: changes.slice(0, MOST_CHANGES),
  };
}
