import { hash } from 'node:crypto';
import type { Rect } from '../../../shared/geometry';
import type { DemoApp } from '../apps/app';
import { lines, type Program } from '../shell/call';
import type { Android } from '../system/android';
import { bracketed } from '../system/tree-xml';
import { activityOf, KEYBOARD_APP, STATUS_BAR_HEIGHT, SYSTEM_UI, type Window } from '../system/windows';

/** A window as the window manager lists it. One that is not showing has no `drawn` area. */
interface Listed extends Pick<Window, 'title' | 'app' | 'focusable' | 'secure'> {
  type: Window['type'] | 'WALLPAPER' | 'SCREENSHOT' | 'TOAST' | '2228';
  drawn?: Rect;
  untouchable?: boolean;
}

const SAMSUNG_WALLET = 'com.samsung.android.spay';

const FLAGS = {
  NOT_FOCUSABLE: 0x8,
  NOT_TOUCHABLE: 0x10,
  LAYOUT_IN_SCREEN: 0x100,
  SECURE: 0x2000,
  SPLIT_TOUCH: 0x800000,
};

const token = (text: string): string => hash('sha1', text).slice(0, 7);

function nameOf({ build }: Android, { title, type }: Listed): string {
  const fields = build.maker === 'xiaomi' && build.api === 30 ? ' mode=0 rootTaskId=1' : '';
  return `Window{${token(title + type)}${fields} u0 ${title}}`;
}

/** The short form of a component's name, as in `com.example.shop/.CartActivity`. */
export function componentOf(app: string, activity: string): string {
  return `${app}/${activity.startsWith(`${app}.`) ? activity.slice(app.length) : activity}`;
}

function taskOf(android: Android, app: string): number {
  return (android.packages.get(app)?.uid ?? 0) % 100;
}

export function activityRecord(android: Android, app: DemoApp): string {
  const component = componentOf(app.facts.id, activityOf(android, app));
  return `ActivityRecord{${token(component)} u0 ${component} t${taskOf(android, app.facts.id)}}`;
}

/** Up to Android 10 the window manager knows an activity by its token. */
function activityToken(android: Android, app: DemoApp): string {
  const record = activityRecord(android, app);
  return android.build.api < 30
    ? `AppWindowToken{${token(record)} token=Token{${token(app.facts.id)} ${record}}}`
    : record;
}

export function resumedApp({ windowManager }: Android): DemoApp {
  return windowManager.panel === 'recents' ? windowManager.launcher : windowManager.front;
}

/** Up to Android 10 the shade has no window of its own: the status bar's grows to hold it. */
function shadeAndBar({ build, display }: Android, shown: Listed | undefined, bars: Listed[]): Listed[] {
  const grown = shown && { focusable: shown.focusable, drawn: { x: 0, y: 0, ...display.size } };
  if (build.api < 30) return bars.map((bar) => ({ ...bar, ...grown }));
  const hidden: Listed = { title: 'NotificationShade', app: SYSTEM_UI, type: '2040' };
  const isBrief = shown && !shown.focusable && build.maker === 'samsung';
  return isBrief
    ? [{ ...shown, title: 'EdgeLightingWindow', type: '2228' }, hidden, ...bars]
    : [shown ?? hidden, ...bars];
}

/** These are listed, but never painted. */
function faultWindows({ display, faults, keys }: Android): Listed[] {
  const whole = { x: 0, y: 0, ...display.size };
  const corner = { x: 0, y: whole.height - 500, width: 300, height: 300 };
  const preview: Listed = { title: 'ClipboardOverlay', app: SYSTEM_UI, type: 'SCREENSHOT', drawn: corner };
  const filter: Listed = { title: 'Filter', app: 'com.example.filter', type: 'APPLICATION_OVERLAY', drawn: whole };
  const pill = {
    x: Math.round(whole.width / 4),
    y: whole.height - 300,
    width: Math.round(whole.width / 2),
    height: 100,
  };
  const toast: Listed = { title: 'Toast', app: SYSTEM_UI, type: 'TOAST', drawn: pill, untouchable: true };
  return [
    ...(faults.has('toast') ? [toast] : []),
    ...(faults.has('clipboard-preview') && keys.clipboard ? [preview] : []),
    ...(faults.has('screen-filter') ? [{ ...filter, untouchable: true }] : []),
  ];
}

/** Samsung Wallet keeps a handle at the foot of the home screen. */
function walletStrip(android: Android): Listed[] {
  if (android.build.maker !== 'samsung' || resumedApp(android) !== android.windowManager.launcher) return [];
  const { width, height } = android.display.size;
  const drawn = { x: Math.round(width / 4), y: height - 60, width: Math.round(width / 2), height: 60 };
  return [{ title: SAMSUNG_WALLET, app: SAMSUNG_WALLET, type: 'APPLICATION_OVERLAY', drawn }];
}

