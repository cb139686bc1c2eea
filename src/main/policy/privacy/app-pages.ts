import type { App } from '../../../shared/device';
import { fold } from '../../../shared/fold';
import type { Element, Screen } from '../../screen/model';
import { read } from '../risk/label';

function isCalled({ id, name }: App, texts: string[]): boolean {
  return texts.some((text) => [fold(name), fold(id)].includes(fold(text)));
}

function isMentioned({ name }: App, texts: string[]): boolean {
  const words = read(name).join(' ');
  return words !== '' && texts.some((text) => ` ${read(text).join(' ')} `.includes(` ${words} `));
}

/** The blocked app that a page or a dialog is about. App info and the pages under it are headed by the app's name. */
export function subjectOf({ blockedApps, title, elements, dialog = [] }: Screen): App | undefined {
  const headings = [title, ...elements.flatMap(({ control, labels }) => (control ? [] : labels))];
  return blockedApps?.find((app) => isCalled(app, headings) || isMentioned(app, dialog));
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
