import { intersection, type Rect } from '../../../shared/geometry';
import { coincide, freeParts, shareOf, wholeOf } from '../rects';
import { isSystemWindow, type PhoneState, type PhoneWindow, type UiNode, type UiTree } from '../tree';

/** Whether a tree is of no window that is in front, as when the phone answers with the last app's. */
export function isStale({ app, windows }: PhoneState, tree: UiTree): boolean {
  const roots = tree.roots.filter((root) => !isSystemWindow(root));
  if (app === undefined || roots.length === 0) return false;
  const own = windows.findLastIndex((window) => window.kind === 'app' && window.app === app);
  const inView = windows.filter(({ kind, bounds }, index) => {
    if (kind !== 'app') return kind !== 'bar';
    return own >= 0 && (index > own || !overlap(bounds, windows[own]?.bounds));
  });
  const fits = (root: UiNode, window: PhoneWindow): boolean =>
    window.app === root.app && (!window.bounds || shareOf(window.frame ?? window.bounds, root.bounds) > 0.5);
  return !roots.some((root) => root.app === '' || root.app === app || inView.some((window) => fits(root, window)));
}

/** The windows that take touches and that `roots` do not describe, such as a drop-down or a picture-in-picture video. */
export function missingWindows(state: PhoneState, roots: UiNode[]): PhoneWindow[] {
  const described = describedWindows(state, roots);
  return state.windows.flatMap((window, index) => {
    if (window.untouchable || described.has(window)) return [];
    if (window.kind !== 'app') return isDescribed(window, roots) ? [] : window;
    const { bounds, activity } = window;
    // iOS lists a card of the screen's size for an app that is out of sight.
    if (!bounds || (!activity && shareOf(bounds, wholeOf(state.size)) >= 0.8)) return [];
    const isOver = (other: PhoneWindow): boolean => described.has(other) && overlap(other.bounds, bounds);
    const over = state.windows.slice(index + 1).filter(isOver);
    if (over.length === 0) return window;
    // The page behind a dialog is left out, since no touch reaches it.
    if (!state.windows.slice(0, index).some(isOver)) return [];
    const covers = over.map((other) => other.bounds ?? bounds);
    return freeParts(bounds, covers).map((part) => ({ ...window, bounds: part }));
  });
}

function overlap(a: Rect | undefined, b: Rect | undefined): boolean {
  return !a || !b || intersection(a, b) !== undefined;
}

/** A root is often a little smaller than its window, so each takes the window of its app that is most like it. */
function describedWindows({ windows, size }: PhoneState, roots: UiNode[]): Set<PhoneWindow> {
  const described = new Set<PhoneWindow>();
  for (const root of roots.toReversed()) {
    const likeness = ({ bounds = wholeOf(size), unfocusable }: PhoneWindow): number => {
      // A dump of one window is of the one that has the focus.
      const weight = unfocusable && root.window?.active !== false ? 0.1 : 1;
      return weight * (shareOf(bounds, root.bounds) * shareOf(root.bounds, bounds) || 0);
    };
    const [best] = windows
      .filter((window) => window.kind === 'app' && window.app === root.app && !described.has(window))
      .reverse()
      .sort((a, b) => likeness(b) - likeness(a));
    if (best) described.add(best);
  }
  return described;
}

/** The shade and recents take the focus, so the tree is then theirs. */
function isDescribed({ kind, app, bounds }: PhoneWindow, roots: UiNode[]): boolean {
  if (kind === 'keyboard' || kind === 'bar') return false;
  const own = roots.filter((root) => root.app === app);
  if (kind === 'shade' || kind === 'recents') return own.length > 0;
  return bounds !== undefined && own.some((root) => coincide(root.bounds, bounds) && root.window?.kind !== 'app');
}
