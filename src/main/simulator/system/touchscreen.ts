import { contains, type Point } from '../../../shared/geometry';
import { boxesAt, labelOf } from '../ui/layout';
import type { Scroll, View } from '../ui/view';
import type { Display } from './display';
import type { InputRoute, PhoneInput } from './inputs';
import type { WindowManager } from './window-manager';
import { STATUS_BAR_HEIGHT, type Window } from './windows';

const SLOP_DP = 8;
const LONG_PRESS_MS = 400;
const FLICK_DP = 60;
const WHEEL_DP = 64;

interface Hit {
  window: Window | undefined;
  control: View | undefined;
  scroll: Scroll | undefined;
  /** Outside a dialog, which takes every touch that the app would have had. */
  outside: boolean;
}

interface Gesture extends Hit {
  start: Point;
  last: Point;
  since: number;
  /** How long the finger rested before it moved. Absent until it has. */
  restedMs?: number;
  second?: { start: Point; last: Point };
}

/** Turns the fingers' events into taps, holds, swipes and pinches. Points are pixels, and times are the sender's. */
export class Touchscreen {
  #gesture: Gesture | undefined;
  readonly #windowManager: WindowManager;
  readonly #display: Display;
  readonly #record: (input: PhoneInput) => void;

  constructor(windowManager: WindowManager, display: Display, record: (input: PhoneInput) => void) {
    this.#windowManager = windowManager;
    this.#display = display;
    this.#record = record;
  }

  down(point: Point, time: number): void {
    this.#gesture = { ...this.#hit(point), start: point, last: point, since: time };
  }

  /** A second finger has come down or moved, which makes the gesture a pinch. */
  secondAt(point: Point): void {
    if (this.#gesture) this.#gesture.second = { start: this.#gesture.second?.start ?? point, last: point };
  }

  move(point: Point, time: number): void {
    const gesture = this.#gesture;
    const display = this.#display;
    if (!gesture || gesture.second) return;
    const distance = Math.hypot(point.x - gesture.start.x, point.y - gesture.start.y) / display.density;
    if (distance > SLOP_DP) gesture.restedMs ??= time - gesture.since;
    if (gesture.restedMs === undefined) return;
    gesture.scroll?.by((gesture.last.y - point.y) / display.density);
    gesture.last = point;
    if (gesture.scroll) display.invalidate();
  }

  up(point: Point, time: number, route: InputRoute): void {
    this.move(point, time);
    const gesture = this.#gesture;
    if (!gesture) return;
    this.#gesture = undefined;
    const seen = { route, ...describe(gesture), point: gesture.start };
    if (gesture.second) {
      const span = (a: Point, b: Point): number => Math.hypot(a.x - b.x, a.y - b.y);
      const scale = span(point, gesture.second.last) / span(gesture.start, gesture.second.start);
      this.#record({ kind: 'pinch', ...seen, scale });
    } else if (gesture.restedMs === undefined) {
      const held = time - gesture.since >= LONG_PRESS_MS;
      this.#record({ kind: held ? 'hold' : 'tap', ...seen });
      this.#press(gesture, held);
    } else {
      this.#record({ kind: gesture.restedMs >= LONG_PRESS_MS ? 'drag' : 'swipe', ...seen, to: point });
      this.#flick(gesture);
    }
    this.#display.invalidate();
  }

  cancel(): void {
    this.#gesture = undefined;
  }

  /** A positive number of notches reveals what is further up. */
  wheel(point: Point, notches: number, route: InputRoute): void {
    const hit = this.#hit(point);
    this.#record({ kind: 'scroll', route, ...describe(hit), point });
    hit.scroll?.by(-notches * WHEEL_DP);
    this.#display.invalidate();
  }

  #hit(pixel: Point): Hit {
    const point = this.#display.fromPixels(pixel);
    const windows = this.#windowManager.awake ? this.#display.windows : [];
    const window = windows.findLast(({ type, root }) => type === 'APPLICATION' || contains(root.rect, point));
    const under = window ? boxesAt(window.root, point).map((box) => box.view) : [];
    // What is inside a picture of an app, as in recents, takes no touch.
    const picture = under.findLastIndex((view) => view.opaque && view.onTap);
    const views = under.slice(Math.max(0, picture));
    return {
      window,
      control: views.find((view) => view.onTap || view.field),
      scroll: views.find((view) => view.scroll)?.scroll,
      outside: !!window && under.length === 0,
    };
  }

  #press({ window, control, outside }: Gesture, held: boolean): void {
    const windowManager = this.#windowManager;
    if (windowManager.beside && window?.app === windowManager.beside.facts.id)
      windowManager.launch(windowManager.beside);
    if (outside) windowManager.back();
    if (!control || control.disabled) return;
    if (control.field) {
      control.field.moveCaret(Infinity);
      windowManager.focus(control.field);
    } else {
      ((held && control.onHold) || control.onTap)?.();
    }
  }

  #flick({ window, start, last }: Gesture): void {
    const windowManager = this.#windowManager;
    const display = this.#display;
    const down = (last.y - start.y) / display.density;
    if (!windowManager.awake || Math.abs(down) < FLICK_DP) return;
    if (windowManager.locked) windowManager.locked = down > 0;
    else if (down > 0 && start.y / display.density < STATUS_BAR_HEIGHT) windowManager.panel = 'shade';
    else if (down < 0 && windowManager.panel === 'shade') windowManager.panel = undefined;
    else if (down < 0 && window?.type === '2040') windowManager.popUp = undefined;
  }
}

function describe({ window, control }: Hit): Pick<PhoneInput, 'app' | 'label'> {
  return { app: window?.app ?? '', label: control ? labelOf(control) : '' };
}
