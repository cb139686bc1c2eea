import type { DeviceSettings, Mode } from '../../../shared/device';
import { messageOf } from '../../../shared/errors';
import { DeviceError, DoubtError, type Settings } from '../device';
import type { Phone } from './adb/phone';
import { type Command, sh } from './adb/quote';
import { errorTextOf } from './adb/shell';
import { isWireless } from './adb/states';
import type { Restorations } from './restorations';
import type { StateReader } from './state/reader';

/** Mains, USB and wireless chargers. */
const ANY_CHARGER = 7;
const WIRELESS_SCREEN_TIMEOUT_MS = 30 * 60_000;
const FIRST_API_WITH_TEST_LOCATIONS = 31;
const MOCK_LOCATION = ['com.android.shell', 'android:mock_location'];
const REFUSED =
  'The phone does not let a computer change its settings. In its Developer options, turn on "Disable permission ' +
  'monitoring" (OnePlus, OPPO, realme) or "USB debugging (Security settings)" (Xiaomi), then connect it again.';

const QUARTER_TURNS = { portrait: 0, landscape: 1, upside_down: 2, landscape_right: 3 };
/** Without its last word, each command prints the present value. */
const MODES = {
  airplaneMode: { command: ['connectivity', 'airplane-mode'], on: 'enable', off: 'disable' },
  darkMode: { command: ['uimode', 'night'], on: 'yes', off: 'no' },
};

type Step = () => Promise<void>;
type Radio = 'wifi' | 'data';

export class PhoneSettings implements Settings {
  /** Why the phone is not being kept awake. */
  warning: string | undefined;
  #hasTestProvider = false;
  readonly #phone: Phone;
  readonly #restorations: Restorations;
  readonly #state: StateReader;

  constructor(phone: Phone, restorations: Restorations, state: StateReader) {
    this.#phone = phone;
    this.#restorations = restorations;
    this.#state = state;
  }

