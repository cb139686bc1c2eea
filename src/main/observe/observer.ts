import { isDeepStrictEqual } from 'node:util';
import { type Area, areaOf, type Rect } from '../../shared/geometry';
import type { Profile } from '../../shared/profile';
import type { Verdict } from '../../shared/verdict';
import { coverAreas } from '../devices/cover';
import { type Device, DeviceError, type Picture } from '../devices/device';
import { allowsPrivate } from '../policy/ceiling';
import { decideLook } from '../policy/decide';
import { handlesIn, type Masked } from '../screen/mask';
import type { PicturedLine, Screen } from '../screen/model';
import { isSameWindow } from '../screen/query/compare';
import { type ShownNode, shownNodes } from '../screen/query/nodes';
import { freeParts, shareOf, wholeOf } from '../screen/rects';
import { Blocking, mayRead, type Permitted } from './blocking';
import { ATTEMPTS, type Capture, Capturer, type Depth, pictureIn } from './capture';
import type { PrivacyFilter } from './filter';
import { HoleReader, openHoles } from './hole-reader';
import type { TextReader } from './ocr/text-reader';
import { RawScreen } from './raw-screen';

/** A screen and its picture, with what one reader may not have taken out of both. */
export interface FilteredScreen {
  screen: Screen;
  picture?: Picture;
  /** The nodes of the tree that are in view. */
  nodes(): ShownNode[];
}

/** The phone at one moment, as the agent may see it. No text or pixel in it is private, but for `cardPicture`. */
export interface Observation extends FilteredScreen {
  /** The same, as it may be stored. */
  stored: FilteredScreen;
  /** Whether that has more taken out than the agent's. */
  storesLess: boolean;
  raw: RawScreen;
  /** For the person alone, whose mirror shows everything anyway. */
  cardPicture?: Buffer;
  /** The text in one part of the picture, as it may be stored. There is none where that is withheld. */
  readPicture(part: Rect, signal: AbortSignal): Promise<PicturedLine[]>;
  /** Whether `screen` was built from a tree, or read from the picture. */
  isRead: boolean;
  /** Why it was not, where the tree was wanted. */
  treeProblem?: string;
  pictureProblem?: { status: 'denied' | 'failed'; why: string };
  /** Whether a stored picture of it needs something painted over. */
  hasCovers: boolean;
  /** Set unless the profile lets an agent look at this screen unasked. Then none of it is shown or stored. */
  hidden?: Verdict;
  /** How often the person had taken the phone or paused by then. The lease under which it was read sets it. */
  handovers?: number;
}

const UNCERTAIN = 'Something private may be showing, and its place on the screen is not certain.';

/** Hears of each observation for which the tree was asked, and of when its reading began. */
export type Listener = (observation: Observation, beganAt: number) => void;

/** What the observers of one phone have in common. */
interface Shared {
  capturer: Capturer;
  blocking: Blocking;
  filter: PrivacyFilter;
  holes?: HoleReader;
  listeners: Set<Listener>;
  lastCovered?: { key: string; picture: Promise<Picture> };
}

type PictureOrWhy = Pick<Observation, 'picture' | 'pictureProblem'>;

/** The only reader of the phone's screen. What it gives has passed blocking and the privacy filter. */
export class Observer {
  readonly #shared: Shared;
  readonly #profile: () => Profile;

  private constructor(shared: Shared, profile: () => Profile) {
    this.#shared = shared;
    this.#profile = profile;
  }

  static of(device: Device, profile: () => Profile, filter: PrivacyFilter, reader?: TextReader): Observer {
    const [capturer, blocking] = [new Capturer(device), new Blocking(device)];
    const holes = reader && new HoleReader(reader, blocking, filter);
    return new Observer({ capturer, blocking, filter, holes, listeners: new Set() }, profile);
  }

