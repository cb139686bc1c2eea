import { isRemoteKey, type Key } from '../../../shared/device';
import { directionOf, type Point, type Size } from '../../../shared/geometry';
import { quote } from '../../system/json-document';
import { DeviceError, type Input } from '../device';
import type { Values } from './client';
import { type Call, type UpstreamMap, uses, type Verb } from './map';

/** What a shell, or a program's own options, could take for more than text. It applies unless the map knows better. */
const UNSAFE = {
  type: String.raw`^-|[^\p{L}\p{M}\p{N} _.,:/@+=-]`,
  openUrl: String.raw`^-|[^\w.,:/@+=%?#~-]`,
};
/** How far across its own direction a swipe may stray, for a server that swipes only along the axes. */
const SLANT = 0.2;

export interface Step {
  call: Call;
  values: Values;
  /** How long the input itself takes. */
  extraMs: number;
}

export function verbOf(map: UpstreamMap, verb: Verb): Call {
  const call = map.verbs[verb];
  if (!call) throw new DeviceError(`${map.name} cannot do that here: its map has no ${verb}.`);
  return call;
}

export function keyCall(map: UpstreamMap, key: Key): Call {
  const call = key === 'recents' || isRemoteKey(key) ? undefined : map.keys?.[key];
  if (call) return call;
  throw new DeviceError(`${map.name} has no ${key} key. It has: ${Object.keys(map.keys ?? {}).join(', ') || 'none'}.`);
}

export function noPinch({ name }: UpstreamMap): DeviceError {
  return new DeviceError(`${name} moves only one finger, so it cannot pinch. Try a double tap.`);
}

/** Servers hand text on to shells and command lines, and not all of them quote it. */
export function checkCarried(map: UpstreamMap, verb: keyof typeof UNSAFE, text: string): void {
  verbOf(map, verb);
  const [unsafe] = /\p{Cc}/u.exec(text) ?? new RegExp(map.verbs[verb]?.refuse ?? UNSAFE[verb], 'u').exec(text) ?? [];
  if (unsafe === undefined) return;
  throw new DeviceError(
    `${quote(unsafe)} cannot be sent there through ${map.name}, which might not treat it as text. Nothing was sent.`,
  );
}

/** The call that gives an input. `place` turns a point of the screen into the server's own space. */
export function stepFor(map: UpstreamMap, input: Input, place: (point: Point) => Point): Step {
  switch (input.kind) {
    case 'tap': {
      const { count, holdMs } = input;
      if (count > (holdMs > 0 ? 1 : 2)) throw new DeviceError(`${map.name} can tap once or twice, or hold once.`);
      const verb = (holdMs > 0 && 'longPress') || (count === 2 ? 'doubleTap' : 'tap');
      return { call: verbOf(map, verb), values: { ...place(input.point), ms: holdMs }, extraMs: holdMs };
    }
    case 'swipe':
      if (input.moveMs !== undefined) throw new DeviceError(`${map.name} cannot be told how long a swipe takes.`);
      return swipeStep(map, place(input.from), place(input.to), input.holdMs);
    case 'pinch':
      throw noPinch(map);
    case 'text':
      return { call: verbOf(map, 'type'), values: { text: input.text }, extraMs: 50 * input.text.length };
    case 'key':
      return { call: keyCall(map, input.key), values: {}, extraMs: 0 };
    case 'clear':
      throw new DeviceError(`${map.name} cannot empty a field.`);
  }
}

function swipeStep(map: UpstreamMap, from: Point, to: Point, holdMs: number): Step {
  const call = verbOf(map, holdMs > 0 ? 'drag' : 'swipe');
  const [across, down] = [Math.abs(to.x - from.x), Math.abs(to.y - from.y)];
  const distance = Math.max(across, down);
  // With no distance, a server swipes one of its own choosing.
  if (!uses(call, 'toX') && (distance === 0 || Math.min(across, down) > SLANT * distance)) {
    throw new DeviceError(`${map.name} swipes only straight up, down, left or right.`);
  }
  const values = { ...from, toX: to.x, toY: to.y, direction: directionOf(from, to), distance, ms: holdMs };
  return { call, values, extraMs: holdMs };
}

/** Whole numbers, but for a space of fractions. */
export function placeIn(space: Size, screen: Size, { x, y }: Point): Point {
  const along = (at: number, from: number, to: number): number =>
    to === 1 ? at / from : Math.min(to - 1, Math.round((at * to) / from));
  return { x: along(x, screen.width, space.width), y: along(y, screen.height, space.height) };
}
