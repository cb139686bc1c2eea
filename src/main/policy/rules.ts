import type { Case } from '../../shared/case';
import { fold } from '../../shared/fold';
import type { Profile, Rule } from '../../shared/profile';
import type { Effect } from '../../shared/verdict';
import { isNamedIn } from './apps';
import { matchesAny } from './text';
import { matchesHost } from './url';

/** `maybe` is a match that turns on something unknown: the app, the site, or the target's labels. */
type Match = 'yes' | 'maybe' | 'no';

const ROUTINE: Effect[] = ['observe', 'interact'];

export function matchRule(profile: Profile, rule: Rule, subject: Case, effect: Effect): Match {
  const effects = rule.effects ?? (rule.decision === 'allow' ? ROUTINE : [effect]);
  if (!effects.includes(effect)) return 'no';
  if (rule.tools && !rule.tools.some((tool) => tool === subject.tool)) return 'no';
  const matches = [
    matchUrl(rule, subject) ? 'yes' : matchPage(profile, rule, subject, effect),
    matchApps(profile, rule, subject),
    matchLabels(rule, subject),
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

function matchPage(
  { defaults }: Profile,
  { hosts = [], decision, tools }: Rule,
  { page }: Case,
  effect: Effect,
): Match {
  if (!page) return 'no';
  const restricts = decision !== 'allow';
  const isNamed = page.hosts.some((host) => hosts.some((pattern) => matchesHost(pattern, host, restricts)));
  if (!isNamed) return page.match === 'unknown' ? 'maybe' : 'no';
  // A rule that asks also lifts a default that denies.
  const loosens = !restricts || (decision === 'ask' && (defaults[effect] ?? 'deny') === 'deny');
  // A rule that lets links to a shop open must not thereby let the agent pay there.
  const isMeant = ROUTINE.includes(effect) || tools !== undefined;
  return loosens && !(page.match === 'exact' && isMeant) ? 'maybe' : 'yes';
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
