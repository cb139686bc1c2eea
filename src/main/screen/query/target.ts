import {
  centreOf,
  contains,
  intersection,
  type Point,
  pictureSize,
  type Rect,
  scalePoint,
} from '../../../shared/geometry';
import { layerAt, receiverAt } from '../build/layers';
import { type Element, type Layer, type Screen, type Selector, type Target, TargetError } from '../model';
import { freeParts, wholeOf } from '../rects';
import { describeElement } from '../render/text';
import { findByRef, findByText } from './find';
import { pointOfCell } from './grid';

/** In screen pixels. A sliver narrower than this is a rounding error between two neighbours. */
const NARROWEST = 6;
const HIDE_KEYBOARD = 'Press the key hide_keyboard first.';

const WAYS_OUT: Record<NonNullable<Element['obscured']>, string> = {
  'under keyboard': `is under the keyboard. ${HIDE_KEYBOARD}`,
  'under bar': 'is under a bar. Swipe to bring it into view.',
  'under pop-up': 'is under a pop-up. Close that first, or take a screenshot and use x and y.',
  'off screen': 'is off the screen. Swipe to bring it into view.',
  'behind dialog': 'is behind a dialog. Answer or close the dialog first.',
};

export function resolveTarget(screen: Screen, selector: Selector): Target {
  return targetAt(screen, landingPoint(screen, selector));
}

/** `point` is in screen pixels. */
export function touchAt(screen: Screen, point: Point): Target {
  if (layerAt(screen, point)?.kind === 'keyboard') {
    throw new TargetError(`That point is under the keyboard. ${HIDE_KEYBOARD} To enter text, use type.`);
  }
  const element = receiverAt(screen, point);
  return element ? { point, element } : { point };
}

/** As `touchAt`, but a disabled control is refused. */
export function targetAt(screen: Screen, point: Point): Target {
  const target = touchAt(screen, point);
  const { element } = target;
  if (element?.control && !element.enabled) {
    throw refusal(element, 'is disabled. Something else on the screen may have to be filled in or chosen first.');
  }
  return target;
}

export function focusedField(screen: Screen): Element | undefined {
  return screen.elements.find((element) => hasFocus(element) && element.role === 'field');
}

/** A list or a web view reports the focus along with the control in it that really has it. */
export function focusedElement(screen: Screen): Element | undefined {
  const focused = screen.elements.filter(hasFocus);
  return focusedField(screen) ?? focused.findLast(({ control }) => control) ?? focused.at(-1);
}

/** A point of a screenshot, in screen pixels. */
export function screenPoint(screen: Screen, point: Point): Point {
  const { size } = screen.state;
  const picture = pictureSize(size);
  if (!contains(wholeOf(picture), point)) {
    throw new TargetError(
      `${point.x},${point.y} is off the screen. Coordinates are pixels of the screenshot, which is ${picture.width} by ${picture.height}.`,
    );
  }
  const { x, y } = scalePoint(point, picture, size);
  return { x: Math.min(x, size.width - 1), y: Math.min(y, size.height - 1) };
}

/** The part of an element that is on the screen, if a finger can get there. */
export function reachableBounds(screen: Screen, element: Element): Rect {
  const bounds = intersection(element.showing ?? element.bounds, wholeOf(screen.state.size));
  if (element.obscured || !bounds) throw refusal(element, WAYS_OUT[element.obscured ?? 'off screen']);
  return bounds;
}

function hasFocus({ focused, obscured }: Element): boolean {
  return focused && obscured !== 'behind dialog';
}

function landingPoint(screen: Screen, { ref, text, cell, x, y }: Selector): Point {
  if ([ref, text, cell, x ?? y].filter((way) => way !== undefined).length !== 1) {
    throw new TargetError('Name the target in exactly one way: ref, text, cell, or x and y.');
  }
  if (ref !== undefined) return pointOn(screen, findByRef(screen, ref));
  if (text !== undefined) return pointOn(screen, findByText(screen, text));
  if (cell !== undefined) return pointOfCell(screen.state.size, cell);
  if (x === undefined || y === undefined) throw new TargetError('Give both x and y.');
  return screenPoint(screen, { x, y });
}

/** Under a window that the tree does not describe there is still a point to offer, though its receiver is unknown. */
function pointOn(screen: Screen, element: Element): Point {
  const bounds = reachableBounds(screen, element);
  const own = screen.layers.findIndex(({ ref }) => ref === element.ref);
  const inFront = (own < 0 ? screen.layers.filter(({ kind }) => kind !== 'floor') : screen.layers.slice(0, own)).filter(
    (layer) => layer.kind !== 'content' && intersection(layer.bounds, bounds),
  );
  const known = inFront.filter(({ kind, ref }) => kind !== 'opaque' || ref !== undefined);
  const point = freePoint(bounds, inFront) ?? freePoint(bounds, known);
  if (point) return point;
  if (known.some(({ kind }) => kind === 'keyboard')) throw refusal(element, WAYS_OUT['under keyboard']);
  const cover = screen.elements.find(({ ref }) => ref === layerAt(screen, centreOf(bounds))?.ref);
  const other = cover === element ? undefined : cover;
  const problem = `is covered by ${other?.ref ?? 'something else'}, which would get the touch.`;
  throw refusal(element, `${problem} Name that instead, or move it away first.`, other);
}

function freePoint(bounds: Rect, covers: Layer[]): Point | undefined {
  const holes = covers.map((layer) => layer.bounds);
  const centre = centreOf(bounds);
  const fingertip = { x: centre.x - NARROWEST, y: centre.y - NARROWEST, width: 2 * NARROWEST, height: 2 * NARROWEST };
  if (!holes.some((hole) => intersection(hole, fingertip))) return centre;
  const [roomiest] = freeParts(bounds, holes);
  return roomiest && Math.min(roomiest.width, roomiest.height) >= NARROWEST ? centreOf(roomiest) : undefined;
}

function refusal(element: Element, problem: string, other?: Element): TargetError {
  const named = [element, other].flatMap((each) => (each ? `${each.ref} is ${describeElement(each)}.` : []));
  return new TargetError(`${element.ref} ${problem}`, named.join(' '));
}
