import { centreOf, pictureSize, type Size, scalePoint } from '../../../shared/geometry';
import { hasPlainRole } from '../build/drafts';
import type { Element } from '../model';
import { shortId } from '../query/nodes';
import { bottomOf, rightOf } from '../rects';
import { quote } from '../wording';

/** Quoted, a piece is at most nine times this long, so that it always fits on a page. */
const PIECE = /.{1,1000}/gsu;
const LONGEST_LINE = 10_000;
const REGIONS = ['top left', 'top', 'top right', 'left', 'middle', 'right', 'bottom left', 'bottom', 'bottom right'];

/** The lines of an element: one, unless its text is too long for a page. */
export function linesOf(element: Element, screen: Size, withBounds = false): string[] {
  const place = withBounds ? boundsOf(element, screen) : needsPlace(element) ? regionOf(element, screen) : undefined;
  const lines: string[] = [];
  let line = `[${element.ref}]`;
  for (const word of [...wordsOf(element), ...(place ? [place] : [])]) {
    if (line.length + word.length > LONGEST_LINE) {
      lines.push(line);
      line = `[${element.ref}] continued`;
    }
    line += ` ${word}`;
  }
  return [...lines, line];
}

/** An element does not change once built, and is worded for the record, for its reply, and again for the next. */
const worded = new WeakMap<Element, readonly string[]>();

/** All that a line says but the element's ref and place. */
export function wordsOf(element: Element): readonly string[] {
  const words = worded.get(element) ?? describe(element);
  worded.set(element, words);
  return words;
}

function describe(element: Element): string[] {
  const value = element.value ? quoted(element.value).map((piece) => `value=${piece}`) : [];
  const id = element.label === '' ? shownId(element) : undefined;
  return [
    ...roleWords(element),
    ...shownLabels(element).flatMap(quoted),
    ...(id ? [`#${id}`] : []),
    ...value,
    ...statesOf(element),
  ];
}

/** Plain text needs no word. A control that the app gave no role gets none here: `clickable` is all that is known. */
function roleWords(element: Element): string[] {
  if (element.role === 'text' && !element.control) return [];
  if (!element.control || !hasPlainRole(element)) return [element.role];
  return element.role === 'image' ? ['clickable', 'image'] : ['clickable'];
}

/** Leaves out a label that one of the first two, which are the element's own, already spells out. */
export function shownLabels({ labels }: Element): string[] {
  const own = labels.slice(0, 2);
  return labels.filter((label) => !own.some((other) => other !== label && spellsOut(other, label)));
}

export function shownId({ id }: Element): string | undefined {
  const name = shortId(id);
  return /^[\w.-]{1,48}$/.test(name) && !name.endsWith('_obfuscated') ? name : undefined;
}

function spellsOut(whole: string, part: string): boolean {
  const at = whole.indexOf(part);
  return (
    at >= 0 &&
    /^\s?$/.test(whole.charAt(at - 1)) &&
    /^(\s|[,.](\s|$)|$)/.test(whole.slice(at + part.length, at + part.length + 2))
  );
}

function quoted(text: string): string[] {
  return (text.match(PIECE) ?? []).map(quote);
}

function statesOf(element: Element): string[] {
  const states = [
    element.password && 'password',
    element.checked !== undefined && (element.checked ? 'checked' : 'unchecked'),
    element.selected && element.control && 'selected',
    element.focused && element.control && 'focused',
    element.scrollable && element.role !== 'list' && 'scrollable',
    !element.enabled && element.control && 'disabled',
    element.obscured,
    element.pictured && (element.pictured === 'legible' ? 'from picture' : 'from picture, unsure'),
  ];
  return states.filter((state) => typeof state === 'string');
}

function needsPlace({ label, control, value }: Element): boolean {
  return control && label === '' && !value;
}

function regionOf({ bounds }: Element, screen: Size): string {
  const { x, y } = centreOf(bounds);
  const third = (at: number, length: number): number => Math.max(0, Math.min(2, Math.floor((3 * at) / length)));
  return REGIONS[third(y, screen.height) * 3 + third(x, screen.width)] ?? '';
}

function boundsOf({ bounds }: Element, screen: Size): string {
  const start = scalePoint(bounds, screen, pictureSize(screen));
  const end = scalePoint({ x: rightOf(bounds), y: bottomOf(bounds) }, screen, pictureSize(screen));
  return `(${start.x},${start.y})-(${end.x},${end.y})`;
}
