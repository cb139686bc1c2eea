import { isDeepStrictEqual } from 'node:util';
import {
  centreOf,
  type Direction,
  intersection,
  type Point,
  pictureSize,
  type Rect,
  scalePoint,
} from '../../../shared/geometry';
import type { Observation } from '../../observe/observer';
import type { ActionOf } from '../../policy/action';
import { assess } from '../../policy/assess';
import { layerAt } from '../../screen/build/layers';
import { type Screen, type Target, TargetError } from '../../screen/model';
import { scrollGesture } from '../../screen/query/scroll';
import { resolveTarget, touchAt } from '../../screen/query/target';
import { wholeOf } from '../../screen/rects';
import { renderSnapshot } from '../../screen/render/text';
import type { Of } from '../format/commands';
import { describeSelector } from '../format/describe';
import type { Selector } from '../format/selector';
import type { Place } from '../format/values';
import { type Driver, SETTLING_MS } from './driver';
import type { Lookup, Match } from './lookup';
import { isWithin } from './select';

const LONG_PRESS_MS = 3000;
/** Two taps that are further apart are not a double tap. */
const DOUBLE_TAP_MS = 300;
/** The most of a scroll's time that one swipe uses up, so that a wait for the person does not. */
const LONGEST_SWIPE_MS = 2000;
/** For `centerElement`, the most of the screen that may lie ahead of a target. */
const CENTRED = 0.7;
/** How near the screen's edge a swipe ends, as a share of the screen. */
const MARGIN = 0.1;
/** Where Maestro starts a swipe on Android, in hundredths of the screen. */
const STARTS: Record<Direction, Point> = {
  up: { x: 50, y: 50 },
  down: { x: 50, y: 20 },
  left: { x: 90, y: 50 },
  right: { x: 10, y: 50 },
};

type Swipe = ActionOf<'swipe'>;

/** A flow's taps and swipes. Each finds its place anew on the screen that the gate judges. */
export class Touches {
  readonly #driver: Driver;
  readonly #lookup: Lookup;

  constructor(driver: Driver, lookup: Lookup) {
    this.#driver = driver;
    this.#lookup = lookup;
  }

  async tap({ press, selector, point, times, delayMs, retry, timeoutMs }: Of<'tap'>): Promise<void> {
    if (selector) await this.#lookup.reach(selector, timeoutMs);
    const count = times === 2 && delayMs <= DOUBLE_TAP_MS ? 2 : 1;
    const holdMs = press === 'long' ? LONG_PRESS_MS : 0;
    const call = { tool: 'tap', arguments: { count, hold_ms: holdMs } };
    const tapOn = (target: Target): ActionOf<'tap'> => ({ kind: 'tap', target, count, holdMs });
    let startedAt = performance.now();
    const first = await this.#driver.act(call, (observation) => tapOn(this.#aim(observation, selector, point)));
    const again = ({ screen }: Observation): ActionOf<'tap'> => tapOn(touchAt(screen, first.action.target.point));
    for (let done = count; done < times; done++) {
      await this.#driver.context.sleep(Math.max(0, startedAt + delayMs - performance.now()));
      startedAt = performance.now();
      await this.#driver.act(call, again);
    }
    const mayRetry = (now: Observation | undefined): boolean =>
      now?.isRead === true && looksSame(first.before, now) && isRoutine(again(now), now.screen);
    if (!retry || !isRoutine(first.action, first.before.screen) || !mayRetry(this.#driver.observation)) return;
    await this.#driver.act(call, (now) => (mayRetry(now) ? again(now) : { kind: 'look' }));
  }

  async swipe({ direction, selector, point, moveMs, timeoutMs }: Of<'swipe'>): Promise<void> {
    if (selector) await this.#lookup.reach(selector, timeoutMs);
    await this.#driver.act({ tool: 'swipe', arguments: { direction } }, (observation) => {
      const { screen } = observation;
      if (!selector) return { ...acrossScreen(screen, direction), moveMs };
      const from = pointIn(boundsOf(this.#refind(selector, observation)), point);
      return { ...towardsEdge(screen, from, direction), moveMs };
    });
  }

  async stroke({ start, end, moveMs }: Of<'stroke'>): Promise<void> {
    const { screen } = await this.#driver.look();
    const [from, to] = [start, end].map((place) => pixelOf(screen, place));
    const call = { tool: 'swipe', arguments: { x: from?.x, y: from?.y, to_x: to?.x, to_y: to?.y } };
    await this.#driver.act(call, ({ screen }) => {
      const whole = wholeOf(screen.state.size);
      return { ...strokeOf(screen, pointIn(whole, start), pointIn(whole, end, true)), moveMs };
    });
  }

