import type { App } from '../../shared/device';
import type { Rect } from '../../shared/geometry';
import type { Profile } from '../../shared/profile';
import { type Device, DeviceError } from '../devices/device';
import { isKind, isUnseen } from '../policy/apps';
import { COMPANION_APP, COMPANION_HOST } from '../policy/companion';
import { decide } from '../policy/decide';
import { hostsPages } from '../policy/privacy/app-pages';
import { BLOCKED_SITE, judgeSight } from '../policy/privacy/sight';
import { isBlockedSite } from '../policy/sites';
import { ScreenBuilder } from '../screen/build/builder';
import type { Hole, PicturedLine, Screen } from '../screen/model';
import { freeParts, shareOf, wholeOf } from '../screen/rects';
import { isSystemWindow, type PhoneState, type UiNode, type UiTree } from '../screen/tree';
import { asBlockedWindow, asRecents, BlockedPages, keptOffPage, withWindow } from './blocked-pages';
import { BrowserPages } from './browser-pages';
import type { Capture } from './capture';
import { CompanionPage, showsCompanionNotice } from './companion-page';
import { coveredWindows, keyboardStrips, withoutWidgets } from './cut-outs';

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

const PART_COVERED = "A part of this screen is covered, since it may be a blocked app's. The rest can be used.";

export function mayRead(profile: Profile, state: PhoneState): boolean {
  return !state.locked && !judgeSight(profile, state).treeWithheld;
}

/** Whether only the tree can tell what this screen shows: a site, widgets, recents, or a page about another app. */
export function needsTree({ page, state: { surface, app, activity } }: Screen): boolean {
  // The iOS driver reports no activity, and covers every widget itself.
  const mayHoldWidgets = surface === 'launcher' && activity !== undefined;
  return mayHoldWidgets || page !== undefined || isKind('manager', app) || hostsPages(app);
}

/** Builds one session's screens, and leaves out of them whatever belongs to something blocked. */
export class Blocking {
  readonly #builder = new ScreenBuilder();
  readonly #browsers = new BrowserPages();
  readonly #companion = new CompanionPage();
  readonly #pages: BlockedPages;
  /** Where the home screen's covered widgets were when it was last read. */
  #home: { app?: string; widgets: Rect[] } | undefined;

  constructor(device: Pick<Device, 'apps' | 'appName'>) {
    this.#pages = new BlockedPages(device);
  }

  async permit(profile: Profile, capture: Capture, signal: AbortSignal): Promise<Permitted> {
    return this.#permit(profile, capture, await this.#pages.candidates(profile, capture.states[1], signal));
  }

