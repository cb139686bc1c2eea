import { type Area, areaOf, centreOf, contains, intersection, type Rect, type Size } from '../../shared/geometry';
import { coverAreas } from '../devices/cover';
import type { Picture } from '../devices/device';
import { labelRisk } from '../policy/risk/label';
import { gistOf } from '../screen/build/pictured';
import type { Hole, PicturedLine, Screen } from '../screen/model';
import { amountsIn } from '../screen/query/amounts';
import { freeParts } from '../screen/rects';
import { timeless } from '../screen/wording';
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

  /** The lines in a screen's holes, less those of the system's bars and the keyboard. */
  async inHoles(
    picture: Picture,
    { state, layers }: Screen,
    holes: Hole[],
    covers: Rect[],
    signal: AbortSignal,
  ): Promise<PicturedLine[] | undefined> {
    const system = [...state.windows, ...layers].flatMap(({ kind, bounds }) =>
      bounds && (kind === 'bar' || kind === 'keyboard') ? bounds : [],
    );
    const parts = holes.flatMap(({ bounds }) => freeParts(bounds, [...system, ...covers]));
    return parts.length > 0 ? this.within(picture, state.size, parts, covers, signal) : undefined;
  }

  /** Whether a later picture has the sums and risky words that were read on a screen. Those few are quick to read. */
  async stillShows(picture: Picture, screen: Screen, covers: Rect[], signal: AbortSignal): Promise<boolean> {
    const atStake = screen.elements.filter(
      (line) => line.pictured === 'legible' && (labelRisk(line.label) || amountsIn([line]).length > 0),
    );
    if (atStake.length === 0) return true;
    const parts = atStake.map(({ bounds }) => bounds);
    const lines = (await this.within(picture, screen.state.size, parts, covers, signal)) ?? [];
    return atStake.every(({ label }) => lines.some(({ text }) => gistOf(timeless(text)) === gistOf(timeless(label))));
  }

  /** The lines whose middle is in one of `parts`. The reader gets the picture with `covers` painted over. */
  async within(
    picture: Picture,
    size: Size,
    parts: Rect[],
    covers: Rect[],
    signal: AbortSignal,
  ): Promise<PicturedLine[] | undefined> {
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
    this.#known.set(key, lines);
    for (const old of [...this.#known.keys()].slice(0, -REMEMBERED)) this.#known.delete(old);
    return lines;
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
