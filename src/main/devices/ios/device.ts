import { EventEmitter, setMaxListeners } from 'node:events';
import type { AppTrait } from '../../../shared/app-access';
import type { App, DeviceEntry, LaunchArgument, Link } from '../../../shared/device';
import type { PhoneState, UiTree } from '../../screen/tree';
import { pause, waitAtMost } from '../deadline';
import {
  type Clipboard,
  type Device,
  DeviceError,
  type Feature,
  type Files,
  type FingerprintSensor,
  type Input,
  type Logs,
  type Packages,
  type Picture,
} from '../device';
import { PictureMirror } from '../picture-mirror';
import { Apps, checkLocale, checkOpensUrls } from './apps';
import { SYSTEM_NAMES } from './bundles';
import { simulatorClipboard } from './clipboard';
import { checkText, Inputs } from './input';
import { MirrorSource } from './mirror';
import { ScreenReader } from './screen/reader';
import { checkSettings, PhoneSettings } from './settings';
import { NO_CLEARING, type Toolkit } from './tools/toolkit';
import { Wda } from './wda/client';
import type { Endpoint } from './wda/endpoint';
import type { PhoneFacts } from './wda/facts';

/** A device whose WebDriverAgent has answered. */
export interface Found {
  entry: DeviceEntry;
  endpoint: Endpoint;
  facts: PhoneFacts;
  toolkit?: Toolkit;
}

/** WebDriverAgent waits out the animation after a touch, but not after anything else. */
const SETTLE_MS = 400;
const NAMES_MS = 2000;
const RESTORE_MS = 5000;
const NEEDS_TOOL = 'That needs a simulator on this computer, or an iPhone on USB and go-ios.';
const NEEDS_SIMULATOR = 'That needs a simulator on this computer.';

const LACKS = {
  logs: NEEDS_TOOL,
  packages: NEEDS_TOOL,
  files: NEEDS_SIMULATOR,
  fingerprint: NEEDS_SIMULATOR,
  clipboard: 'On a real iPhone that needs iOS 17, USB and go-ios with its tunnel running.',
  recorder: 'iOS does not say in time when a blocked app or a banner shows, so it could not be kept out of a video.',
};

export class IosDevice implements Device {
  readonly events = new EventEmitter<{ link: [] }>();
  readonly entry: DeviceEntry;
  readonly hardwareId: string;
  readonly identityUnproven: boolean;
  readonly mirror: PictureMirror;
  readonly settings: PhoneSettings;
  readonly clipboard?: Clipboard;
  readonly logs?: Logs;
  readonly packages?: Packages;
  readonly files?: Files;
  readonly fingerprint?: FingerprintSensor;
  readonly lacks = LACKS;

  readonly #lifetime: AbortController;
  readonly #wda: Wda;
  readonly #screen: ScreenReader;
  readonly #inputs: Inputs;
  readonly #source: MirrorSource;
  readonly #apps: Apps;
  readonly #toolkit: Toolkit | undefined;
  #stillAt = 0;
  #closing: Promise<void> | undefined;

  static async open(found: Found): Promise<IosDevice> {
    const lifetime = new AbortController();
    setMaxListeners(0, lifetime.signal);
    const wda = new Wda(found.endpoint, found.facts, lifetime.signal);
    try {
      const device = new IosDevice(found, wda, await ScreenReader.open(wda, lifetime.signal), lifetime);
      await waitAtMost(NAMES_MS, lifetime.signal, device.apps(lifetime.signal));
      return device;
    } catch (error) {
      lifetime.abort();
      await wda.close();
      throw error;
    }
  }

