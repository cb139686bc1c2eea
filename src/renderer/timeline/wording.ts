import type { EntryDetail } from '../../shared/timeline';
import type { Decision } from '../../shared/verdict';

export const PROFILE_DECISIONS: Record<Decision, string> = {
  allow: 'Allowed outright',
  ask: 'Asked about',
  deny: 'Denied outright',
};

/** Whether the verdict or the ruling says why the step did not run, so that its outcome only repeats that. */
export function wasRefused({ decision, ruling }: EntryDetail): boolean {
  return decision === 'deny' || ruling?.choice === 'deny';
}

export const WHAT_ERASURE_TAKES =
  'Pictures, screen text, typed text, notes and files go for good. The time, agent, tool and decision of each action stay, the erasure is recorded, and the record still verifies.';
