import type { Size } from '../../../shared/geometry';

/** A part of a picture, at four bytes for each pixel. */
export interface Pixels extends Size {
  data: Uint8ClampedArray;
}

/** Steps in a colour channel. An outline is sharp, and still counts as there while it is faint. */
const SHARP = 72;
const FAINT = 28;
const OTHER_COLOUR = 64;
/** In pixels of an outline. Fewer are noise from compression. */
const FEWEST = 16;
/** The share of the outlines that may differ. */
const SLACK = 0.04;
const WIDEST_CURSOR = 6;

/**
 * Whether two parts show the same shapes. Outlines are compared and not colours, so that a background may move behind
 * an icon. Where there is no outline, the colour is all there is.
 */
export function showSameShapes(a: Pixels, b: Pixels): boolean {
  if (a.width !== b.width || a.height !== b.height) return false;
  const { width } = a;
  const [stepsA, stepsB] = [stepsOf(a), stepsOf(b)];
  const near = [-width, 0, width].flatMap((row) => [row - 1, row, row + 1]);
  const outline = (steps: number[]): number[] => steps.flatMap((step, at) => (step > SHARP ? at : []));
  const missingFrom = (steps: number[], places: number[]): number[] =>
    places.filter((at) => !near.some((offset) => (steps[at + offset] ?? 0) > FAINT));
  const [outlineA, outlineB] = [outline(stepsA), outline(stepsB)];
  const differing = [...missingFrom(stepsB, outlineA), ...missingFrom(stepsA, outlineB)];

  const columns = [...new Set(differing.map((at) => at % width))];
  const isCursor = Math.max(...columns) - Math.min(...columns) < WIDEST_CURSOR;
  if (!isCursor && differing.length > Math.max(FEWEST, SLACK * (outlineA.length + outlineB.length))) return false;
  if (Math.min(outlineA.length, outlineB.length) >= FEWEST) return true;
  return [0, 1, 2].every((channel) => Math.abs(meanOf(a, channel) - meanOf(b, channel)) < OTHER_COLOUR);
}

/** For each pixel, how far its neighbours on opposite sides differ. */
function stepsOf({ data, width, height }: Pixels): number[] {
  const step = (from: number, to: number): number =>
    Math.max(...[0, 1, 2].map((channel) => Math.abs((data[4 * from + channel] ?? 0) - (data[4 * to + channel] ?? 0))));
  return Array.from({ length: width * height }, (_, at) => {
    const [x, y] = [at % width, Math.floor(at / width)];
    const isInside = x > 0 && y > 0 && x < width - 1 && y < height - 1;
    return isInside ? Math.max(step(at - 1, at + 1), step(at - width, at + width)) : 0;
  });
}

function meanOf({ data }: Pixels, channel: number): number {
  return data.reduce((sum, value, at) => (at % 4 === channel ? sum + value : sum), 0) / (data.length / 4);
}
