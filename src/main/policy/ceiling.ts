import type { Profile } from '../../shared/profile';
import { DECISIONS, type Verdict } from '../../shared/verdict';

/** The profile, and its ceiling if it has one. Each of them must allow a thing. */
export function layersOf(profile: Profile): Profile[] {
  return profile.ceiling ? [profile, profile.ceiling] : [profile];
}

/** Joins two verdicts on one action: the profile's own, and that of its ceiling. */
export function stricter(own: Verdict, ceiling: Verdict, ceilingName: string): Verdict {
  const lead = DECISIONS.indexOf(ceiling.decision) - DECISIONS.indexOf(own.decision);
  if (lead < 0) return own;
  const byCeiling = `The agent's key is held to the profile ${ceilingName}.`;
  if (lead > 0) return { ...ceiling, reasons: [byCeiling, ...ceiling.reasons] };
  if (own.decision !== 'ask') return ceiling.grant ? ceiling : own;
  const reasons = ceiling.grantable ? own.reasons : [...new Set([...own.reasons, ...ceiling.reasons])];
  return { ...own, reasons, grantable: own.grantable && ceiling.grantable };
}

/** Whether an agent sees codes, passwords and the like as they are. */
export function allowsPrivate(profile: Profile): boolean {
  return layersOf(profile).every(({ defaults }) => defaults.private === 'allow');
}
