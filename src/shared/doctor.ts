export const ADB_DOWNLOAD = 'https://developer.android.com/tools/releases/platform-tools';

export const USB_DEBUGGING_STEPS = [
  'On the phone, open Settings, then About phone, and tap Build number seven times.',
  'In Settings, open Developer options (often under System), and turn on USB debugging.',
  'Plug the phone in with a cable that carries data, unlock it, and accept “Allow USB debugging?”.',
];

/** What some makers' phones need besides. */
export const MAKERS_SWITCHES = [
  'Samsung: first turn off Auto Blocker, under Security and privacy. It blocks USB debugging.',
  'OnePlus, OPPO, realme: also turn on “Disable permission monitoring” in Developer options.',
  'Xiaomi: also turn on “USB debugging (Security settings)”, and restart the phone.',
];

/** What is looked into, in order. Each gives any number of checks. */
export const TOPICS = ['devices', 'usb', 'clients', 'profiles', 'keychain', 'ffmpeg', 'home', 'record'] as const;

export type Topic = (typeof TOPICS)[number];

export interface Check {
  /** The same from run to run, for scripts: `adb`, `keychain`, `device:SERIAL`. */
  id: string;
  title: string;
  /** `warning` is for what Chaperone can work without. */
  status: 'ok' | 'warning' | 'failed';
  finding: string;
  /** Given unless all is well. It may have several lines. */
  fix?: string;
  /** A line for a terminal that makes the fix. */
  command?: string;
  /** What the window offers beside the fix: the buttons for adb, or a view. */
  help?: 'adb' | 'agents' | 'policies' | 'timeline' | 'settings';
}

export function tally(checks: Check[]): string {
  const count = (status: Check['status']): number => checks.filter((check) => check.status === status).length;
  const [failed, warnings] = [count('failed'), count('warning')];
  if (failed + warnings === 0) return 'Everything is in order.';
  return `${failed > 0 ? `${failed} ${failed === 1 ? 'needs' : 'need'} fixing` : 'Nothing is broken'}${warnings > 0 ? `, and ${warnings} ${warnings === 1 ? 'is' : 'are'} worth a look` : ''}.`;
}