  async scrollTo({ direction, selector, moveMs, timeoutMs, centre }: Of<'scroll-to'>): Promise<void> {
    let [spent, stuck] = [0, 0];
    let before: Observation | undefined;
    while (spent < timeoutMs && stuck < 2) {
      const started = performance.now();
      const observation = await this.#driver.look();
      const match = this.#lookup.target(selector, observation);
      if (match && !(centre && wayLeft(observation.screen, centreOf(match.node.bounds), direction) > CENTRED)) return;
      stuck = before && looksSame(before, observation) ? stuck + 1 : 0;
      before = observation;
      const call = { tool: 'swipe', arguments: { direction } };
      await this.#driver.act(call, ({ screen }) => ({ ...acrossList(screen, direction), moveMs }));
      spent += Math.min(performance.now() - started, LONGEST_SWIPE_MS);
    }
    await this.#driver.locate({
      ...this.#lookup.search(selector, SETTLING_MS),
      failure: `Scrolling did not bring ${describeSelector(selector)} into view.`,
    });
  }

  #refind(selector: Selector, observation: Observation): Match {
    const match = this.#lookup.target(selector, observation);
    if (!match) throw new TargetError('The target went away before it could be touched.');
    return match;
  }

  /** The middle of the node, unless something that is no part of it floats there. */
  #aim(observation: Observation, selector: Selector | undefined, place: Place | undefined): Target {
    const { screen } = observation;
    if (!selector) return touchAt(screen, pointIn(wholeOf(screen.state.size), place));
    const match = this.#refind(selector, observation);
    const { node, nodes } = match;
    const point = pointIn(boundsOf(match), place);
    const { element } = node;
    if (place || !element?.control || !element.enabled || !isDeepStrictEqual(element.bounds, node.bounds))
      return touchAt(screen, point);
    const ref = layerAt(screen, point)?.ref;
    const isOwn = nodes.some((each) => ref && each.element?.ref === ref && isWithin(each, node));
    return isOwn ? touchAt(screen, point) : resolveTarget(screen, { ref: element.ref });
  }
}

function isRoutine(action: ActionOf<'tap' | 'swipe'>, screen: Screen): boolean {
  return assess({ ...action, tool: action.kind }, screen, { grants: [] }).effect === 'interact';
}

export function looksSame(...both: [Observation, Observation]): boolean {
  const [a, b] = both.map(({ screen }) => renderSnapshot(screen, { bounds: true }).text);
  return a === b;
}

/** Less any part that lies under a bar. */
function boundsOf({ node: { bounds, element } }: Match): Rect {
  return (element?.showing && intersection(bounds, element.showing)) || bounds;
}

/** With `mayOvershoot`, a place beyond the area stands for its edge. */
function pointIn(area: Rect, place: Place | undefined, mayOvershoot = false): Point {
  if (!place) return centreOf(area);
  const { x, y, percent } = place;
  if (!percent && !mayOvershoot && (x >= area.width || y >= area.height))
    throw new TargetError(`The point ${x}, ${y} lies outside an area of ${area.width} by ${area.height}.`);
  const along = (at: number, length: number): number =>
    Math.min(length - 1, percent ? Math.floor((length * at) / 100) : at);
  return { x: area.x + along(x, area.width), y: area.y + along(y, area.height) };
}

/** The record gives a point in the pixels of a screenshot. */
function pixelOf({ state: { size } }: Screen, place: Place): Point {
  return scalePoint(pointIn(wholeOf(size), place, true), size, pictureSize(size));
}

/** The share of the screen between a point and the edge that the finger moves towards. */
function wayLeft({ state: { size } }: Screen, { x, y }: Point, direction: Direction): number {
  const [across, down] = [x / size.width, y / size.height];
  return { up: down, down: 1 - down, left: across, right: 1 - across }[direction];
}

function strokeOf(screen: Screen, from: Point, to: Point): Swipe {
  return { kind: 'swipe', target: touchAt(screen, from), to, holdMs: 0, scroll: false };
}

function towardsEdge(screen: Screen, from: Point, direction: Direction): Swipe {
  const [axis, side] =
    direction === 'up' || direction === 'down' ? (['y', 'height'] as const) : (['x', 'width'] as const);
  const way = wayLeft(screen, from, direction);
  const travel = Math.round(Math.max(way - MARGIN, way / 2) * screen.state.size[side]);
  const sign = direction === 'up' || direction === 'left' ? -1 : 1;
  return strokeOf(screen, from, { ...from, [axis]: from[axis] + sign * travel });
}

function acrossList(screen: Screen, direction: Direction): Swipe {
  return { kind: 'swipe', ...scrollGesture(screen, direction), holdMs: 0, scroll: true };
}

/** Between Maestro's points, unless the finger would start on the keyboard or could set something off there. */
function acrossScreen(screen: Screen, direction: Direction): Swipe {
  const from = pointIn(wholeOf(screen.state.size), { ...STARTS[direction], percent: true });
  const swipe = layerAt(screen, from)?.kind === 'keyboard' ? undefined : towardsEdge(screen, from, direction);
  return swipe && !screen.covered?.length && isRoutine(swipe, screen) ? swipe : acrossList(screen, direction);
}
