import { createCanvas, loadImage } from '@napi-rs/canvas';

const GRID = 32;
const SHADE_STEP = 12;
/** More cells than a cursor and a clock take up. */
const MOST_CHANGED = 12;
/** Reads this close together are one observation. It is less than the time for which a new card ignores input. */
const SAME_OBSERVATION_MS = 400;
/** The most pictures that one observation takes. */
const PICTURES_PER_OBSERVATION = 4;

async function shadesOf(jpeg: Buffer): Promise<Uint8ClampedArray> {
  const context = createCanvas(GRID, GRID).getContext('2d');
  context.imageSmoothingQuality = 'high';
  context.drawImage(await loadImage(jpeg), 0, 0, GRID, GRID);
  return context.getImageData(0, 0, GRID, GRID).data.filter((_, index) => index % 4 === 1);
}

/** Counts changes of screen from the pixels. For a server that lists no elements, approvals are bound to this count. */
export class ScreenChanges {
  /** Rises when the picture changes much, but only once per observation, or a moving screen could never be read. */
  count = 0;

  #shades: Uint8ClampedArray | undefined;
  #picturesToSkip = 0;
  #lastReadAt = 0;

  /** Notes that a read of the phone has just ended. */
  noteRead(): void {
    this.#lastReadAt = performance.now();
  }

  async compare(jpeg: Buffer, askedAt: number): Promise<void> {
    const shades = await shadesOf(jpeg);
    const before = this.#shades;
    const changed = before?.filter((shade, at) => Math.abs(shade - (shades[at] ?? 0)) > SHADE_STEP).length ?? 0;
    this.#picturesToSkip = askedAt - this.#lastReadAt < SAME_OBSERVATION_MS ? this.#picturesToSkip - 1 : -1;
    this.noteRead();
    if (before && (changed <= MOST_CHANGED || this.#picturesToSkip >= 0)) return;
    this.#shades = shades;
    this.#picturesToSkip = before ? PICTURES_PER_OBSERVATION : 0;
    this.count++;
  }
}
