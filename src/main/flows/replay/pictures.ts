import { createCanvas, type Image, loadImage } from '@napi-rs/canvas';
import { messageOf } from '../../../shared/errors';
import type { Rect, Size } from '../../../shared/geometry';
import type { Observation } from '../../observe/observer';
import { wholeOf } from '../../screen/rects';
import { quote } from '../../system/json-document';
import type { Of } from '../format/commands';
import { type Driver, failure, StepFailure } from './driver';
import type { Lookup } from './lookup';
import { looksSame } from './touches';

/** Maestro's limits: the square of the distance at which two colours differ, and how alike a still screen stays. */
const OTHER_COLOUR = 0.1 ** 2 * 3 * 255 ** 2;
const STILL_PERCENT = 99.5;

interface Shot {
  jpeg: Buffer;
  screen: Size;
}

/** A part of an image, which stands for `size` pixels of the screen. */
interface Cutting {
  image: Image;
  part: Rect;
  size: Size;
}

/** A flow's screenshots. They are those that an agent would get, with what is private covered. */
export class Pictures {
  readonly #driver: Driver;
  readonly #lookup: Lookup;
  readonly #taken = new Map<string, () => Promise<Cutting>>();

  constructor(driver: Driver, lookup: Lookup) {
    this.#driver = driver;
    this.#lookup = lookup;
  }

  /** Goes on when the time is up, as Maestro does. */
  async untilStill(timeoutMs: number): Promise<void> {
    let last: Observation | undefined;
    await this.#driver.pause('Wait for the screen to be still', timeoutMs, (now) => {
      const before = last;
      last = now;
      return before !== undefined && isStill(before, now);
    });
  }

  async take(step: Of<'screenshot'>): Promise<void> {
    const bounds = await this.#boundsFor(step);
    const { jpeg, screen } = await this.#shoot(`Take the screenshot ${quote(step.name)}`);
    this.#taken.set(`${step.name}.png`, () => cut(jpeg, screen, bounds));
  }

  /** `read` gives a file of the workspace. */
  async expect(step: Of<'expect-screenshot'>, read: (path: string) => Buffer): Promise<void> {
    const path = /\.(png|jpe?g|gif|bmp)$/i.test(step.name) ? step.name : `${step.name}.png`;
    const expected = await this.#expected(path, read);
    const bounds = await this.#boundsFor(step);
    await this.#shoot(`Compare the screen with ${quote(path)}`, async ({ jpeg, screen }) =>
      differenceOf(expected, await cut(jpeg, screen, bounds), step.percent),
    );
  }

  /** A file comes before a screenshot of the same name that this run took. */
  async #expected(path: string, read: (path: string) => Buffer): Promise<Cutting> {
    let file: Buffer | undefined;
    try {
      file = read(path);
      return await cut(file);
    } catch (error) {
      const taken = file ? undefined : this.#taken.get(path);
      if (!taken) throw failure(messageOf(error), true);
      return taken();
    }
  }

  /** One recorded step, which fails if `check` finds something wrong. */
  async #shoot(purpose: string, check?: (shot: Shot) => Promise<string | undefined>): Promise<Shot> {
    let shot: Shot | undefined;
    let problem: string | undefined;
    const result = await this.#driver.context.nested({ tool: 'screenshot', arguments: {} }).perform({
      needs: 'screenshot',
      resolve: () => ({ kind: 'look', purpose }),
      async reply({ observation }) {
        const { picture, pictureProblem, screen } = observation;
        if (!picture)
          return {
            status: pictureProblem?.status ?? 'failed',
            message: 'There is no picture.',
            quoted: pictureProblem?.why,
          };
        shot = { jpeg: picture.jpeg, screen: screen.state.size };
        problem = await check?.(shot);
        return problem ? { status: 'failed', message: problem, after: observation } : { images: [picture.jpeg] };
      },
    });
    if (!shot || result.status !== 'done') throw new StepFailure(result, problem !== undefined);
    return shot;
  }

  async #boundsFor({ selector, timeoutMs }: Of<'screenshot' | 'expect-screenshot'>): Promise<Rect | undefined> {
    return selector && (await this.#driver.locate(this.#lookup.search(selector, timeoutMs))).node.bounds;
  }
}

async function isStill(before: Observation, now: Observation): Promise<boolean> {
  if (!before.picture || !now.picture || now.picture.black) return looksSame(before, now);
  if (before.picture.jpeg.equals(now.picture.jpeg)) return true;
  return percentAlike(await cut(before.picture.jpeg), await cut(now.picture.jpeg)) >= STILL_PERCENT;
}

/** `bounds` are in the pixels of `screen`, which the image shows at any scale. */
async function cut(bytes: Buffer, screen?: Size, bounds?: Rect): Promise<Cutting> {
  const image = await loadImage(bytes).catch(() => {
    throw failure('The screenshot is not an image that can be read.');
  });
  const { x, y, width, height } = bounds ?? wholeOf(screen ?? image);
  const scale = image.width / (screen ?? image).width;
  const part = { x: x * scale, y: y * scale, width: width * scale, height: height * scale };
  return { image, part, size: { width, height } };
}

function differenceOf(expected: Cutting, actual: Cutting, percent: number): string | undefined {
  const [wanted, found] = [expected, actual].map(({ size }) => `${size.width} by ${size.height}`);
  if (wanted !== found) return `The screenshot is ${found} pixels, and the expected one is ${wanted}.`;
  const alike = percentAlike(expected, actual);
  return alike < percent ? `${Math.floor(alike * 100) / 100}% of the pixels match, and ${percent}% must.` : undefined;
}

/** At the scale of `actual`. */
function percentAlike(expected: Cutting, actual: Cutting): number {
  const [width, height] = [Math.ceil(actual.part.width), Math.ceil(actual.part.height)];
  const pixelsOf = ({ image, part }: Cutting): Uint8ClampedArray => {
    const pen = createCanvas(width, height).getContext('2d');
    pen.imageSmoothingQuality = 'high';
    pen.drawImage(image, part.x, part.y, part.width, part.height, 0, 0, width, height);
    return pen.getImageData(0, 0, width, height).data;
  };
  const [a, b] = [pixelsOf(expected), pixelsOf(actual)];
  const squareAt = (at: number): number => ((a[at] ?? 0) - (b[at] ?? 0)) ** 2;
  let alike = 0;
  for (let at = 0; at < a.length; at += 4)
    if (squareAt(at) + squareAt(at + 1) + squareAt(at + 2) <= OTHER_COLOUR) alike++;
  return (100 * alike) / (width * height);
}
