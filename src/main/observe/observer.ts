import type { App } from '../../shared/device';
import { areaOf } from '../../shared/geometry';
import type { Profile } from '../../shared/profile';
import type { Verdict } from '../../shared/verdict';
import { coverAreas } from '../devices/cover';
import { type Device, DeviceError, type Picture } from '../devices/device';
import { isBlocked, isKind } from '../policy/apps';
import { shownHost } from '../policy/assess-input';
import { decideLook } from '../policy/decide';
import { judgeSight } from '../policy/privacy/sight';
import { ScreenBuilder } from '../screen/build/builder';
import type { Screen } from '../screen/model';
import type { PhoneState, UiNode, UiTree } from '../screen/tree';
import { asBlockedWindow, BlockedPages } from './blocked-pages';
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
  readonly #builder: ScreenBuilder;
  readonly #pages: BlockedPages;

  private constructor(
    capturer: Capturer,
    builder: ScreenBuilder,
    pages: BlockedPages,
    profile: () => Profile,
    filter: PrivacyFilter,
  ) {
    this.#capturer = capturer;
    this.#builder = builder;
    this.#pages = pages;
    this.#profile = profile;
    this.#filter = filter;
  }

  static of(device: Device, profile: () => Profile, filter: PrivacyFilter): Observer {
    return new Observer(new Capturer(device), new ScreenBuilder(), new BlockedPages(device), profile, filter);
  }

  /** The same phone and the same refs, on behalf of another profile. */
  under(profile: () => Profile): Observer {
    return new Observer(this.#capturer, this.#builder, this.#pages, profile, this.#filter);
  }

  forget(): void {
    this.#capturer.forget();
  }

  async look(depth: Depth, signal: AbortSignal): Promise<Observation> {
    const capture = await this.#capturer.capture(depth, (state) => this.#mayRead(state), signal);
    return this.#observationOf(capture, await this.#pages.candidates(this.#profile(), capture.states[1], signal));
  }

  async #observationOf(capture: Capture, blockedApps?: App[]): Promise<Observation> {
    const [, state] = capture.states;
    const treeProblem = capture.tree instanceof DeviceError ? capture.tree.message : undefined;
    const tree = this.#permittedTree(capture);
    const unmasked = { ...this.#builder.build(state, tree), blockedApps };
    const blocked = asBlockedWindow(capture, unmasked);
    if (blocked) return this.#observationOf(blocked);
    const masked = this.#filter.mask(unmasked);
    const screen = { ...masked, site: shownHost(masked) };
    const verdict = decideLook(this.#profile(), screen);
    const hidden = verdict.decision === 'allow' ? undefined : verdict;
    return {
      screen,
      at: performance.now(),
      unmasked,
      tree,
      treeProblem,
      hidden,
      ...(await this.#permittedPicture(capture, screen)),
    };
  }

  #mayRead(state: PhoneState): boolean {
    return !state.locked && !judgeSight(this.#profile(), state).treeWithheld;
  }

  #permittedTree({ tree, states }: Capture): UiTree | undefined {
    if (!tree || tree instanceof DeviceError || !states.every((state) => this.#mayRead(state))) return undefined;
    const popUpApps = states
      .flatMap(({ windows }) => windows.filter(({ kind }) => kind === 'pop-up-notification'))
      .map(({ app }) => app);
    const isWithheld = (root: UiNode): boolean =>
      this.#isOfBlockedApp(root) || (root.app !== states[1].app && popUpApps.includes(root.app));
    return { ...tree, roots: tree.roots.filter((root) => !isWithheld(root)) };
  }

  #isOfBlockedApp(root: UiNode): boolean {
    return root.app !== '' && isBlocked(this.#profile(), root.app);
  }

  async #permittedPicture(capture: Capture, screen: Screen): Promise<Pick<Observation, 'picture' | 'pictureProblem'>> {
    const { picture } = capture;
    const withheld = this.#whyWithheld(capture, screen);
    if (withheld) return { pictureProblem: { status: 'denied', why: withheld } };
    if (picture instanceof DeviceError) return { pictureProblem: { status: 'failed', why: picture.message } };
    // A password field shows its newest character for a moment.
    const secret = screen.elements.filter(({ masked, password, value }) => masked || (password && value));
    if (!picture || secret.length === 0) return { picture };
    return {
      picture: await coverAreas(
        picture,
        secret.map(({ bounds }) => areaOf(bounds, screen.state.size)),
      ),
    };
  }

  #whyWithheld({ states, tree, steady }: Capture, screen: Screen): string | undefined {
    const byPolicy = states.map((state) => judgeSight(this.#profile(), state).pictureWithheld).find(Boolean);
    if (byPolicy) return byPolicy;
    const roots = tree instanceof DeviceError ? undefined : tree?.roots;
    // The window list is read on either side of the tree, so a blocked app that came and went shows only here.
    if (roots?.some((root) => this.#isOfBlockedApp(root))) return 'A blocked app was on the screen.';
    if (!roots && screen.blockedApps?.length && isKind('settings', screen.state.app))
      return 'This page of Settings was not read, and could be about a blocked app.';
    const couldShowSecret = roots
      ? screen.elements.some(({ masked }) => masked)
      : this.#filter.couldShowIn(screen.state.app);
    if (couldShowSecret && !(roots && steady))
      return 'A secret may be showing, and its place on the screen is not certain.';
    return undefined;
  }
}
