import { centreOf, type Point, pictureSize, scalePoint } from '../../shared/geometry';
import type { ActionOf } from '../policy/action';
import { type Screen, type Selector, TargetError } from '../screen/model';
import { findByRef } from '../screen/query/find';
import { reachableBounds, resolveTarget, screenPoint } from '../screen/query/target';
import { bottomOf, wholeOf } from '../screen/rects';

/** Shares of the screen's height. A finger that starts nearer an edge opens the shade or goes home. */
const EDGE = 0.08;
/** How far each finger is from the middle, when they are apart and when they are together. */
const [FAR, NEAR] = [0.22, 0.03];

/** Two fingers, one above the other, around a point, the middle of the element `ref`, or the middle of the screen. */
export function pinchAction(screen: Screen, way: 'in' | 'out', { ref, x, y }: Selector): ActionOf<'swipe'> {
  const { size } = screen.state;
  const area = ref === undefined ? wholeOf(size) : reachableBounds(screen, findByRef(screen, ref));
  const centre = x === undefined || y === undefined ? centreOf(area) : screenPoint(screen, { x, y });
  const top = Math.max(area.y, size.height * EDGE);
  const bottom = Math.min(bottomOf(area), size.height * (1 - EDGE));
  const near = size.height * NEAR;
  const far = Math.min(size.height * FAR, 0.9 * (centre.y - top), 0.9 * (bottom - centre.y));
  if (far < 2 * near) throw new TargetError('There is no room to pinch there. Name a larger element, or give x and y.');
  const [start, end] = way === 'in' ? [far, near] : [near, far];
  const at = (offset: number): Point => ({ x: centre.x, y: Math.round(centre.y + offset) });
  const finger = (side: number): Pick<ActionOf<'swipe'>, 'target' | 'to'> => ({
    target: resolveTarget(screen, scalePoint(at(side * start), size, pictureSize(size))),
    to: at(side * end),
  });
  return { kind: 'swipe', ...finger(-1), pinch: { way, ...finger(1) }, holdMs: 0, scroll: false };
}
