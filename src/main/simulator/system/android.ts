import type { Duplex } from 'node:stream';
import type { Size } from '../../../shared/geometry';
import type { IconName } from '../ui/icons';
import { Scroll } from '../ui/view';
import { Display } from './display';
import type { Fault } from './faults';
import type { PhoneInput } from './inputs';
import { Keys } from './keys';
import { Log, type LogLine } from './log';
import { Packages, SHELL_APP } from './packages';
import { Touchscreen } from './touchscreen';
import { type Build, buildOf, type Variant } from './variants';
import { WindowManager } from './window-manager';
import { KEYBOARD_APP, SYSTEM_UI } from './windows';

export interface Hardware {
  serial: string;
  model: string;
  variant: Variant;
  size: Size;
  /** The least milliseconds that a command takes, by its name. `helper` is the snapshot helper. */
  latencies: Readonly<Record<string, number>>;
  /** Whether scrcpy's server may start. It also needs ffmpeg. */
  scrcpy: boolean;
}

export interface Process {
  pid: number;
  args: string[];
  kill(): void;
}

const SYSTEM_SERVER = { uid: 1000, pid: 612 };
const MOST_REMEMBERED = 20_000;

const FIRST_SETTINGS = {
  'system/accelerometer_rotation': '1',
  'system/user_rotation': '0',
  'system/screen_off_timeout': '30000',
  'global/stay_on_while_plugged_in': '0',
  'global/airplane_mode_on': '0',
  'global/wifi_on': '1',
  'global/mobile_data': '1',
};

/** The whole state of one simulated phone, which its commands and servers share. */
export class Android {
  readonly build: Build;
  readonly faults: Set<Fault>;
  readonly inputs: PhoneInput[] = [];
  readonly commands: string[] = [];
  readonly processes = new Set<Process>();
  readonly files = new Map<string, Buffer>();
  /** The files that the media scanner has seen, which are all that a gallery would list. */
  readonly scanned = new Set<string>();
  /** The abstract sockets that are being listened on. */
  readonly sockets = new Map<string, (socket: Duplex) => void>();
  /** By `namespace/name`. */
  readonly settings = new Map(Object.entries(FIRST_SETTINGS));
  /** By `package/operation`. */
  readonly appOps = new Map<string, string>();
  readonly testProviders = new Map<string, { enabled: boolean; latitude?: number; longitude?: number }>();
  readonly packages = new Packages();
  readonly log = new Log();
  readonly windowManager: WindowManager;
  readonly display: Display;
  readonly touchscreen: Touchscreen;
  readonly keys: Keys;
  /** Who holds the one UiAutomation connection. */
  automation: Process | undefined;
  /** The way that the phone is held, which counts unless rotation is locked. */
  heldRotation = 0;
  #lastPid = 9000;

  constructor(readonly hardware: Hardware) {
    this.build = buildOf(hardware.variant);
    this.faults = new Set(this.build.faults);
    const recentsScroll = new Scroll();
    const record = (input: PhoneInput): void => remember(this.inputs, input);
    this.windowManager = new WindowManager(this.build, {
      changed: () => this.display.invalidate(),
      log: ({ facts }, message) => this.logAs(facts.id, 'I', facts.name, message),
      setting: (key) => this.settings.get(key),
      setSetting: (key, value) => this.setSetting(key, value),
      isInstalled: (app) => this.packages.has(app),
      landscape: () => this.display.size.width > this.display.size.height,
    });
    const { windowManager, faults } = this;
    const enter = (): void => this.keys.enter();
    this.display = new Display(hardware.size, () => ({
      windowManager,
      faults,
      recentsScroll,
      enter,
      radios: this.#radios(),
    }));
    this.touchscreen = new Touchscreen(windowManager, this.display, record);
    this.keys = new Keys(windowManager, this.display, faults, record);
    const apps = [windowManager.launcher, ...windowManager.apps].map((app) => app.facts.id);
    for (const id of ['android', SHELL_APP, SYSTEM_UI, KEYBOARD_APP, ...apps]) this.packages.add(id);
    this.logAs(undefined, 'I', 'SystemServer', 'Entered the Android system server!');
  }

  /** Writes to the log as an app, or as the system. */
  logAs(app: string | undefined, level: LogLine['level'], tag: string, message: string): void {
    this.log.write(this.packages.get(app ?? '') ?? SYSTEM_SERVER, level, tag, message);
  }

  nextPid(): number {
    return ++this.#lastPid;
  }

  /** Changes or deletes a setting, with what follows from it. */
  setSetting(key: string, value: string | undefined): void {
    if (value === undefined) this.settings.delete(key);
    else this.settings.set(key, value);
    this.updateRotation();
  }

  updateRotation(): void {
    const free = this.settings.get('system/accelerometer_rotation') === '1';
    const wanted = free ? this.heldRotation : Number(this.settings.get('system/user_rotation')) % 4 || 0;
    this.display.rotation = this.faults.has('upright-app') ? 0 : this.faults.has('landscape-app') ? 1 : wanted;
    this.display.invalidate();
  }

  #radios(): IconName[] {
    const icons = { airplane_mode_on: 'plane', wifi_on: 'wifi', mobile_data: 'signal' } as const;
    return Object.entries(icons).flatMap(([name, icon]) => (this.settings.get(`global/${name}`) === '1' ? [icon] : []));
  }
}

/** Adds to a history, which must not grow for ever in an app that stays open for weeks. */
export function remember<Entry>(history: Entry[], entry: Entry): void {
  if (history.push(entry) > MOST_REMEMBERED) history.splice(0, MOST_REMEMBERED / 2);
}
