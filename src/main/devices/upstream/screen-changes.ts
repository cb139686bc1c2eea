import { createCanvas, loadImage } from '@napi-rs/canvas';

const GRID = 32;
const SHADE_STEP = 12;
/** More cells than a cursor and a clock take up. */
const MOST_CHANGED = 12;
/** Less than a card ignores input for. */
const SAME_OBSERVATION_MS = 400;
/** As many as one look at the screen takes. */
const PICTURES_PER_OBSERVATION = 4;

async function shadesOf(jpeg: Buffer): Promise<Uint8ClampedArray> {
  const context = createCanvas(GRID, GRID).getContext('2d');
  context.imageSmoothingQuality = 'high';
  context.drawImage(await loadImage(jpeg), 0, 0, GRID, GRID);
  return context.getImageData(0, 0, GRID, GRID).data.filter((_, index) => index % 4 === 1);
}

/** Tells one screen from the next by its pixels. Where a server lists no elements, an approval has nothing else to hold on to. */
export class ScreenChanges {
  /** Rises when the picture changes much, but only once in a look, or a moving screen could never be read. */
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
