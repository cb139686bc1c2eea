import { EventEmitter, setMaxListeners } from 'node:events';
import type { AppTrait } from '../../../shared/app-access';
import type { App, DeviceEntry, LaunchArgument, Link, RouteId } from '../../../shared/device';
import type { PhoneState, UiTree } from '../../screen/tree';
import { NEVER_ABORTS } from '../../system/never';
import { waitAtMost } from '../deadline';
import type { Device, Feature, FingerprintSensor, Input, OpenOptions, Picture, Toast } from '../device';
import type { Phone } from './adb/phone';
import { Apps } from './apps/apps';
import { nameOf } from './apps/names';
import { PhonePackages } from './apps/packages';
import { Traits } from './apps/traits';
import { avoidedFor } from './avoided';
import { fingerprintSensorOf } from './emulator';
import { PhoneFiles } from './files';
import { readFootprint } from './footprint';
import { PhoneClipboard } from './input/clipboard';
import { ManualInputs } from './input/manual';
import { InputRouter } from './input/router';
import { PhoneLogs } from './logs/logs';
import { AndroidMirror } from './mirror';
import { ScreenRecorder } from './recorder/recorder';
import type { Restorations } from './restorations';
import { Scrcpy } from './scrcpy/scrcpy';
import { readLabels } from './scrcpy/server';
import { Stillness } from './scrcpy/stillness';
import { Screencap } from './screencap';
import { PhoneSettings } from './settings';
import { StateReader } from './state/reader';
import { TreeReader } from './tree/reader';

/** Opening waits this long for scrcpy and the helper. One that is slower is used once it is ready. */
const SET_UP_MS = 4000;
const LABELS_MS = 5000;
const CLOSE_STEP_MS = 1500;

export class AndroidDevice implements Device {
  readonly events = new EventEmitter<{ link: [] }>();
  readonly mirror: AndroidMirror;
  readonly clipboard: PhoneClipboard;
  readonly settings: PhoneSettings;
  readonly logs: PhoneLogs;
  readonly packages: PhonePackages;
  readonly files: PhoneFiles;
  readonly fingerprint?: FingerprintSensor;
  readonly lacks = { fingerprint: 'That needs an emulator on this computer.' };
  readonly recorder: ScreenRecorder;
  readonly states: StateReader;
  readonly scrcpy: Scrcpy;

  readonly #lifetime = new AbortController();
  readonly #stillness = new Stillness();
  readonly #trees: TreeReader;
  readonly #screencap: Screencap;
  readonly #inputs: InputRouter;
  readonly #installed: Apps;
  readonly #traits: Traits;
  #labelling: Promise<void> | undefined;
  #announcedLink = '';
  #closing: Promise<void> | undefined;
  readonly #restorations: Restorations;
  /** Undoes the session's changes to the phone, unless it is open a second time. */
  readonly #release: () => Promise<void>;

