import type { Profile } from '../../shared/profile';
import { DeviceError } from '../devices/device';
import { hasCompanion, isCompanionName, isWebApp, namesCompanion } from '../policy/companion';
import { isHistory } from '../policy/privacy/app-pages';
import { shows } from '../policy/privacy/sight';
import { isAddressBar } from '../policy/risk/keys';
import type { Screen } from '../screen/model';
import { shareOf, wholeOf } from '../screen/rects';
import type { UiNode, UiTree } from '../screen/tree';
import type { Capture } from './capture';

/** The page's title and the accessible name of its root, for where the tree does not have its address. */
const MARKER = 'Chaperone companion page';

/** Tells when the screen shows the companion page or its notification, with or without an address bar. */
export class CompanionPage {
  /** The apps that showed it when they were last read whole. A menu or a passkey prompt keeps it out of the tree. */
  readonly #shownBy = new Set<string>();

  /** `tree` is the capture's, if it may be read. */
  isInWindow(profile: Profile, capture: Capture, tree: UiTree | undefined): boolean {
    if (!hasCompanion(profile)) return false;
    const { app: inFront, windows, size } = capture.states[1];
    const apps = new Set([inFront, ...windows.map(({ app }) => app)].filter((app) => app !== undefined));
    for (const app of new Set(tree?.roots.map((root) => root.app))) {
      const roots = tree?.roots.filter((root) => root.app === app) ?? [];
      if (roots.some((root) => isPage(profile, root))) {
        // An installed page is drawn by its browser, under either package.
        this.#shownBy.add(app);
        apps.add(app);
      } else if (roots.some((root) => shareOf(root.bounds, wholeOf(size)) > 0.8 || holdsWeb(root))) {
        this.#shownBy.delete(app);
      }
    }
    return [...apps].some((app) => this.#shownBy.has(app) || (isWebApp(app) && capture.tree instanceof DeviceError));
  }
}

function holdsWeb({ role, children }: UiNode): boolean {
  return role === 'web' || children.some(holdsWeb);
}

/** A browser's own lists, such as its history, name pages that are not showing. */
function isPage(profile: Profile, node: UiNode, within?: 'web' | 'list'): boolean {
  const words = [node.text, node.description];
  const isWeb = node.role === 'web';
  const isShell = isWebApp(node.app);
  if (isShell && node.role !== 'field' && words.some(isCompanionName)) return true;
  const isBrowsing = within === 'web' || isWeb || isShell;
  if (isBrowsing && node.role !== 'field' && words.some((text) => text.startsWith(MARKER))) return true;
  if (!within && words.some(Boolean) && node.id !== '' && isAddressBar(node) && namesCompanion(profile, words))
    return true;
  const inner = isWeb ? 'web' : (within ?? (node.collection ? 'list' : undefined));
  return node.children.some((child) => isPage(profile, child, inner));
}

/** A browser's notification is headed by the site's address or the installed page's name. */
export function showsCompanionNotice(profile: Profile, capture: Capture, screen: Screen): boolean {
  const isShade = shows(screen.state, 'shade');
  if (!hasCompanion(profile) || !(isShade || isHistory(screen))) return false;
  const labels = screen.elements.flatMap((element) => element.labels);
  const isNamed = labels.some((label) => label.split(/[•·,:\n]/).some(isCompanionName));
  return isNamed || namesCompanion(profile, labels) || capture.tree instanceof DeviceError;
}
