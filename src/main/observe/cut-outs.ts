import { intersection, type Rect } from '../../shared/geometry';
import type { Profile } from '../../shared/profile';
import { isBlocked, isUnseen } from '../policy/apps';
import { floats } from '../policy/privacy/sight';
import { shareOf, wholeOf } from '../screen/rects';
import type { PhoneState, UiNode, UiTree } from '../screen/tree';

/** The keyboard's top row is up to 48 dp high, and a phone's short side at least 360 dp. */
const STRIP_SHARE = 0.14;

/** Where a toast, a bubble, an autofill list or another floating window may show an app that is not to be seen. */
export function coveredWindows(profile: Profile, state: PhoneState): Rect[] {
  const hides = (app: string | undefined): boolean => app !== undefined && isUnseen(profile, app);
  return state.windows.flatMap((window) => {
    const { app, drawnFor, bounds = wholeOf(state.size), frame = bounds } = window;
    const isForUnseen = drawnFor !== undefined && (drawnFor.length === 0 || drawnFor.some(hides));
    return isForUnseen || (floats(window, state) && hides(app)) ? frame : [];
  });
}

/** The row in which a keyboard offers what was last copied, and saved passwords. Nothing says when it does. */
export function keyboardStrips({ windows, size }: PhoneState, tree: UiTree | undefined): Rect[] {
  const listed = windows.flatMap(({ kind, bounds }) => (kind === 'keyboard' && bounds ? bounds : []));
  const described = tree?.roots.flatMap(({ window, bounds }) => (window?.kind === 'keyboard' ? bounds : [])) ?? [];
  const height = Math.round(STRIP_SHARE * Math.min(size.width, size.height));
  return (listed.length > 0 ? listed : described).flatMap((keys) => intersection(keys, { ...keys, height }) ?? []);
}

/** A window's tree without the widgets and other views that an unseen app has in it, and where those were. */
export function withoutWidgets(profile: Profile, root: UiNode): { root: UiNode; covers: Rect[] } {
  const covers: Rect[] = [];
  const isForeign = ({ app, id }: UiNode, inWidget: boolean): boolean => {
    if (app !== '' && app !== root.app && isUnseen(profile, app)) return true;
    const owner = id.slice(0, Math.max(0, id.indexOf(':id/')));
    if (owner === '' || owner === 'android' || root.app.startsWith(owner)) return false;
    // Outside a widget, an id often bears a package's former name, which is no app that could be let in.
    return inWidget ? isUnseen(profile, owner) : isBlocked(profile, owner);
  };
  const holdsForeign = (node: UiNode): boolean => isForeign(node, true) || node.children.some(holdsForeign);
  const cut = (node: UiNode): UiNode => {
    const children = node.children.flatMap((child) => {
      const isWidget = child.type.endsWith('AppWidgetHostView');
      if (!(isWidget ? child.children.some(holdsForeign) : isForeign(child, false))) return cut(child);
      covers.push(...extentOf(child));
      return [];
    });
    const same = children.length === node.children.length && children.every((child, at) => child === node.children[at]);
    return same ? node : { ...node, children };
  };
  return { root: cut(root), covers };
}

/** A view can draw outside its parent, and a parent that is hidden has no size. */
function extentOf({ bounds, children }: UiNode): Rect[] {
  const beyond = children.flatMap(extentOf).filter((rect) => shareOf(bounds, rect) < 1);
  return bounds.width > 0 && bounds.height > 0 ? [bounds, ...beyond] : beyond;
}
