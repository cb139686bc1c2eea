import { type Call, Exit, javaFailure, lines, type Program, readOptions, withVerbs } from '../shell/call';
import type { Android } from '../system/android';
import { type Package, SHELL_APP } from '../system/packages';
import { physicalSize } from './window-dump';

/** In the order of their numbers in the setting. */
const NIGHT_MODES = ['auto', 'no', 'yes'];
const NO_SECURE_SETTINGS =
  'SecurityException: Permission denial: writing to settings requires:android.permission.WRITE_SECURE_SETTINGS';

function propertiesOf({ hardware, build, log }: Android): Record<string, string> {
  return {
    'ro.build.version.release': String(build.release),
    'ro.build.version.sdk': String(build.api),
    'ro.product.cpu.abilist': 'arm64-v8a,armeabi-v7a,armeabi',
    'ro.product.device': 'demo',
    'ro.product.locale': 'en-GB',
    'ro.product.manufacturer': build.manufacturer,
    'ro.product.model': hardware.model,
    'ro.product.name': 'demo',
    'ro.serialno': hardware.serial,
    'sys.boot_completed': '1',
    ...Object.fromEntries([...log.levels].map(([tag, level]) => [`log.tag.${tag}`, level])),
    ...(hardware.serial.startsWith('emulator-') && { 'ro.boot.qemu': '1', 'ro.boot.qemu.avd_name': 'Demo' }),
  };
}

export const getprop: Program = ({ android, args: [name, otherwise = ''] }) => {
  const all = new Map(Object.entries(propertiesOf(android)));
  return name ? lines(all.get(name) ?? otherwise) : lines(...[...all].map(([key, value]) => `[${key}]: [${value}]`));
};

/** Only the properties that set a log tag's level can be changed. */
export const setprop: Program = ({ android, args: [name = '', value] }) => {
  const tag = /^log\.tag\.(.+)/.exec(name)?.[1];
  if (!tag || value === undefined) throw new Exit(1, `Failed to set property '${name}' to '${value}'.`);
  if (value) android.log.levels.set(tag, value);
  else android.log.levels.delete(tag);
  return '';
};

export const settings: Program = ({ android, args }) => {
  const [verb = '', namespace = '', name, value] = args.filter((_, at) => ![args[at], args[at - 1]].includes('--user'));
  if (!['get', 'put', 'delete'].includes(verb)) throw new Exit(255, `Invalid command: ${verb}`);
  if (!['system', 'secure', 'global'].includes(namespace)) throw new Exit(255, `Invalid namespace '${namespace}'`);
  if (!name || (verb === 'put' && value === undefined)) throw new Exit(255, 'Bad arguments');
  const key = `${namespace}/${name}`;
  const old = android.settings.get(key);
  if (verb === 'get') return lines(old ?? 'null');
  if (android.faults.has('no-secure-settings')) throw javaFailure(verb, NO_SECURE_SETTINGS);
  android.setSetting(key, verb === 'put' ? value : undefined);
  return verb === 'put' ? '' : lines(`Deleted ${Number(old !== undefined)} rows`);
};

/** With two SIMs, mobile data has a setting for each subscription, and the plain one is stale. */
function dataSetting({ settings }: Android): string {
  const own = `mobile_data${settings.get('global/multi_sim_data_call')}`;
  return settings.has(`global/${own}`) ? own : 'mobile_data';
}

function switchOf(setting: (android: Android) => string): Program {
  const turn =
    (value: string): Program =>
    ({ android }) =>
      void android.setSetting(`global/${setting(android)}`, value);
  return withVerbs({ enable: turn('1'), disable: turn('0') });
}

export const svc = withVerbs({ wifi: switchOf(() => 'wifi_on'), data: switchOf(dataSetting) });

export const connectivity = withVerbs({
  'airplane-mode': (call) => {
    if (call.args.length > 0) return switchOf(() => 'airplane_mode_on')(call);
    return lines(call.android.settings.get('global/airplane_mode_on') === '1' ? 'enabled' : 'disabled');
  },
});

export const uimode = withVerbs({
  night: ({ android, args: [value] }) => {
    if (value && !NIGHT_MODES.includes(value)) throw new Exit(255, "Error: mode must be 'yes', 'no', or 'auto'");
    if (value) android.setSetting('secure/ui_night_mode', String(NIGHT_MODES.indexOf(value)));
    return lines(`Night mode: ${NIGHT_MODES[Number(android.settings.get('secure/ui_night_mode') ?? 1)]}`);
  },
});

export const wm = withVerbs({
  size: ({ android }) => {
    const { width, height } = android.display.natural;
    return lines(
      `Physical size: ${physicalSize(android)}`,
      android.faults.has('size-override') && `Override size: ${width}x${height}`,
    );
  },
  density: ({ android }) => lines(`Physical density: ${android.display.dpi}`),
});

const operationOf = (name = ''): string => name.replace('android:', '').toUpperCase();

export const appops = withVerbs({
  get: ({ android, args: [app, name] }) => {
    const mode = android.appOps.get(`${app}/${operationOf(name)}`);
    return mode ? lines(`${operationOf(name)}: ${mode}`) : lines('No operations.', 'Default mode: deny');
  },
  set: ({ android, args: [app, name, mode = ''] }) => {
    if (!['allow', 'ignore', 'deny', 'default', 'foreground'].includes(mode))
      throw new Exit(255, `Error: Mode ${mode} is not valid`);
    android.appOps.set(`${app}/${operationOf(name)}`, mode);
    return '';
  },
});

function localePackage({ android, args: [id = ''] }: Call): Package {
  const found = android.packages.get(id);
  if (!found) throw new Exit(0, `Unknown package ${id} for userId 0`);
  return found;
}

export const locale = withVerbs({
  'get-app-locales': (call) => lines(`Locales for ${call.args[0]} for user 0 are [${localePackage(call).locales}]`),
  'set-app-locales': (call) => {
    localePackage(call).locales = readOptions(call.args.slice(1), '', '--user --locales').given.get('--locales') ?? '';
    return '';
  },
});

function changeProvider({ android, args: [name = ''] }: Call, verb: string, change: object): undefined {
  const provider = android.testProviders.get(name);
  if (!provider) throw javaFailure(verb, `IllegalArgumentException: ${name} provider is not a test provider`);
  Object.assign(provider, change);
}

const providerVerbs = withVerbs({
  'add-test-provider': ({ android, args: [name = ''] }) => void android.testProviders.set(name, { enabled: false }),
  'remove-test-provider': ({ android, args: [name = ''] }) => void android.testProviders.delete(name),
  'set-test-provider-enabled': (call) => changeProvider(call, 'providers', { enabled: call.args[1] === 'true' }),
  'set-test-provider-location': (call) => {
    const place = readOptions(call.args.slice(1), '', '--location --accuracy --time').given.get('--location');
    const [latitude = NaN, longitude = NaN] = place?.split(',').map(Number) ?? [];
    if (Number.isNaN(latitude + longitude))
      throw javaFailure('providers', 'IllegalArgumentException: Option "--location" is required');
    return changeProvider(call, 'providers', { latitude, longitude });
  },
});

export const location = withVerbs({
  providers: (call) => {
    if (call.android.appOps.get(`${SHELL_APP}/MOCK_LOCATION`) === 'allow') return providerVerbs(call);
    throw javaFailure('providers', 'SecurityException: android from uid 2000 not allowed to perform MOCK_LOCATION');
  },
});
