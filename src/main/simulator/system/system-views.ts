import type { DemoApp, Dialog } from '../apps/app';
import type { IconName } from '../ui/icons';
import { COLORS, FONTS, WALLPAPER } from '../ui/theme';
import { column, icon, list, row, Scroll, SPACER, text, type View } from '../ui/view';
import { badge, listRow, textButton } from '../ui/widgets';
import type { Notification, WindowManager } from './window-manager';

export function statusBar(color: string, radios: IconName[]): View {
  return row(
    { id: 'status_bar', padding: [4, 22, 0, 26], gap: 6 },
    text('9:30', { size: 14, color, bold: true }, { id: 'clock' }),
    SPACER,
    ...radios.map((name) => icon(name, color, 16)),
    icon('battery', color, 21, { type: 'android.widget.ImageView', id: 'battery', description: 'Battery 80 percent.' }),
  );
}

export function navigationBar(windowManager: WindowManager, color: string, fill: string | undefined): View {
  const key = (name: IconName, id: string, description: string, onTap: () => void): View =>
    icon(name, color, 19, { type: 'android.widget.ImageView', id, description, onTap, width: 96, height: 44 });
  return row(
    { id: 'navigation_bar_frame', justify: 'center', fill },
    key('navBack', 'back', 'Back', () => windowManager.back()),
    key('navHome', 'home', 'Home', () => windowManager.home()),
    key('navRecents', 'recent_apps', 'Overview', () => windowManager.toggleRecents()),
  );
}

export function notificationCard(windowManager: WindowManager, notification: Notification): View {
  const { app, title } = notification;
  const onTap = (): void => {
    windowManager.notifications = windowManager.notifications.filter((other) => other !== notification);
    windowManager.popUp = undefined;
    windowManager.launch(app);
  };
  const card = {
    id: 'expandableNotificationRow',
    onTap,
    fill: COLORS.white,
    outline: COLORS.line,
    radius: 26,
    padding: 18,
  };
  return listRow(badge(app.facts.icon, app.facts.fill, 42), title, notification.text, card);
}

export function shade(windowManager: WindowManager): View {
  const clear = (): void => {
    windowManager.notifications = [];
    windowManager.panel = undefined;
  };
  return column(
    { id: 'notification_panel', fill: '#1c1f2e', padding: [56, 14], gap: 8 },
    text('Friday', { ...FONTS.display, color: COLORS.white }, { id: 'date', padding: [8, 12, 16] }),
    ...windowManager.notifications.map((notification) => notificationCard(windowManager, notification)),
    windowManager.notifications.length > 0
      ? row({ justify: 'end' }, textButton('Clear all', 'dismiss_text', COLORS.white, clear))
      : text('No notifications', { ...FONTS.body, color: COLORS.line, align: 'center' }, { padding: 32 }),
  );
}

export function keyguard(): View {
  return column(
    { id: 'keyguard_root_view', ...WALLPAPER, align: 'center', padding: [72, 0], gap: 12 },
    icon('lock', COLORS.white, 30, { type: 'android.widget.ImageView', id: 'lock_icon', description: 'Device locked' }),
    text('9:30', { size: 96, color: COLORS.white }, { id: 'lockscreen_clock_view' }),
    SPACER,
    text('Swipe up to unlock', { ...FONTS.body, color: COLORS.white }, { id: 'keyguard_indication_text' }),
  );
}

/** Each card shows a picture of its app, which the tree knows nothing of. */
function recentCard(windowManager: WindowManager, app: DemoApp): View {
  const { name, icon: glyph, fill, secure } = app.facts;
  const onTap = (): void => windowManager.launch(app);
  return column(
    { type: 'android.widget.FrameLayout', id: 'task', description: name, onTap, opaque: true, gap: 10 },
    row({ gap: 10 }, badge(glyph, fill, 32), text(name, { ...FONTS.strong, color: COLORS.white })),
    list(
      new Scroll(),
      { grow: 0, height: 220, radius: 22, padding: [6, 0], fill: COLORS.paper },
      !secure && { ...app.page.view(), height: 420 },
    ),
  );
}

export function recents(windowManager: WindowManager, scroll: Scroll): View {
  return list(
    scroll,
    {
      id: windowManager.build.recents === 'views' ? 'recents_container' : 'overview_panel',
      padding: [24, 28],
      gap: 22,
    },
    ...windowManager.recent.map((app) => recentCard(windowManager, app)),
    windowManager.recent.length === 0 &&
      text('No recent items', { ...FONTS.body, color: COLORS.white, align: 'center' }),
  );
}

export function dialogView(app: DemoApp, dialog: Dialog): View {
  const close = (): void => {
    app.dialog = undefined;
  };
  const confirm = (): void => {
    close();
    dialog.onConfirm();
  };
  return column(
    { id: 'android:id/parentPanel', fill: COLORS.white, radius: 28, padding: [26, 24, 14], gap: 14 },
    text(dialog.title, { size: 22, color: COLORS.ink, bold: true }, { id: 'android:id/alertTitle' }),
    text(dialog.message, { ...FONTS.body, color: COLORS.muted }, { id: 'android:id/message' }),
    row(
      { id: 'android:id/buttonPanel', justify: 'end' },
      textButton('Cancel', 'android:id/button2', COLORS.blue, close),
      textButton(dialog.confirm, 'android:id/button1', COLORS.blue, confirm),
    ),
  );
}

/** How many frames the spinner takes to come round. */
export const LOOP_FRAMES = 90;

export function spinner(frame: number): View {
  const glyph = {
    name: 'spinner',
    color: COLORS.blue,
    size: 40,
    weight: 2.6,
    turn: (2 * Math.PI * (frame % LOOP_FRAMES)) / LOOP_FRAMES,
  } as const;
  return { icon: glyph, fill: COLORS.white, radius: 32 };
}
