import type { App, LaunchArgument } from '../../../../shared/device';
import { DeviceError, DoubtError } from '../../device';
import type { Phone } from '../adb/phone';
import { type Command, sh } from '../adb/quote';
import { errorTextOf } from '../adb/shell';
import type { Restorations } from '../restorations';
import { nameOf } from './names';
import { checkedApp, checkedLocale, checkedUrl } from './well-formed';

const MAIN = ['-a', 'android.intent.action.MAIN', '-c'];
const LAUNCHABLE = [...MAIN, 'android.intent.category.LAUNCHER'];
const HOME = [...MAIN, 'android.intent.category.HOME'];
/** `am start` implies this and `resolve-activity` does not, so without it the two can name different apps. */
const DEFAULT = ['-c', 'android.intent.category.DEFAULT'];
/** BROWSABLE admits only what a web page could open too. */
const LINK = ['-a', 'android.intent.action.VIEW', '-c', 'android.intent.category.BROWSABLE', ...DEFAULT, '-d'];
/** NEW_TASK and RESET_TASK_IF_NEEDED, as a launcher sets them. */
const LAUNCH_FLAGS = '0x10200000';
const EXTRAS = { string: '--es', boolean: '--ez', int: '--ei', long: '--el', double: '--ed' };
const DEBUG_TOOLS = /leakcanary|blockcanary|chucker|showkase|\.(debug|dev)(menu|tools?|settings|panel)?activity$/i;
const ACCESSIBILITY_SERVICES = 'enabled_accessibility_services';
const START_SECONDS = 20;
const FIRST_API_WITH_APP_LOCALES = 33;

/** Without `--user`, `pm` also asks for work profiles and Secure Folder, and is refused. */
export async function currentUser(phone: Phone, signal: AbortSignal): Promise<string> {
  return /^\d+$/m.exec((await phone.read(sh`am get-current-user`, signal)).stdout)?.[0] ?? '0';
}

export function componentsIn(output: string): { app: string; component: string }[] {
  return [...output.matchAll(/^\s*(([\w.]+)\/[\p{L}\d_.$]+)\s*$/gmu)]
    .map(([, component = '', app = '']) => ({ app, component }))
    .filter(({ component }) => !/^(android|com\.android\.intentresolver)\/|\.\w*ResolverActivity$/.test(component));
}

/** Libraries add launcher entries to a debug build. The app's own is the one whose class is named most like the app. */
export function ownEntry(app: string, components: string[]): string | undefined {
  const likeness = (component: string): number => {
    const name = component.slice(app.length + 1).replace(/^\./, `${app}.`);
    if (DEBUG_TOOLS.test(name.replace(app, ''))) return -1;
    const parts = name.split('.');
    return [...app.split('.'), ''].findIndex((part, at) => part !== parts[at]);
  };
  return components.toSorted((a, b) => likeness(b) - likeness(a))[0];
}

export class Apps {
  /** The apps' own labels, where scrcpy has read them. */
  labels: ReadonlyMap<string, string> = new Map();
  readonly #phone: Phone;
  readonly #restorations: Restorations;

  constructor(phone: Phone, restorations: Restorations) {
    this.#phone = phone;
    this.#restorations = restorations;
  }

  async list(signal: AbortSignal): Promise<App[]> {
    const result = await this.#phone.read(await this.#launchables([], signal), signal);
    const ids = new Set(componentsIn(result.stdout).map(({ app }) => app));
    if (ids.size === 0) throw new DeviceError(`The phone did not list its apps: ${errorTextOf(result)}`);
    return [...ids].map((id) => ({ id, name: nameOf(id, this.labels) })).sort((a, b) => a.name.localeCompare(b.name));
  }

