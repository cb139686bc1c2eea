import type { Fault } from './faults';

const API_LEVELS = { 9: 28, 11: 30, 14: 34, 16: 36 };

type Maker = 'aosp' | 'pixel' | 'xiaomi' | 'samsung' | 'oneplus';
type Release = keyof typeof API_LEVELS;

/** A maker and an Android release, such as `xiaomi-11`. */
export type Variant = `${Maker}-${Release}`;

/** What differs from one variant to the next. The commands read `maker` and `api` for the rest. */
export interface Build {
  maker: Maker;
  manufacturer: string;
  release: number;
  api: number;
  launcher: { id: string; activity: string };
  /** Recents is an activity, a state that the launcher's dump names, only views in the launcher, or a window. */
  recents: 'activity' | 'state' | 'views' | 'window';
  /** On from the start. */
  faults?: Fault[];
}

const MAKERS: Record<Maker, (api: number) => Omit<Build, 'maker' | 'release' | 'api'>> = {
  aosp: () => ({
    manufacturer: 'Chaperone',
    launcher: { id: 'com.android.launcher3', activity: '.uioverrides.QuickstepLauncher' },
    recents: 'activity',
  }),
  pixel: (api) => ({
    manufacturer: 'Google',
    launcher: { id: 'com.google.android.apps.nexuslauncher', activity: '.NexusLauncherActivity' },
    recents: api < 36 ? 'state' : 'window',
  }),
  xiaomi: (api) => ({
    manufacturer: 'Xiaomi',
    launcher: { id: 'com.miui.home', activity: '.launcher.Launcher' },
    recents: api < 30 ? 'activity' : 'views',
  }),
  samsung: () => ({
    manufacturer: 'samsung',
    launcher: { id: 'com.sec.android.app.launcher', activity: '.activities.LauncherActivity' },
    recents: 'activity',
    faults: ['secure-folder'],
  }),
  oneplus: (api) => ({
    manufacturer: 'OnePlus',
    launcher: { id: api < 31 ? 'net.oneplus.launcher' : 'com.android.launcher', activity: '.Launcher' },
    recents: 'state',
    faults: ['no-secure-settings'],
  }),
};

export function buildOf(variant: Variant): Build {
  const [maker, release] = variant.split('-') as [Maker, `${Release}`];
  const api = API_LEVELS[release];
  return { maker, release: Number(release), api, ...MAKERS[maker](api) };
}