  /** Adds what was read in some holes of a permitted screen. */
  fill(permitted: Permitted, holes: Hole[], lines: PicturedLine[]): Permitted {
    return { ...permitted, screen: this.#builder.fill(permitted.screen, holes, lines) };
  }

  #permit(profile: Profile, capture: Capture, unseen?: App[]): Permitted {
    const state = capture.states[1];
    const read = readTree(profile, capture);
    const recents = asRecents(capture, read);
    if (recents) return this.#permit(profile, recents);

    let browsing = this.#browsers.read(state, read);
    // It is named by a stand-in, so that neither a reply nor the record learns its address from the screen.
    if (this.#companion.isInWindow(profile, capture, read))
      browsing = { page: { hosts: [COMPANION_HOST], match: 'likely' } };
    if (browsing.page?.hosts.some((host) => isBlockedSite(profile, host))) {
      const screen = { ...this.#builder.build(state, undefined), ...browsing };
      return { screen, covers: [], pictureWithheld: BLOCKED_SITE };
    }

    const windows = [...new Set(capture.states)].flatMap((each) => coveredWindows(profile, each));
    const uncovered = read?.roots.filter((root) => !isFloatingUnder(windows, root, state));
    const kept = uncovered
      ?.filter((root) => !isWithheld(profile, root, capture))
      .map((root) => withoutWidgets(profile, root));
    const tree = read && kept && { ...read, roots: kept.map(({ root }) => root) };
    const widgets = kept?.flatMap(({ covers }) => covers) ?? [];
    const covered = [...windows, ...widgets];
    if (state.surface === 'launcher' && describesAll(tree, state.app, state)) this.#home = { app: state.app, widgets };

    const built = this.#builder.build(state, tree);
    const gaps = covered.length > 0 ? [...built.gaps, PART_COVERED] : built.gaps;
    const blockedApps = keptOffPage(profile, built, unseen);
    const screen = { ...built, ...browsing, blockedApps, covered, gaps };
    const blocked = asBlockedWindow(profile, capture, screen);
    if (blocked) return this.#permit(profile, blocked);
    if (mayRead(profile, state) && showsCompanionNotice(profile, capture, screen))
      return this.#permit(profile, withWindow(capture, state, { kind: 'app', app: COMPANION_APP }));

    const strips = keyboardStrips(state, read);
    const showsStrip = strips.length === 0 || mayReadClipboard(profile, screen);
    const covers = [...covered, ...this.#widgetsBehind(profile, state, tree), ...(showsStrip ? [] : strips)];
    return { screen, tree, covers, pictureWithheld: whyWithheld(profile, capture, uncovered, screen) };
  }

  /** The home screen shows around a dialog that is all the tree describes. Until it is read, any of it may be a widget. */
  #widgetsBehind(profile: Profile, state: PhoneState, tree: UiTree | undefined): Rect[] {
    return state.windows.flatMap(({ kind, app, activity, bounds = wholeOf(state.size) }) => {
      if (kind !== 'app' || !app || describesAll(tree, app, state)) return [];
      if (app === this.#home?.app) return this.#home.widgets;
      if (!tree || !activity || !profile.access?.traitsOf(app).includes('launcher')) return [];
      const dialog = tree.roots.findLast((root) => !isSystemWindow(root));
      return freeParts(bounds, dialog ? [dialog.bounds] : []);
    });
  }
}

function readTree(profile: Profile, { tree, states }: Capture): UiTree | undefined {
  return tree instanceof DeviceError || !states.every((state) => mayRead(profile, state)) ? undefined : tree;
}

function describesAll(tree: UiTree | undefined, app: string | undefined, { size }: PhoneState): boolean {
  return tree?.roots.some((root) => root.app === app && shareOf(root.bounds, wholeOf(size)) > 0.8) ?? false;
}

/** A covered window's root may bear any package, so it is known by its place. */
function isFloatingUnder(covers: Rect[], { app, bounds }: UiNode, state: PhoneState): boolean {
  return covers.some((cover) => shareOf(cover, bounds) > (app === state.app ? 0.9 : 0.5));
}

function isWithheld(profile: Profile, root: UiNode, { states }: Capture): boolean {
  const popUps = states.flatMap(({ windows }) => windows.filter(({ kind }) => kind === 'pop-up-notification'));
  return isOfUnseenApp(profile, root) || (root.app !== states[1].app && popUps.some(({ app }) => app === root.app));
}

function isOfUnseenApp(profile: Profile, root: UiNode): boolean {
  return root.app !== '' && isUnseen(profile, root.app);
}

function mayReadClipboard(profile: Profile, screen: Screen): boolean {
  return decide(profile, { tool: 'clipboard', kind: 'read-clipboard' }, screen, { grants: [] }).decision === 'allow';
}

/** `roots` are those that no cover hides, and are absent if the tree was not read. */
function whyWithheld(
  profile: Profile,
  { states, staleTree }: Capture,
  roots: UiNode[] | undefined,
  screen: Screen,
): string | undefined {
  const byPolicy = states.map((state) => judgeSight(profile, state).pictureWithheld).find(Boolean);
  if (byPolicy) return byPolicy;
  // The window list is read on either side of the tree, so a blocked app that came and went shows only here.
  if ((roots ?? staleTree?.roots)?.some((root) => isOfUnseenApp(profile, root)))
    return 'A blocked app was on the screen.';
  if (roots) return undefined;
  const isHarmless = !needsTree(screen) || (screen.blockedApps?.length === 0 && !hostsPages(screen.state.app));
  return isHarmless ? undefined : 'This screen was not read, and could show a blocked app or site.';
}
