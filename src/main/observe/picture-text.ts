import { type Area, areaOf, centreOf, contains, intersection, type Rect, type Size } from '../../shared/geometry';
import { coverAreas } from '../devices/cover';
import type { Picture } from '../devices/device';
import type { PicturedLine } from '../screen/model';
import { keepNewest } from '../system/keep-newest';
import type { TextLine, TextReader } from './ocr/text-reader';

/** Confidences. Below the first, a line is more likely a texture or an icon than text. */
const NOISE = 0.5;
const LEGIBLE = 0.85;
const DEADLINE_MS = 40_000;
/** A screen's holes and a card's target, before and after an action. */
const REMEMBERED = 4;

/** Reads parts of one session's pictures, each once. A reading that fails gives nothing. */
export class PictureText {
  readonly #reader: TextReader;
  readonly #known = new Map<string, PicturedLine[]>();

  constructor(reader: TextReader) {
    this.#reader = reader;
  }

  /** The lines whose middle is in one of `parts`. The reader gets the picture with `covers` painted over. */
  async within(
    picture: Picture,
    size: Size,
    parts: Rect[],
    covers: Rect[],
    signal: AbortSignal,
  ): Promise<PicturedLine[] | undefined> {
    if (parts.length === 0) return undefined;
    const key = JSON.stringify([picture.fingerprint, parts, covers]);
    const known = this.#known.get(key);
    if (known) return known;
    const areasOf = (rects: Rect[]): Area[] => rects.map((rect) => areaOf(rect, size));
    const { jpeg } = covers.length > 0 ? await coverAreas(picture, areasOf(covers)) : picture;
    const limited = AbortSignal.any([signal, AbortSignal.timeout(DEADLINE_MS)]);
    const read = await this.#reader.read(jpeg, areasOf(parts), limited).catch(() => undefined);
    signal.throwIfAborted();
    if (!read) return undefined;
    const lines = read
      .filter(({ confidence }) => confidence >= NOISE)
      .map((line) => onScreen(line, size))
      .filter(({ bounds }) => parts.some((part) => contains(part, centreOf(bounds))))
      // A line that runs under a cover may go on there.
      .map((line) => (covers.some((cover) => intersection(cover, line.bounds)) ? { ...line, isLegible: false } : line));
    return keepNewest(this.#known, key, lines, REMEMBERED);
  }
}

function onScreen({ text, area, confidence }: TextLine, { width, height }: Size): PicturedLine {
  const bounds = {
    x: Math.round(area.x * width),
    y: Math.round(area.y * height),
    width: Math.round(area.width * width),
    height: Math.round(area.height * height),
  };
  return { text, bounds, isLegible: confidence >= LEGIBLE };
}
