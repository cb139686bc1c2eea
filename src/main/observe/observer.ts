import { areaOf } from '../../shared/geometry';
import type { Profile } from '../../shared/profile';
import type { Verdict } from '../../shared/verdict';
import { coverAreas } from '../devices/cover';
import { type Device, DeviceError, type Picture } from '../devices/device';
import { decideLook } from '../policy/decide';
import type { Screen } from '../screen/model';
import type { UiTree } from '../screen/tree';
import { Blocking, mayRead, needsTree, type Permitted } from './blocking';
import { type Capture, Capturer, type Depth } from './capture';
import type { PrivacyFilter } from './filter';

/** The screen, less what policy withholds. */
export interface Observation {
  screen: Screen;
  /** When it was read, on the `performance.now()` clock. */
  at: number;
  /** How often the person had taken the phone by then. The lease under which it was read sets it. */
  takeovers?: number;
  /** With its secrets still in. Only for checking what a field holds after typing. */
  unmasked: Screen;
  /** What `screen` was built from, with its secrets still in. Read it through `shownNodes`. */
  tree?: UiTree;
  /** Why `screen` has no elements, where the tree was wanted and could not be read. */
  treeProblem?: string;
  picture?: Picture;
  pictureProblem?: { status: 'denied' | 'failed'; why: string };
  /** Set unless the profile lets an agent look at this screen unasked. Then none of it is shown or stored. */
  hidden?: Verdict;
}

/** Looks at the phone on behalf of a profile. */
export class Observer {
  readonly #capturer: Capturer;
  readonly #profile: () => Profile;
  readonly #filter: PrivacyFilter;
  readonly #blocking: Blocking;

  private constructor(capturer: Capturer, blocking: Blocking, profile: () => Profile, filter: PrivacyFilter) {
    this.#capturer = capturer;
    this.#blocking = blocking;
    this.#profile = profile;
    this.#filter = filter;
  }

  static of(device: Device, profile: () => Profile, filter: PrivacyFilter): Observer {
    return new Observer(new Capturer(device), new Blocking(device), profile, filter);
  }

  /** The same phone and the same refs, on behalf of another profile. */
  under(profile: () => Profile): Observer {
    return new Observer(this.#capturer, this.#blocking, profile, this.#filter);
  }

  forget(): void {
    this.#capturer.forget();
  }

  async look(depth: Depth, signal: AbortSignal): Promise<Observation> {
    const capture = await this.#capturer.capture(depth, (state) => mayRead(this.#profile(), state), signal);
    const permitted = await this.#blocking.permit(this.#profile(), capture, signal);
    if (depth === 'picture' && needsTree(permitted.screen)) return this.look('current', signal);
    const screen = this.#filter.mask(permitted.screen);
    const verdict = decideLook(this.#profile(), screen);
    return {
      screen,
      at: performance.now(),
      unmasked: permitted.screen,
      tree: permitted.tree,
      treeProblem: capture.tree instanceof DeviceError ? capture.tree.message : undefined,
      hidden: verdict.decision === 'allow' ? undefined : verdict,
      ...(await this.#permittedPicture(capture, permitted, screen)),
    };
  }

  async #permittedPicture(
    { picture, steady }: Capture,
    { tree, covers, pictureWithheld }: Permitted,
    screen: Screen,
  ): Promise<Pick<Observation, 'picture' | 'pictureProblem'>> {
    const couldShowSecret = tree
      ? screen.elements.some(({ masked }) => masked)
      : this.#filter.couldShowIn(screen.state.app);
    const isUncertain = couldShowSecret && !(tree && steady);
    const why =
      pictureWithheld ?? (isUncertain && 'A secret may be showing, and its place on the screen is not certain.');
    if (why) return { pictureProblem: { status: 'denied', why } };
    if (picture instanceof DeviceError) return { pictureProblem: { status: 'failed', why: picture.message } };
    // A password field shows its newest character for a moment.
    const secret = screen.elements.filter(({ masked, password, value }) => masked || (password && value));
    const areas = [...covers, ...secret.map(({ bounds }) => bounds)].map((bounds) => areaOf(bounds, screen.state.size));
    return { picture: picture && areas.length > 0 ? await coverAreas(picture, areas) : picture };
  }
}
