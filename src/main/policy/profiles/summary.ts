import { counted } from '../../../shared/counted';
import type { Profile } from '../../../shared/profile';
import { DECISIONS, type Decision, EFFECTS, type Effect } from '../../../shared/verdict';

export const EFFECT_NAMES: Record<Effect, string> = {
  observe: 'looking',
  private: 'private data',
  interact: 'routine input',
  consequential: 'risky actions',
  manage: 'app and device changes',
};

export const DECISION_VERBS: Record<Decision, string> = { allow: 'allows', ask: 'asks about', deny: 'denies' };

/** Intl.ListFormat would first load its locale data, and these lines are on the window's first page. */
function listed(names: string[]): string {
  return names.join(', ').replace(/, ([^,]+)$/, ' and $1');
}

/** One line for a list of profiles: "Allows looking; denies everything else." */
export function summarize(profile: Profile): string {
  const groups = DECISIONS.map((decision) => ({
    verb: DECISION_VERBS[decision],
    effects: EFFECTS.filter((effect) => (profile.defaults[effect] ?? 'deny') === decision),
  })).filter(({ effects }) => effects.length > 0);
  const clauses = groups.map(({ verb, effects }, index) => {
    if (groups.length === 1) return `${verb} everything`;
    if (index === groups.length - 1 && effects.length > 3) return `${verb} everything else`;
    return `${verb} ${listed(effects.map((effect) => EFFECT_NAMES[effect]))}`;
  });
  return [clauses.join('; '), extras(profile).join(', ')].filter(Boolean).map(sentence).join(' ');
}

function extras({ apps, sites, rules, limits }: Profile): string[] {
  return [
    apps?.only && `only ${apps.only.length > 2 ? `${apps.only.length} apps` : listed(apps.only)}`,
    ifAny(apps?.block?.length, 'blocked app'),
    ifAny(apps?.unblock?.length, 'unblocked sensitive app'),
    ifAny(sites?.block?.length, 'blocked site'),
    ifAny(sites?.unblock?.length, 'unblocked site'),
    ifAny(rules?.length, 'rule'),
    limits?.actions && `up to ${counted(limits.actions, 'action')}`,
    limits?.minutes && `up to ${counted(limits.minutes, 'minute')}`,
  ].filter((part) => typeof part === 'string');
}

/** Absent where there are none. */
function ifAny(count: number | undefined, noun: string): string | undefined {
  return count ? counted(count, noun) : undefined;
}

function sentence(text: string): string {
  return `${text.charAt(0).toUpperCase()}${text.slice(1)}.`;
}
