import { isDeepStrictEqual } from 'node:util';
import type { Rect } from '../../shared/geometry';
import type { Profile } from '../../shared/profile';
import type { Picture } from '../devices/device';
import { allowsPrivate } from '../policy/ceiling';
import { decideLook } from '../policy/decide';
import { isRisky } from '../policy/risk/label';
import { gistOf, holesOf } from '../screen/build/pictured';
import type { Hole, PicturedLine, Screen } from '../screen/model';
import { amountsIn } from '../screen/money/amounts';
import { isSameWindow } from '../screen/query/compare';
import { freeParts } from '../screen/rects';
import { timeless } from '../screen/wording';
import type { Blocking, Permitted } from './blocking';
import { type Capture, pictureIn } from './capture';
import type { PrivacyFilter } from './filter';
import type { TextReader } from './ocr/text-reader';
import { PictureText } from './picture-text';

/** Decides what of a picture is read as text, and when. */
export class HoleReader {
  readonly #text: PictureText;
  readonly #blocking: Blocking;
  readonly #filter: PrivacyFilter;

  constructor(reader: TextReader, blocking: Blocking, filter: PrivacyFilter) {
    this.#text = new PictureText(reader);
    this.#blocking = blocking;
    this.#filter = filter;
  }

  /** The screen with the text of its holes. Absent if it has none, if its picture is withheld, or if reading fails. */
  async fill(
    profile: Profile,
    permitted: Permitted,
    capture: Capture,
    signal: AbortSignal,
  ): Promise<Permitted | undefined> {
    const { screen, covers } = permitted;
    const picture = pictureIn(capture);
    const holes = openHoles(permitted).filter(({ kind }) => kind !== 'unreachable');
    if (holes.length === 0 || !capture.tree || !picture || picture.black) return undefined;
    if (this.#isWithheld(profile, permitted)) return undefined;
    const system = [...screen.state.windows, ...screen.layers].flatMap(({ kind, bounds }) =>
      bounds && (kind === 'bar' || kind === 'keyboard') ? bounds : [],
    );
    const parts = holes.flatMap(({ bounds }) => freeParts(bounds, [...system, ...covers]));
    const lines = await this.#text.within(picture, screen.state.size, parts, covers, signal);
    return lines && this.#blocking.fill(permitted, holes, lines);
  }

  /** Whether a `later` capture shows the same window and, if it has a picture, the same sums and risky words. */
  async stillHolds(
    { screen, covers }: Permitted,
    read: Capture,
    later: Capture,
    signal: AbortSignal,
  ): Promise<boolean> {
    if (!later.states.every((state) => isSameWindow(screen.state, state))) return false;
    const picture = pictureIn(later);
    if (!picture || picture.fingerprint === pictureIn(read)?.fingerprint) return true;
    // Other windows may need other covers, so such a picture is not read.
    if (!later.states.every(({ windows }) => isDeepStrictEqual(windows, screen.state.windows))) return false;
    const atStake = screen.elements.filter(
      (line) => line.pictured === 'legible' && (isRisky(line.label) || amountsIn([line]).length > 0),
    );
    const parts = atStake.map(({ bounds }) => bounds);
    const lines = (await this.#text.within(picture, screen.state.size, parts, covers, signal)) ?? [];
    return atStake.every(({ label }) => lines.some(({ text }) => gistOf(timeless(text)) === gistOf(timeless(label))));
  }

  /** The text in one part of a picture that has passed the filter, as it may be stored. */
  async readPart(
    profile: Profile,
    { screen, picture }: { screen: Screen; picture?: Picture },
    part: Rect,
    signal: AbortSignal,
  ): Promise<PicturedLine[]> {
    if (!picture || picture.black || isLookRefused(profile, screen)) return [];
    const lines = (await this.#text.within(picture, screen.state.size, [part], [], signal)) ?? [];
    return lines.map((line) => ({ ...line, text: this.#filter.forRecord(line.text) }));
  }

  #isWithheld(profile: Profile, permitted: Permitted): boolean {
    const { screen, pictureWithheld } = permitted;
    if (pictureWithheld || isLookRefused(profile, screen)) return true;
    const showsPrivate = this.#filter.screen(screen, allowsPrivate(profile)).stored.changed.length > 0;
    return showsPrivate || openHoles(permitted).some(({ app }) => this.#filter.couldShowIn(app, true));
  }
}

/** The parts of the picture that show, and that the tree has no text for. */
export function openHoles({ screen, covers }: Permitted): Hole[] {
  return holesOf(screen).filter(({ bounds }) => !screen.holes || freeParts(bounds, covers).length > 0);
}

/** A look that only needs the person's yes is read, so that the answer has its text. */
function isLookRefused(profile: Profile, screen: Screen): boolean {
  const { decision, undecided } = decideLook(profile, screen);
  return decision === 'deny' || undecided !== undefined;
}
