import { centreOf, type Direction, intersection, type Point, type Rect } from '../../../shared/geometry';
import { layerAt, receiverAt } from '../build/layers';
import { type Element, type Screen, type Target, TargetError } from '../model';
import { freeParts, shareOf, wholeOf } from '../rects';
import { findByRef } from './find';
import { reachableBounds } from './target';

/** Shares of the screen. A swipe from nearer an edge goes back, goes home or opens the shade. */
const EDGE = { x: 0.1, y: 0.08 };
/** The share of the area that the finger crosses. What is left stays in view, so that no row is skipped. */
const TRAVEL = 0.6;
/** In screen pixels. A shorter swipe is within Android's touch slop on a dense screen, and would be a tap. */
const SHORTEST = 48;
/** Where across the area to try starting, as shares of it. */
const LANES = [0.5, 0.3, 0.7, 0.1, 0.9];

export interface Gesture {
  target: Target;
  to: Point;
}

/**
 * A swipe in which the finger moves in `direction`, over the element `ref` or else the main list.
 * The target is the list where that is sure to take the swipe. Otherwise it is what lies under the finger, which may
 * slide or be dismissed.
 */
export function scrollGesture(screen: Screen, direction: Direction, ref?: string): Gesture {
  const vertical = direction === 'up' || direction === 'down';
  const named = ref === undefined ? undefined : findByRef(screen, ref);
  const subject = named ? subjectFor(screen, named, vertical) : mainList(screen, vertical);
  const area = clearArea(screen, subject ? reachableBounds(screen, subject) : pageBounds(screen));
  if (!area || (vertical ? area.height : area.width) * TRAVEL < SHORTEST) {
    throw new TargetError('There is no room to swipe there. Hide the keyboard, name a larger element, or use x and y.');
  }
  const strokes = LANES.map((lane) => strokeIn(area, direction, lane));
  const [point, to] = strokes.find(([start]) => !wouldSlide(screen, start, subject)) ?? strokeIn(area, direction, 0.5);
  const layer = layerAt(screen, point);
  const receiver = receiverAt(screen, point);
  const underWindow = layer?.kind === 'opaque' && layer.ref === undefined;
  const mayBeTaken = vertical ? wouldSlide(screen, point, subject) : receiver?.control;
  const element = subject?.scrollable && !underWindow && !mayBeTaken ? subject : receiver;
  return { target: element ? { point, element } : { point }, to };
}

function scrollables(screen: Screen): Element[] {
  return screen.elements.filter(({ scrollable, obscured }) => scrollable && !obscured);
}

function sizeOf({ bounds }: Element): number {
  return bounds.width * bounds.height;
}

/** Up or down on a row means its list. Sideways it means the row itself, which is how rows are archived. */
function subjectFor(screen: Screen, named: Element, vertical: boolean): Element {
  reachableBounds(screen, named);
  if (named.role === 'list' || named.role === 'web' || named.role === 'slider' || !vertical) return named;
  const around = scrollables(screen).filter((list) => !list.control && shareOf(list.bounds, named.bounds) > 0.5);
  return around.sort((a, b) => sizeOf(a) - sizeOf(b))[0] ?? named;
}

/** A strip of chips does not scroll up or down. */
function mainList(screen: Screen, vertical: boolean): Element | undefined {
  const tallEnough = ({ bounds }: Element): boolean => !vertical || bounds.height > screen.state.size.height / 6;
  return scrollables(screen)
    .filter((element) => !element.control && tallEnough(element))
    .sort((a, b) => sizeOf(b) - sizeOf(a))[0];
}

function pageBounds(screen: Screen): Rect {
  const window = screen.layers.find(({ kind, ref }) => kind === 'floor' && ref === undefined);
  return screen.dialog && window ? window.bounds : wholeOf(screen.state.size);
}

function clearArea(screen: Screen, bounds: Rect): Rect | undefined {
  const { width, height } = screen.state.size;
  const [x, y] = [Math.ceil(width * EDGE.x), Math.ceil(height * EDGE.y)];
  const inner = intersection(bounds, { x, y, width: width - 2 * x, height: height - 2 * y });
  if (!inner) return undefined;
  const windows = screen.layers.filter(({ kind, ref }) => kind === 'keyboard' || (kind === 'opaque' && !ref));
  const keyboards = windows.filter(({ kind }) => kind === 'keyboard');
  const clearOf = (layers: typeof windows): Rect | undefined =>
    freeParts(
      inner,
      layers.map((layer) => layer.bounds),
    )[0];
  return clearOf(windows) ?? clearOf(keyboards);
}

function strokeIn(area: Rect, direction: Direction, lane: number): [Point, Point] {
  const centre = centreOf(area);
  const sign = direction === 'up' || direction === 'left' ? -1 : 1;
  const at = (share: number): Point =>
    direction === 'up' || direction === 'down'
      ? { x: Math.floor(area.x + area.width * lane), y: Math.round(centre.y + sign * share * area.height) }
      : { x: Math.round(centre.x + sign * share * area.width), y: Math.floor(area.y + area.height * lane) };
  return [at(-TRAVEL / 2), at(TRAVEL / 2)];
}

function wouldSlide(screen: Screen, point: Point, subject: Element | undefined): boolean {
  const receiver = receiverAt(screen, point);
  return receiver !== subject && (receiver?.role === 'slider' || receiver?.role === 'switch');
}
