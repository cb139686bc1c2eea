import type { AppTrait } from '../../../../shared/app-access';
import type { Rect, Size } from '../../../../shared/geometry';
import type { PhoneState, PhoneWindow, WindowKind } from '../../../screen/tree';
import type { DisplayDump } from './display-dump';
import type { DumpedWindow, WindowDump } from './window-dump';

const SYSTEM_UI = new Set(['android', 'com.android.systemui']);

const SYSTEM_DIALOGS = new Set([
  ...SYSTEM_UI,
  'com.android.intentresolver',
  'com.android.permissioncontroller',
  'com.google.android.permissioncontroller',
  'com.android.packageinstaller',
  'com.google.android.packageinstaller',
  'com.lbe.security.miui',
]);

/** For a phone that cannot name its launcher. */
const MAKERS_LAUNCHERS = new Set([
  'com.android.launcher',
  'com.android.launcher3',
  'com.google.android.apps.nexuslauncher',
  'com.google.android.launcher',
  'com.sec.android.app.launcher',
  'com.miui.home',
  'com.mi.android.globallauncher',
  'com.huawei.android.launcher',
  'com.hihonor.android.launcher',
  'com.oppo.launcher',
  'com.bbk.launcher2',
  'net.oneplus.launcher',
  'com.motorola.launcher3',
  'com.nothing.launcher',
]);

/** What its id alone says of an app. */
export function stockTraitsOf(app: string): AppTrait[] {
  if (MAKERS_LAUNCHERS.has(app)) return ['launcher'];
  return SYSTEM_DIALOGS.has(app) ? ['system'] : [];
}

export interface Dumps {
  list: WindowDump;
  display: DisplayDump;
  size: Size;
  locked: boolean;
  /** The app that the phone says handles Home. */
  launcher?: string;
  /** The apps that have a notification, and those that have a toast showing or waiting. */
  notifications?: { notifiers: string[]; toasters: string[] };
}

function isLauncher(app: string | undefined, { launcher, list }: Dumps): boolean {
  // Settings stands in as the home screen while the phone starts, and `android` while none is chosen.
  if (!app || app === 'com.android.settings' || SYSTEM_UI.has(app)) return false;
  return (
    app === launcher || MAKERS_LAUNCHERS.has(app) || list.windows.some((window) => window.home && window.app === app)
  );
}

function isAppWindow({ type, activity }: DumpedWindow): boolean {
  return activity !== undefined || Number(type) < 2000 || /^(?!APPLICATION_OVERLAY).*APPLICATION/.test(type);
}

/** Any app may have a page of "recents", so the name counts only in the system, a launcher or a package made for it. */
function isRecents({ app = '', activity = '', title }: DumpedWindow, dumps: Dumps): boolean {
  const mayDraw =
    SYSTEM_UI.has(app) || isLauncher(app, dumps) || app.endsWith('.recents') || activity.includes('.quickstep.');
  return mayDraw && (/recents|recent(task|app)/i.test(activity) || /^Recents(Window|View|Panel)?$/i.test(title));
}

/** Android's previews of the clipboard and of a screenshot, and Samsung's "brief" notifications. */
function isPopUp({ app = '', type, title }: DumpedWindow): boolean {
  return SYSTEM_UI.has(app) && (type === 'SCREENSHOT' || title === 'EdgeLightingWindow');
}

/** The system draws these for other apps, under its own name or that of the app behind. */
function carrierOf({ app = '', type, title }: DumpedWindow): 'toast' | 'bubbles' | 'autofill' | undefined {
  if (title === 'Autofill UI') return 'autofill';
  if (!SYSTEM_UI.has(app)) return undefined;
  if (type === 'TOAST') return 'toast';
  return title === 'Bubbles!' ? 'bubbles' : undefined;
}

export function needsNotifications({ windows }: WindowDump): boolean {
  return windows.some((window) => window.visible && ['toast', 'bubbles'].includes(carrierOf(window) ?? ''));
}

function drawnFor(window: DumpedWindow, { notifications }: Dumps): string[] | undefined {
  const carrier = carrierOf(window);
  if (!carrier) return undefined;
  if (carrier === 'autofill' || !notifications) return [];
  return carrier === 'toast' ? notifications.toasters : notifications.notifiers;
}