/** Front first. Windows that are not showing are listed too, as on a phone. */
function listWindows(android: Android): Listed[] {
  const { display, windowManager, faults } = android;
  const showing: Listed[] = display.windows
    .map((window) => ({ ...window, drawn: display.toPixels(window.root.rect) }))
    .reverse();
  const ofType = (...types: Listed['type'][]): Listed[] => showing.filter(({ type }) => types.includes(type));
  const apps = ofType('APPLICATION_PANEL', 'APPLICATION', 'BASE_APPLICATION');
  const stopped = [...windowManager.recent, windowManager.launcher].filter(
    ({ facts }) => !apps.some(({ app }) => app === facts.id),
  );
  const menu = faults.has('pop-up-window') ? apps.slice(0, 1) : [];
  const onWallpaper = windowManager.locked || resumedApp(android) === windowManager.launcher;
  return [
    ...ofType('NAVIGATION_BAR'),
    ...faultWindows(android),
    ...walletStrip(android),
    ...shadeAndBar(android, ofType('2040')[0], ofType('STATUS_BAR')),
    ofType('INPUT_METHOD')[0] ?? { title: 'InputMethod', app: KEYBOARD_APP, type: 'INPUT_METHOD' },
    ...ofType('APPLICATION_OVERLAY'),
    ...menu.map((window): Listed => ({ ...window, title: 'Pop-Up Window', type: 'APPLICATION_PANEL' })),
    ...apps,
    ...stopped.map((app): Listed => {
      const { id, secure } = app.facts;
      return { title: `${id}/${activityOf(android, app)}`, app: id, type: 'BASE_APPLICATION', focusable: true, secure };
    }),
    {
      title: `${SYSTEM_UI}.wallpapers.ImageWallpaper`,
      app: SYSTEM_UI,
      type: 'WALLPAPER',
      drawn: onWallpaper ? { x: 0, y: 0, ...display.size } : undefined,
    },
  ];
}

/** The frames of the keyboard and the shade span the screen. Only their insets and regions say what they cover. */
function frameOf({ display }: Android, { type, drawn }: Listed): { frame: Rect; partial: boolean } {
  const { width, height } = display.size;
  const top = type === 'INPUT_METHOD' ? Math.round(STATUS_BAR_HEIGHT * display.density) : 0;
  const partial = type === 'INPUT_METHOD' || type === '2040';
  return { partial, frame: drawn && !partial ? drawn : { x: 0, y: top, width, height: height - top } };
}

function flagsOf({ build }: Android, { focusable, untouchable, secure }: Listed): string {
  const isSet = [!focusable, untouchable, true, secure, true];
  const flags = Object.entries(FLAGS).filter((_, index) => isSet[index]);
  if (build.maker === 'samsung') return flags.reduce((bits, [, bit]) => bits | bit, 0).toString(16);
  return flags.map(([name]) => name).join(' ');
}

function describeWindow(android: Android, window: Listed, index: number): string {
  const { app, type, drawn } = window;
  const { api } = android.build;
  const { uid = 1000, pid = 0, locales } = android.packages.get(app) ?? {};
  const { frame, partial } = frameOf(android, window);
  const screen = bracketed({ x: 0, y: 0, ...android.display.size });
  const owner =
    type.includes('APPLICATION') && type !== 'APPLICATION_OVERLAY' ? android.windowManager.app(app) : undefined;
  const visible = !!drawn && android.windowManager.awake;
  const insets = `[0,${type === 'INPUT_METHOD' && drawn ? drawn.y - frame.y : 0}][0,0]`;
  const region = drawn ? `(${drawn.x},${drawn.y},${drawn.x + drawn.width},${drawn.y + drawn.height})` : '';
  return lines(
    `  Window #${index} ${nameOf(android, window)}:`,
    `    mDisplayId=0 ${api < 30 ? 'stackId' : 'rootTaskId'}=${owner ? taskOf(android, app) : 1} mSession=Session{${token(app)} ${pid}:u0a${uid}} mClient=android.os.BinderProxy@${token(type)}`,
    `    mOwnerUid=${uid} showForAllUsers=${app === SYSTEM_UI} package=${app} appop=${type === 'APPLICATION_OVERLAY' ? 'SYSTEM_ALERT_WINDOW' : 'NONE'}`,
    `    mAttrs={(0,0)(${type === 'APPLICATION' ? 'wrapxwrap' : 'fillxfill'}) sim={adjust=pan} ty=${type} fmt=TRANSLUCENT`,
    `      fl=${flagsOf(android, window)}`,
    '      bhv=DEFAULT}',
    `    Requested w=${frame.width} h=${frame.height} mLayoutSeq=17`,
    owner && `    ${api < 30 ? 'mAppToken' : 'mActivityRecord'}=${activityToken(android, owner)}`,
    `    mViewVisibility=0x${drawn ? 0 : 8} mHaveFrame=true mObscured=false`,
    `    mGivenContentInsets=${insets} mGivenVisibleInsets=${insets}`,
    partial && '    mTouchableInsets=3 mGivenInsetsPending=false',
    partial && api >= 30 && `    touchable region=SkRegion(${region})`,
    `    mFullConfiguration={1.0 [${locales ? `${locales.replaceAll('-', '_')},` : ''}en_GB] winConfig={ mWindowingMode=${owner && android.windowManager.beside ? 'multi-window' : 'fullscreen'} mRotation=ROTATION_${android.display.rotation * 90}}}`,
    `    mHasSurface=${visible} isReadyForDisplay()=${visible} mWindowRemovalAllowed=false`,
    api < 33
      ? `    Frames: containing=${screen} parent=${screen}\n    mFrame=${bracketed(frame)} last=${bracketed(frame)}`
      : `    Frames: parent=${screen} display=${screen} frame=${bracketed(frame)} last=${bracketed(frame)} insetsChanged=false`,
    `    mForceSeamlesslyRotate=false seamlesslyRotate: pending=null    isOnScreen=${visible}`,
    `    isVisible=${visible}`,
  );
}

