import { type Point, type Size, scalePoint } from '../../shared/geometry';
import type { ManualInput } from '../../shared/mirror';
import type { Input } from './device';

type Touch = Extract<ManualInput, { kind: 'touch' }>;
type WheelDelta = { right: number; down: number };

/** A whole gesture, which only needs the size of the screen to become an input. */
export type Gesture = (screen: Size) => Input;

const WHOLE = { width: 1, height: 1 };
/** In fractions of the screen. */
const TAP_SLOP = 0.015;
const SCROLL_PER_NOTCH = 0.12;
const LONG_PRESS_MS = 400;

/** The pixel at these fractions of the screen. */
export function within({ x, y }: Point, screen: Size): Point {
  const point = scalePoint({ x: Math.max(0, x), y: Math.max(0, y) }, WHOLE, screen);
  return { x: Math.min(point.x, screen.width - 1), y: Math.min(point.y, screen.height - 1) };
}

function distance(a: Point, b: Point): number {
  return Math.hypot(a.x - b.x, a.y - b.y);
}

function swipe(from: Point, to: Point, holdMs: number): Gesture {
  return (screen) => ({ kind: 'swipe', from: within(from, screen), to: within(to, screen), holdMs });
}

/** Gathers the person's touches and wheel into taps and swipes, for a phone that takes only whole gestures. */
export class Gestures {
  #finger: { from: Point; at: number; movedAt?: number } | undefined;
  #turning: WheelDelta = { right: 0, down: 0 };

  get fingerDown(): boolean {
    return this.#finger !== undefined;
  }

  /** Gives the gesture once the finger lifts. */
  touch(input: Touch, at: number): Gesture | undefined {
    if (input.phase === 'down') this.#finger = { from: input, at };
    const finger = this.#finger;
    if (!finger) return undefined;
    if (distance(finger.from, input) >= TAP_SLOP) finger.movedAt ??= at;
    if (input.phase !== 'up') return undefined;
    this.#finger = undefined;
    const rested = (finger.movedAt ?? at) - finger.at;
    const holdMs = rested >= LONG_PRESS_MS ? Math.min(rested, 5000) : 0;
    if (finger.movedAt !== undefined) return swipe(finger.from, input, holdMs);
    return (screen) => ({ kind: 'tap', point: within(finger.from, screen), count: 1, holdMs });
  }

  turn({ right, down }: WheelDelta): void {
    this.#turning = { right: this.#turning.right + right, down: this.#turning.down + down };
  }

  takeWheelDelta(): WheelDelta {
    const turning = this.#turning;
    this.#turning = { right: 0, down: 0 };
    return turning;
  }

  /** Wheel events come faster than swipes can be sent, so each swipe covers all that have built up. */
  scroll(point: Point): Gesture | undefined {
    if (Math.hypot(this.#turning.right, this.#turning.down) < 0.5) return undefined;
    const { right, down } = this.takeWheelDelta();
    const moved = (from: number, notches: number): number =>
      Math.max(0, Math.min(1, from - notches * SCROLL_PER_NOTCH));
    const end = { x: moved(point.x, right), y: moved(point.y, down) };
    // The phone would take a very short swipe for a tap.
    return distance(point, end) < 3 * TAP_SLOP ? undefined : swipe(point, end, 0);
  }
}
