import signs from '../../../resources/apps/protected-settings.json';
import type { Element, Screen } from '../screen/model';
import { isKind } from './apps';
import { isLevelWith } from './privacy/app-pages';
import { isShort, read } from './risk/label';
import { isUncovered } from './risk/language';
import { type Setting, VOCABULARY } from './risk/vocabulary';
import { matchesAny } from './text';

interface Signs {
  name: string;
  /** Patterns for `app/activity`, in any app. */
  components: string[];
  /** Patterns for the class name of an activity of a Settings app. */
  activities: string[];
  /** Ids that only this screen has. */
  ids: string[];
  /** Ids of the controls that open it. */
  entries: string[];
}

const SCREENS: Record<Setting, Signs> = signs.screens;
const SETTINGS = Object.keys(SCREENS) as Setting[];

export function isProtectedPermission(permission: string): boolean {
  return matchesAny(signs.permissions, permission);
}

/** Why input is denied under every profile: the screen is a protected setting, or the target opens one. */
export function settingsRefusal(screen: Screen, aim: Element[]): string | undefined {
  const setting = shownSetting(screen) ?? aim.map((element) => openedBy(element, screen)).find(Boolean);
  return (
    setting &&
    `No profile lets an agent change ${SCREENS[setting].name}. Press back or home, or call ask_human to have the person do it.`
  );
}

/** In Settings, a target that cannot be read might be a protected one. */
export function settingsDoubt(screen: Screen, element: Element | undefined): string | undefined {
  if (!isKind('settings', screen.state.app)) return undefined;
  const readable = element && !isUncovered(element.label, screen) && !isUncovered(screen.title, screen);
  return readable ? undefined : 'This cannot be read, and in Settings it could lead to a protected setting.';
}

function shownSetting({ state, elements, title, dialog }: Screen): Setting | undefined {
  const activity = `${state.app}/${state.activity}`;
  const anywhere = SETTINGS.find((setting) => matchesAny(SCREENS[setting].components, activity));
  if (anywhere || !isKind('settings', state.app)) return anywhere;
  const ids = new Set(elements.map(({ id }) => bareId(id)));
  const className = state.activity?.split(/[.$]/).at(-1) ?? '';
  const recognized = SETTINGS.find((setting) => {
    const { activities, ids: telling } = SCREENS[setting];
    return matchesAny(activities, className) || telling.some((id) => ids.has(id));
  });
  return (
    recognized ?? titled(title) ?? titled(dialog?.[0] ?? '') ?? (hasDeveloperTerms(elements) ? 'developer' : undefined)
  );
}

/** Most pages share one activity and one set of ids, but no language translates these abbreviations. */
function hasDeveloperTerms(elements: Element[]): boolean {
  const words = new Set(elements.flatMap(({ labels }) => labels.flatMap(read)));
  return signs.developerTerms.filter((term) => words.has(term)).length >= 2;
}

/** Only a row's title counts: the summary under "Security" mentions the screen lock, and is not it. */
function openedBy(element: Element, { state, elements }: Screen): Setting | undefined {
  if (!isKind('settings', state.app) || element.role === 'field') return undefined;
  const byId = SETTINGS.find((setting) => SCREENS[setting].entries.includes(bareId(element.id)));
  // A switch or a gear at the end of a row belongs to that row.
  const row = elements.find((other) => other.row && isLevelWith(element, other));
  return byId ?? titled(element.labels[0] ?? element.label) ?? titled(row?.labels[0] ?? '');
}

function titled(title: string): Setting | undefined {
  return isShort(title) ? VOCABULARY.settings.findAll(read(title))[0]?.tag : undefined;
}

function bareId(id: string): string {
  return id.slice(id.indexOf('/') + 1);
}
