import type { Happening } from '../../shared/record';
import type { Decider, Entry, EntryDetail } from '../../shared/timeline';
import type { Decision } from '../../shared/verdict';
import { DECIDERS } from '../ui/entry-status';
import { useBundleId } from './state';

export const PROFILE_DECISIONS: Record<Decision, string> = {
  allow: 'Allowed outright',
  ask: 'Asked about',
  deny: 'Denied outright',
};

const DECIDERS_ELSEWHERE = { ...DECIDERS, person: 'the person' };

/** Whoever reads a bundle may not be the one who answered its cards. */
export function useDeciders(): Record<Decider, string> {
  return useBundleId() ? DECIDERS_ELSEWHERE : DECIDERS;
}

/** Whether the verdict or the ruling says why the step did not run, so that its outcome only repeats that. */
export function wasRefused({ decision, ruling }: EntryDetail): boolean {
  return decision === 'deny' || ruling?.choice === 'deny';
}

export const WHAT_ERASURE_TAKES =
  'Pictures, screen text, typed text, notes and files go for good. The time, agent, tool and decision of each step stay, the erasure is recorded, and the record still verifies.';

const BARE_HAPPENINGS: Record<Happening, string> = {
  pause: 'The session was paused.',
  continue: 'The session went on.',
  takeover: 'The person took the phone.',
  'hand-back': 'The person handed the phone back.',
  'agent-joined': 'An agent joined.',
  'agent-left': 'An agent left.',
  task: 'A task began.',
  'task-ended': 'A task ended.',
  grant: 'A grant was given.',
  'grant-ended': 'A grant ended.',
  'app-access': 'An app was allowed or blocked.',
  profile: 'A profile was applied.',
  link: 'The phone’s connection changed.',
  note: 'A note was added.',
};

/** Once its content is gone, the record has only a happening's kind for its summary. */
export function summaryOf({ kind, summary }: Entry): string {
  return (summary === kind && BARE_HAPPENINGS[kind as Happening]) || summary;
}