function focusLines(android: Android): string {
  const focus =
    !android.faults.has('no-focus-line') && listWindows(android).find((each) => each.drawn && each.focusable);
  return `  mCurrentFocus=${focus ? nameOf(android, focus) : 'null'}\n  mFocusedApp=${activityToken(android, resumedApp(android))}`;
}

/** Android 10 moved the focus from this section to that of the displays. */
function windows(android: Android): string {
  const blocks = listWindows(android).map((window, index) => describeWindow(android, window, index));
  const tail = lines(
    '',
    android.build.api < 29 ? focusLines(android) : '  mTopFocusedDisplayId=0',
    `  mRotation=${android.display.rotation}`,
  );
  return ['WINDOW MANAGER WINDOWS (dumpsys window windows)\n', ...blocks, tail].join('');
}

function displays(android: Android): string {
  const { display, faults, settings } = android;
  const [natural, current] = [display.natural, display.size].map(({ width, height }) => `${width}x${height}`);
  const dpi = `${display.dpi}dpi`;
  const base = faults.has('size-override') ? ` base=${natural} ${dpi}` : '';
  const free = settings.get('system/accelerometer_rotation') === '1';
  const head = lines(
    'WINDOW MANAGER DISPLAY CONTENTS (dumpsys window displays)',
    '  Display: mDisplayId=0 (organized)',
    `    init=${physicalSize(android)} ${dpi} mMinSizeOfResizeableTaskDp=220${base} cur=${current} app=${current}`,
  );
  if (android.build.api < 29) return head;
  return lines(
    head,
    focusLines(android),
    '',
    '  DisplayRotation',
    `    mRotation=${display.rotation} mDeferredRotationPauseCount=0`,
    '    mLandscapeRotation=ROTATION_90 mSeascapeRotation=ROTATION_270',
    `    mUserRotationMode=USER_ROTATION_${free ? 'FREE' : 'LOCKED'} mUserRotation=ROTATION_${Number(settings.get('system/user_rotation') ?? 0) * 90}`,
  );
}

function policy({ windowManager: { locked, awake } }: Android): string {
  return lines(
    'WINDOW MANAGER POLICY STATE (dumpsys window policy)',
    '    mSafeMode=false mSystemReady=true mSystemBooted=true',
    '    KeyguardServiceDelegate',
    `      showing=${locked}`,
    '      showingAndNotOccluded=true',
    `      inputRestricted=${locked}`,
    '      occluded=false',
    '      secure=false',
    '      dreaming=false',
    `      screenState=SCREEN_STATE_${awake ? 'ON' : 'OFF'}`,
    `      interactiveState=INTERACTIVE_STATE_${awake ? 'AWAKE' : 'SLEEP'}`,
    '      KeyguardStateMonitor',
    `        mIsShowing=${locked}`,
  );
}

export function physicalSize({ display, faults }: Android): string {
  const scale = faults.has('size-override') ? 4 / 3 : 1;
  return `${Math.round(display.natural.width * scale)}x${Math.round(display.natural.height * scale)}`;
}

export const dumpWindows: Program = ({ android, args: [section] }) => {
  const sections = Object.entries({ policy, displays, windows }).filter(([name]) => !section || name === section);
  if (sections.length === 0) return lines(`Bad window command, or no windows match: ${section}`, 'Use -h for help.');
  return sections.map(([, write]) => write(android)).join('\n');
};
