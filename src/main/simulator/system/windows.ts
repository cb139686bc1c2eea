import type { Rect, Size } from '../../../shared/geometry';
import type { DemoApp } from '../apps/app';
import type { IconName } from '../ui/icons';
import { type Box, layOut, measure } from '../ui/layout';
import { COLORS, WALLPAPER } from '../ui/theme';
import { type Scroll, stack, type View } from '../ui/view';
import { badge } from '../ui/widgets';
import type { Desktop } from './desktop';
import type { Fault } from './faults';
import { KEYBOARD_FILL, keyboardView } from './keyboard-view';
import { dialogView, keyguard, navigationBar, notificationCard, recents, shade, statusBar } from './system-views';

export const SYSTEM_UI = 'com.android.systemui';
export const KEYBOARD_APP = 'com.android.inputmethod.latin';
export const STATUS_BAR_HEIGHT = 36;
const NAVIGATION_BAR_HEIGHT = 44;

export interface Window {
  title: string;
  app: string;
  /** As `dumpsys window` spells it. The notification shade's type has no name there. */
  type:
    | 'BASE_APPLICATION'
    | 'APPLICATION'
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
export interface Stage {
  desktop: Desktop;
  size: Size;
  faults: ReadonlySet<Fault>;
  radios: IconName[];
  recentsScroll: Scroll;
  enter(): void;
}

export function activityOf({ desktop, faults }: Pick<Stage, 'desktop' | 'faults'>, app: DemoApp): string {
  const apart = desktop.panel === 'recents' && app === desktop.launcher && !faults.has('recents-in-launcher');
  return apart ? 'com.android.quickstep.RecentsActivity' : app.facts.id + app.page.activity;
}

function band(size: Size, y: number, height: number): Rect {
  return { x: 0, y, width: size.width, height };
}

function keyboardWindow({ desktop, size, enter }: Stage): Window | undefined {
  if (!desktop.field || !desktop.keyboard) return undefined;
  const keys = keyboardView(desktop, size.width > size.height ? 30 : 48, enter);
  const view = stack({ padding: [0, 0, NAVIGATION_BAR_HEIGHT] }, keys);
  const { height } = measure(view, size.width);
  return {
    title: 'InputMethod',
    app: KEYBOARD_APP,
    type: 'INPUT_METHOD',
    root: layOut(view, band(size, size.height - height, height)),
  };
}

function appWindows(stage: Stage, app: DemoApp, frame: Rect, keyboard: Window | undefined): Window[] {
  const { desktop, size, faults } = stage;
  const isLauncher = app === desktop.launcher;
  const floor = app.page.resizes && keyboard ? keyboard.root.rect.y : size.height - NAVIGATION_BAR_HEIGHT;
  const padding = [Math.max(0, STATUS_BAR_HEIGHT - frame.y), 0, Math.max(0, frame.y + frame.height - floor)];
  const content = desktop.panel === 'recents' ? recents(desktop, stage.recentsScroll) : app.page.view();
  const view = stack(
    { ...(isLauncher ? WALLPAPER : { fill: COLORS.paper }), padding },
    stack({ id: 'android:id/content' }, content),
  );
  const common = {
    title: `${app.facts.id}/${activityOf(stage, app)}`,
    app: app.facts.id,
    focusable: true,
    secure: app.facts.secure || (faults.has('secure') && !isLauncher),
  };
  const base: Window = { ...common, type: 'BASE_APPLICATION', root: layOut(view, frame) };
  if (!app.dialog) return [base];
  const dialog = stack({}, dialogView(app, app.dialog));
  const width = Math.min(size.width - 56, 380);
  const { height } = measure(dialog, width);
  const place = { x: (size.width - width) / 2, y: frame.y + (frame.height - height) / 2, width, height };
  return [base, { ...common, type: 'APPLICATION', root: layOut(dialog, place) }];
}

function taskWindows(stage: Stage, keyboard: Window | undefined): Window[] {
  const { desktop, size } = stage;
  const whole = band(size, 0, size.height);
  if (desktop.panel === 'recents') return appWindows(stage, desktop.launcher, whole, undefined);
  if (!desktop.beside) return appWindows(stage, desktop.front, whole, keyboard);
  const half = size.height / 2;
  return [
    ...appWindows(stage, desktop.beside, band(size, half + 4, half - 4), undefined),
    ...appWindows(stage, desktop.front, band(size, 0, half - 4), keyboard),
  ];
}

function bubbleWindow({ desktop, size }: Stage): Window | undefined {
  const app = desktop.floating;
  if (!app) return undefined;
  const { id, name, icon, fill } = app.facts;
  const view = {
    ...badge(icon, fill, 64),
    type: 'android.widget.ImageView',
    description: name,
    onTap: () => desktop.launch(app),
  };
  return {
    title: id,
    app: id,
    type: 'APPLICATION_OVERLAY',
    root: layOut(view, { x: size.width - 76, y: 180, width: 64, height: 64 }),
  };
}

/** One window of the system's is the keyguard, the shade and a pop-up notification in turn. */
function shadeWindow({ desktop, size }: Stage): Window | undefined {
  const common = { title: 'NotificationShade', app: SYSTEM_UI, type: '2040' } as const;
  if (desktop.locked || desktop.panel === 'shade') {
    const view = stack({}, desktop.locked ? keyguard() : shade(desktop));
    return { ...common, focusable: true, root: layOut(view, band(size, 0, size.height)) };
  }
  if (!desktop.popUp) return undefined;
  const view = stack({ padding: [4, 12] }, notificationCard(desktop, desktop.popUp));
  return { ...common, root: layOut(view, band(size, STATUS_BAR_HEIGHT, measure(view, size.width).height)) };
}

function barWindows({ desktop, size, radios }: Stage, keyboard: boolean): Window[] {
  const onDark =
    desktop.locked || !!desktop.panel || desktop.front === desktop.launcher || !!desktop.front.facts.secure;
  const bar = (title: string, type: Window['type'], view: View, y: number, height: number): Window => ({
    title,
    app: SYSTEM_UI,
    type,
    root: layOut(stack({}, view), band(size, y, height)),
  });
  const keys = navigationBar(desktop, onDark ? COLORS.white : COLORS.muted, keyboard ? KEYBOARD_FILL : undefined);
  return [
    bar('StatusBar', 'STATUS_BAR', statusBar(onDark ? COLORS.white : COLORS.ink, radios), 0, STATUS_BAR_HEIGHT),
    bar('NavigationBar0', 'NAVIGATION_BAR', keys, size.height - NAVIGATION_BAR_HEIGHT, NAVIGATION_BAR_HEIGHT),
  ];
}

/** The windows that are showing, from back to front. */
export function composeWindows(stage: Stage): Window[] {
  const keyboard = keyboardWindow(stage);
  const behind = stage.desktop.locked ? [] : [...taskWindows(stage, keyboard), bubbleWindow(stage), keyboard];
  return [...behind, shadeWindow(stage), ...barWindows(stage, !!keyboard)].filter((window) => !!window);
}
