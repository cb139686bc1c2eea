import { counted } from '../../../shared/counted';
import { listed } from '../../../shared/listed';
import { effectsMeantBy, type Profile, type Rule, type RuleTool } from '../../../shared/profile';
import { EFFECT_NAMES, PAYS_UNASKED, sayKinds } from '../../../shared/rule-words';
import { DECISIONS, type Decision, EFFECTS, KINDS, type Kind } from '../../../shared/verdict';

export const DECISION_VERBS: Record<Decision, string> = { allow: 'allows', ask: 'asks about', deny: 'denies' };

/** One line for a list of profiles: "Allows looking; denies everything else." */
export function summarize(profile: Profile): string {
  const groups = DECISIONS.map((decision) => ({
    verb: DECISION_VERBS[decision],
    effects: EFFECTS.filter((effect) => (profile.defaults[effect] ?? 'deny') === decision),
  })).filter(({ effects }) => effects.length > 0);
  const clauses = groups.map(({ verb, effects }, index) => {
    if (groups.length === 1) return `${verb} everything`;
    if (index === groups.length - 1 && effects.length > 3) return `${verb} everything else`;
    return `${verb} ${listed(
      effects.map((effect) => EFFECT_NAMES[effect]),
      'and',
    )}`;
  });
  const sentences = [clauses.join('; '), ...everywhere(profile.rules), extras(profile).join(', ')].filter(Boolean);
  return [...(paysUnasked(profile) ? [PAYS_UNASKED] : []), ...sentences.map(sentence)].join(' ');
}

const holdsEverywhere = ({ apps, hosts, labels, tools }: Rule): boolean => !(apps ?? hosts ?? labels ?? tools);

/** The tools whose actions can be of the kind `pay`, or lead to a payment unread, as a fingerprint does. */
const PAYING_TOOLS: RuleTool[] = ['tap', 'swipe', 'press', 'type', 'set_device'];

/** True if any payment could be allowed, even in one app or under a limit. */
function paysUnasked({ defaults, rules = [] }: Profile): boolean {
  const onPaying = rules.filter(
    ({ kinds, tools }) =>
      (kinds?.includes('pay') ?? true) && (tools?.some((tool) => PAYING_TOOLS.includes(tool)) ?? true),
  );
  const allows = (rule: Rule): boolean => rule.decision === 'allow' && effectsMeantBy(rule).includes('consequential');
  const stopsAll = (rule: Rule): boolean =>
    rule.decision !== 'allow' && holdsEverywhere(rule) && (rule.effects?.includes('consequential') ?? true);
  return (defaults.consequential === 'allow' || onPaying.some(allows)) && !onPaying.some(stopsAll);
}

/** The rules about kinds that have no other condition, since they overrule what the defaults say. */
function everywhere(rules: Rule[] = []): string[] {
  const plain = rules.filter((rule) => holdsEverywhere(rule) && !rule.effects);
  const strictest = (kind: Kind): Decision | undefined =>
    DECISIONS.findLast((decision) => plain.some((rule) => rule.decision === decision && rule.kinds?.includes(kind)));
  return DECISIONS.flatMap((decision) => {
    const kinds = KINDS.filter((kind) => strictest(kind) === decision);
    return kinds.length > 0 ? sayKinds(decision, kinds) : [];
  });
}

function extras({ apps, sites, rules, limits }: Profile): string[] {
  const { perPayment, perSession, perDay } = limits?.spend ?? {};
  return [
    apps?.only && `only ${apps.only.length > 2 ? `${apps.only.length} apps` : listed(apps.only, 'and')}`,
    ifAny(apps?.block?.length, 'blocked app'),
    ifAny(apps?.unblock?.length, 'unblocked sensitive app'),
    ifAny(sites?.block?.length, 'blocked site'),
    ifAny(sites?.unblock?.length, 'unblocked site'),
    ifAny(rules?.length, 'rule'),
    limits?.actions && `up to ${counted(limits.actions, 'action')}`,
    limits?.minutes && `up to ${counted(limits.minutes, 'minute')}`,
    perPayment && `up to ${perPayment} a payment`,
    perSession && `up to ${perSession} a session`,
    perDay && `up to ${perDay} a day`,
  ].filter((part) => typeof part === 'string');
}

/** Absent where there are none. */
function ifAny(count: number | undefined, noun: string): string | undefined {
  return count ? counted(count, noun) : undefined;
}

function sentence(text: string): string {
  return `${text.charAt(0).toUpperCase()}${text.slice(1)}.`;
}
