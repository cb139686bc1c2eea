import kinds from '../../../resources/apps/kinds.json';
import type { AppTrait } from '../../shared/app-access';
import { fold } from '../../shared/fold';
import { APP_OR_MAKER, type Profile } from '../../shared/profile';
import { EFFECTS } from '../../shared/verdict';
import { layersOf } from './ceiling';
import { hasCompanion, isCompanionApp } from './companion';
import { handlesPayments, isSensitive, whyLikelyBank } from './sensitive-apps';
import { matchesAny } from './text';

/** By id or by name. Any app can call itself anything, so this is only for lists that restrict. */
export function isNamedIn(list: string[] | undefined, app: string, { appName }: Profile): boolean {
  if (!list?.length) return false;
  return matchesAny(list, app) || (appName !== undefined && matchesAny(list.map(fold), fold(appName(app))));
}

/** Whether the profile restricts an app by its name, so that the phone's names have to be known. */
export function namesApps(profile: Profile): boolean {
  if (hasCompanion(profile)) return true;
  return layersOf(profile)
    .flatMap(({ apps, rules = [] }) => [...(apps?.block ?? []), ...rules.flatMap((rule) => rule.apps ?? [])])
    .some((entry) => !/^[a-z*][\w*-]*(\.[\w*-]+)+$/.test(entry));
}

export function isBlocked(profile: Profile, app: string): boolean {
  const choice = profile.access?.choiceOn(app);
  if (choice === 'blocked' || isCompanionApp(profile, app)) return true;
  const traits = traitsOf(profile, app);
  // An app that takes payments is left to the person, so it stays out wherever they are not asked.
  const isGuarded = isSensitive(app, traits) || (!choice && handlesPayments(app, traits) && !asksAboutApps(profile));
  return layersOf(profile).some(
    ({ apps }) => isNamedIn(apps?.block, app, profile) || (isGuarded && !matchesAny(apps?.unblock, app)),
  );
}

/** Whether the person has yet to allow or block an app that needs their answer. */
export function isUndecided(profile: Profile, app: string): boolean {
  if (!asksAboutApps(profile) || profile.access?.choiceOn(app) || isBlocked(profile, app)) return false;
  const isPartOfPhone = traitsOf(profile, app).some((trait) => trait === 'launcher' || trait === 'system');
  if (isPartOfPhone || isKind('consent', app)) return false;
  return !isNamedInOnly(profile, app) || warningAbout(profile, app) !== undefined;
}

/** Whether what an app shows is kept from the agent and the record. */
export function isUnseen(profile: Profile, app: string): boolean {
  return isBlocked(profile, app) || isUndecided(profile, app);
}

/** Why an app is a likely bank, which only an answer to the question about it lets in. */
export function warningAbout(profile: Profile, app: string): string | undefined {
  return whyLikelyBank({ id: app, name: profile.appName?.(app) ?? '' }, traitsOf(profile, app));
}

function traitsOf({ access }: Profile, app: string): AppTrait[] {
  return access?.traitsOf(app) ?? [];
}

/** A profile that allows all that Test device does is for a phone with nothing to hide, whatever it is called. */
function asksAboutApps(profile: Profile): boolean {
  const isGuarding = ({ defaults }: Profile): boolean =>
    EFFECTS.some((effect) => effect !== 'manage' && defaults[effect] !== 'allow');
  return profile.access?.canAsk === true && layersOf(profile).some(isGuarding);
}

/** An entry such as `*` or `com.*` names neither an app nor its maker. */
function isNamedInOnly(profile: Profile, app: string): boolean {
  const entries = layersOf(profile).flatMap(({ apps }) => apps?.only ?? []);
  return matchesAny(
    entries.filter((entry) => APP_OR_MAKER.test(entry)),
    app,
  );
}

/** Whether the profile has an `only` list that leaves this app out. */
export function isOutside(profile: Profile, app: string): boolean {
  return profile.apps?.only !== undefined && !matchesAny(profile.apps.only, app);
}

export function isKind(kind: keyof typeof kinds, app: string | undefined): boolean {
  return app !== undefined && matchesAny(kinds[kind], app);
}
