import { fold } from '../../../shared/fold';
import { listed } from '../../../shared/listed';
import {
  effectsMeantBy,
  type Profile,
  RULE_TOOLS,
  type Rule,
  type RuleTool,
  type RuleWarning,
} from '../../../shared/profile';
import { doing, EFFECT_NAMES } from '../../../shared/rule-words';
import { byGravity, DECISIONS, EFFECTS, type Effect, KINDS, type Kind } from '../../../shared/verdict';
import { isBlocked, isKind, isOutside } from '../apps';
import { labelRisks } from '../risk/label';
import { isBlockedSite } from '../sites';
import { matchesAny } from '../text';
import { matchesHost } from '../url';
import { DECISION_VERBS } from './summary';

type Warning = Omit<RuleWarning, 'place'>;

/** What the actions of one tool can amount to. */
interface Range {
  /** The usual one first. */
  effects: Effect[];
  /** By the effect that they come with. */
  kinds?: Partial<Record<Effect, readonly Kind[]>>;
  /** Which of these conditions they have anything to match with. */
  has?: ('labels' | 'hosts')[];
}

const LOOK: Range = { effects: ['observe', 'private'], has: ['hosts'] };
const INPUT: Range = {
  effects: ['interact', 'consequential', 'private'],
  kinds: { consequential: KINDS, private: KINDS },
  has: ['labels', 'hosts'],
};
const FINGERPRINT: Kind[] = ['password', 'unknown'];

const RANGES: Record<RuleTool, Range> = {
  snapshot: LOOK,
  screenshot: LOOK,
  wait_for: LOOK,
  tap: INPUT,
  swipe: INPUT,
  press: INPUT,
  type: INPUT,
  list_apps: { effects: ['observe'] },
  launch_app: { effects: ['interact'] },
  stop_app: { effects: ['interact', 'consequential'], kinds: { consequential: ['install'] } },
  open_url: { effects: ['consequential'], kinds: { consequential: ['link', 'paste'] }, has: ['hosts'] },
  clipboard: { effects: ['private', 'consequential'], kinds: { consequential: ['paste'] } },
  read_logs: { effects: ['private'] },
  record_screen: { effects: ['private'], has: ['hosts'] },
  set_device: {
    effects: ['interact', 'manage', 'consequential'],
    kinds: { manage: FINGERPRINT, consequential: FINGERPRINT },
    has: ['hosts'],
  },
  manage_app: { effects: ['manage'], kinds: { manage: ['install', 'delete', 'grant'] } },
};

const REMOVE = { label: 'Remove the rule' };

/** The rules that can never take effect, in whole or in part, each with its first cause. */
export function ruleWarnings(profile: Profile): RuleWarning[] {
  const { rules = [] } = profile;
  return rules.flatMap((rule, place) => {
    const warning = matchesNothing(rule) ?? missesLabels(rule) ?? overridden(rule, rules) ?? outOfReach(rule, profile);
    return warning ? { place, ...warning } : [];
  });
}

function effectsOf(rule: Rule): readonly Effect[] {
  return rule.decision === 'allow' ? effectsMeantBy(rule) : (rule.effects ?? EFFECTS);
}

function canMatch(rule: Rule): boolean {
  return (rule.tools ?? RULE_TOOLS).some((tool) => {
    const { effects, kinds, has = [] } = RANGES[tool];
    if ((rule.labels && !has.includes('labels')) || (rule.hosts && !has.includes('hosts'))) return false;
    // Input on a private screen must pass as private too, which a rule that allows only that cannot see to.
    const hasKind = (effect: Effect): boolean =>
      !(effect === 'private' && rule.decision === 'allow') &&
      !!rule.kinds?.some((kind) => kinds?.[effect]?.includes(kind));
    return effectsOf(rule).some((effect) => effects.includes(effect) && (!rule.kinds || hasKind(effect)));
  });
}

function matchesNothing(rule: Rule): Warning | undefined {
  if (canMatch(rule)) return undefined;
  const { kinds, tools, labels, hosts } = rule;
  const covered = listed(
    effectsOf(rule).map((effect) => EFFECT_NAMES[effect]),
    'and',
  );
  const needed = EFFECTS.filter((effect) => canMatch({ ...rule, effects: [effect] }));
  const [effect] = kinds && needed.includes('consequential') ? ['consequential' as const] : needed;
  if (effect) {
    const what = kinds ? doing(kinds) : 'what it names';
    return {
      message: `This never applies: it covers only ${covered}, and ${what} counts among ${EFFECT_NAMES[effect]}.`,
      fix: { label: `Cover ${EFFECT_NAMES[effect]}`, rule: { ...rule, effects: [effect] } },
    };
  }
  const lacking =
    kinds && canMatch({ ...rule, kinds: undefined, effects: [...EFFECTS] })
      ? doing(kinds)
      : listed(
          [labels && 'a control', hosts && 'a website'].filter((part) => part !== undefined),
          'and',
        );
  return { message: `This never applies: ${listed(tools ?? [], 'or')} never involves ${lacking}.` };
}

