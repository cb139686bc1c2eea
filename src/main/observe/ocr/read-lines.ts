import { Image } from 'paddleocr';
import { type Area, areaOf, intersection, type Rect, type Size } from '../../../shared/geometry';
import { bottomOf, enclosing, rightOf } from '../../screen/rects';
import type { Job } from '../../system/worker-calls';
import type { Models } from './models';
import { type Corners, recognize } from './recognize';
import type { TextLine } from './text-reader';

export interface Pixels extends Size {
  rgba: Uint8Array;
}

export interface Request {
  pixels: Pixels;
  within: Area[];
  /** Where lines of this picture were read before. They are left out. */
  known: Area[];
}

/** Rows of pixels, across the whole picture, so that a line which crosses an area is read to both its ends. */
interface Band {
  top: number;
  bottom: number;
}

interface Box {
  rect: Rect;
  corners: Corners;
}

/** The detector takes heights that are multiples of this. */
const STEP = 32;
/** Pixels above and below an area. With fewer, the detector does not see a large heading as text. */
const MARGIN = 48;
/** A box this near the edge of a band may be part of a taller line. */
const EDGE = 3;
/** Shares of a line's height. */
const SAME_ROW = 0.7;
const WORD_GAP = 0.15;

/** Bands that hold the areas with a margin, and do not overlap. */
function bandsAround(areas: Area[], height: number, margin: number): Band[] {
  const bands: Band[] = [];
  for (const area of areas.toSorted((a, b) => a.y - b.y)) {
    const top = Math.max(0, Math.floor((area.y * height - margin) / STEP) * STEP);
    const bottom = Math.min(height, Math.ceil(((area.y + area.height) * height + margin) / STEP) * STEP);
    const last = bands.at(-1);
    if (last && top <= last.bottom) last.bottom = Math.max(last.bottom, bottom);
    else bands.push({ top, bottom });
  }
  return bands;
}

/** Whether `next`, which starts further right, is at the same height and no further off than a word's space. */
function continues({ rect: first }: Box, { rect: next }: Box): boolean {
  const height = Math.max(first.height, next.height);
  const shared = Math.min(first.y + first.height, next.y + next.height) - Math.max(first.y, next.y);
  return shared > height * SAME_ROW && next.x - (first.x + first.width) < height * WORD_GAP;
}

/** The detector sometimes gives each word of large text a box of its own. */
function joinWords(boxes: Box[]): Box[] {
  const lines: Box[] = [];
  for (const box of boxes.toSorted((a, b) => a.rect.x - b.rect.x)) {
    const line = lines.find((each) => continues(each, box));
    if (!line) {
      lines.push(box);
      continue;
    }
    line.rect = enclosing(line.rect, box.rect);
    const { x, y } = line.rect;
    const [right, bottom] = [rightOf(line.rect), bottomOf(line.rect)];
    line.corners = [
      { x, y },
      { x: right, y },
      { x: right, y: bottom },
      { x, y: bottom },
    ];
  }
  return lines;
}

async function detect(models: Models, picture: Image, { top, bottom }: Band): Promise<Box[]> {
  const boxes = await models.detector.run(picture.crop({ x: 0, y: top, width: picture.width, height: bottom - top }));
  return boxes.map(({ points = [], ...rect }) => ({
    rect: { ...rect, y: rect.y + top },
    corners: points.map(({ x, y }) => ({ x, y: y + top })) as Corners,
  }));
}

/** The boxes of the lines that touch the areas. The search widens until it cuts none of them. */
async function findBoxes(models: Models, picture: Image, within: Area[], job: Job, margin = MARGIN): Promise<Box[]> {
  const found: Box[] = [];
  for (const band of bandsAround(within, picture.height, margin)) {
    job.report(0, 1);
    const boxes = joinWords(await detect(models, picture, band)).filter(({ rect }) =>
      within.some((area) => intersection(area, areaOf(rect, picture))),
    );
    const isCut = ({ rect }: Box): boolean =>
      (band.top > 0 && rect.y < band.top + EDGE) ||
      (band.bottom < picture.height && rect.y + rect.height > band.bottom - EDGE);
    if (boxes.some(isCut)) return findBoxes(models, picture, within, job, margin * 4);
    found.push(...boxes);
  }
  return found;
}

/** One line gets slightly different boxes in different bands. */
function isSameLine(a: Area, b: Area): boolean {
  const shared = intersection(a, b);
  return shared !== undefined && shared.width * shared.height > (a.width * a.height) / 2;
}

export async function readLines(models: Models, { pixels, within, known }: Request, job: Job): Promise<TextLine[]> {
  const picture = new Image(
    pixels.width,
    pixels.height,
    3,
    pixels.rgba.filter((_, at) => at % 4 < 3),
  );
  const boxes = await findBoxes(models, picture, within, job);
  const lines: TextLine[] = [];
  for (const [index, { rect, corners }] of boxes.entries()) {
    job.report(index, boxes.length);
    const area = areaOf(rect, picture);
    if (known.some((other) => isSameLine(area, other))) continue;
    const line = await recognize(models, picture, corners);
    if (line.text) lines.push({ ...line, area });
  }
  return lines;
}
