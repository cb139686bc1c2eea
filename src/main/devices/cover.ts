import { createCanvas, loadImage } from '@napi-rs/canvas';
import type { Area } from '../../shared/geometry';
import type { Picture } from './device';

/** JPEG works in blocks, so a cover that ends at the edge of the text could leave a faint copy beside it. */
const MARGIN = 4;

/** Paints over parts of a picture. A `tag` is written at the end of its part. */
export async function coverAreas(picture: Picture, areas: (Area & { tag?: string })[]): Promise<Picture> {
  const { width, height } = picture;
  const canvas = createCanvas(width, height);
  const pen = canvas.getContext('2d');
  pen.drawImage(await loadImage(picture.jpeg), 0, 0, width, height);
  pen.font = '16px Arial, "Noto Sans", "DejaVu Sans", sans-serif';
  pen.textAlign = 'right';
  pen.textBaseline = 'middle';
  for (const { tag, ...area } of areas) {
    const [x, y, across, down] = [area.x * width, area.y * height, area.width * width, area.height * height];
    pen.fillStyle = '#444';
    pen.fillRect(x - MARGIN, y - MARGIN, across + 2 * MARGIN, down + 2 * MARGIN);
    pen.fillStyle = '#fff';
    if (tag) pen.fillText(tag, x + across - MARGIN, y + down / 2, across);
  }
  return { ...picture, jpeg: await canvas.encode('jpeg', 80) };
}
