import { intersection, type Rect, type Size } from '../../shared/geometry';

export function wholeOf(size: Size): Rect {
  return { x: 0, y: 0, width: size.width, height: size.height };
}

export function bottomOf(rect: Rect): number {
  return rect.y + rect.height;
}

export function rightOf(rect: Rect): number {
  return rect.x + rect.width;
}

/** How much of `whole` lies under `part`, from 0 to 1. */
export function shareOf(part: Rect, whole: Rect): number {
  const common = intersection(part, whole);
  return common ? (common.width * common.height) / (whole.width * whole.height) : 0;
}

/** The distance from the bottom of the upper one to the top of the lower. It is negative where they are level. */
export function gapBetween(a: Rect, b: Rect): number {
  return Math.max(a.y - bottomOf(b), b.y - bottomOf(a));
}

/** Whether they share some of their height, wherever they stand across. */
export function areLevel(a: Rect, b: Rect): boolean {
  return gapBetween(a, b) < 0;
}

/** The smallest rectangle that holds both. */
export function enclosing(a: Rect, b: Rect): Rect {
  const [x, y] = [Math.min(a.x, b.x), Math.min(a.y, b.y)];
  return { x, y, width: Math.max(rightOf(a), rightOf(b)) - x, height: Math.max(bottomOf(a), bottomOf(b)) - y };
}

/** How far down the screen an app bar's texts may start. */
export function appBarDepth({ width, height }: Size): number {
  return Math.max(width, height) * 0.12;
}

export function coincide(a: Rect, b: Rect): boolean {
  return shareOf(a, b) > 0.95 && shareOf(b, a) > 0.95;
}

/** Every piece is as large as it can be, so pieces overlap. */
function around(rect: Rect, hole: Rect): Rect[] {
  if (!intersection(rect, hole)) return [rect];
  return [
    { ...rect, height: hole.y - rect.y },
    { ...rect, y: bottomOf(hole), height: bottomOf(rect) - bottomOf(hole) },
    { ...rect, width: hole.x - rect.x },
    { ...rect, x: rightOf(hole), width: rightOf(rect) - rightOf(hole) },
  ].filter((piece) => piece.width > 0 && piece.height > 0);
}

const MOST_PIECES = 24;

/** The parts of `rect` that no hole touches, the roomiest first. */
export function freeParts(rect: Rect, holes: Rect[]): Rect[] {
  const room = (piece: Rect): number => Math.min(piece.width, piece.height);
  let pieces = [rect];
  for (const hole of holes) {
    if (!intersection(rect, hole)) continue;
    pieces = pieces
      .flatMap((piece) => around(piece, hole))
      .sort((a, b) => room(b) - room(a) || b.width * b.height - a.width * a.height)
      .filter((piece, index, all) => !all.slice(0, index).some((other) => shareOf(other, piece) === 1))
      .slice(0, MOST_PIECES);
  }
  return pieces;
}