/** Allow with the label "Send" covers only routine input, and a Send button is never that. */
function missesLabels(rule: Rule): Warning | undefined {
  const { decision, labels = [], kinds } = rule;
  if (decision !== 'allow') return undefined;
  const covered = effectsOf(rule).includes('consequential') ? (kinds ?? KINDS) : [];
  const missed = labels.filter((label) => labelRisks(label).some((kind) => !covered.includes(kind)));
  if (missed.length === 0) return undefined;
  const needed = byGravity(missed.flatMap((label) => labelRisks(label)));
  const named = listed(
    missed.map((label) => `"${label}"`),
    'or',
  );
  const message = `This never allows a button that says ${named}: that is ${doing(needed)}, which the rule does not cover.`;
  // With kinds, the rule would no longer cover its routine labels.
  if (!kinds && missed.length < labels.length) return { message: `${message} Give it a rule of its own.` };
  const fixed = { ...rule, kinds: byGravity([...(kinds ?? []), ...needed]), effects: undefined };
  return { message, fix: { label: `Allow ${doing(needed)}`, rule: fixed } };
}

function overridden(rule: Rule, rules: Rule[]): Warning | undefined {
  const isStricter = ({ decision }: Rule): boolean => DECISIONS.indexOf(decision) > DECISIONS.indexOf(rule.decision);
  const wider = rules.filter((other) => isStricter(other) && isAsWide(other, rule));
  const places = (others: Rule[]): string =>
    listed(
      others.map((other) => `rule ${rules.indexOf(other) + 1}`),
      'and',
    );
  const whole = wider.find((other) => !other.kinds);
  if (whole) {
    const message = `This never applies: ${places([whole])} ${DECISION_VERBS[whole.decision]} all that it covers, and the strictest rule wins.`;
    return { message, fix: REMOVE };
  }
  const { kinds = [] } = rule;
  const lost = kinds.filter((kind) => wider.some((other) => other.kinds?.includes(kind)));
  if (lost.length === 0) return undefined;
  const by = places(wider.filter((other) => lost.some((kind) => other.kinds?.includes(kind))));
  const left = kinds.filter((kind) => !lost.includes(kind));
  return {
    message: `This never applies to ${doing(lost)}: it is overridden by ${by}, since the strictest rule wins.`,
    fix: left.length > 0 ? { label: `Drop ${doing(lost)}`, rule: { ...rule, kinds: left } } : REMOVE,
  };
}

/** Whether `strict` matches all that `rule` does, kinds aside. */
function isAsWide(strict: Rule, rule: Rule): boolean {
  const covers = <T>(
    wide: readonly T[] | undefined,
    narrow: readonly T[] | undefined,
    has = (a: T, b: T) => a === b,
  ): boolean => !wide || (narrow?.every((entry) => wide.some((other) => has(other, entry))) ?? false);
  return (
    covers(strict.effects, effectsOf(rule)) &&
    covers(strict.tools, rule.tools) &&
    covers(strict.apps, rule.apps, (pattern, app) => matchesAny([pattern], app)) &&
    covers(strict.labels, rule.labels, (part, label) => fold(label).includes(fold(part))) &&
    covers(strict.hosts, rule.hosts, (pattern, host) => matchesHost(pattern, host.toLowerCase(), true))
  );
}

function outOfReach(rule: Rule, profile: Profile): Warning | undefined {
  if (rule.decision === 'deny') return undefined;
  const about = (key: 'apps' | 'hosts', isLost: (entry: string) => boolean, why: string): Warning | undefined => {
    const lost = rule[key]?.filter(isLost) ?? [];
    const left = rule[key]?.filter((entry) => !lost.includes(entry)) ?? [];
    if (lost.length === 0) return undefined;
    const fix = left.length > 0 ? { label: 'Drop it from the rule', rule: { ...rule, [key]: left } } : REMOVE;
    return { message: `This never applies to ${listed(lost, 'or')}, ${why}.`, fix };
  };
  const isOutsideOnly = (app: string): boolean =>
    isOutside(profile, app) &&
    !isKind('consent', app) &&
    !profile.apps?.only?.some((entry) => matchesAny([app], entry));
  // A pattern such as "*bank*" may also match an app that is not blocked.
  const isBlockedApp = (app: string): boolean =>
    app.includes('*') ? matchesAny(profile.apps?.block, app) : isBlocked(profile, app);
  return (
    about('apps', isBlockedApp, 'which is blocked') ??
    about(
      'hosts',
      (host) => host !== '*' && isBlockedSite(profile, host.replace('*.', '').toLowerCase()),
      'which is blocked',
    ) ??
    (rule.decision === 'allow' ? about('apps', isOutsideOnly, 'which is not among the allowed apps') : undefined)
  );
}
