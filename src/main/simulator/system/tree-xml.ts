import { intersection, type Rect } from '../../../shared/geometry';
import type { Box } from '../ui/layout';
import type { Scroll } from '../ui/view';
import type { Android } from './android';
import { NAVIGATION_BAR_HEIGHT, STATUS_BAR_HEIGHT, type Window } from './windows';

type Attributes = Record<string, string | number | boolean>;

const HEADER = "<?xml version='1.0' encoding='UTF-8' standalone='yes' ?>";
const ENTITIES: Record<string, string> = { '&': '&amp;', '<': '&lt;', '>': '&gt;', '"': '&quot;' };
const OMITTED_WHEN_FALSE = ['clickable', 'focusable', 'focused', 'scrollable'];

/** From AccessibilityWindowInfo: 1 is an app's, 2 the keyboard's and 3 the system's. */
const WINDOW_TYPES: Partial<Record<Window['type'], number>> = {
  BASE_APPLICATION: 1,
  APPLICATION: 1,
  APPLICATION_PANEL: 1,
  INPUT_METHOD: 2,
};

export function bracketed({ x, y, width, height }: Rect): string {
  return `[${x},${y}][${x + width},${y + height}]`;
}

/** Android's serializer wraps a value that holds a double quote in single quotes. */
function quoted(value: string): string {
  const quote = value.includes('"') ? "'" : '"';
  const escaped = value
    .replace(/[^\P{Cc}\t\n\r]/gu, '.')
    .replace(/[&<>"'\t\n\r\u{10000}-\u{10ffff}]/gu, (character) => {
      if (character === '"' || (character === "'" && quote === '"')) return character;
      return ENTITIES[character] ?? `&#${character.codePointAt(0)};`;
    });
  return quote + escaped + quote;
}

function element(attributes: Attributes, children: string[]): string {
  const written = Object.entries(attributes).map(([name, value]) => `${name}=${quoted(String(value))}`);
  return `<node ${written.join(' ')}${children.length > 0 ? `>${children.join('')}</node>` : ' />'}`;
}

function accessibleChildren(android: Android, { view, children }: Box): Box[] {
  if (view.opaque || (view.type === 'android.webkit.WebView' && android.faults.has('empty-webview'))) return [];
  return children.flatMap((child) => (child.view.type ? [child] : accessibleChildren(android, child)));
}

function stockAttributes(android: Android, { view, visible }: Box, app: string): Attributes {
  const { field, id = '' } = view;
  const unlabelled = android.faults.has('unlabelled') && (!!field || view.type === 'android.widget.ImageButton');
  const isPlain = view.checked !== undefined && android.faults.has('plain-toggles');
  const clickable = !!(view.onTap || field);
  return {
    // An empty field reports its placeholder as its text.
    text: field ? field.shown || (unlabelled ? '' : field.hint) : (view.text ?? ''),
    'resource-id': unlabelled ? '' : id && !id.includes(':') ? `${app}:id/${id}` : id,
    class: (isPlain ? undefined : view.type) ?? 'android.view.View',
    package: app,
    'content-desc': unlabelled ? '' : (view.description ?? ''),
    checkable: view.checked !== undefined,
    checked: !!view.checked,
    clickable,
    enabled: !view.disabled,
    focusable: clickable || !!view.scroll,
    focused: !!field && field === android.windowManager.field,
    scrollable: !!view.scroll?.limit,
    'long-clickable': !!(view.onHold || field),
    password: !!field?.masked,
    selected: false,
    bounds: bracketed(android.display.toPixels(visible)),
    hint: unlabelled || android.faults.has('no-hints') ? '' : (field?.hint ?? ''),
  };
}

function scrollAttributes(scroll: Scroll | undefined): Attributes {
  if (!scroll?.limit) return {};
  const fromTop = scroll.fromEnd ? scroll.limit - scroll.offset : scroll.offset;
  return { 'can-scroll-forward': fromTop < scroll.limit, 'can-scroll-backward': fromTop > 0 };
}

