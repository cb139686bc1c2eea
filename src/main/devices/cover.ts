import { createCanvas, loadImage } from '@napi-rs/canvas';
import type { Area } from '../../shared/geometry';
import type { Picture } from './device';

/** JPEG works in blocks, so a cover that ends at the edge of the text could leave a faint copy beside it. */
const MARGIN = 4;

/** Paints over parts of a picture. */
export async function coverAreas(picture: Picture, areas: Area[]): Promise<Picture> {
  const { width, height } = picture;
  const canvas = createCanvas(width, height);
  const context = canvas.getContext('2d');
  context.drawImage(await loadImage(picture.jpeg), 0, 0, width, height);
  context.fillStyle = '#444';
  for (const area of areas) {
    context.fillRect(
      area.x * width - MARGIN,
      area.y * height - MARGIN,
      area.width * width + 2 * MARGIN,
      area.height * height + 2 * MARGIN,
    );
  }
  return { ...picture, jpeg: await canvas.encode('jpeg', 80) };
}
