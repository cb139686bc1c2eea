import { contains, intersection, type Point, type Rect, type Size } from '../../../shared/geometry';
import { lineHeight, textWidth, wrap } from './type-setting';
import type { Alignment, View } from './view';

/** A view in its place. */
export interface Box {
  view: View;
  rect: Rect;
  /** The rectangle less its padding. */
  inner: Rect;
  /** The part that no list has scrolled out of sight. */
  visible: Rect;
  lines: string[];
  children: Box[];
}

const SHARE = { start: 0, center: 0.5, end: 1 };

export function alignedOffset(alignment: Alignment | undefined, spare: number): number {
  return SHARE[alignment ?? 'start'] * spare;
}

function paddingOf({ padding = 0 }: View): { top: number; left: number; x: number; y: number } {
  const [top = 0, right = top, bottom = top, left = right] = typeof padding === 'number' ? [padding] : padding;
  return { top, left, x: left + right, y: top + bottom };
}

function linesOf(view: View, width: number): string[] {
  return view.font ? wrap(view.field ? view.field.shown || view.field.hint : (view.text ?? ''), view.font, width) : [];
}

const sum = (numbers: number[]): number => numbers.reduce((total, number) => total + number, 0);

const gapsOf = (view: View): number => (view.gap ?? 0) * Math.max(0, (view.children?.length ?? 0) - 1);

/** Each child's length along the flow: its own, or its share of what the others leave. */
function share(view: View, room: number, own: (child: View) => number): number[] {
  const children = view.children ?? [];
  const fixed = children.map((child) => (child.grow ? 0 : own(child)));
  const spare = Math.max(0, room - sum(fixed) - gapsOf(view));
  const growth = sum(children.map((child) => child.grow ?? 0));
  return children.map((child, index) => (child.grow ? (spare * child.grow) / growth : (fixed[index] ?? 0)));
}

function measureContent(view: View, room: number): Size {
  const { font, children = [] } = view;
  if (font) {
    const lines = linesOf(view, room);
    return { width: Math.max(...lines.map((line) => textWidth(line, font))), height: lines.length * lineHeight(font) };
  }
  if (view.flow === 'row') {
    const widths = share(view, room, (child) => measure(child, room).width);
    const heights = children.map((child, index) => measure(child, widths[index] ?? 0).height);
    return { width: sum(widths) + gapsOf(view), height: Math.max(0, ...heights) };
  }
  const sizes = children.map((child) => measure(child, room));
  const heights = sizes.map((size) => size.height);
  return {
    width: Math.max(0, ...sizes.map((size) => size.width)),
    height: view.flow === 'stack' ? Math.max(0, ...heights) : sum(heights) + gapsOf(view),
  };
}

export function measure(view: View, room: number): Size {
  if (view.width !== undefined && view.height !== undefined) return { width: view.width, height: view.height };
  const padding = paddingOf(view);
  const content = measureContent(view, (view.width ?? Math.min(room, view.maxWidth ?? room)) - padding.x);
  return { width: view.width ?? content.width + padding.x, height: view.height ?? content.height + padding.y };
}

function arrangeRow(view: View, inner: Rect): Rect[] {
  const widths = share(view, inner.width, (child) => measure(child, inner.width).width);
  let x = inner.x + alignedOffset(view.justify, inner.width - sum(widths) - gapsOf(view));
  return (view.children ?? []).map((child, index) => {
    const width = widths[index] ?? 0;
    const { height } = measure(child, width);
    const rect = { x, y: inner.y + alignedOffset(view.align ?? 'center', inner.height - height), width, height };
    x += width + (view.gap ?? 0);
    return rect;
  });
}

function columnStart({ scroll, justify }: View, spare: number): number {
  if (!scroll) return alignedOffset(justify, spare);
  scroll.limit = Math.max(0, -spare);
  scroll.by(0);
  return scroll.fromEnd ? spare + scroll.offset : -scroll.offset;
}

function arrangeColumn(view: View, inner: Rect): Rect[] {
  const heights = share(view, inner.height, (child) => measure(child, inner.width).height);
  let y = inner.y + columnStart(view, inner.height - sum(heights) - gapsOf(view));
  return (view.children ?? []).map((child, index) => {
    const width = view.align ? measure(child, inner.width).width : (child.width ?? inner.width);
    const rect = { x: inner.x + alignedOffset(view.align, inner.width - width), y, width, height: heights[index] ?? 0 };
    y += rect.height + (view.gap ?? 0);
    return rect;
  });
}

/** Lays a view out in a rectangle. What is wholly out of sight is left out, as a recycling list leaves it out. */
export function layOut(view: View, rect: Rect, visible: Rect = rect): Box {
  const padding = paddingOf(view);
  const inner = {
    x: rect.x + padding.left,
    y: rect.y + padding.top,
    width: rect.width - padding.x,
    height: rect.height - padding.y,
  };
  const places = view.flow === 'stack' ? [] : (view.flow === 'row' ? arrangeRow : arrangeColumn)(view, inner);
  const children = (view.children ?? []).flatMap((child, index) => {
    const place = places[index] ?? inner;
    const inSight = intersection(place, visible);
    return inSight ? [layOut(child, place, inSight)] : [];
  });
  return { view, rect, inner, visible, lines: linesOf(view, inner.width), children };
}

export function boxesIn(box: Box): Box[] {
  return [box, ...box.children.flatMap(boxesIn)];
}

/** The boxes under a point, front first. */
export function boxesAt(root: Box, point: Point): Box[] {
  return boxesIn(root)
    .filter((box) => contains(box.visible, point))
    .reverse();
}

/** What a person would call a view: its own words, or else the first inside it. */
export function labelOf(view: View): string {
  const own = view.field?.hint ?? view.description ?? (view.type && view.text);
  return own || (view.children ?? []).map(labelOf).find(Boolean) || '';
}
