import type { Case } from '../../shared/case';
import type { Profile, Rule } from '../../shared/profile';
import { EFFECT_NAMES } from '../../shared/rule-words';
import { DECISIONS, type Decision, type Effect, type Grant, type Verdict } from '../../shared/verdict';
import { stricter } from './ceiling';
import { coveringGrant } from './grants';
import { allowsForOwnApp, doubtsOf, refusalOf } from './limits';
import { DECISION_VERBS } from './profiles/summary';
import { matchRule } from './rules';
import { undecidedVerdict } from './undecided';

interface Finding {
  decision: Decision;
  reason: string;
  /** It is the profile's default, which is all that a grant may answer. */
  byDefault?: boolean;
}

export function judge(profile: Profile, subject: Case, grants: Grant[]): Verdict {
  const undecided = undecidedVerdict(profile, subject);
  if (undecided) return undecided;
  const verdict = judgeAlone(profile, subject, grants);
  const { ceiling, appName, access } = profile;
  return ceiling
    ? stricter(verdict, judgeAlone({ ...ceiling, appName, access }, subject, grants), ceiling.name)
    : verdict;
}

function judgeAlone(profile: Profile, subject: Case, grants: Grant[]): Verdict {
  const { effect } = subject;
  const refusal = refusalOf(profile, subject);
  if (refusal) return { decision: 'deny', effect, reasons: [refusal] };

  const findings: Finding[] = [
    ...doubtsOf(profile, subject).map((reason) => ({ decision: 'ask' as const, reason })),
    ...effectsOf(subject).flatMap((each) => findingsOf(profile, subject, each)),
  ];
  const decision = DECISIONS.findLast((each) => findings.some((finding) => finding.decision === each)) ?? 'deny';
  const deciding = findings.filter((finding) => finding.decision === decision);
  const reasonsOf = (byDefault: boolean): string[] =>
    deciding.filter((finding) => Boolean(finding.byDefault) === byDefault).map(({ reason }) => reason);
  const reasons = [...new Set([...reasonsOf(false), ...subject.why, ...reasonsOf(true)])];
  if (decision !== 'ask') return { decision, effect, reasons };

  const grantable = effect === 'interact' && deciding.every((finding) => finding.byDefault);
  const grant = grantable ? coveringGrant(grants, subject) : undefined;
  if (!grant) return { decision, effect, reasons, grantable };
  const reason = grant.scope.kind === 'plan' ? 'The approved plan covers this.' : 'A standing approval covers this.';
  return { decision: 'allow', effect, reasons: [reason], grant: grant.id };
}

/**
 * Input on a private screen, such as the notification shade, has to pass as private and as input.
 * An input that manages is a fingerprint. It may confirm a payment, so it has to pass as consequential too.
 */
function effectsOf({ effect, reach, view }: Case): Effect[] {
  if (reach !== 'input') return [effect];
  const asInput: Effect[] = effect === 'manage' ? [effect, 'consequential'] : [effect];
  if (!(view.shade || view.private)) return asInput;
  return effect === 'private' ? [effect, 'interact'] : ['private', ...asInput];
}

function findingsOf(profile: Profile, subject: Case, effect: Effect): Finding[] {
  const matches = (profile.rules ?? []).map((rule, index) => ({
    rule,
    index,
    match: matchRule(profile, rule, subject, effect),
  }));
  const certain = matches
    .filter(({ match }) => match === 'yes')
    .map(({ rule, index }) => ({ decision: rule.decision, reason: ruleReason(rule, index) }));
  const possible = matches
    .filter(({ rule, match }) => match === 'maybe' && rule.decision !== 'allow')
    .map(({ index }) => ({
      decision: 'ask' as const,
      reason: `Rule ${index + 1} of the profile could apply, since it cannot be told what this reaches.`,
    }));
  return [...(certain.length > 0 ? certain : [defaultFinding(profile, subject, effect)]), ...possible];
}

function defaultFinding(profile: Profile, subject: Case, effect: Effect): Finding {
  if (allowsForOwnApp(profile, subject) && profile.defaults.manage === 'ask')
    return { decision: 'allow', reason: 'This profile lets a flow that the person starts reset its own app.' };
  const decision = profile.defaults[effect] ?? 'deny';
  return { decision, reason: `This profile ${DECISION_VERBS[decision]} ${EFFECT_NAMES[effect]}.`, byDefault: true };
}

function ruleReason({ decision, reason }: Rule, index: number): string {
  const ruling = `Rule ${index + 1} of the profile ${DECISION_VERBS[decision]} this`;
  return reason ? `${ruling}: ${reason.trim().replace(/(?<![.!?。])$/, '.')}` : `${ruling}.`;
}
