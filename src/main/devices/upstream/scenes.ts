import { createCanvas, loadImage } from '@napi-rs/canvas';

const GRID = 32;
const SHADE_STEP = 12;
/** More cells than a cursor and a clock take up. */
const MOST_CHANGED = 12;
/** Less than a card ignores input for. */
const SAME_LOOK_MS = 400;
/** As many as one look at the screen takes. */
const PICTURES_IN_LOOK = 4;

async function shadesOf(jpeg: Buffer): Promise<Uint8ClampedArray> {
  const context = createCanvas(GRID, GRID).getContext('2d');
  context.imageSmoothingQuality = 'high';
  context.drawImage(await loadImage(jpeg), 0, 0, GRID, GRID);
  return context.getImageData(0, 0, GRID, GRID).data.filter((_, index) => index % 4 === 1);
}

/** Tells one screen from the next by its pixels. Where a server lists no elements, an approval has nothing else to hold on to. */
export class Scenes {
  /** Rises when the picture changes much, but only once in a look, or a moving screen could never be read. */
  number = 0;

  #shades: Uint8ClampedArray | undefined;
  #spared = 0;
  #busyAt = 0;

  /** Notes that a read of the phone has just ended. */
  touch(): void {
    this.#busyAt = performance.now();
  }

  async see(jpeg: Buffer, askedAt: number): Promise<void> {
    const shades = await shadesOf(jpeg);
    const before = this.#shades;
    const changed = before?.filter((shade, at) => Math.abs(shade - (shades[at] ?? 0)) > SHADE_STEP).length ?? 0;
    this.#spared = askedAt - this.#busyAt < SAME_LOOK_MS ? this.#spared - 1 : -1;
    this.touch();
    if (before && (changed <= MOST_CHANGED || this.#spared >= 0)) return;
    this.#shades = shades;
    this.#spared = before ? PICTURES_IN_LOOK : 0;
    this.number++;
  }
}
