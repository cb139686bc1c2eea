import { z } from 'zod';
import type { DeviceSettings } from '../../../../shared/device';
import {
  type Clipboard,
  DeviceError,
  type Files,
  type FingerprintSensor,
  type Logs,
  type Packages,
} from '../../device';

export interface InstalledApp {
  id: string;
  name: string;
  version?: string;
  /** The name of its process. */
  executable?: string;
  /** Its folder. */
  path?: string;
  /** Whether it has an icon on the Home Screen. */
  launchable: boolean;
}

export interface Locator {
  set(location: NonNullable<DeviceSettings['location']>, signal: AbortSignal): Promise<void>;
  clear(signal: AbortSignal): Promise<void>;
}

/** What a program on this computer can do for one device, beyond WebDriverAgent's reach. */
export interface Toolkit {
  apps(signal: AbortSignal): Promise<InstalledApp[]>;
  logs: Logs;
  packages: Packages;
  /** Throws for a permission that cannot be set. */
  checkPermission(permission: string): void;
  files?: Files;
  fingerprint?: FingerprintSensor;
  locator?: Locator;
  clipboard?: Clipboard;
}

export const INSTALL_SECONDS = 120;
export const NO_CLEARING = "iOS cannot erase an app's data alone. Uninstall the app and install it again.";

const optionalText = z.string().optional().catch(undefined);
const appSchema = z.object({
  CFBundleIdentifier: z.string(),
  CFBundleDisplayName: optionalText,
  CFBundleName: optionalText,
  CFBundleExecutable: optionalText,
  CFBundleShortVersionString: optionalText,
  CFBundleVersion: optionalText,
  Path: optionalText,
  ApplicationType: optionalText,
  IsHidden: optionalText,
  SBAppTags: z.array(z.unknown()).catch([]),
});

function versionOf(name: string | undefined, build: string | undefined): string | undefined {
  return (name && build ? `${name} (${build})` : name || build)?.slice(0, 100);
}

/** simctl and go-ios both describe an app with the keys of its Info.plist. */
export function appsIn(records: unknown[]): InstalledApp[] {
  return records
    .flatMap((record) => appSchema.safeParse(record).data ?? [])
    .map((app) => ({
      id: app.CFBundleIdentifier,
      name: app.CFBundleDisplayName || app.CFBundleName || app.CFBundleIdentifier,
      version: versionOf(app.CFBundleShortVersionString, app.CFBundleVersion),
      executable: app.CFBundleExecutable,
      path: app.Path,
      launchable: !app.SBAppTags.includes('hidden') && app.ApplicationType !== 'Hidden' && app.IsHidden !== '1',
    }));
}

export function readOutput<T>(program: string, read: () => T): T {
  try {
    return read();
  } catch {
    throw new DeviceError(`${program} printed something that Chaperone cannot read.`);
  }
}

/** A line of JSON, if it is one and fits. */
export function readLine<T>(line: string, schema: z.ZodType<T>): T | undefined {
  try {
    return schema.parse(JSON.parse(line));
  } catch {
    return undefined;
  }
}