  constructor(
    readonly entry: DeviceEntry,
    readonly phone: Phone,
    restorations: Restorations,
    release: () => Promise<void>,
  ) {
    this.#restorations = restorations;
    this.#release = release;
    const { signal } = this.#lifetime;
    setMaxListeners(0, signal);
    this.states = new StateReader(phone);
    this.#trees = new TreeReader(phone, restorations, this.states);
    this.#screencap = new Screencap(phone, this.states);
    this.scrcpy = new Scrcpy(phone, restorations);
    this.#installed = new Apps(phone, restorations);
    this.#traits = new Traits(phone, signal);
    this.clipboard = new PhoneClipboard(this.scrcpy);
    this.#inputs = new InputRouter(phone, this.states, this.scrcpy, this.clipboard);
    this.mirror = new AndroidMirror(
      this.scrcpy,
      this.#screencap,
      new ManualInputs(this.#inputs, this.states, signal),
      signal,
    );
    this.settings = new PhoneSettings(phone, restorations, this.states);
    this.logs = new PhoneLogs(phone);
    this.packages = new PhonePackages(phone, restorations, this.#installed);
    this.files = new PhoneFiles(phone, restorations);
    this.fingerprint = fingerprintSensorOf(phone);
    this.recorder = new ScreenRecorder(phone, this.scrcpy, this.states, signal);

    const announce = (): void => this.#announceLink();
    phone.events.on('lost', announce).on('back', announce);
    this.#trees.events.on('change', announce);
    this.scrcpy.events.on('change', announce).on('packet', (packet) => this.#stillness.onPacket(packet));
  }

  /** The session can do without any of this, so none of it can fail the opening. */
  async setUp({ installHelper, setUp }: OpenOptions): Promise<void> {
    if (setUp === 'nothing') return;
    const { signal } = this.#lifetime;
    const isForSession = setUp !== 'routes';
    if (isForSession) this.phone.events.on('back', () => void this.#keepAwake());
    this.#traits.scan();
    const steps = [
      this.scrcpy.start(signal).then(() => void this.#learnLabels()),
      this.#screencap.countDisplays(signal),
      isForSession && this.#keepAwake(),
      isForSession && this.logs.silenceDumper(this.#restorations, signal),
      this.#installed.launcher(signal).then((app) => {
        this.states.launcher = app;
      }),
      this.#traits.cover([]),
      installHelper && this.#trees.installHelper(signal),
    ];
    const ready = Promise.allSettled(steps);
    await (isForSession ? waitAtMost(SET_UP_MS, signal, ready) : ready);
  }

  avoid(routes: RouteId[]): void {
    this.#trees.avoided = avoidedFor('tree', routes);
    this.#inputs.avoided = avoidedFor('input', routes);
    this.mirror.avoid(avoidedFor('mirror', routes));
    this.#announceLink();
  }

  footprint(signal: AbortSignal): Promise<Map<string, string>> {
    return readFootprint(this.phone, signal);
  }

  get hardwareId(): string {
    return this.phone.facts.serialNumber ?? this.phone.serial;
  }

  get link(): Link {
    const { problem } = this.phone;
    const routes = [this.mirror.route, this.#inputs.route, this.#trees.route];
    return { connected: !problem, problem, warning: this.settings.warning, routes };
  }

  async state(signal: AbortSignal): Promise<PhoneState> {
    const state = await this.#stillness.glance(() => this.states.read(signal));
    await this.#traits.learnFrom(state);
    return state;
  }

  tree(signal: AbortSignal): Promise<UiTree> {
    return this.#stillness.asOfStill(() => this.#trees.read(signal));
  }

  picture(signal: AbortSignal): Promise<Picture> {
    return this.#stillness.whenStill(() => this.#picture(signal));
  }

  async #picture(signal: AbortSignal): Promise<Picture> {
    // Up to Android 11 the video shows secure windows, which a screenshot never does.
    const size = this.scrcpy.video && (await this.states.size(signal));
    const change = { ...this.states.change, after: Math.max(this.states.change.after, this.#trees.changedAfter) };
    const frame = size && !this.states.secure ? await this.mirror.frame(size, change, signal) : undefined;
    const picture = frame ?? (await this.#screencap.take(signal));
    // A keyboard, or the app behind a secure dialog, can be visible beside the blacked-out window.
    return this.states.secure ? { ...picture, black: true } : picture;
  }

  async settle(signal: AbortSignal): Promise<void> {
    // uiautomator waits for a whole second of quiet by itself, and the helper for a tenth of one.
    if (this.scrcpy.video && this.#trees.route.fast) await this.#stillness.settle(signal);
  }

  takeToasts(): Toast[] {
    return this.states.takeToasts();
  }

  check(feature: Feature): void {
    if (feature.kind === 'pinch') this.#inputs.checkPinch();
  }

  checkText(text: string, secret: boolean): void {
    this.#inputs.checkText(text, secret);
  }

  input(input: Input, signal: AbortSignal): Promise<void> {
    return this.#acting(this.#inputs.send(input, signal));
  }

  async apps(signal: AbortSignal): Promise<App[]> {
    await waitAtMost(LABELS_MS, signal, this.#learnLabels());
    const apps = await this.#installed.list(signal);
    await this.#traits.cover(apps.map(({ id }) => id));
    return apps;
  }

  appName(app: string): string {
    return nameOf(app, this.#installed.labels);
  }

  traitsOf(app: string): AppTrait[] {
    return app === this.states.launcher && app !== 'com.android.settings' ? ['launcher'] : this.#traits.of(app);
  }

  launchApp(app: string, locale: string | undefined, signal: AbortSignal, args?: LaunchArgument[]): Promise<void> {
    return this.#acting(this.#installed.launch(app, locale, signal, args));
  }

  appVersion(app: string, signal: AbortSignal): Promise<string | undefined> {
    return this.#installed.version(app, signal);
  }

  checkStop(app: string, signal: AbortSignal): Promise<void> {
    return this.#installed.checkStop(app, signal);
  }

  stopApp(app: string, signal: AbortSignal): Promise<void> {
    return this.#acting(this.#installed.stop(app, signal));
  }

  killApp(app: string, signal: AbortSignal): Promise<void> {
    return this.#acting(this.#installed.stop(app, signal, 'kill'));
  }

  urlHandler(url: string, signal: AbortSignal): Promise<string | undefined> {
    return this.#installed.urlHandler(url, signal);
  }

  openUrl(url: string, signal: AbortSignal, app?: string): Promise<void> {
    return this.#acting(this.#installed.openUrl(url, signal, app));
  }

  close(): Promise<void> {
    this.#closing ??= this.#shutDown();
    return this.#closing;
  }

  async #shutDown(): Promise<void> {
    await waitAtMost(CLOSE_STEP_MS, NEVER_ABORTS, this.clipboard.restore());
    this.#lifetime.abort();
    this.phone.abandonCalls();
    await Promise.all([waitAtMost(CLOSE_STEP_MS, NEVER_ABORTS, this.#trees.stopHelper(NEVER_ABORTS)), this.#release()]);
    this.phone.close();
  }

  async #acting(action: Promise<void>): Promise<void> {
    try {
      await action;
    } finally {
      this.#stillness.onInput();
      this.#announceLink();
    }
  }

  async #keepAwake(): Promise<void> {
    await this.settings.keepAwake(this.#lifetime.signal);
    this.#announceLink();
  }

  async #learnLabels(): Promise<void> {
    if (!this.scrcpy.server) return;
    this.#labelling ??= readLabels(this.phone, this.#restorations, this.#lifetime.signal).then(
      (labels) => {
        this.#installed.labels = labels;
      },
      () => {},
    );
    await this.#labelling;
  }

  #announceLink(): void {
    const link = JSON.stringify(this.link);
    if (link === this.#announcedLink || this.#closing) return;
    this.#announcedLink = link;
    this.events.emit('link');
  }
}
