import type { Rect, Size } from '../../../shared/geometry';
import type { DemoApp } from '../apps/app';
import type { IconName } from '../ui/icons';
import { type Box, boxesIn, layOut, measure } from '../ui/layout';
import { COLORS, WALLPAPER } from '../ui/theme';
import { type Scroll, stack, type View } from '../ui/view';
import { badge } from '../ui/widgets';
import { dropDown, overPage } from './fault-views';
import type { Fault } from './faults';
import { KEYBOARD_FILL, keyboardView } from './keyboard-view';
import { dialogView, keyguard, navigationBar, notificationCard, recents, shade, statusBar } from './system-views';
import type { WindowManager } from './window-manager';

export const SYSTEM_UI = 'com.android.systemui';
export const KEYBOARD_APP = 'com.android.inputmethod.latin';
export const STATUS_BAR_HEIGHT = 36;
export const NAVIGATION_BAR_HEIGHT = 44;

export interface Window {
  title: string;
  app: string;
  /** As `dumpsys window` spells it. The notification shade's type has no name there. */
  type:
    | 'BASE_APPLICATION'
    | 'APPLICATION'
    | 'APPLICATION_PANEL'
    | 'APPLICATION_OVERLAY'
    | 'INPUT_METHOD'
    | 'STATUS_BAR'
    | 'NAVIGATION_BAR'
    | '2040';
  root: Box;
  focusable?: boolean;
  secure?: boolean;
}

/** All that decides what is on the screen. */
export interface ScreenState {
  windowManager: WindowManager;
  size: Size;
  faults: ReadonlySet<Fault>;
  radios: IconName[];
  recentsScroll: Scroll;
  enter(): void;
}

export function activityOf({ windowManager }: Pick<ScreenState, 'windowManager'>, app: DemoApp): string {
  const apart =
    windowManager.panel === 'recents' && app === windowManager.launcher && windowManager.build.recents === 'activity';
  return apart ? 'com.android.quickstep.RecentsActivity' : app.facts.id + app.page.activity;
}

function band(size: Size, y: number, height: number): Rect {
  return { x: 0, y, width: size.width, height };
}

function keyboardWindow({ windowManager, size, enter }: ScreenState): Window | undefined {
  if (!windowManager.field || !windowManager.keyboard) return undefined;
  const keys = keyboardView(windowManager, size.width > size.height ? 30 : 48, enter);
  const view = stack({ padding: [0, 0, NAVIGATION_BAR_HEIGHT] }, keys);
  const { height } = measure(view, size.width);
  return {
    title: 'InputMethod',
    app: KEYBOARD_APP,
    type: 'INPUT_METHOD',
    root: layOut(view, band(size, size.height - height, height)),
  };
}

function dropDownWindows({ windowManager: { field }, faults }: ScreenState, { app, root }: Window): Window[] {
  const anchor = field && faults.has('drop-down') && boxesIn(root).find(({ view }) => view.field === field)?.rect;
  if (!anchor) return [];
  const view = dropDown(field);
  const place = { ...anchor, y: anchor.y + anchor.height, height: measure(view, anchor.width).height };
  return [{ title: 'PopupWindow:5d1c3a0', app, type: 'APPLICATION_PANEL', root: layOut(view, place) }];
}

function appWindows(screenState: ScreenState, app: DemoApp, frame: Rect, keyboard: Window | undefined): Window[] {
  const { windowManager, size, faults } = screenState;
  const isLauncher = app === windowManager.launcher;
  const floor = app.page.resizes && keyboard ? keyboard.root.rect.y : size.height - NAVIGATION_BAR_HEIGHT;
  const padding = [Math.max(0, STATUS_BAR_HEIGHT - frame.y), 0, Math.max(0, frame.y + frame.height - floor)];
  const content =
    windowManager.panel === 'recents' ? recents(windowManager, screenState.recentsScroll) : app.page.view();
  const view = stack(
    { ...(isLauncher ? WALLPAPER : { fill: COLORS.paper }), padding },
    stack({ id: 'android:id/content' }, content, !isLauncher && overPage(faults)),
  );
  const common = {
    title: `${app.facts.id}/${activityOf(screenState, app)}`,
    app: app.facts.id,
    focusable: true,
    secure: app.facts.secure || (faults.has('secure') && !isLauncher),
  };
  const base: Window = { ...common, type: 'BASE_APPLICATION', root: layOut(view, frame) };
  if (!app.dialog) return [base, ...dropDownWindows(screenState, base)];
  const dialog = stack({}, dialogView(app, app.dialog));
  const width = Math.min(size.width - 56, 380);
  const { height } = measure(dialog, width);
  const place = { x: (size.width - width) / 2, y: frame.y + (frame.height - height) / 2, width, height };
  return [base, { ...common, type: 'APPLICATION', root: layOut(dialog, place) }];
}

