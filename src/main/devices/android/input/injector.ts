import type { Key } from '../../../../shared/device';
import type { Point } from '../../../../shared/geometry';
import { DeviceError, type Stroke } from '../../device';

/** One way to send input to the phone. Each call is tried once. */
export interface Injector {
  tap(point: Point, count: number, holdMs: number, signal: AbortSignal): Promise<void>;
  swipe(from: Point, to: Point, holdMs: number, signal: AbortSignal): Promise<void>;
  pinch(fingers: [Stroke, Stroke], signal: AbortSignal): Promise<void>;
  key(code: number, signal: AbortSignal): Promise<void>;
  /** Only for text that `isTypeable`. */
  type(text: string, secret: boolean, signal: AbortSignal): Promise<void>;
  clear(length: number, signal: AbortSignal): Promise<void>;
}

export const NO_PINCH = 'A pinch needs scrcpy, since `adb input` moves only one finger.';

export const SWIPE_MS = 300;

export const KEY_CODES = {
  back: 4,
  home: 3,
  recents: 187,
  enter: 66,
  tab: 61,
  delete: 67,
  escape: 111,
  up: 19,
  down: 20,
  left: 21,
  right: 22,
  volume_up: 24,
  volume_down: 25,
  hide_keyboard: 4,
  power: 26,
  a: 29,
  v: 50,
  control: 113,
  forward_delete: 112,
  move_end: 123,
  paste: 279,
} satisfies Record<Key, number> & Record<string, number>;

export function refusesInjection(log: string): boolean {
  return log.includes('INJECT_EVENTS');
}

export function injectionRefused(): DeviceError {
  return new DeviceError(
    'The phone refuses input from a computer. In its Developer options, turn on ' +
      '"USB debugging (Security settings)", then restart the phone.',
  );
}
