import { createCanvas, loadImage } from '@napi-rs/canvas';
import type { Area } from '../../shared/geometry';
import type { Picture } from './device';

/** JPEG works in blocks, so a cover that ends at the edge of the text could leave a faint copy beside it. */
const MARGIN = 4;
const LINE_HEIGHT = 18;

/** Paints over parts of a picture, and writes the `text` of each in its place. */
export async function coverAreas(picture: Picture, areas: (Area & { text?: string })[]): Promise<Picture> {
  const { width, height } = picture;
  const canvas = createCanvas(width, height);
  const pen = canvas.getContext('2d');
  pen.drawImage(await loadImage(picture.jpeg), 0, 0, width, height);
  pen.font = '15px Arial, "Noto Sans", "DejaVu Sans", sans-serif';
  pen.textBaseline = 'top';
  for (const { text = '', ...area } of areas) {
    const box = { x: area.x * width, y: area.y * height, width: area.width * width, height: area.height * height };
    pen.fillStyle = '#444';
    pen.fillRect(box.x - MARGIN, box.y - MARGIN, box.width + 2 * MARGIN, box.height + 2 * MARGIN);
    pen.fillStyle = '#fff';
    const rows = Math.max(1, Math.floor(box.height / LINE_HEIGHT));
    const lines = wrapped(text, rows, (line) => pen.measureText(line).width <= box.width - 2 * MARGIN);
    const top = box.y + (box.height - lines.length * LINE_HEIGHT) / 2;
    for (const [row, line] of lines.entries()) pen.fillText(line, box.x + MARGIN, top + row * LINE_HEIGHT, box.width);
  }
  return { ...picture, jpeg: await canvas.encode('jpeg', 80) };
}

/** A text that does not fit gives way to the handles in it, which an agent that reads pictures needs. */
function wrapped(text: string, rows: number, fits: (line: string) => boolean): string[] {
  const lines: string[] = [];
  for (const word of text.split(/\s+/)) {
    const last = lines.at(-1);
    if (last && fits(`${last} ${word}`)) lines[lines.length - 1] = `${last} ${word}`;
    else if (lines.push(word) > rows) return [text.match(/\[code:\d+\]/g)?.join(' ') ?? `${lines[0]}…`];
  }
  return lines;
}
