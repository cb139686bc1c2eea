import { DeviceError } from '../device';

export const SPRINGBOARD = 'com.apple.springboard';
export const SPOTLIGHT = 'com.apple.Spotlight';

/** Apps that need no list to be offered. */
export const BUILT_IN: ReadonlyMap<string, string> = new Map([
  ['com.apple.Preferences', 'Settings'],
  ['com.apple.mobilesafari', 'Safari'],
]);

export const SYSTEM_NAMES: ReadonlyMap<string, string> = new Map([
  [SPRINGBOARD, 'iOS'],
  [SPOTLIGHT, 'Search'],
]);

/** An id that no program can take for an option. */
export function checkedBundle(app: string): string {
  if (!/^[a-z\d][\w.-]{0,254}$/i.test(app)) throw new DeviceError('That is not a bundle id, such as com.example.app.');
  return app;
}

/** The id of an app that may be stopped, replaced or removed without cutting the session off. */
export function checkedNotEssential(app: string): string {
  if (/\.xctrunner$|WebDriverAgent/i.test(app) || app.toLowerCase() === SPRINGBOARD) {
    throw new DeviceError('Chaperone reaches the phone through that app, so it is left alone.');
  }
  return checkedBundle(app);
}
