import { intersection, type Rect } from '../../../shared/geometry';
import { bottomOf } from '../rects';
import type { UiNode } from '../tree';
import { tidy } from '../wording';

/** A node, and where it stands in its window. */
export interface Spot {
  node: UiNode;
  parent?: Spot;
  /** In reading order. */
  children: Spot[];
  /** Higher is nearer the finger. */
  z: number;
  /** What the lists around it leave in view. Absent when it is scrolled out of them. */
  visible?: Rect;
  /** The child of the nearest list that this is, or is inside. */
  item?: Spot;
  list?: Spot;
  holdsControls: boolean;
  /** This spot and all inside it are `spots.slice(start, end)` of the window's outline. */
  start: number;
  end: number;
}

export interface Outline {
  root: Spot;
  /** In reading order. */
  spots: Spot[];
}

export function takesTouch(node: UiNode): boolean {
  if (node.role === 'web' || node.role === 'list') return false;
  return node.clickable || node.longClickable || node.role === 'field' || node.role === 'slider';
}

export function isList(node: UiNode): boolean {
  return node.role === 'list' || (node.scrollable && node.role !== 'web' && !takesTouch(node));
}

/** What a node says of itself, apart from a field's content. */
export function textsOf(node: UiNode): string[] {
  const texts = node.role === 'field' ? [node.description, node.hint] : [node.text, node.description];
  return texts
    .filter((text) => text !== '')
    .map(tidy)
    .filter((text) => text !== '');
}

export function outlineOf(window: UiNode): Outline {
  let z = 0;
  const grow = (node: UiNode, parent: Spot | undefined, clip: Rect | undefined): Spot => {
    const visible = clip ? intersection(clip, node.bounds) : node.bounds;
    const spot: Spot = { node, parent, children: [], z: z++, visible, holdsControls: false, start: 0, end: 0 };
    if (parent) placeInList(spot, parent);
    const inner = node.role === 'list' ? (visible ?? clip) : clip;
    spot.children = inReadingOrder(
      node.children.map((child) => grow(child, spot, inner)),
      window.bounds.height,
    );
    spot.holdsControls = spot.children.some((child) => child.holdsControls || takesTouch(child.node));
    return spot;
  };
  const spots: Spot[] = [];
  const number = (spot: Spot): void => {
    spot.start = spots.push(spot) - 1;
    spot.children.forEach(number);
    spot.end = spots.length;
  };
  const root = grow(window, undefined, undefined);
  number(root);
  return { root, spots };
}

/** A page that scrolls has one wrapper around its content, so its items are a level further down. */
function placeInList(spot: Spot, parent: Spot): void {
  spot.list = isList(parent.node) ? parent : parent.list;
  if (!spot.list) return;
  const wrapper = parent === spot.list && !parent.node.collection && parent.node.children.length === 1;
  if (wrapper && spot.node.children.length > 0 && !takesTouch(spot.node)) return;
  spot.item = parent === spot.list ? spot : (parent.item ?? spot);
}

/** From top to bottom. Siblings that stand side by side keep the app's own order, which is right for any script. */
function inReadingOrder(siblings: Spot[], windowHeight: number): Spot[] {
  if (siblings.length < 2) return siblings;
  const spans = siblings.map((spot) => ({ spot, ...spanOf(spot.node.bounds, windowHeight) }));
  const bands: Spot[][] = [];
  let reached = Number.NEGATIVE_INFINITY;
  for (const { spot, top, bottom } of spans.sort((a, b) => a.top - b.top)) {
    if (top >= reached) bands.push([]);
    bands.at(-1)?.push(spot);
    reached = Math.max(reached, bottom);
  }
  return bands.flatMap((band) => band.sort((a, b) => a.z - b.z));
}

/** Content that runs under the bars is read after the top one and before the bottom one. */
function spanOf(bounds: Rect, windowHeight: number): { top: number; bottom: number } {
  if (bounds.height < windowHeight * 0.7) return { top: bounds.y, bottom: bottomOf(bounds) };
  const top = bounds.y + bounds.height / 6;
  return { top, bottom: top + 1 };
}
