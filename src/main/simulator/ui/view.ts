import type { Field } from './field';
import type { IconName } from './icons';

/** A colour, or the stops of a gradient from the top left to the bottom right. */
export type Fill = string | readonly string[];

export type Alignment = 'start' | 'center' | 'end';

export interface Font {
  size: number;
  color: string;
  bold?: boolean;
  align?: Alignment;
  /** Text beyond this many lines is drawn as an ellipsis. The tree keeps all of it, as on a phone. */
  lines?: number;
}

/** How far a list is scrolled. Layout sets `limit`. */
export class Scroll {
  offset = 0;
  limit = 0;

  /** A chat is anchored to its end, so that its newest message stays in sight. */
  constructor(readonly fromEnd = false) {}

  /** A positive distance reveals what is further down. */
  by(distance: number): void {
    this.offset = Math.max(0, Math.min(this.limit, this.offset + (this.fromEnd ? -distance : distance)));
  }
}

/** One description yields both the pixels and the accessibility tree. Lengths are density-independent pixels. */
export interface View {
  /** The Android class. A view without one is only drawn, and its children join its parent in the tree. */
  type?: string;
  id?: string;
  text?: string;
  description?: string;
  checked?: boolean;
  disabled?: boolean;
  /** Its children are drawn but are missing from the tree. */
  opaque?: boolean;
  /** A node of Compose's own, which reports no drawing order. */
  compose?: boolean;
  onTap?: () => void;
  onHold?: () => void;
  field?: Field;
  scroll?: Scroll;

  flow?: 'row' | 'column' | 'stack';
  width?: number;
  height?: number;
  maxWidth?: number;
  grow?: number;
  /** As in CSS: all sides, or vertical and horizontal, or clockwise from the top. */
  padding?: number | readonly number[];
  gap?: number;
  /** Across the flow. A column stretches its children by default, and a row centres them. */
  align?: Alignment;
  justify?: Alignment;

  fill?: Fill;
  /** Filled paths over the fill, on a grid of 100 that is stretched to fit. */
  shapes?: [color: string, path: string][];
  /** Its shapes slide sideways as time passes, and wrap around. */
  drifts?: boolean;
  outline?: string;
  radius?: number;
  font?: Font;
  icon?: { name: IconName; color: string; size: number; weight?: number; turn?: number };
  children?: View[];
}

export type Child = View | false | undefined;

function container(flow: View['flow'], view: View, children: Child[]): View {
  return { flow, ...view, children: children.filter((child) => !!child) };
}

export function column(view: View, ...children: Child[]): View {
  return container('column', { type: 'android.widget.LinearLayout', ...view }, children);
}

export function row(view: View, ...children: Child[]): View {
  return container('row', { type: 'android.widget.LinearLayout', ...view }, children);
}

/** Children lie over each other, and each fills it. */
export function stack(view: View, ...children: Child[]): View {
  return container('stack', { type: 'android.widget.FrameLayout', ...view }, children);
}

export function list(scroll: Scroll, view: View, ...children: Child[]): View {
  return column(
    { type: 'androidx.recyclerview.widget.RecyclerView', id: 'list', scroll, grow: 1, ...view },
    ...children,
  );
}

export function text(content: string, font: Font, view: View = {}): View {
  return { type: 'android.widget.TextView', text: content, font, ...view };
}

export function icon(name: IconName, color: string, size = 24, view: View = {}): View {
  return { width: size, height: size, icon: { name, color, size }, ...view };
}

export const SPACER: View = { grow: 1 };
