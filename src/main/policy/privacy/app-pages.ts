import pages from '../../../../resources/apps/pages.json';
import type { App } from '../../../shared/device';
import { fold } from '../../../shared/fold';
import type { Element, Screen } from '../../screen/model';
import type { PhoneWindow } from '../../screen/tree';
import { read } from '../risk/label';
import { matchesAny } from '../text';

type Place = Pick<PhoneWindow, 'app' | 'activity'>;
type Page = Record<'apps' | 'activities' | 'titles' | 'controls', string[]>;

/** Apps whose screens are drawn by another package. */
const HOSTED: [owner: string, Page][] = [
  ['com.google.android.apps.credentialmanager', pages.passwords],
  ['com.google.android.apps.walletnfcrel', pages.wallet],
];

function hasActivity({ apps, activities }: Page, { app = '', activity = '' }: Place): boolean {
  return apps.includes(app) && matchesAny(activities, activity);
}

/** Many pages share one activity. A row that only leads to the page has the same words, and does not count. */
function hasWords({ apps, titles, controls }: Page, { state, title, elements }: Screen): boolean {
  if (!apps.includes(state.app ?? '')) return false;
  const isAmong = (words: string[], texts: string[]): boolean => {
    const folded = new Set(words.map(fold));
    return texts.some((text) => folded.has(fold(text)));
  };
  return (
    isAmong(titles, headingsOf(title, elements)) ||
    isAmong(
      controls,
      elements.flatMap(({ labels }) => labels),
    )
  );
}

function headingsOf(title: string, elements: Element[]): string[] {
  return [title, ...elements.flatMap(({ control, labels }) => (control ? [] : labels))];
}

export function ownerOfActivity(place: Place): string | undefined {
  return HOSTED.find(([, page]) => hasActivity(page, place))?.[0];
}

export function ownerByWords(screen: Screen): string | undefined {
  return HOSTED.find(([, page]) => hasWords(page, screen))?.[0];
}

/** Whether this app has pages that only their words tell from its others. */
export function hostsPages(app: string | undefined): boolean {
  return [pages.passwords, pages.wallet, pages.history].some(({ apps }) => apps.includes(app ?? ''));
}

export function isHistory(screen: Screen): boolean {
  const { state } = screen;
  return (
    [state, ...state.windows].some((place) => hasActivity(pages.history, place)) || hasWords(pages.history, screen)
  );
}

function isCalled({ id, name }: App, texts: string[]): boolean {
  return texts.some((text) => [fold(name), fold(id)].includes(fold(text)));
}

function isMentioned({ name }: App, texts: string[]): boolean {
  const words = read(name).join(' ');
  return words !== '' && texts.some((text) => ` ${read(text).join(' ')} `.includes(` ${words} `));
}

/** The blocked app that a page or a dialog is about. App info and the pages under it are headed by the app's name. */
export function subjectOf(screen: Screen): App | undefined {
  const { blockedApps, title, elements, dialog = [] } = screen;
  if (!blockedApps) return undefined;
  // In notification history, the row with an app's name holds its notification too.
  const names = isHistory(screen) ? elements.flatMap(({ labels }) => labels) : headingsOf(title, elements);
  return blockedApps.find((app) => isCalled(app, names) || isMentioned(app, dialog));
}

/** The blocked app whose row, in a list of apps, an input would land in. A switch at its end belongs to it. */
export function rowOwner(aim: Element[], { blockedApps, elements }: Screen): App | undefined {
  const rows = elements.filter((other) => other.row && aim.some((element) => isLevelWith(element, other)));
  const labels = [...aim, ...rows].flatMap((element) => element.labels);
  return blockedApps?.find((app) => isCalled(app, labels));
}

export function isLevelWith({ bounds }: Element, row: Element): boolean {
  return row.bounds.y <= bounds.y && row.bounds.y + row.bounds.height >= bounds.y + bounds.height;
}