  /** The same phone and the same refs, on behalf of another profile. */
  under(profile: () => Profile): Observer {
    return new Observer(this.#shared, profile);
  }

  forget(): void {
    this.#shared.capturer.forget();
  }

  listen(listener: Listener): Disposable {
    this.#shared.listeners.add(listener);
    return { [Symbol.dispose]: () => this.#shared.listeners.delete(listener) };
  }

  async look(depth: Depth, signal: AbortSignal, attempt = 1): Promise<Observation> {
    const { capturer, blocking, filter, holes, listeners } = this.#shared;
    const read = (how: Depth): Promise<Capture> =>
      capturer.capture(how, (state) => mayRead(this.#profile(), state), signal);
    const beganAt = performance.now();
    const again = (why: string): Promise<Observation> => {
      if (attempt === ATTEMPTS) throw new DeviceError(`The screen kept changing ${why}.`);
      return this.look(depth, signal, attempt + 1);
    };
    let capture = await read(depth);
    const profile = this.#profile();
    const at = performance.now();
    let described = await blocking.permit(profile, capture, signal);
    // What is in a hole changes with no change of the tree.
    if (capture.withLaterPicture && openHoles(described).length > 0) {
      capture = await capture.withLaterPicture();
      if (!isSameWindow(...capture.states)) return again('from one window to another while it was being read');
      described = await blocking.permit(profile, capture, signal);
    }
    const filled = await holes?.fill(profile, described, capture, signal);
    // Reading can take seconds. An action that is about to run needs a later picture too.
    const later = filled && (await read(depth === 'reread' ? 'picture' : 'state'));
    if (later && !(await holes?.stillHolds(filled, capture, later, signal)))
      return again('while its picture was being read');
    const permitted = filled ?? described;
    const { seen, stored } = filter.screen(permitted.screen, allowsPrivate(profile));

    // Beside an animation no two pictures are equal. If the tree is the same after the picture, nothing has moved.
    if (depth === 'screenshot' && !capture.steady && hidesTreeText(seen))
      capture.steady = isDeepStrictEqual((await read('reread')).tree, capture.tree);
    const { picture, pictureProblem } = await this.#pictureOf(seen, permitted, capture);
    const { picture: storedPicture } = await this.#pictureOf(stored, permitted, capture);

    const { tree } = permitted;
    const verdict = decideLook(profile, seen.screen);
    const whole = pictureIn(capture);
    const isRead = tree !== undefined || seen.screen.elements.length > 0;
    const observation: Observation = {
      screen: seen.screen,
      picture,
      nodes: () => shownNodes(tree, seen.screen, seen.hide),
      stored: {
        screen: stored.screen,
        picture: storedPicture,
        nodes: () => shownNodes(tree, stored.screen, stored.hide),
      },
      storesLess: !isDeepStrictEqual(seen.changed, stored.changed),
      raw: new RawScreen(permitted.screen, tree, seen.screen, whole, at),
      readPicture: async (part, until) => holes?.readPart(profile, observation.stored, part, until) ?? [],
      cardPicture: (picture ?? whole)?.jpeg,
      isRead,
      treeProblem: !isRead && capture.tree instanceof DeviceError ? capture.tree.message : undefined,
      pictureProblem,
      hasCovers: coversOf(stored, permitted).length > 0,
      hidden: verdict.decision === 'allow' ? undefined : verdict,
    };
    if (capture.tree) for (const listener of listeners) listener(observation, beganAt);
    return observation;
  }

  /** The page shows around a dialog or a menu, while the tree may describe only that. */
  #aroundDialog({ tree, screen: { state } }: Permitted): Area[] {
    const whole = wholeOf(state.size);
    const windows = tree?.roots.map(({ bounds }) => bounds) ?? [whole];
    if (windows.some((bounds) => shareOf(bounds, whole) > 0.8) || !this.#shared.filter.couldShowIn(state.app))
      return [];
    return freeParts(whole, windows).map((part) => areaOf(part, state.size));
  }

  async #pictureOf(masked: Masked, permitted: Permitted, { picture, tree, steady }: Capture): Promise<PictureOrWhy> {
    // Where the tree has a hole or cannot be read, a picture is all there is, so it goes out unless a private value could
    // show there. Where the tree was not asked for, nothing has checked the picture.
    const couldShow = openHoles(permitted).some(({ app, isRead }) => this.#shared.filter.couldShowIn(app, isRead));
    const isUncertain = (hidesTreeText(masked) && !steady) || (picture !== undefined && (!tree || couldShow));
    const why = permitted.pictureWithheld ?? (isUncertain && UNCERTAIN);
    if (why) return { pictureProblem: { status: 'denied', why } };
    if (picture instanceof DeviceError) return { pictureProblem: { status: 'failed', why: picture.message } };
    const covers = [...coversOf(masked, permitted), ...this.#aroundDialog(permitted)];
    if (!picture || covers.length === 0) return { picture };
    // The same picture is mostly covered several times: for the agent, for the record, and before the next action.
    const key = JSON.stringify([picture.fingerprint, covers]);
    const shared = this.#shared;
    if (shared.lastCovered?.key !== key) shared.lastCovered = { key, picture: coverAreas(picture, covers) };
    return { picture: await shared.lastCovered.picture };
  }
}

/** A line that was read from a picture is certain to be at its place in it. The tree's text may have moved. */
function hidesTreeText({ changed }: Masked): boolean {
  return changed.some(({ pictured }) => !pictured);
}

function coversOf({ screen, changed }: Masked, { covers }: Permitted): (Area & { tag?: string })[] {
  const { size } = screen.state;
  // A password field shows its newest character for a moment.
  const passwords = screen.elements.filter(({ password, value }) => password && value);
  return [
    ...[...changed, ...passwords].map(({ bounds, labels, value }) => ({
      ...areaOf(bounds, size),
      tag: handlesIn([...labels, value].join()).join(' '),
    })),
    ...covers.map((bounds) => areaOf(bounds, size)),
  ];
}
