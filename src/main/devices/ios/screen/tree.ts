import type { Rect } from '../../../../shared/geometry';
import type { UiNode, UiTree } from '../../../screen/tree';
import { SPRINGBOARD } from '../bundles';
import { type Context, nodeOf } from './node';
import type { Scale } from './points';
import { edited, findAll, isShown, type View } from './source';
import { ownPartOf } from './springboard';
import { tidy } from './tidy';

/** What has the keyboard's focus. The source does not say, so it takes a separate request. */
export interface Focus {
  id: string;
  type: string;
  /** In points. */
  rect: Rect;
}

/** The row above the keys offers codes from Messages and saved passwords. */
const SUGGESTIONS = /^(SystemInputAssistantView|Typing Predictions)$/;

const isKeys = ({ type, name }: View): boolean => type === 'Keyboard' || SUGGESTIONS.test(name);
const isDialog = (view: View): boolean => (view.type === 'Alert' || view.type === 'Sheet') && isShown(view);

/** A keyboard's own frame leaves out the suggestions above it and the row of buttons below. */
function keyboardIn(application: View): Rect | undefined {
  const keys = findAll(application, (view) => view.type === 'Keyboard' && isShown(view))[0]?.rect;
  const screen = application.rect;
  if (!keys || keys.width < screen.width / 2) return keys;
  const rows = findAll(application, (view) => SUGGESTIONS.test(view.name) && isShown(view));
  const y = rows.reduce((top, { rect }) => Math.min(top, rect.y), keys.y);
  return { ...screen, y, height: screen.y + screen.height - y };
}

function focusedIn(parts: View[], focus: Focus | undefined): View | undefined {
  if (!focus) return undefined;
  const sides = ['x', 'y', 'width', 'height'] as const;
  const matches = (view: View): boolean =>
    view.type === focus.type &&
    isShown(view) &&
    sides.every((side) => Math.abs(view.rect[side] - focus.rect[side]) < 2);
  const found = parts.flatMap((part) => findAll(part, matches));
  return found.length === 1 ? found[0] : undefined;
}

/** The page, then each dialog as a window of its own. */
function partsOf(application: View, keyboard: Rect | undefined): View[] {
  const isKeyboardWindow = (view: View): boolean => view.type === 'Window' && findAll(view, isKeys).length > 0;
  const isAmongKeys = ({ rect }: View): boolean => keyboard !== undefined && rect.y >= keyboard.y;
  const shown = edited(application, (view) => {
    if (view.type === 'StatusBar') return [];
    return isKeyboardWindow(view)
      ? [edited(view, (inner) => (isKeys(inner) || isAmongKeys(inner) ? [] : undefined))]
      : undefined;
  });
  const page = edited({ ...shown, name: '', label: '' }, (view) => (isDialog(view) ? [] : undefined));
  return [page, ...findAll(shown, isDialog)];
}

/** `front` is the app that was in front a moment ago, for a version of WebDriverAgent whose source names none. */
export function treeOf(application: View, front: string, scale: Scale, focus?: Focus): UiTree {
  const app = application.attributes.bundleId || front;
  const view = app === SPRINGBOARD ? ownPartOf(application) : application;
  const keyboard = keyboardIn(application);
  const parts = partsOf(view, keyboard);
  const context: Context = { app, scale, focused: focusedIn(parts, focus) };
  const roots = parts.map(
    (part, index): UiNode => ({ ...tidy(nodeOf(part, context)), ...(index > 0 && { dialog: true }) }),
  );
  if (keyboard) {
    const keys = nodeOf({ ...view, type: 'Keyboard', name: '', label: '', rect: keyboard, children: [] }, context);
    roots.push({ ...keys, window: { kind: 'keyboard', active: false } });
  }
  return { roots, truncated: false };
}
