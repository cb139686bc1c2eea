import kinds from '../../../resources/apps/kinds.json';
import sensitive from '../../../resources/apps/sensitive.json';
import names from '../../../resources/apps/sensitive-names.json';
import { fold } from '../../shared/fold';
import type { Profile } from '../../shared/profile';
import { layersOf } from './ceiling';
import { idWords, matchesAny } from './text';

const LISTED = new Set(
  sensitive.sources.flatMap((source) => Object.values(source.apps).flat()).map((id) => id.toLowerCase()),
);

/** Every look asks about the same few ids many times. Logs can name any number, so this is emptied when full. */
const judged = new Map<string, boolean>();
const MOST_JUDGED = 4096;

/** Whether an app is for banking, payments, a wallet, passwords or authentication, by its id. */
export function isSensitive(app: string): boolean {
  if (judged.size >= MOST_JUDGED) judged.clear();
  const answer = judged.get(app) ?? isListedOrNamedSo(app);
  judged.set(app, answer);
  return answer;
}

function isListedOrNamedSo(app: string): boolean {
  const id = app.toLowerCase();
  if (LISTED.has(id) || LISTED.has(id.replace(/\.(beta|debug|dev|nightly|fdroid)$/, ''))) return true;
  const words = [...idWords(id), ...idWords(app)];
  if (words.some((word) => names.words.includes(word))) return true;
  const rest = names.innocent.reduce((text, word) => text.replaceAll(word, '.'), id.replace(/[_-]/g, ''));
  return idWords(rest).some((word) => matchesAny(names.patterns, word));
}

/** By id or by name. Any app can call itself anything, so this is only for lists that restrict. */
export function isNamedIn(list: string[] | undefined, app: string, { appName }: Profile): boolean {
  if (!list?.length) return false;
  return matchesAny(list, app) || (appName !== undefined && matchesAny(list.map(fold), fold(appName(app))));
}

/** Whether the profile restricts an app by its name, so that the phone's names have to be known. */
export function namesApps(profile: Profile): boolean {
  return layersOf(profile)
    .flatMap(({ apps, rules = [] }) => [...(apps?.block ?? []), ...rules.flatMap((rule) => rule.apps ?? [])])
    .some((entry) => !/^[a-z*][\w*-]*(\.[\w*-]+)+$/.test(entry));
}

export function isBlocked(profile: Profile, app: string): boolean {
  return layersOf(profile).some(
    ({ apps }) => isNamedIn(apps?.block, app, profile) || (isSensitive(app) && !matchesAny(apps?.unblock, app)),
  );
}

/** Whether what an app shows is kept from the agent and the record. */
export function isUnseen(profile: Profile, app: string): boolean {
  return isBlocked(profile, app);
}

/** Whether the profile has an `only` list that leaves this app out. */
export function isOutside(profile: Profile, app: string): boolean {
  return profile.apps?.only !== undefined && !matchesAny(profile.apps.only, app);
}

export function isKind(kind: keyof typeof kinds, app: string | undefined): boolean {
  return app !== undefined && matchesAny(kinds[kind], app);
}
