import type { App } from '../../shared/device';
import type { Rect } from '../../shared/geometry';
import type { Profile } from '../../shared/profile';
import { type Device, DeviceError } from '../devices/device';
import { isKind, isUnseen } from '../policy/apps';
import { shownHost } from '../policy/assess-input';
import { judgeSight } from '../policy/privacy/sight';
import { ScreenBuilder } from '../screen/build/builder';
import type { Screen } from '../screen/model';
import type { PhoneState, UiNode, UiTree } from '../screen/tree';
import { asBlockedWindow, BlockedPages } from './blocked-pages';
import type { Capture } from './capture';

/** A capture without what belongs to an app or a site that the agent may not see. */
export interface Permitted {
  screen: Screen;
  /** What `screen` was built from. */
  tree?: UiTree;
  /** The parts of the picture to paint over, in screen pixels. */
  covers: Rect[];
  /** Why there may be no picture at all. */
  pictureWithheld?: string;
}

export function mayRead(profile: Profile, state: PhoneState): boolean {
  return !state.locked && !judgeSight(profile, state).treeWithheld;
}

/** Builds one session's screens, and leaves out of them whatever belongs to something blocked. */
export class Blocking {
  readonly #builder = new ScreenBuilder();
  readonly #pages: BlockedPages;

  constructor(device: Pick<Device, 'apps' | 'appName'>) {
    this.#pages = new BlockedPages(device);
  }

  async permit(profile: Profile, capture: Capture, signal: AbortSignal): Promise<Permitted> {
    return this.#permit(profile, capture, await this.#pages.candidates(profile, capture.states[1], signal));
  }

  #permit(profile: Profile, capture: Capture, blockedApps?: App[]): Permitted {
    const tree = permittedTree(profile, capture);
    const built = this.#builder.build(capture.states[1], tree);
    const screen = { ...built, blockedApps, site: shownHost(built) };
    const blocked = asBlockedWindow(capture, screen);
    if (blocked) return this.#permit(profile, blocked);
    return { screen, tree, covers: [], pictureWithheld: whyWithheld(profile, capture, screen) };
  }
}

function permittedTree(profile: Profile, { tree, states }: Capture): UiTree | undefined {
  if (!tree || tree instanceof DeviceError || !states.every((state) => mayRead(profile, state))) return undefined;
  const popUpApps = states
    .flatMap(({ windows }) => windows.filter(({ kind }) => kind === 'pop-up-notification'))
    .map(({ app }) => app);
  const isWithheld = (root: UiNode): boolean =>
    isOfUnseenApp(profile, root) || (root.app !== states[1].app && popUpApps.includes(root.app));
  return { ...tree, roots: tree.roots.filter((root) => !isWithheld(root)) };
}

function isOfUnseenApp(profile: Profile, root: UiNode): boolean {
  return root.app !== '' && isUnseen(profile, root.app);
}

function whyWithheld(profile: Profile, { states, tree }: Capture, screen: Screen): string | undefined {
  const byPolicy = states.map((state) => judgeSight(profile, state).pictureWithheld).find(Boolean);
  if (byPolicy) return byPolicy;
  const roots = tree instanceof DeviceError ? undefined : tree?.roots;
  // The window list is read on either side of the tree, so a blocked app that came and went shows only here.
  if (roots?.some((root) => isOfUnseenApp(profile, root))) return 'A blocked app was on the screen.';
  if (!roots && screen.blockedApps?.length && isKind('settings', screen.state.app))
    return 'This page of Settings was not read, and could be about a blocked app.';
  return undefined;
}
