export type Platform = 'android' | 'ios';

/** A device as the start view and `chaperone devices` list it. */
export interface DeviceEntry {
  /** Opaque: an adb serial may hold spaces. */
  id: string;
  model: string;
  platform: Platform;
  /** Such as "Android 14 · USB". */
  detail: string;
  simulated: boolean;
  /** `ready`, or the back end's own word for what is wrong, such as `unauthorized`. */
  state: string;
  /** What the person can do about any state but `ready`. */
  fix?: string;
  /** The person added it, and can take it off the list. */
  removable?: boolean;
  /** The snapshot helper can be installed on it. */
  takesHelper?: boolean;
}

/** Why a whole back end lists nothing, such as adb not being installed. */
export interface BackendProblem {
  backend: string;
  problem: string;
  fix: string;
}

export interface DeviceList {
  devices: DeviceEntry[];
  problems: BackendProblem[];
}

export const JOBS = ['mirror', 'input', 'tree'] as const;

/** Which way one job is being done, for the window to show. */
export interface Route {
  job: (typeof JOBS)[number];
  /** Such as "scrcpy" or "screenshots". */
  name: string;
  fast: boolean;
  /** Why the fast way is not in use. */
  reason?: string;
}

export type RouteId = Pick<Route, 'job' | 'fast'>;

export interface Link {
  connected: boolean;
  problem?: string;
  /** Something that the session goes on without, with its cause and its fix. */
  warning?: string;
  routes: Route[];
}

export interface App {
  id: string;
  /** The name that people know it by, or the id where the phone does not say. */
  name: string;
}

export const KEYS = [
  'back',
  'home',
  'recents',
  'enter',
  'tab',
  'delete',
  'escape',
  'up',
  'down',
  'left',
  'right',
  'volume_up',
  'volume_down',
  'hide_keyboard',
] as const;

/** Only a flow presses these. What one does is up to the app, so any of them may activate what has the focus. */
export const REMOTE_KEYS = [
  'lock',
  'power',
  'dpad_center',
  'media_play_pause',
  'media_stop',
  'media_next',
  'media_previous',
  'media_rewind',
  'media_fast_forward',
  'system_navigation_up',
  'system_navigation_down',
  'button_a',
  'button_b',
  'menu',
  'tv_input',
  'tv_input_hdmi_1',
  'tv_input_hdmi_2',
  'tv_input_hdmi_3',
] as const;

export type Key = (typeof KEYS | typeof REMOTE_KEYS)[number];

export function isRemoteKey(key: Key): key is (typeof REMOTE_KEYS)[number] {
  return REMOTE_KEYS.some((remote) => remote === key);
}

/** One value that an app is started with. */
export interface LaunchArgument {
  name: string;
  type: 'string' | 'boolean' | 'int' | 'long' | 'double';
  value: string;
}

export const ORIENTATIONS = ['portrait', 'landscape'] as const;
export const NETWORKS = ['online', 'offline', 'wifi_only', 'data_only'] as const;
export const LOG_LEVELS = ['verbose', 'debug', 'info', 'warn', 'error'] as const;

export type LogLevel = (typeof LOG_LEVELS)[number];

export interface DeviceSettings {
  orientation?: (typeof ORIENTATIONS)[number] | 'landscape_right' | 'upside_down';
  location?: { latitude: number; longitude: number };
  network?: (typeof NETWORKS)[number];
  airplaneMode?: boolean;
  darkMode?: boolean;
}

export type Mode = 'airplaneMode' | 'darkMode';

/** What an installable file says about itself. */
export interface PackageFacts {
  app: string;
  version: string;
  permissions: string[];
  /** Of the file that was given. For a folder, of the APKs that are installed, joined in their order. */
  sha256: string;
  /** Those that are installed after the base APK. */
  splits?: string[];
}
