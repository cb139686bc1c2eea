import { z } from 'zod';
import type { DeviceSettings, LaunchArgument, Mode } from '../../../shared/device';
import type { Command } from './commands';
import { bare, decimal, flag, named, options, shorthand, template } from './values';

/** In metres a second. */
const TRAVEL_SPEED = 4;

export type Location = NonNullable<DeviceSettings['location']>;

/** What a command does to an app or to the phone, other than through its screen. */
export type PhoneAction =
  | {
      kind: 'launch';
      app?: string;
      stop: boolean;
      clear: boolean;
      clearKeychain?: boolean;
      permissions?: Record<string, string>;
      arguments?: LaunchArgument[];
    }
  | { kind: 'stop' | 'kill' | 'clear'; app?: string }
  | { kind: 'permissions'; app?: string; permissions: Record<string, string> }
  | { kind: 'clear-keychain' }
  | { kind: 'link'; url: string; browser?: boolean; autoVerify?: boolean }
  | { kind: 'settings'; settings: DeviceSettings }
  | { kind: 'toggle'; mode: Mode }
  | { kind: 'expect-dark'; dark: boolean }
  | { kind: 'travel'; points: Location[]; speed: number }
  | { kind: 'media'; files: string[] }
  | { kind: 'recording'; action: 'start' | 'stop' };

export const appId = template(255);
const permissions = z.record(z.string().regex(/^\w[\w.-]{0,254}$/), template(100, 0));
const latitude = decimal(-90, 90);
const longitude = decimal(-180, 180);
const location = z
  .string()
  .transform((text) => text.split(',').map((part) => part.trim()))
  .pipe(z.tuple([latitude, longitude], 'must be a latitude and a longitude'))
  .transform(([latitude, longitude]) => ({ latitude, longitude }));

function typeOf(unquoted: string): LaunchArgument['type'] {
  if (/^(true|false)$/i.test(unquoted)) return 'boolean';
  if (!/^-?\d+$/.test(unquoted)) return 'double';
  const fits = (bits: number): boolean => BigInt.asIntN(bits, BigInt(unquoted)) === BigInt(unquoted);
  if (fits(32)) return 'int';
  return fits(64) ? 'long' : 'string';
}

/** `readYaml` marks a number or a boolean that has no quotes. */
const launchArguments = z
  .record(z.string(), z.union([template(4000, 0), z.strictObject({ unquoted: z.string() })], 'must be one value'))
  .transform((values) =>
    Object.entries(values).map(
      ([name, value]): LaunchArgument =>
        typeof value === 'string'
          ? { name, type: 'string', value }
          : { name, type: typeOf(value.unquoted), value: value.unquoted.toLowerCase() },
    ),
  );

function onApp(kind: 'stop' | 'kill' | 'clear'): z.ZodType<Command> {
  return shorthand('appId', options({ appId: appId.optional() })).transform(({ appId: app, optional }) => ({
    kind,
    app,
    optional,
  }));
}

function setMode(mode: Mode): z.ZodType<Command> {
  return shorthand('value', options({ value: named({ enabled: true, disabled: false }) })).transform(
    ({ value, optional }) => ({ kind: 'settings', settings: { [mode]: value }, optional }),
  );
}

const launchApp = options({
  appId: appId.optional(),
  stopApp: flag.optional(),
  clearState: flag.optional(),
  clearKeychain: flag.optional(),
  permissions: permissions.optional(),
  arguments: launchArguments.optional(),
}).transform(
  ({ appId: app, stopApp: stop = true, clearState: clear = false, label: _, ...rest }): Command => ({
    kind: 'launch',
    app,
    stop,
    clear,
    ...rest,
  }),
);

const orientation = named<DeviceSettings['orientation']>({
  PORTRAIT: 'portrait',
  LANDSCAPE_LEFT: 'landscape',
  LANDSCAPE_RIGHT: 'landscape_right',
  UPSIDE_DOWN: 'upside_down',
});

export const PHONE_COMMANDS: Record<string, z.ZodType<Command>> = {
  launchApp: shorthand('appId', launchApp),
  stopApp: onApp('stop'),
  killApp: onApp('kill'),
  clearState: onApp('clear'),
  clearKeychain: bare({ kind: 'clear-keychain' }),
  setPermissions: options({ appId: appId.optional(), permissions }).transform(
    ({ appId: app, permissions, optional }) => ({ kind: 'permissions', app, permissions, optional }),
  ),
  openLink: shorthand(
    'link',
    options({ link: template(4000), browser: flag.optional(), autoVerify: flag.optional() }),
  ).transform(({ link: url, browser, autoVerify, optional }) => ({ kind: 'link', url, browser, autoVerify, optional })),
  setLocation: options({ latitude, longitude }).transform(({ latitude, longitude, optional }) => ({
    kind: 'settings',
    settings: { location: { latitude, longitude } },
    optional,
  })),
  travel: options({ points: z.array(location).max(100), speed: decimal(0.01, 1e9).optional() }).transform(
    ({ points, speed = TRAVEL_SPEED, optional }) => ({ kind: 'travel', points, speed, optional }),
  ),
  setOrientation: shorthand('orientation', options({ orientation })).transform(({ orientation, optional }) => ({
    kind: 'settings',
    settings: { orientation },
    optional,
  })),
  setAirplaneMode: setMode('airplaneMode'),
  toggleAirplaneMode: bare({ kind: 'toggle', mode: 'airplaneMode' }),
  setDarkMode: setMode('darkMode'),
  toggleDarkMode: bare({ kind: 'toggle', mode: 'darkMode' }),
  assertDarkMode: bare({ kind: 'expect-dark', dark: true }),
  assertLightMode: bare({ kind: 'expect-dark', dark: false }),
  addMedia: z
    .preprocess(
      (value) => (Array.isArray(value) || typeof value === 'string' ? { files: [value].flat() } : value),
      options({ files: z.array(template(4000)).min(1, 'is empty').max(100) }),
    )
    .transform(({ files, optional }) => ({ kind: 'media', files, optional })),
  startRecording: shorthand('path', options({ path: template(4000) })).transform(({ optional }) => ({
    kind: 'recording',
    action: 'start',
    optional,
  })),
  stopRecording: bare({ kind: 'recording', action: 'stop' }),
};