function sharesTaskWith({ app, task }: DumpedWindow, { list, display }: Dumps): string[] {
  if (task === undefined) return [];
  const members = [...list.windows, ...display.taskMembers].filter((member) => member.task === task);
  return [...new Set(members.flatMap((member) => (member.app && member.app !== app ? member.app : [])))].sort();
}

function kindOf(window: DumpedWindow, dumps: Dumps): WindowKind | undefined {
  const { app = '', type, title, frame } = window;
  const system = SYSTEM_UI.has(app);
  if (type === 'WALLPAPER') return undefined;
  if (type.startsWith('INPUT_METHOD')) return 'keyboard';
  // Up to Android 10 the status bar itself grows to hold notifications.
  const grown = type === 'STATUS_BAR' && frame !== undefined && frame.height > dumps.size.height / 5;
  if (grown || type === 'NOTIFICATION_SHADE' || (system && title === 'NotificationShade')) {
    return window.id === dumps.display.focus ? 'shade' : 'pop-up-notification';
  }
  if (isPopUp(window)) return 'pop-up-notification';
  if (carrierOf(window) === 'autofill') return 'overlay';
  if (isRecents(window, dumps)) return 'recents';
  if (isAppWindow(window)) return 'app';
  if (['STATUS_BAR', 'NAVIGATION_BAR', 'DOCK_DIVIDER'].includes(type)) return 'bar';
  const decoration = system && !window.touchable && type !== 'TOAST';
  return decoration ? undefined : 'overlay';
}

function boundsOf({ frame, touchArea }: DumpedWindow, kind: WindowKind | undefined): Rect | undefined {
  // A keyboard's window can be as tall as the screen, with keys only at its foot.
  return kind === 'app' ? frame : (touchArea ?? frame);
}

function showing(dumps: Dumps): PhoneWindow[] {
  return dumps.list.windows.toReversed().flatMap((window) => {
    const kind = window.visible ? kindOf(window, dumps) : undefined;
    const bounds = boundsOf(window, kind);
    if (!kind || (bounds && (bounds.width <= 0 || bounds.height <= 0))) return [];
    const { app, activity, frame, touchable, focusable } = window;
    const others = sharesTaskWith(window, dumps);
    return {
      kind,
      app,
      activity,
      bounds,
      drawnFor: drawnFor(window, dumps),
      ...(others.length > 0 && { sharesTaskWith: others }),
      // The window of bubbles spans the screen, and its touch area holds all that it draws.
      ...(kind === 'overlay' && bounds !== frame && carrierOf(window) !== 'bubbles' && { frame }),
      ...(!touchable && { untouchable: true }),
      ...(kind === 'app' && !focusable && { unfocusable: true }),
    };
  });
}

function onlyApp(windows: PhoneWindow[]): string | undefined {
  const [app, ...others] = new Set(windows.filter(({ kind }) => kind === 'app').map((window) => window.app));
  return others.length === 0 ? app : undefined;
}

export function interpret(dumps: Dumps): PhoneState {
  const { list, display, size, locked } = dumps;
  const common = { locked, size, rotation: display.rotation, windows: showing(dumps) };
  if (list.forged || display.forged) {
    return { ...common, focus: 'forged', surface: 'app', windows: [...common.windows, { kind: 'app' }] };
  }
  const focused = list.windows.find((window) => window.id === display.focus);
  const app = focused?.app ?? display.focusedApp?.app ?? onlyApp(common.windows);
  const activity = focused?.activity ?? (app === display.focusedApp?.app ? display.focusedApp?.activity : undefined);
  const system = SYSTEM_DIALOGS.has(app ?? '') || focused?.type.startsWith('INPUT_METHOD');
  return {
    ...common,
    app,
    activity,
    locale: (focused ?? list.windows.find((window) => window.visible && window.app === app))?.locale,
    focus: display.focus ?? `none ${activity ?? ''}`,
    surface: isLauncher(app, dumps) ? 'launcher' : system ? 'system' : 'app',
  };
}