  async launcher(signal: AbortSignal): Promise<string | undefined> {
    return (await this.#resolve(HOME, signal))?.app;
  }

  async launch(
    app: string,
    locale: string | undefined,
    signal: AbortSignal,
    args: LaunchArgument[] = [],
  ): Promise<void> {
    checkedApp(app);
    const tag = locale === undefined ? undefined : checkedLocale(locale);
    const component = await this.#entryPoint(app, signal);
    if (tag) await this.#setLocale(app, tag, signal);
    const extras = args.flatMap(({ name, type, value }) => [EXTRAS[type], name, value]);
    await this.#start([...LAUNCHABLE, '-f', LAUNCH_FLAGS, '-n', component, ...extras], signal);
  }

  /** Android turns off the accessibility services of an app that is force-stopped, and someone may depend on one. */
  async checkStop(app: string, signal: AbortSignal): Promise<void> {
    checkedApp(app);
    const user = await currentUser(this.#phone, signal);
    const result = await this.#phone.read(sh`settings get --user ${user} secure ${ACCESSIBILITY_SERVICES}`, signal);
    if (result.code !== 0 || /exception/i.test(result.stderr)) {
      throw new DeviceError(`The phone did not say which accessibility services are on: ${errorTextOf(result)}`);
    }
    if (result.stdout.split(/[:\s]/).some((service) => service.startsWith(`${app}/`))) {
      throw new DeviceError(
        'That app runs an accessibility service, which this would turn off, so nothing was done. Call ask_human.',
      );
    }
  }

  async stop(app: string, signal: AbortSignal, verb: 'force-stop' | 'kill' = 'force-stop'): Promise<void> {
    await this.checkStop(app, signal);
    // Without `--user` it also stops the app in the work profile, and for every other user.
    const user = await currentUser(this.#phone, signal);
    const result = await this.#phone.change(sh`am ${verb} --user ${user} ${app}`, signal);
    if (result.code !== 0) throw new DeviceError(`The phone did not stop the app: ${errorTextOf(result)}`);
  }

  /** An updated system app is listed twice, and the version in use comes first. */
  async version(app: string, signal: AbortSignal): Promise<string | undefined> {
    const { stdout } = await this.#phone.read(sh`dumpsys package ${checkedApp(app)}`, signal);
    const listing = stdout.split(`Package [${app}]`)[1] ?? '';
    const code = /\bversionCode=(\d+)/.exec(listing)?.[1];
    const name = /\bversionName=(?!null$)(.{1,100})/m.exec(listing)?.[1];
    return name && code ? `${name} (${code})` : code;
  }

  async urlHandler(url: string, signal: AbortSignal): Promise<string | undefined> {
    return (await this.#resolve([...LINK, checkedUrl(url)], signal))?.app;
  }

  async openUrl(url: string, signal: AbortSignal, app?: string): Promise<void> {
    await this.#start([...LINK, checkedUrl(url), ...(app ? ['-p', checkedApp(app)] : [])], signal);
  }

  async #launchables(filter: string[], signal: AbortSignal): Promise<Command> {
    const user = await currentUser(this.#phone, signal);
    return sh`cmd package query-activities --components --user ${user} ${[...LAUNCHABLE, ...filter]}`;
  }

  async #resolve(intent: string[], signal: AbortSignal): Promise<{ app: string; component: string } | undefined> {
    const user = await currentUser(this.#phone, signal);
    const { stdout } = await this.#phone.read(
      sh`cmd package resolve-activity --brief --user ${user} ${intent}`,
      signal,
    );
    return componentsIn(stdout)[0];
  }

  async #entryPoint(app: string, signal: AbortSignal): Promise<string> {
    const resolved = await this.#resolve([...LAUNCHABLE, app], signal);
    if (resolved?.app === app) return resolved.component;
    // An app with two icons resolves to the chooser.
    const { stdout } = await this.#phone.read(await this.#launchables([app], signal), signal);
    const own = ownEntry(
      app,
      componentsIn(stdout).flatMap((found) => (found.app === app ? found.component : [])),
    );
    if (!own) throw new DeviceError(`${app} is not installed, or has no screen to open. List the apps to find its id.`);
    return own;
  }

  async #setLocale(app: string, locale: string, signal: AbortSignal): Promise<void> {
    if (this.#phone.facts.api < FIRST_API_WITH_APP_LOCALES) {
      throw new DeviceError('A locale for one app needs Android 13 or later. Launch it without one.');
    }
    const target = [app, '--user', await currentUser(this.#phone, signal)];
    const set = (locales: string): Command =>
      sh`cmd locale set-app-locales ${locales ? [...target, '--locales', locales] : target}`;
    await this.#restorations.before(`locale ${app}`, async () => {
      const result = await this.#phone.read(sh`cmd locale get-app-locales ${target}`, signal);
      const locales = /are \[(.*)\]/.exec(result.stdout)?.[1];
      if (locales === undefined) throw new DeviceError(`The phone cannot set an app's locale: ${errorTextOf(result)}`);
      return set(locales);
    });
    const result = await this.#phone.change(set(locale), signal);
    if (result.code !== 0) throw new DeviceError(`The phone refused the locale: ${errorTextOf(result)}`);
  }

  async #start(intent: string[], signal: AbortSignal): Promise<void> {
    const result = await this.#phone.change(sh`am start -W ${intent}`, signal, { seconds: START_SECONDS });
    const output = `${result.stdout}\n${result.stderr}`;
    // Older builds exit with 0 after an error.
    if (/^Error: Activity not started, unable to resolve/m.test(output)) {
      throw new DeviceError('No app on the phone can open that.');
    }
    // `am` reads all its options before it starts anything.
    if (output.includes(`Unknown option: ${EXTRAS.double}`)) {
      throw new DeviceError('This version of Android cannot give an app a decimal number as an argument.');
    }
    if (/^(Error|Security exception|java\.lang\.SecurityException)\b/m.test(output)) {
      throw new DeviceError(`The phone refused to open it: ${errorTextOf(result)}`);
    }
    if (result.code !== 0) throw new DoubtError(`The phone failed while opening it: ${errorTextOf(result)}`);
  }
}