function helperAttributes(android: Android, box: Box, app: string): Attributes {
  const { checkable, checked, 'long-clickable': _omitted, ...stock } = stockAttributes(android, box, app);
  const kept = Object.entries(stock).filter(
    ([name, value]) => value !== '' && (value || !OMITTED_WHEN_FALSE.includes(name)),
  );
  return {
    'hint-showing': box.view.field?.text === '' && stock.hint !== '',
    editable: !!box.view.field,
    ...Object.fromEntries(kept),
    ...(checkable ? { checked: !!checked } : {}),
    ...scrollAttributes(box.view.scroll),
    'visible-to-user': true,
  };
}

/** Up to Android 11 the tool takes the screen to be as high as it is without both bars, and cuts that off its foot. */
function stockBounds({ display, build }: Android, { visible }: Box): string {
  const bounds = display.toPixels(visible);
  if (build.api > 30) return bracketed(bounds);
  const height = display.size.height - Math.round((STATUS_BAR_HEIGHT + NAVIGATION_BAR_HEIGHT) * display.density);
  const inside = intersection(bounds, { x: 0, y: 0, width: display.size.width, height });
  return inside ? bracketed(inside) : '[0,0][0,0]';
}

/** What `uiautomator dump` writes: the active window alone, with whatever the keyboard hides. */
export function stockXml(android: Android, window: Window): string {
  const write = (box: Box, index: number): string => {
    const { hint = '', ...older } = stockAttributes(android, box, window.app);
    const attributes = { index, ...older, bounds: stockBounds(android, box), ...(android.build.api >= 34 && { hint }) };
    return element(attributes, accessibleChildren(android, box).map(write));
  };
  return `${HEADER}<hierarchy rotation="${android.display.rotation}">${write(window.root, 0)}</hierarchy>`;
}

/** The windows that accessibility reports, front first. It leaves out what a modal or opaque window covers. */
function interactiveWindows({ display, faults }: Android): Window[] {
  const windows = display.accessibleWindows;
  const focusedWindow = windows.findLast(({ focusable }) => focusable);
  if (faults.has('helper-blind')) return windows.filter((window) => window.type === 'STATUS_BAR');
  const covers = focusedWindow && focusedWindow.type !== 'BASE_APPLICATION';
  return windows.slice(covers ? windows.indexOf(focusedWindow) : 0).reverse();
}

/** What the snapshot helper writes: every window, and a rotation that is always 0. */
export function helperXml(
  android: Android,
  maxNodes: number,
): { xml: string; windows: number; nodes: number; truncated: boolean } {
  const windows = interactiveWindows(android);
  const active = windows.find(({ focusable }) => focusable);
  let nodes = 0;
  let truncated = false;
  const write = (box: Box, index: number, app: string, extra: Attributes = {}): string[] => {
    truncated ||= nodes >= maxNodes;
    if (truncated) return [];
    nodes += 1;
    const order = box.view.compose ? 0 : index + 1;
    const own = { index, ...helperAttributes(android, box, app), 'drawing-order': order, ...extra };
    return [
      element(
        own,
        accessibleChildren(android, box).flatMap((child, at) => write(child, at, app)),
      ),
    ];
  };
  const roots = windows.flatMap((window, index) =>
    write(window.root, index, window.app, {
      'drawing-order': 0,
      'window-index': index,
      'window-type': WINDOW_TYPES[window.type] ?? 3,
      'window-layer': windows.length - 1 - index,
      'window-active': window === active,
      'window-focused': window === active,
      'window-bounds': bracketed(android.display.toPixels(window.root.rect)),
      // The keyboard's root spans the screen, as its frame does.
      ...(window.type === 'INPUT_METHOD' && { bounds: bracketed({ x: 0, y: 0, ...android.display.size }) }),
    }),
  );
  return {
    xml: `${HEADER}<hierarchy rotation="0">${roots.join('')}</hierarchy>`,
    windows: windows.length,
    nodes,
    truncated,
  };
}
