import type { Key } from '../../../../shared/device';
import type { Point } from '../../../../shared/geometry';
import { DeviceError, type Stroke } from '../../device';

/** One way to send input to the phone. Each call is tried once. */
export interface Injector {
  tap(point: Point, count: number, holdMs: number, signal: AbortSignal): Promise<void>;
  swipe(from: Point, to: Point, holdMs: number, signal: AbortSignal, moveMs?: number): Promise<void>;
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
  lock: 276,
  power: 26,
  dpad_center: 23,
  media_play_pause: 85,
  media_stop: 86,
  media_next: 87,
  media_previous: 88,
  media_rewind: 89,
  media_fast_forward: 90,
  system_navigation_up: 280,
  system_navigation_down: 281,
  button_a: 96,
  button_b: 97,
  menu: 82,
  tv_input: 178,
  tv_input_hdmi_1: 243,
  tv_input_hdmi_2: 244,
  tv_input_hdmi_3: 245,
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
