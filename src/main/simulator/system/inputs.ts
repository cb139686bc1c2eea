import type { Point } from '../../../shared/geometry';

export type InputRoute = 'shell' | 'scrcpy';

/** One thing that was done to the phone from outside. Points are screen pixels as rotated at the time. */
export interface PhoneInput {
  kind: 'tap' | 'hold' | 'swipe' | 'drag' | 'pinch' | 'scroll' | 'key' | 'text' | 'paste' | 'launch' | 'stop' | 'url';
  route: InputRoute;
  /** The app that received it. */
  app: string;
  /** The control that was touched, or the hint of the field that was typed in. Empty if there was none. */
  label: string;
  point?: Point;
  to?: Point;
  /** For a pinch, how many times as far apart the fingers ended as they began. */
  scale?: number;
  /** Android's name for a key, such as `BACK` or `CTRL+A`. */
  key?: string;
  /** What was typed or pasted, or the URL. */
  text?: string;
}
