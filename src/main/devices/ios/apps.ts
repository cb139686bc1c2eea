import type { App, LaunchArgument } from '../../../shared/device';
import { DeviceError } from '../device';
import { BUILT_IN, checkedBundle, checkedNotEssential, SYSTEM_NAMES } from './bundles';
import type { Toolkit } from './tools/toolkit';
import type { Wda } from './wda/client';
import type { PhoneFacts } from './wda/facts';

const LAUNCH_SECONDS = 30;

export function checkLocale(): never {
  throw new DeviceError("On iOS an app's language is chosen in Settings. Leave locale out.");
}

/** Before iOS 16.4, WebDriverAgent reads the URL out to Siri, which would take any words in it as a command. */
export function checkOpensUrls({ version }: PhoneFacts): void {
  if (version.localeCompare('16.4', 'en', { numeric: true }) >= 0) return;
  throw new DeviceError("Opening a URL needs iOS 16.4. Type it into Safari's address bar instead.");
}

export class Apps {
  readonly #wda: Wda;
  readonly #toolkit: Toolkit | undefined;
  /** An app keeps its first name, so that a card's sentence does not change while it waits. */
  readonly #names = new Map([...BUILT_IN, ...SYSTEM_NAMES]);

  constructor(wda: Wda, toolkit: Toolkit | undefined) {
    this.#wda = wda;
    this.#toolkit = toolkit;
  }

  nameOf(app: string): string {
    return this.#names.get(app) ?? app;
  }

  learn(app: string, label: string): void {
    const name = label
      .replaceAll(/[\p{Cc}\p{Bidi_Control}]/gu, '')
      .trim()
      .slice(0, 100);
    if (app && name && !this.#names.has(app)) this.#names.set(app, name);
  }

  /** WebDriverAgent cannot list what is installed, so alone it offers the apps that have been seen. */
  async list(signal: AbortSignal): Promise<App[]> {
    const installed = (await this.#toolkit?.apps(signal))?.filter(({ launchable }) => launchable);
    for (const { id, name } of installed ?? []) this.learn(id, name);
    const ids = installed?.map(({ id }) => id) ?? [...this.#names.keys()].filter((id) => !SYSTEM_NAMES.has(id));
    return ids.map((id) => ({ id, name: this.nameOf(id) })).sort((a, b) => a.name.localeCompare(b.name));
  }

  /** `activate` also starts an app that is not running, and unlike `launch` takes no arguments or environment. */
  async launch(app: string, signal: AbortSignal, args: LaunchArgument[] = []): Promise<void> {
    const bundleId = checkedBundle(app);
    // As Maestro passes them: a dash puts a value into the app's user defaults, and a boolean gets none.
    const words = args.flatMap(({ name, type, value }) => [
      type === 'boolean' ? name : name.replace(/^-?/, '-'),
      value,
    ]);
    const request =
      words.length > 0
        ? { path: '/wda/apps/launch', body: { bundleId, arguments: words } }
        : { path: '/wda/apps/activate', body: { bundleId } };
    await this.#wda.change({ ...request, seconds: LAUNCH_SECONDS }, signal);
  }

  async stop(app: string, signal: AbortSignal): Promise<void> {
    await this.#wda.change({ path: '/wda/apps/terminate', body: { bundleId: checkedNotEssential(app) } }, signal);
  }

  async openUrl(url: string, signal: AbortSignal): Promise<void> {
    checkOpensUrls(this.#wda.facts);
    await this.#wda.change({ path: '/url', body: { url }, seconds: LAUNCH_SECONDS }, signal);
  }
}
