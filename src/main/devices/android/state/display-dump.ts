import type { Size } from '../../../../shared/geometry';
import { DeviceError } from '../../device';
import { type Component, parseWindowName, recordIn, type TaskMember, taskMembersIn } from './window-dump';

export interface DisplayDump {
  size?: Size;
  rotation: number;
  /** The id of the focused window. */
  focus?: string;
  focusedApp?: Component;
  /** It includes activities that have no window, as when their process was ended. */
  taskMembers: TaskMember[];
  forged: boolean;
}

function mainDisplay(displays: string): string {
  const sections = displays.split(/\n(?= *Display: mDisplayId=)/);
  return sections.find((section) => /^ *Display: mDisplayId=0\b/.test(section)) ?? displays;
}

function valuesOf(name: string, text: string): string[] {
  const lines = text.split('\n').map((line) => line.trim());
  const values = lines.filter((line) => line.startsWith(`${name}=`)).map((line) => line.slice(name.length + 1));
  return [...new Set(values)].filter((value) => value !== 'null');
}

/** On Android 10 it is in the middle of a line, after the count of frozen apps. */
function rotationIn(text: string): number | undefined {
  const [, degrees, value] = /^ *(?:mDisplayFrozen=.*? )?mRotation=(ROTATION_)?(\d+)/m.exec(text) ?? [];
  return value === undefined ? undefined : Number(value) / (degrees ? 90 : 1);
}

/** Android 10 moved the focus from the end of the window list to `dumpsys window displays`. */
export function parseDisplayDump(displays: string, trailer: string): DisplayDump {
  const display = mainDisplay(displays);
  const source = /^ *mCurrentFocus=/m.test(display) ? display : trailer;
  const focuses = valuesOf('mCurrentFocus', source);
  // On Android 10 the display's policy has a line of the same name, which holds a bare token.
  const apps = valuesOf('mFocusedApp', source).filter((value) => !value.startsWith('Token{'));
  const focus = parseWindowName(focuses[0]).id;
  const [, width, height] = /^ *init=.*? cur=(\d+)x(\d+)/m.exec(display) ?? [];
  return {
    size: width ? { width: Number(width), height: Number(height) } : undefined,
    rotation: rotationIn(display) ?? rotationIn(trailer) ?? 0,
    focus,
    focusedApp: recordIn(apps[0]),
    taskMembers: taskMembersIn(display),
    forged: focuses.length > (focus ? 1 : 0) || apps.length > 1,
  };
}

/** `wm size` ignores rotation, and prints an override after the physical size. */
export function parseWmSize(text: string, rotation: number): Size {
  const [, first, second] = [...text.matchAll(/(?:Physical|Override) size: (\d+)x(\d+)/g)].at(-1) ?? [];
  if (!first) throw new DeviceError('The phone did not report the size of its screen.');
  const [width, height] = rotation % 2 ? [second, first] : [first, second];
  return { width: Number(width), height: Number(height) };
}

export function parseResumedActivity(activities: string): Component | undefined {
  return recordIn(/^ *(?:topResumedActivity=|m?ResumedActivity:).*/m.exec(activities)?.[0]);
}

/** Whether auto-rotate is known to be on. Android 10 moved it from the policy's dump to the display's. */
export function parseAutoRotate(displays: string, policy: string): boolean {
  const mode = /^ *mUserRotationMode=(?:USER_ROTATION_)?(\w+)/m.exec(`${mainDisplay(displays)}\n${policy}`)?.[1];
  return mode === 'FREE' || mode === '0';
}

export function parseLocked(policy: string): boolean {
  const keyguard = [...policy.matchAll(/\b(?:showing|mIsShowing|mShowingLockscreen)=(true|false)/g)];
  if (keyguard.length === 0) throw new DeviceError('The phone did not say whether it is locked. It may be starting.');
  const asleep = /\b(?:screenState=(?:SCREEN_STATE_OFF|0)|mAwake=false|interactiveState=INTERACTIVE_STATE_SLEEP)\b/;
  return keyguard.some(([, value]) => value === 'true') || asleep.test(policy);
}
