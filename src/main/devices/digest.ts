import { hash } from 'node:crypto';
import { createCanvas, type Image } from '@napi-rs/canvas';
import type { Rect } from '../../shared/geometry';

const BAND_ROWS = 16;
/** Drawing a strip at a time is quicker than finding memory for the whole picture. */
const STRIP_ROWS = 160;

/** Hashes of a screenshot at its full size, which tell where it differs from another. */
export class Digest {
  readonly width: number;
  readonly height: number;
  /** These alone decide whether anything differs. */
  readonly #rows: string[] = [];
  /** A checksum of each column, in each band of rows. */
  readonly #columns: Int32Array;

  constructor(image: Image) {
    const { width, height } = image;
    this.width = width;
    this.height = height;
    this.#columns = new Int32Array(width * Math.ceil(height / BAND_ROWS));
    for (const row of rowsOf(image)) {
      const band = Math.floor(this.#rows.length / BAND_ROWS) * width;
      mixInto(this.#columns.subarray(band, band + width), row);
      this.#rows.push(hash('sha256', row, 'base64'));
    }
  }

  /** A rectangle around all that differs from row `top` down, or nothing if those rows are the same. */
  changeFrom(other: Digest, top: number): Rect | undefined {
    const { width, height } = this;
    if (width !== other.width || height !== other.height) return { x: 0, y: 0, width, height };
    const differs = (row: string, y: number): boolean => y >= top && row !== other.#rows[y];
    const [first, last] = [this.#rows.findIndex(differs), this.#rows.findLastIndex(differs)];
    if (first < 0) return undefined;

    let [left, right] = [width, -1];
    for (let at = Math.floor(first / BAND_ROWS) * width; at < (Math.floor(last / BAND_ROWS) + 1) * width; at++) {
      if (this.#columns[at] !== other.#columns[at])
        [left, right] = [Math.min(left, at % width), Math.max(right, at % width)];
    }
    if (right < 0) [left, right] = [0, width - 1];
    return { x: left, y: first, width: right - left + 1, height: last - first + 1 };
  }
}

function* rowsOf(image: Image): Generator<Int32Array> {
  const { width, height } = image;
  const strip = createCanvas(width, STRIP_ROWS);
  const pen = strip.getContext('2d');
  pen.imageSmoothingEnabled = false;
  for (let top = 0; top < height; top += STRIP_ROWS) {
    pen.clearRect(0, 0, width, STRIP_ROWS);
    pen.drawImage(image, 0, -top);
    const { buffer, byteOffset } = strip.data();
    for (let y = 0; y < Math.min(STRIP_ROWS, height - top); y++)
      yield new Int32Array(buffer, byteOffset + 4 * width * y, width);
  }
}

function mixInto(sums: Int32Array, row: Int32Array): void {
  for (let x = 0; x < row.length; x++) {
    const sum = Math.imul((sums[x] as number) ^ (row[x] as number), 0x9e3779b1);
    sums[x] = sum ^ (sum >>> 15);
  }
}
