import { HIDDEN } from '../../screen/mask';
import type { Element, Screen } from '../../screen/model';
import { appBarDepth, areLevel } from '../../screen/rects';
import { quote, shorten } from '../../screen/wording';

const LONGEST_NAME = 80;
/** Titles of pages that have a box to write in, and are nobody's name. */
const NOT_A_NAME =
  /^(new|edit|add|write|compose|create|select|give|send|contact)\b|^(\d+ )?(comments?|posts?|threads?|repl(y|ies)|feedback|reviews?|messages?|chats?|conversations?|details|search|selected|home|live|story)$/i;

/** For a heading, where it stands unquoted. One with anything that a reader could not see is quoted and escaped. */
export function asName(text: string | undefined): string | undefined {
  if (!text?.trim() || text.includes(HIDDEN)) return undefined;
  const name = shorten(text.trim(), LONGEST_NAME);
  return quote(name) === `"${name}"` ? name : quote(name);
}

export function isLevel(a: Element, b: Element): boolean {
  return areLevel(a.bounds, b.bounds);
}

export function isInBar({ bounds }: Element, { state: { size } }: Screen): boolean {
  return bounds.y < appBarDepth(size);
}

export function fieldsOf({ elements }: Screen): Element[] {
  return elements.filter(({ role, obscured }) => role === 'field' && obscured !== 'behind dialog');
}

/** Whose chat this is, on a page with one field. A title that was a guess counts only if the bar has no other text. */
export function chatName(screen: Screen): string | undefined {
  const { title, heading, dialog, site, elements } = screen;
  const [field, ...others] = fieldsOf(screen);
  if (dialog || site || !field || others.length > 0 || isInBar(field, screen)) return undefined;
  if (NOT_A_NAME.test(title) || /comment|caption|search/i.test(`${field.label} ${field.id}`)) return undefined;
  const inBar = elements.filter((element) => isInBar(element, screen)).flatMap(({ labels }) => labels);
  const rivals = heading?.filter((text) => text !== title && inBar.includes(text) && !isButton(text, screen));
  return inBar.includes(title) && !rivals?.length ? asName(title) : undefined;
}

function isButton(label: string, { elements }: Screen): boolean {
  return elements.some((element) => element.role === 'button' && element.label === label);
}

/** The first text of the row that a control stands in. In an app bar, that would be the page's title. */
export function rowName(control: Element, screen: Screen): string | undefined {
  if (isInBar(control, screen) || !control.context) return undefined;
  const { context } = control;
  return screen.elements
    .filter((other) => other !== control && other.role !== 'button' && isLevel(other, control))
    .flatMap(({ labels }) => labels)
    .find((text) => text.length > 2 && context.startsWith(text));
}
