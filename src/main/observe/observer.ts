import type { App } from '../../shared/device';
import { areaOf } from '../../shared/geometry';
import type { Profile } from '../../shared/profile';
import type { Verdict } from '../../shared/verdict';
import { coverAreas } from '../devices/cover';
import { type Device, DeviceError, type Picture } from '../devices/device';
import { isBlocked, isKind } from '../policy/apps';
import { decideLook } from '../policy/decide';
import { judgeSight } from '../policy/privacy/sight';
import { ScreenBuilder } from '../screen/build/builder';
import type { Screen } from '../screen/model';
import type { PhoneState, UiNode, UiTree } from '../screen/tree';
import { asBlockedWindow, BlockedPages } from './blocked-pages';
import { Camera, type Depth, type Exposure } from './capture';
import type { Secrecy } from './filter';

/** The screen, less what policy withholds. */
export interface View {
  screen: Screen;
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
  readonly #camera: Camera;
  readonly #profile: () => Profile;
  readonly #secrecy: Secrecy;
  readonly #builder: ScreenBuilder;
  readonly #pages: BlockedPages;

  private constructor(
    camera: Camera,
    builder: ScreenBuilder,
    pages: BlockedPages,
    profile: () => Profile,
    secrecy: Secrecy,
  ) {
    this.#camera = camera;
    this.#builder = builder;
    this.#pages = pages;
    this.#profile = profile;
    this.#secrecy = secrecy;
  }

  static of(device: Device, profile: () => Profile, secrecy: Secrecy): Observer {
    return new Observer(new Camera(device), new ScreenBuilder(), new BlockedPages(device), profile, secrecy);
  }

  /** The same phone and the same refs, on behalf of another profile. */
  under(profile: () => Profile): Observer {
    return new Observer(this.#camera, this.#builder, this.#pages, profile, this.#secrecy);
  }

  forget(): void {
    this.#camera.forget();
  }

  async look(depth: Depth, signal: AbortSignal): Promise<View> {
    const exposure = await this.#camera.expose(depth, (state) => this.#mayRead(state), signal);
    return this.#viewOf(exposure, await this.#pages.candidates(this.#profile(), exposure.states[1], signal));
  }

  async #viewOf(exposure: Exposure, blockedApps?: App[]): Promise<View> {
    const [, state] = exposure.states;
    const treeProblem = exposure.tree instanceof DeviceError ? exposure.tree.message : undefined;
    const tree = this.#permittedTree(exposure);
    const unmasked = { ...this.#builder.build(state, tree), blockedApps };
    const blocked = asBlockedWindow(exposure, unmasked);
    if (blocked) return this.#viewOf(blocked);
    const screen = this.#secrecy.mask(unmasked);
    const verdict = decideLook(this.#profile(), screen);
    const hidden = verdict.decision === 'allow' ? undefined : verdict;
    return { screen, unmasked, tree, treeProblem, hidden, ...(await this.#permittedPicture(exposure, screen)) };
  }

  #mayRead(state: PhoneState): boolean {
    return !state.locked && !judgeSight(this.#profile(), state).treeWithheld;
  }

  #permittedTree({ tree, states }: Exposure): UiTree | undefined {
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

  async #permittedPicture(exposure: Exposure, screen: Screen): Promise<Pick<View, 'picture' | 'pictureProblem'>> {
    const { picture } = exposure;
    const withheld = this.#whyWithheld(exposure, screen);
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

  #whyWithheld({ states, tree, steady }: Exposure, screen: Screen): string | undefined {
    const byPolicy = states.map((state) => judgeSight(this.#profile(), state).pictureWithheld).find(Boolean);
    if (byPolicy) return byPolicy;
    const roots = tree instanceof DeviceError ? undefined : tree?.roots;
    // The window list is read on either side of the tree, so a blocked app that came and went shows only here.
    if (roots?.some((root) => this.#isOfBlockedApp(root))) return 'A blocked app was on the screen.';
    if (!roots && screen.blockedApps?.length && isKind('settings', screen.state.app))
      return 'This page of Settings was not read, and could be about a blocked app.';
    const couldShowSecret = roots
      ? screen.elements.some(({ masked }) => masked)
      : this.#secrecy.couldShowIn(screen.state.app);
    if (couldShowSecret && !(roots && steady))
      return 'A secret may be showing, and its place on the screen is not certain.';
    return undefined;
  }
}
