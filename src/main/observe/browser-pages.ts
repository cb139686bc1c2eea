import { hash } from 'node:crypto';
import { isKind } from '../policy/apps';
import { isAddressBar } from '../policy/risk/keys';
import { addressHost } from '../policy/url';
import type { Screen } from '../screen/model';
import { shareOf, wholeOf } from '../screen/rects';
import { isSystemWindow, type PhoneState, type UiNode, type UiTree } from '../screen/tree';

/** A browser shows the next address while the last page is still on the screen. */
const LONGEST_LOAD_MS = 10_000;

type Page = NonNullable<Screen['page']>;

/** What one app's part of the tree shows of a browser. */
interface Reading {
  bars: UiNode[];
  /** The page's title, and a digest of its texts if it has any. Absent where the tree has no web content. */
  web?: { title: string; digest?: string };
  /** False for a menu or a dialog, where the tree leaves out the page behind it. */
  whole: boolean;
}

/** What a window showed when its address bar was last read. */
interface Visit {
  hosts: string[];
  web: Reading['web'];
  /** When the bar was first seen to differ from `hosts`. */
  changedAt?: number;
  /** The text in the bar, if it has been edited since. */
  edited?: string;
}

/** Tells which site each browser on the screen shows, also while its address bar is hidden or being edited. */
export class BrowserPages {
  readonly #visits = new Map<string, Visit>();

  read(state: PhoneState, tree: UiTree | undefined): Pick<Screen, 'site' | 'page'> {
    const windows = [state, ...state.windows.filter(({ kind }) => kind === 'app')];
    const places = new Map(
      windows.map(({ app = '', activity }) => [`${app}/${activity ?? activityOf(app, state)}`, app]),
    );
    const pages = [...places].map(([key, app]) => this.#pageOf(key, app, readingOf(app, state, tree)));
    const found = pages.filter((page) => page !== undefined);
    if (found.length === 0) return {};
    const hosts = [...new Set(found.flatMap((page) => page.hosts))];
    const unknown = !tree || found.some(({ match }) => match === 'unknown');
    // Beside another app, or under its dialog, an input need not reach the page.
    const exact = pages.every((page) => page?.match === 'exact') && hosts.length === 1;
    return { site: pages[0]?.site, page: { hosts, match: unknown ? 'unknown' : exact ? 'exact' : 'likely' } };
  }

  #pageOf(key: string, app: string, { bars, web, whole }: Reading): (Page & { site?: string }) | undefined {
    const last = this.#visits.get(key);
    // Another app counts as a browser from when it shows a page under an address bar, until that page has gone.
    if (!isKind('browser', app) && (last ? whole && !web : bars.length === 0)) {
      this.#visits.delete(key);
      return undefined;
    }
    if (bars.length === 0) {
      if (!last) return { hosts: [], match: web || !whole ? 'unknown' : 'likely' };
      const isOtherPage = whole && web?.title !== last.web?.title;
      return { hosts: last.hosts, site: last.hosts[0], match: isOtherPage ? 'unknown' : 'likely' };
    }

    const shown = [...new Set(bars.flatMap(hostsIn))];
    const editing = bars.find(({ focused, role }) => focused && role === 'field');
    if (editing) {
      if (last) last.edited = editing.text;
      const match = !last && web ? 'unknown' : 'likely';
      return { hosts: [...(last?.hosts ?? []), ...shown], site: last?.hosts[0], match };
    }

    if (last && last.hosts.join() !== shown.join() && isStillShowing(last, bars, web)) {
      return { hosts: [...shown, ...last.hosts], site: shown[0], match: 'likely' };
    }
    this.#visits.set(key, { hosts: shown, web });
    const exact = shown.length === 1 && bars.some(showsOnlyAddresses);
    return { hosts: shown, site: shown[0], match: exact ? 'exact' : 'likely' };
  }
}

function activityOf(app: string, state: PhoneState): string | undefined {
  return app === state.app ? state.activity : undefined;
}

/** Whether the page is as it was, under an address that is still loading or was typed and never entered. */
function isStillShowing(last: Visit, bars: UiNode[], web: Reading['web']): boolean {
  if (!web?.digest || web.digest !== last.web?.digest) return false;
  if (bars.some(({ text }) => text === last.edited)) return true;
  last.changedAt ??= performance.now();
  return performance.now() - last.changedAt < LONGEST_LOAD_MS;
}

/** Other browsers put a search or a title in the bar, and a page can make either look like an address. */
function showsOnlyAddresses({ app, id, text }: UiNode): boolean {
  return isKind('browser-never-showing-searches', app) && id === `${app}:id/url_bar` && addressHost(text) !== undefined;
}

/** Firefox and Safari add words after the address, as in "example.com, secure connection". */
function hostsIn({ text, description }: UiNode): string[] {
  const address = text || description;
  const host = addressHost(address) ?? addressHost(/^\s*(\S+?)[.,،。、，]\s/.exec(address)?.[1] ?? '');
  return host ? [host] : [];
}

function readingOf(app: string, { size }: PhoneState, tree: UiTree | undefined): Reading {
  const screen = wholeOf(size);
  const roots = tree?.roots.filter((root) => root.app === app && !isSystemWindow(root)) ?? [];
  const texts: UiNode[] = [];
  const webs: UiNode[] = [];
  // A page can give its own fields any id, and the rows of a browser's history have addresses too.
  const visit = (node: UiNode): void => {
    if (node.role === 'web') webs.push(node);
    else if (!node.collection) {
      if (node.id !== '' && canHoldAddress(node)) texts.push(node);
      node.children.forEach(visit);
    }
  };
  roots.forEach(visit);
  const candidates = webs.length > 0 || isKind('browser', app) ? texts : [];
  const bars = candidates.filter((node) => isAddressBar(node) && shareOf(screen, node.bounds) > 0.5);
  const whole = roots.some(({ bounds }) => bounds.width >= size.width || bounds.height >= size.height);
  if (webs.length === 0) return { bars, whole };
  const content = bars.length > 0 ? webs.flatMap(textsIn) : [];
  const digest = content.length > 0 ? hash('sha256', JSON.stringify(content)) : undefined;
  return { bars, whole, web: { title: webs.map(titleOf).join(), digest } };
}

function canHoldAddress({ role, text, description }: UiNode): boolean {
  return role === 'field' || (role !== 'image' && (text || description) !== '');
}

/** Android puts the page in a second web view inside the first. */
function titleOf({ text, description, children }: UiNode): string {
  const inner = children.find(({ role }) => role === 'web');
  return inner ? titleOf(inner) : text || description;
}

function textsIn({ text, description, children }: UiNode): string[] {
  return [text, description, ...children.flatMap(textsIn)].filter(Boolean);
}
