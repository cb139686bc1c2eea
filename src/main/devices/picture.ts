import { hash } from 'node:crypto';
import { type Canvas, createCanvas, loadImage } from '@napi-rs/canvas';
import { pictureSize } from '../../shared/geometry';
import { keepNewest } from '../system/keep-newest';
import { DeviceError, type Picture } from './device';
import { Digest } from './digest';

export const MAX_PICTURE_BYTES = 500_000;
const QUALITIES = [80, 60, 40, 20, 5];
/** The system's bars are drawn over a secure window, so the edges are ignored. */
const EDGE = 0.12;
const DARKEST_VISIBLE = 8;
const PICTURES_KEPT = 8;

/** By fingerprint, oldest first. Most screenshots equal the one before, and converting one costs far more than a hash. */
const latest = new Map<string, Promise<Picture>>();

export function fingerprintOf(image: Uint8Array): string {
  return hash('sha256', image);
}

function isBlack(canvas: Canvas): boolean {
  const x = Math.floor(canvas.width * EDGE);
  const y = Math.floor(canvas.height * EDGE);
  const { data } = canvas.getContext('2d').getImageData(x, y, canvas.width - 2 * x, canvas.height - 2 * y);
  return data.every((value, index) => value < DARKEST_VISIBLE || index % 4 === 3);
}

async function encode(canvas: Canvas): Promise<Buffer> {
  for (const quality of QUALITIES) {
    const jpeg = await canvas.encode('jpeg', quality);
    if (jpeg.length <= MAX_PICTURE_BYTES) return jpeg;
  }
  throw new DeviceError('The screenshot is too detailed to fit in 500 KB.');
}

async function convert(screenshot: Buffer, fingerprint: string): Promise<Picture> {
  const image = await loadImage(screenshot).catch(() => {
    throw new DeviceError('The phone sent a screenshot that is damaged. Try again.');
  });
  const size = pictureSize(image);
  const canvas = createCanvas(size.width, size.height);
  const context = canvas.getContext('2d');
  context.imageSmoothingQuality = 'medium';
  context.drawImage(image, 0, 0, size.width, size.height);
  const black = isBlack(canvas);
  // The JPEG is encoded on another thread, while this one hashes.
  const jpeg = encode(canvas);
  return { ...size, black, fingerprint, digest: new Digest(image), jpeg: await jpeg };
}

/** Turns a phone's full-size screenshot into the picture that agents and the record get. */
export function pictureFrom(screenshot: Buffer): Promise<Picture> {
  const fingerprint = fingerprintOf(screenshot);
  return keepNewest(latest, fingerprint, latest.get(fingerprint) ?? convert(screenshot, fingerprint), PICTURES_KEPT);
}
