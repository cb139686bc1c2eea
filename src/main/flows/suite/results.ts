import type { FlowRun } from '../../../shared/flow';
import { joinLines } from '../../gate/result';
import type { Flow } from '../format/flow';

/** `refused` is a flow that cannot run as it is written. `error` says nothing of the app: the device was away, say. */
const VERDICTS = ['passed', 'failed', 'refused', 'error', 'skipped'] as const;

export interface Outcome {
  verdict: (typeof VERDICTS)[number];
  problem?: string;
  /** What the phone said or showed. */
  quoted?: string;
}

/** One run of a flow on one device. */
export interface Attempt extends Outcome {
  device: string;
  session: string;
  seconds: number;
  run?: FlowRun;
  /** The record's id for the picture of the screen on which it stopped. */
  picture?: string;
  /** Set only where the record shows no denial, and no input whose outcome is unknown. */
  mayRepeat?: boolean;
}

/** One flow of a suite, and what became of it. */
export interface Case {
  name: string;
  file: string;
  tags: string[];
  flow?: Flow;
  attempts: Attempt[];
  /** Why it has no attempt. */
  unrun?: Outcome;
}

export function outcomeOf({ attempts, unrun }: Case): Outcome {
  return attempts.at(-1) ?? unrun ?? { verdict: 'skipped', problem: 'The command was ended.' };
}

export function detailsOf({ problem, quoted }: Outcome): string {
  return joinLines(problem, quoted);
}

export function hasPassed(each: Case): boolean {
  return outcomeOf(each).verdict === 'passed';
}

export function secondsOf({ attempts }: Case): number {
  return attempts.reduce((sum, { seconds }) => sum + seconds, 0);
}

/** Such as "passed on attempt 2". */
export function verdictWords(each: Case): string {
  const { length } = each.attempts;
  return `${outcomeOf(each).verdict}${length > 1 ? ` on attempt ${length}` : ''}`;
}

/** Such as "3 of 5 flows passed (1 on a retry), 1 failed, 1 refused." */
export function tally(cases: Case[]): string {
  const [passed, ...rest] = VERDICTS.map((verdict) => ({
    verdict,
    count: cases.filter((each) => outcomeOf(each).verdict === verdict).length,
  }));
  const retried = cases.filter((each) => hasPassed(each) && each.attempts.length > 1).length;
  const first = `${passed?.count} of ${cases.length} ${cases.length === 1 ? 'flow' : 'flows'} passed`;
  const others = rest
    .filter(({ count }) => count > 0)
    .map(({ verdict, count }) => `${count} ${verdict === 'error' ? 'had an error' : verdict}`);
  return `${[retried > 0 ? `${first} (${retried} on a retry)` : first, ...others].join(', ')}.`;
}
