import { intersection, type Rect } from '../../../shared/geometry';
import type { Element, Screen } from '../../screen/model';
import { areLevel } from '../../screen/rects';

/** As a share of the screen's height. Anything taller is a page, and what stands on it says nothing of it. */
const TALLEST_WRAPPER = 0.25;
/** As a share of the screen's short side: about 12 dp, a quarter of the smallest size meant for a finger. */
const SPECK = 0.03;

function encloses(outer: Rect, inner: Rect): boolean {
  const shared = intersection(outer, inner);
  return shared?.width === inner.width && shared.height === inner.height;
}

/** The fields and labelled elements within an unlabelled control. Some toolkits make every layout box clickable. */
export function wrappedBy(element: Element, { elements, state }: Screen): Element[] {
  const isBox = element.role === 'group' && element.label === '' && !element.masked;
  if (!isBox || element.bounds.height > state.size.height * TALLEST_WRAPPER) return [];
  return elements.filter(
    (other) =>
      (other.label !== '' || other.role === 'field') &&
      !other.obscured &&
      !other.pictured &&
      encloses(element.bounds, other.bounds),
  );
}

/** For a hairline or a dot, too small to be a control of its own: the boxes that it is part of, from the inside out. */
export function boxesAround(element: Element, { elements, state: { size } }: Screen): Element[] {
  const { width, height } = element.bounds;
  const isPlain = element.role === 'group' || element.role === 'image';
  if (!isPlain || Math.min(width, height) >= SPECK * Math.min(size.width, size.height)) return [];
  return elements
    .filter((other) => other !== element && other.control && encloses(other.bounds, element.bounds))
    .filter(({ bounds }) => bounds.height <= size.height * TALLEST_WRAPPER)
    .sort((a, b) => a.bounds.width * a.bounds.height - b.bounds.width * b.bounds.height);
}

export function isWithin(element: Element, { elements }: Screen, isHolder: (other: Element) => boolean): boolean {
  return elements.some((other) => isHolder(other) && encloses(other.bounds, element.bounds));
}

/** The field on a control's line, as a chat's draft is beside Send. */
export function fieldBeside({ bounds }: Element, elements: Element[]): Element | undefined {
  return elements.find((other) => other.role === 'field' && areLevel(other.bounds, bounds));
}
