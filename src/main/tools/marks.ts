import { createCanvas, loadImage, type SKRSContext2D } from '@napi-rs/canvas';
import { intersection, type Rect } from '../../shared/geometry';
import type { Screen } from '../screen/model';
import { cellsOf } from '../screen/query/grid';

const COLOURS = ['#c2185b', '#1565c0', '#2e7d32', '#6a1b9a', '#bf360c', '#00695c'];
const GRID_COLOUR = '#c2185b';
const TAG_HEIGHT = 16;
const QUALITY = 80;

/** Draws on a screenshot the ref of each control that can be tapped, or the cells of the grid. */
export async function drawMarks(jpeg: Buffer, screen: Screen, marks: 'refs' | 'grid'): Promise<Buffer> {
  const picture = await loadImage(jpeg);
  const canvas = createCanvas(picture.width, picture.height);
  const pen = canvas.getContext('2d');
  pen.drawImage(picture, 0, 0);
  pen.font = 'bold 13px Arial, "Noto Sans", "DejaVu Sans", sans-serif';
  pen.textBaseline = 'middle';
  const [across, down] = [picture.width / screen.state.size.width, picture.height / screen.state.size.height];
  const scaled = ({ x, y, width, height }: Rect): Rect => ({
    x: Math.round(x * across),
    y: Math.round(y * down),
    width: Math.round(width * across),
    height: Math.round(height * down),
  });
  const boxes =
    marks === 'grid'
      ? cellsOf(screen.state.size).map(({ name, bounds }) => ({ name, box: scaled(bounds), colour: GRID_COLOUR }))
      : screen.elements
          .filter(({ control, obscured }) => control && !obscured)
          .map(({ ref, bounds }, index) => ({ name: ref, box: scaled(bounds), colour: colourAt(index) }));
  pen.lineWidth = marks === 'grid' ? 1 : 2;
  for (const { box, colour } of boxes) {
    pen.strokeStyle = colour;
    pen.strokeRect(box.x, box.y, box.width, box.height);
  }
  const tags: Rect[] = [];
  for (const { name, box, colour } of boxes) tags.push(drawTag(pen, name, placeTag(pen, name, box, tags), colour));
  return canvas.encode('jpeg', QUALITY);
}

function colourAt(index: number): string {
  return COLOURS[index % COLOURS.length] ?? GRID_COLOUR;
}

/** The first corner of its box that no other tag has taken, kept within the picture. */
function placeTag(pen: SKRSContext2D, name: string, box: Rect, taken: Rect[]): Rect {
  const width = Math.ceil(pen.measureText(name).width) + 6;
  const at = (x: number, y: number): Rect => ({
    x: Math.max(0, Math.min(x, pen.canvas.width - width)),
    y: Math.max(0, Math.min(y, pen.canvas.height - TAG_HEIGHT)),
    width,
    height: TAG_HEIGHT,
  });
  const [right, bottom] = [box.x + box.width - width, box.y + box.height - TAG_HEIGHT];
  const corners = [at(box.x, box.y), at(right, box.y), at(box.x, bottom), at(right, bottom)];
  return corners.find((corner) => !taken.some((tag) => intersection(tag, corner))) ?? at(box.x, box.y);
}

function drawTag(pen: SKRSContext2D, name: string, tag: Rect, colour: string): Rect {
  pen.fillStyle = colour;
  pen.fillRect(tag.x, tag.y, tag.width, tag.height);
  pen.fillStyle = '#ffffff';
  pen.fillText(name, tag.x + 3, tag.y + tag.height / 2);
  return tag;
}