function taskWindows(screenState: ScreenState, keyboard: Window | undefined): Window[] {
  const { windowManager, size } = screenState;
  const whole = band(size, 0, size.height);
  if (windowManager.panel === 'recents') {
    const own =
      windowManager.build.recents === 'window' && ({ title: 'RecentsWindow', type: 'APPLICATION_OVERLAY' } as const);
    return homeWindows(screenState).map((window) => ({ ...window, ...own }));
  }
  if (!windowManager.beside) return appWindows(screenState, windowManager.front, whole, keyboard);
  const half = size.height / 2;
  return [
    ...appWindows(screenState, windowManager.beside, band(size, half + 4, half - 4), undefined),
    ...appWindows(screenState, windowManager.front, band(size, 0, half - 4), keyboard),
  ];
}

export function homeWindows(screenState: ScreenState): Window[] {
  const { windowManager, size } = screenState;
  return appWindows(screenState, windowManager.launcher, band(size, 0, size.height), undefined);
}

function bubbleWindow({ windowManager, size }: ScreenState): Window | undefined {
  const app = windowManager.floating;
  if (!app) return undefined;
  const { id, name, icon, fill } = app.facts;
  const view = {
    ...badge(icon, fill, 64),
    type: 'android.widget.ImageView',
    description: name,
    onTap: () => windowManager.launch(app),
  };
  return {
    title: id,
    app: id,
    type: 'APPLICATION_OVERLAY',
    root: layOut(view, { x: size.width - 76, y: 180, width: 64, height: 64 }),
  };
}

/** One window of the system's is the keyguard, the shade and a pop-up notification in turn. */
function shadeWindow({ windowManager, size }: ScreenState): Window | undefined {
  const common = { title: 'NotificationShade', app: SYSTEM_UI, type: '2040' } as const;
  if (windowManager.locked || windowManager.panel === 'shade') {
    const view = stack({}, windowManager.locked ? keyguard() : shade(windowManager));
    return { ...common, focusable: true, root: layOut(view, band(size, 0, size.height)) };
  }
  if (!windowManager.popUp) return undefined;
  const view = stack({ padding: [4, 12] }, notificationCard(windowManager, windowManager.popUp));
  return { ...common, root: layOut(view, band(size, STATUS_BAR_HEIGHT, measure(view, size.width).height)) };
}

function barWindows({ windowManager, size, radios }: ScreenState, keyboard: boolean): Window[] {
  const onDark =
    windowManager.locked ||
    !!windowManager.panel ||
    windowManager.front === windowManager.launcher ||
    !!windowManager.front.facts.secure;
  const bar = (title: string, type: Window['type'], view: View, y: number, height: number): Window => ({
    title,
    app: SYSTEM_UI,
    type,
    root: layOut(stack({}, view), band(size, y, height)),
  });
  const keys = navigationBar(windowManager, onDark ? COLORS.white : COLORS.muted, keyboard ? KEYBOARD_FILL : undefined);
  return [
    bar('StatusBar', 'STATUS_BAR', statusBar(onDark ? COLORS.white : COLORS.ink, radios), 0, STATUS_BAR_HEIGHT),
    bar('NavigationBar0', 'NAVIGATION_BAR', keys, size.height - NAVIGATION_BAR_HEIGHT, NAVIGATION_BAR_HEIGHT),
  ];
}

/** The windows that are showing, from back to front. */
export function composeWindows(screenState: ScreenState): Window[] {
  const keyboard = keyboardWindow(screenState);
  const behind = screenState.windowManager.locked
    ? []
    : [...taskWindows(screenState, keyboard), bubbleWindow(screenState), keyboard];
  return [...behind, shadeWindow(screenState), ...barWindows(screenState, !!keyboard)].filter((window) => !!window);
}