  /** Neither setting wakes or unlocks a phone. A failure is noted in `warning`. */
  async keepAwake(signal: AbortSignal): Promise<void> {
    const undoCommands: Command[] = [];
    try {
      undoCommands.push(await this.#put('global', 'stay_on_while_plugged_in', ANY_CHARGER, signal));
      if (isWireless(this.#phone.serial)) {
        undoCommands.push(await this.#put('system', 'screen_off_timeout', WIRELESS_SCREEN_TIMEOUT_MS, signal));
      }
      this.warning = undefined;
    } catch (error) {
      this.warning = `The phone cannot be kept awake, so it may lock during the session. ${messageOf(error)}`;
    }
    // The phone undoes this itself if the cable is pulled, since it would otherwise stay awake and unlocked.
    if (undoCommands.length > 0 && !signal.aborted) this.#restorations.runOnDisconnect(this.#phone, undoCommands);
  }

  async change(settings: DeviceSettings, signal: AbortSignal): Promise<void> {
    const { orientation, location, network, airplaneMode, darkMode } = settings;
    if (airplaneMode) this.#checkWifiMayGoOff();
    // Each part makes its checks here, before any part has changed the phone.
    const steps = [
      orientation && (() => this.#turn(orientation, signal)),
      location && this.#locationStep(location, signal),
      network && this.#networkStep(network, signal),
      airplaneMode === undefined ? undefined : () => this.#switchMode('airplaneMode', airplaneMode, signal),
      darkMode === undefined ? undefined : () => this.#switchMode('darkMode', darkMode, signal),
    ].filter((step) => step !== undefined);
    for (const [index, step] of steps.entries()) {
      await step().catch((error) => {
        throw index > 0 ? new DoubtError(`Only some of the settings were changed. ${messageOf(error)}`) : error;
      });
    }
  }

  async isOn(mode: Mode, signal: AbortSignal): Promise<boolean> {
    return (await this.#valueOf(mode, signal)) === MODES[mode].on;
  }

  async #valueOf(mode: Mode, signal: AbortSignal): Promise<string> {
    const result = await this.#phone.read(sh`cmd ${MODES[mode].command}`, signal);
    const value = /^(enable|disable)d$|^Night mode: (\w+)$/.exec(result.stdout.trim());
    if (!value) throw new DeviceError(`This phone does not let a computer use that mode: ${errorTextOf(result)}`);
    return value[1] ?? value[2] ?? '';
  }

  async #switchMode(mode: Mode, isOn: boolean, signal: AbortSignal): Promise<void> {
    const { command, on, off } = MODES[mode];
    await this.#restorations.before(mode, async () => sh`cmd ${command} ${await this.#valueOf(mode, signal)}`);
    await this.#run(sh`cmd ${command} ${isOn ? on : off}`, signal);
  }

  #checkWifiMayGoOff(): void {
    if (isWireless(this.#phone.serial) && !/^(127\.|localhost:|\[::1\])/.test(this.#phone.serial)) {
      throw new DeviceError('Turning Wi-Fi off would cut the connection to this phone. Use a USB cable for that.');
    }
  }

  async #turn(orientation: keyof typeof QUARTER_TURNS, signal: AbortSignal): Promise<void> {
    const { size, rotation } = await this.#state.read(signal);
    // A tablet's unrotated screen is often the wide one.
    const naturallyWide = size.width > size.height === (rotation % 2 === 0);
    await this.#put('system', 'accelerometer_rotation', 0, signal);
    this.#state.autoRotates = false;
    const turns = QUARTER_TURNS[orientation];
    const wanted = naturallyWide ? (5 - turns) % 4 : turns;
    await this.#put('system', 'user_rotation', wanted, signal);
  }

  #locationStep({ latitude, longitude }: { latitude: number; longitude: number }, signal: AbortSignal): Step {
    if (!(Math.abs(latitude) <= 90 && Math.abs(longitude) <= 180)) {
      throw new DeviceError('Latitude runs from -90 to 90, and longitude from -180 to 180.');
    }
    if (this.#phone.facts.api < FIRST_API_WITH_TEST_LOCATIONS) {
      throw new DeviceError('Setting the location needs Android 12 or later.');
    }
    return async () => {
      if (!this.#hasTestProvider) await this.#addTestProvider(signal);
      const place = `${latitude.toFixed(7)},${longitude.toFixed(7)}`;
      await this.#run(sh`cmd location providers set-test-provider-location gps --location ${place}`, signal);
    };
  }

  async #addTestProvider(signal: AbortSignal): Promise<void> {
    await this.#restorations.before('location', async () => {
      const { stdout } = await this.#phone.read(sh`appops get ${MOCK_LOCATION}`, signal);
      const mode = /MOCK_LOCATION: (\w+)/.exec(stdout)?.[1] ?? 'default';
      return sh`cmd location providers remove-test-provider gps; appops set ${MOCK_LOCATION} ${mode}`;
    });
    await this.#run(sh`appops set ${MOCK_LOCATION} allow`, signal);
    await this.#run(sh`cmd location providers add-test-provider gps`, signal);
    await this.#run(sh`cmd location providers set-test-provider-enabled gps true`, signal);
    this.#hasTestProvider = true;
  }

  #networkStep(network: NonNullable<DeviceSettings['network']>, signal: AbortSignal): Step {
    const wifi = network === 'online' || network === 'wifi_only';
    if (!wifi) this.#checkWifiMayGoOff();
    return async () => {
      await this.#switchRadio('wifi', wifi, signal);
      await this.#switchRadio('data', network === 'online' || network === 'data_only', signal).catch((error) => {
        throw new DoubtError(`Wi-Fi was set, but mobile data may not be. ${messageOf(error)}`);
      });
    };
  }

  async #switchRadio(radio: Radio, on: boolean, signal: AbortSignal): Promise<void> {
    const command = (enable: boolean): Command => sh`svc ${radio} ${enable ? 'enable' : 'disable'}`;
    await this.#restorations.before(radio, async () => command(await this.#isRadioOn(radio, signal)));
    await this.#run(command(on), signal);
  }

  async #isRadioOn(radio: Radio, signal: AbortSignal): Promise<boolean> {
    const get = (key: string): Promise<string> => this.#get('global', key, signal);
    // It is 2 when on in airplane mode, and 3 when airplane mode has turned it off.
    if (radio === 'wifi') return /^[12]$/.test(await get('wifi_on'));
    // A phone that takes two SIMs has a setting for each subscription.
    const own = await get(`mobile_data${await get('multi_sim_data_call')}`);
    return (own === 'null' ? await get('mobile_data') : own) === '1';
  }

  async #get(table: string, key: string, signal: AbortSignal): Promise<string> {
    const result = await this.#phone.read(sh`settings get ${table} ${key}`, signal);
    if (result.code !== 0) throw new DeviceError(`The phone would not show its setting: ${errorTextOf(result)}`);
    return result.stdout.trim();
  }

  /** Returns the command that undoes it. */
  async #put(table: string, key: string, value: number, signal: AbortSignal): Promise<Command> {
    const wayBack = await this.#restorations.before(key, async () => {
      const own = await this.#get(table, key, signal);
      return own === 'null' ? sh`settings delete ${table} ${key}` : sh`settings put ${table} ${key} ${own}`;
    });
    await this.#run(sh`settings put ${table} ${key} ${value}`, signal);
    return wayBack;
  }

  async #run(command: Command, signal: AbortSignal): Promise<void> {
    const result = await this.#phone.change(command, signal);
    if (/WRITE_(SECURE_)?SETTINGS|MANAGE_APP_OPS_MODES/.test(result.stderr + result.stdout))
      throw new DeviceError(REFUSED);
    if (result.code !== 0 || /Exception/.test(result.stderr)) {
      throw new DeviceError(`The phone refused the setting: ${errorTextOf(result)}`);
    }
  }
}
