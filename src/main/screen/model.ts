import type { Case } from '../../shared/case';
import type { App } from '../../shared/device';
import { PlainError } from '../../shared/errors';
import type { Point, Rect } from '../../shared/geometry';
import type { PhoneState, Role } from './tree';

/** A visible text or control, with the labels that belong to it folded in. Bounds are screen pixels. */
export interface Element {
  /** Such as `e12`. It lasts while `identity` does. */
  ref: string;
  /** Equal for the same element on two reads, and different for any other. A field keeps it while its text changes. */
  identity: string;
  role: Role;
  type: string;
  app: string;
  id: string;
  /** What a person would call it: its own label, or else the texts inside it. */
  label: string;
  /** Its own label if it has one, then each text inside it. Never a field's content. */
  labels: string[];
  /** A field's content. For a password, one bullet for each character. */
  value?: string;
  bounds: Rect;
  /** The part of `bounds` that shows, where a bar lies over the rest. */
  showing?: Rect;
  /** Whether it reacts to a touch. */
  control: boolean;
  /** Whether it is a row of content in a list, as opposed to a control that stands in such a row. */
  row: boolean;
  scrollable: boolean;
  enabled: boolean;
  focused: boolean;
  selected: boolean;
  password: boolean;
  checked?: boolean;
  /** Whether its content was hidden because it holds a secret. */
  masked?: boolean;
  /** The other texts of the row or small group that a control stands in. */
  context?: string;
  /** Why no finger can reach it. */
  obscured?: 'under keyboard' | 'under bar' | 'under pop-up' | 'off screen' | 'behind dialog';
  /** Set on a line that was read from the picture, and is not in the tree. */
  pictured?: 'legible' | 'doubtful';
}

/** A line of text as it was read from the picture. Bounds are screen pixels. */
export interface PicturedLine {
  text: string;
  bounds: Rect;
  isLegible: boolean;
}

/** A rectangle that has a say in where a touch goes. */
export interface Layer {
  /**
   * A `control` takes the touch, and `content` lets it through. Nothing passes a `floor`, such as the back of a window.
   * An `opaque` layer takes it without saying what for.
   */
  kind: 'control' | 'content' | 'floor' | 'opaque' | 'keyboard';
  bounds: Rect;
  /** Absent on a window, and where it is not sure that the layer is in front. */
  ref?: string;
}

/** A part of the screen that shows something which the tree does not describe. */
export interface Hole {
  /** An `unreachable` one is behind a dialog, or is the part of a tree that was not sent. Its words are not read. */
  kind: 'canvas' | 'web' | 'window' | 'screen' | 'unreachable';
  bounds: Rect;
  app?: string;
  /** Whether its text has been read from the picture. */
  isRead?: boolean;
}

export interface Screen {
  state: PhoneState;
  /** In reading order, and then the lines that were read from the picture. */
  elements: Element[];
  title: string;
  /** The texts of the dialog in front, if there is one. */
  dialog?: string[];
  /** Sentences on what is missing from `elements`, such as a WebView that gave no children. */
  gaps: string[];
  /** Where those parts are. Absent when nothing could be read. */
  holes?: Hole[];
  /** From front to back. */
  layers: Layer[];
  /** Where `title` is a guess, all the texts that it was picked from. */
  heading?: string[];
  /** In a browser, the host in its address bar, or the last one there if the bar is hidden or being edited. */
  site?: string;
  /** Every host that a browser on the screen may be showing. */
  page?: Case['page'];
  /** Where something blocked was cut out. */
  covered?: Rect[];
  /** The phone's blocked apps, on a screen that manages apps and knows them only by name. */
  blockedApps?: App[];
}

/** How an agent names a place. `x` and `y` are screenshot pixels. */
export interface Selector {
  ref?: string;
  text?: string;
  cell?: string;
  x?: number;
  y?: number;
}

export interface Target {
  /** Where the finger lands, in screen pixels. */
  point: Point;
  /** What would really receive the touch, however it was named. Absent when that cannot be told. */
  element?: Element;
  /** The words within its sentence that the finger is aimed at. */
  link?: string;
}

/** A stale, ambiguous, covered or missing target. */
export class TargetError extends PlainError {
  /** What to do next, in Chaperone's own words alone. An agent follows nothing that stands among the phone's. */
  readonly advice: string;
  /** What is wrong, where that may quote the phone. */
  readonly finding: string | undefined;

  constructor(advice: string, finding?: string) {
    super(finding ? `${finding} ${advice}` : advice);
    this.advice = advice;
    this.finding = finding;
  }
}