  private constructor({ entry, facts, toolkit }: Found, wda: Wda, screen: ScreenReader, lifetime: AbortController) {
    this.entry = entry;
    this.hardwareId = facts.identity ?? entry.id;
    this.identityUnproven = facts.identity === undefined;
    this.#lifetime = lifetime;
    this.#wda = wda;
    this.#screen = screen;
    this.#toolkit = toolkit;
    this.#inputs = new Inputs(wda, screen);
    this.#source = new MirrorSource(wda, screen, this.#inputs, lifetime.signal);
    this.#apps = new Apps(wda, toolkit);
    this.mirror = new PictureMirror(this.#source, lifetime.signal);
    this.settings = new PhoneSettings(wda, screen, toolkit?.locator);
    this.clipboard = facts.simulator ? simulatorClipboard(wda, screen) : toolkit?.clipboard;
    this.logs = toolkit?.logs;
    this.packages = toolkit?.packages;
    this.files = toolkit?.files;
    this.fingerprint = toolkit?.fingerprint;

    const announce = (): void => void (this.#closing || this.events.emit('link'));
    wda.events.on('change', announce);
    this.#source.events.on('change', announce);
    screen.events.on('change', announce).on('app', (id, name) => this.#apps.learn(id, name));
  }

  get closed(): boolean {
    return this.#closing !== undefined;
  }

  get link(): Link {
    const { problem } = this.#wda;
    const input = { job: 'input', name: 'WebDriverAgent', fast: true } as const;
    return { connected: !problem, problem, routes: [this.#source.route, input, this.#screen.route] };
  }

  state(signal: AbortSignal): Promise<PhoneState> {
    return this.#screen.state(signal);
  }

  tree(signal: AbortSignal): Promise<UiTree> {
    return this.#screen.tree(signal);
  }

  picture(signal: AbortSignal): Promise<Picture> {
    return this.#screen.picture(signal);
  }

  async settle(signal: AbortSignal): Promise<void> {
    const left = this.#stillAt - performance.now();
    if (left > 0) await pause(left, signal);
  }

  checkText(text: string): void {
    checkText(text);
  }

  check(feature: Feature): void {
    if (feature.kind === 'key') this.#inputs.checkKey(feature.key);
    if (feature.kind === 'locale') checkLocale();
    if (feature.kind === 'settings') checkSettings(feature.settings);
    if (feature.kind !== 'manage' || feature.action === 'uninstall') return;
    if (feature.action === 'clear_data') throw new DeviceError(NO_CLEARING);
    this.#toolkit?.checkPermission(feature.permission);
  }

  input(input: Input, signal: AbortSignal): Promise<void> {
    const sending = this.#inputs.send(input, signal);
    return input.kind === 'key' ? this.#animating(sending) : sending;
  }

  apps(signal: AbortSignal): Promise<App[]> {
    return this.#apps.list(signal);
  }

  traitsOf(app: string): AppTrait[] {
    return SYSTEM_NAMES.has(app) ? ['system'] : [];
  }

  appName(app: string): string {
    return this.#apps.nameOf(app);
  }

  async appVersion(app: string, signal: AbortSignal): Promise<string | undefined> {
    return (await this.#toolkit?.apps(signal))?.find(({ id }) => id === app)?.version;
  }

  async launchApp(
    app: string,
    locale: string | undefined,
    signal: AbortSignal,
    args?: LaunchArgument[],
  ): Promise<void> {
    if (locale) checkLocale();
    await this.#animating(this.#apps.launch(app, signal, args));
  }

  stopApp(app: string, signal: AbortSignal): Promise<void> {
    return this.#animating(this.#apps.stop(app, signal));
  }

  /** iOS tells nobody which app a URL will open. One that cannot be opened is refused before the person is asked. */
  async urlHandler(): Promise<undefined> {
    checkOpensUrls(this.#wda.facts);
  }

  openUrl(url: string, signal: AbortSignal): Promise<void> {
    return this.#animating(this.#apps.openUrl(url, signal));
  }

  close(): Promise<void> {
    this.#closing ??= this.#shutDown();
    return this.#closing;
  }

  async #shutDown(): Promise<void> {
    await this.settings.restore(AbortSignal.timeout(RESTORE_MS));
    this.#lifetime.abort();
    await this.#wda.close();
  }

  #animating(action: Promise<void>): Promise<void> {
    return action.finally(() => {
      this.#screen.shownFocus = undefined;
      this.#stillAt = performance.now() + SETTLE_MS;
    });
  }
}
