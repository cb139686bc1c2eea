import type { Case } from '../../shared/case';
import { fold } from '../../shared/fold';
import { effectsMeantBy, type Profile, type Rule } from '../../shared/profile';
import type { Effect } from '../../shared/verdict';
import { isNamedIn } from './apps';
import { matchesAny } from './text';
import { matchesHost } from './url';

/** `maybe` is a match that turns on something unknown: the app, the site, the target's labels, or what it does. */
type Match = 'yes' | 'maybe' | 'no';

const ROUTINE: Effect[] = ['observe', 'interact'];

export function matchRule(profile: Profile, rule: Rule, subject: Case, effect: Effect): Match {
  const effects = rule.decision === 'allow' ? effectsMeantBy(rule) : (rule.effects ?? [effect]);
  if (!effects.includes(effect)) return 'no';
  if (rule.tools && !rule.tools.some((tool) => tool === subject.tool)) return 'no';
  const matches = [
    matchUrl(rule, subject) ? 'yes' : matchPage(profile, rule, subject, effect),
    matchApps(profile, rule, subject),
    matchLabels(rule, subject),
    matchKinds(profile, rule, subject, effect),
  ];
  if (matches.includes('no')) return 'no';
  return matches.includes('maybe') ? 'maybe' : 'yes';
}

function matchUrl({ hosts, decision }: Rule, { url }: Case): boolean {
  if (!hosts) return true;
  const restricts = decision !== 'allow';
  if (!url || (url.typed && !restricts)) return false;
  return hosts.some((pattern) => matchesHost(pattern, url.host, restricts));
}

/** A rule that asks also lifts a default that denies. */
function loosens({ defaults }: Profile, { decision }: Rule, effect: Effect): boolean {
  return decision === 'allow' || (decision === 'ask' && (defaults[effect] ?? 'deny') === 'deny');
}

function matchKinds(profile: Profile, rule: Rule, subject: Case, effect: Effect): Match {
  const { kinds: named, decision } = rule;
  const { kinds = [], carries } = subject;
  if (!named) return 'yes';
  if (kinds.length === 0) return predatesKinds(subject) ? 'maybe' : 'no';
  if (!kinds.some((kind) => named.includes(kind))) return kinds.includes('unknown') ? 'maybe' : 'no';
  if (!loosens(profile, rule, effect)) return 'yes';
  if (decision === 'allow' && carries) return 'no';
  // "Ask before sending" must not lift a default that denies paying, or one that denies the notification shade.
  return kinds.every((kind) => named.includes(kind)) && effectsMeantBy(rule).includes(effect) ? 'yes' : 'maybe';
}

/** Whether a case with no kinds would have some if it were assessed today. */
function predatesKinds({ effect, reach, manage }: Case): boolean {
  return effect === 'consequential' || (effect === 'manage' && reach !== 'phone' && manage?.action !== 'revoke');
}

function matchPage(profile: Profile, rule: Rule, { page, kinds }: Case, effect: Effect): Match {
  const { hosts = [], decision, tools } = rule;
  if (!page) return 'no';
  const restricts = decision !== 'allow';
  const isNamed = page.hosts.some((host) => hosts.some((pattern) => matchesHost(pattern, host, restricts)));
  if (!isNamed) return page.match === 'unknown' ? 'maybe' : 'no';
  // A rule that lets links to a shop open must not thereby let the agent pay there, or follow a link out of it.
  const isMeant = ROUTINE.includes(effect) || tools !== undefined || (rule.kinds && !kinds?.includes('link'));
  return loosens(profile, rule, effect) && !(page.match === 'exact' && isMeant) ? 'maybe' : 'yes';
}

function matchApps(profile: Profile, { apps, decision }: Rule, { app, reach }: Case): Match {
  if (!apps) return 'yes';
  if (app === undefined) return reach === 'list' ? 'no' : 'maybe';
  return (decision === 'allow' ? matchesAny(apps, app) : isNamedIn(apps, app, profile)) ? 'yes' : 'no';
}

function matchLabels({ labels, decision }: Rule, { target }: Case): Match {
  if (!labels) return 'yes';
  if (!target) return 'no';
  if (target.labels.length === 0) return 'maybe';
  // Joined, so that a label which the app splits over two views still matches.
  const text = fold(target.labels.join(' '));
  const isNamed = labels.some((label) => text.includes(fold(label)));
  if (target.andMore && (!isNamed || decision === 'allow')) return 'maybe';
  return isNamed ? 'yes' : 'no';
}
