import type { Rect, Size } from '../../shared/geometry';

export type Role =
  | 'button'
  | 'field'
  | 'checkbox'
  | 'switch'
  | 'radio'
  | 'slider'
  | 'tab'
  | 'link'
  | 'image'
  | 'text'
  | 'list'
  | 'web'
  | 'group';

/** One node of a phone's accessibility tree, in words that no platform owns. Bounds are screen pixels. */
export interface UiNode {
  role: Role;
  /** The platform's own class name. */
  type: string;
  app: string;
  id: string;
  text: string;
  description: string;
  hint: string;
  bounds: Rect;
  clickable: boolean;
  longClickable: boolean;
  scrollable: boolean;
  enabled: boolean;
  focused: boolean;
  selected: boolean;
  password: boolean;
  /** Absent on what cannot be checked. */
  checked?: boolean;
  /** A list whose children are rows of data, as opposed to a page that scrolls. */
  collection?: boolean;
  /** The platform says that this is a dialog or a sheet. */
  dialog?: boolean;
  /** On a root, where the source reports several windows. */
  window?: { kind: WindowKind; active: boolean };
  /** From back to front. */
  children: UiNode[];
}

export interface UiTree {
  /** One root for each window that the source reports, from back to front. */
  roots: UiNode[];
  truncated: boolean;
  /** Set where the source reads only once the phone has announced no change for this long. Not every change is announced. */
  quietMs?: number;
}

export type WindowKind = 'app' | 'keyboard' | 'bar' | 'shade' | 'pop-up-notification' | 'recents' | 'overlay';

export interface PhoneWindow {
  kind: WindowKind;
  app?: string;
  /** The full class name of its activity. */
  activity?: string;
  /** The other apps that have an activity in its task, as an app has under the Custom Tab that it opened. */
  sharesTaskWith?: string[];
  /** Set where the system draws it for other apps, as with a toast. It is empty if the phone does not say which. */
  drawnFor?: string[];
  /** The part that takes touches. */
  bounds?: Rect;
  /** All that it can draw on, where that is more than `bounds`. */
  frame?: Rect;
  /** Every touch passes through it, as through a screen filter, a toast or the bar of gesture navigation. */
  untouchable?: boolean;
  /** An app's window that never takes the focus, such as the suggestions under a field. */
  unfocusable?: boolean;
}

/** What a phone says of itself without reading the tree. It is cheap, so it is asked around everything else. */
export interface PhoneState {
  /** The app that has the focus. Absent when the phone does not say. */
  app?: string;
  /** The full class name of that app's activity, where the platform has such a thing. */
  activity?: string;
  /** Identifies the focused window: it changes whenever another window takes the focus. */
  focus: string;
  /** Whether the focus is on the launcher, or on a dialog or keyboard of the system's. */
  surface: 'app' | 'launcher' | 'system';
  /** Locked, or the screen is off. */
  locked: boolean;
  /** As currently rotated. */
  size: Size;
  /** Quarter turns. */
  rotation: number;
  /** Every window that is showing, from back to front. */
  windows: PhoneWindow[];
  /** The language that the app in front runs in, such as `pt-BR`. Absent when the phone does not say. */
  locale?: string;
  /** While the shade is open, the apps that have a notification in it. */
  notifiers?: string[];
}

/** Bars, the keyboard and pop-up notifications give no elements: they show what other apps hold. */
export function isSystemWindow({ window }: UiNode): boolean {
  return window?.kind === 'keyboard' || window?.kind === 'bar' || (window?.kind === 'overlay' && !window.active);
}

/** The node and everything inside it, parents first. */
export function flatten(node: UiNode): UiNode[] {
  return [node, ...node.children.flatMap(flatten)];
}

/** Every node but those of the system's windows. */
export function appNodes({ roots }: UiTree): UiNode[] {
  return roots.filter((root) => !isSystemWindow(root)).flatMap(flatten);
}
