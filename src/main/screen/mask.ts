import { mapTexts } from '../system/map-texts';
import type { Element, Screen } from './model';
import { distinct } from './wording';

/** What stands in place of a text that holds a secret. */
export const HIDDEN = '[secret]';
/** What stands in place of a private value that the agent has no way to use. */
export const REDACTED = '[redacted]';

const HANDLE = /code:\d+/.source;
const MARKER = new RegExp(String.raw`\[(?:secret|redacted|${HANDLE})\]`, 'g');
const SHOWN_HANDLE = new RegExp(String.raw`\[${HANDLE}\]`, 'g');
const LONE_HANDLE = new RegExp(String.raw`^\[?(${HANDLE})\]?$`);
/** A shorter text turns up inside others by chance. */
const SHORTEST_SEARCHED = 4;

/** One text of a screen: a label, or a field's content. */
export interface ShownText {
  text: string;
  element: Element;
  isValue: boolean;
}

export interface Masked {
  screen: Screen;
  /** The elements whose pixels show what was hidden. */
  changed: Element[];
  /** Masks any other text that was taken from the same screen. */
  hide(text: string): string;
}

export function isMasked(text: string): boolean {
  return text.search(MARKER) >= 0;
}

/** The name by which an agent types a one-time code that it may not read. */
export function handleFor(number: number): string {
  return `code:${number}`;
}

/** What stands in place of the code. */
export function codeMarker(handle: string): string {
  return `[${handle}]`;
}

/** The handle that is the whole of this text. Agents copy one with or without its brackets. */
export function asHandle(text: string): string | undefined {
  return LONE_HANDLE.exec(text)?.[1];
}

/** The markers of one-time codes in a text, such as `[code:1]`. */
export function handlesIn(text: string): string[] {
  return distinct(text.match(SHOWN_HANDLE) ?? []);
}

/** In reading order. */
export function textsOn({ elements }: Screen): ShownText[] {
  return elements.flatMap((element) => [
    ...element.labels.map((text) => ({ text, element, isValue: false })),
    ...(element.value ? [{ text: element.value, element, isValue: true }] : []),
  ]);
}

/**
 * Puts `replacements` in place of the screen's texts, one for each of `textsOn`. Every other text in it, such as the
 * title, is derived from those, and is masked to match. `hideKnown` gets the last word on each.
 */
export function maskScreen(screen: Screen, replacements: string[], hideKnown: (text: string) => string): Masked {
  const texts = textsOn(screen).map((shown, at) => ({ ...shown, replacement: replacements[at] ?? HIDDEN }));
  const changes = texts.filter(({ text, replacement }) => text !== replacement);
  const replaced = new Map(changes.map(({ text, replacement }) => [text, replacement]));
  const searched = [...replaced].filter(([text]) => text.length >= SHORTEST_SEARCHED);
  searched.sort(([a], [b]) => b.length - a.length);
  const hideLong = (text: string): string =>
    hideKnown(searched.reduce((rest, [old, replacement]) => rest.replaceAll(old, () => replacement), text));
  const hideDerived = (text: string): string =>
    hideLong(text)
      .split(', ')
      .map((part) => replaced.get(part) ?? part)
      .join(', ');

  const byElement = Map.groupBy(texts, ({ element }) => element);
  const changed = new Set(changes.map(({ element }) => element));
  const elements = screen.elements.map((element): Element => {
    const id = hideKnown(element.id) === element.id ? element.id : '';
    const derived = { ...element, id, ...(element.context && { context: hideDerived(element.context) }) };
    return changed.has(element) ? withTexts(derived, byElement.get(element) ?? []) : derived;
  });
  // Policy needs these as they are, and none of them is shown.
  const { state, layers, blockedApps, page, elements: _, ...derived } = screen;
  return {
    screen: { ...mapTexts(derived, hideDerived), state, layers, blockedApps, page, elements },
    changed: elements.filter((_element, at) => changed.has(screen.elements[at] as Element)),
    hide: hideLong,
  };
}

function withTexts(element: Element, texts: (ShownText & { replacement: string })[]): Element {
  const labels = texts.flatMap(({ isValue, replacement }) => (isValue ? [] : replacement));
  const value = texts.find(({ isValue }) => isValue)?.replacement ?? element.value;
  const label = labels[element.labels.indexOf(element.label)] ?? distinct(labels).join(', ');
  const isGone = texts.some(
    ({ text, replacement }) => text !== replacement && replacement.replace(MARKER, '').trim() === '',
  );
  return {
    ...element,
    label,
    labels: distinct(labels),
    ...(value !== undefined && { value }),
    ...(isGone && { masked: true }),
  };
}
