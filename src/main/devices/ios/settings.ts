import type { DeviceSettings } from '../../../shared/device';
import { messageOf } from '../../../shared/errors';
import { DeviceError, DoubtError, type Settings } from '../device';
import type { ScreenReader } from './screen/reader';
import type { Locator } from './tools/toolkit';
import type { Change, Wda } from './wda/client';

const LOCATION = '/wda/simulatedLocation';
const ORIENTATIONS = {
  portrait: 'PORTRAIT',
  landscape: 'LANDSCAPE',
  landscape_right: 'UIA_DEVICE_ORIENTATION_LANDSCAPERIGHT',
  upside_down: 'UIA_DEVICE_ORIENTATION_PORTRAIT_UPSIDEDOWN',
};

export function checkSettings({ network, airplaneMode, darkMode }: DeviceSettings): void {
  if ((airplaneMode ?? darkMode) !== undefined)
    throw new DeviceError('WebDriverAgent switches neither airplane mode nor dark mode.');
  if (network) throw new DeviceError('iOS lets no program switch its network. Leave network out.');
}

/** Needs iOS 16.4. */
function wdaLocator(wda: Wda): Locator {
  return {
    set: (body, signal) => wda.change({ path: LOCATION, body, atomic: true }, signal),
    clear: (signal) => wda.change({ method: 'DELETE', path: LOCATION }, signal),
  };
}

export class PhoneSettings implements Settings {
  readonly #wda: Wda;
  readonly #screen: ScreenReader;
  readonly #locator: Locator;
  #turnBack: Change | undefined;
  #located = false;

  constructor(wda: Wda, screen: ScreenReader, locator: Locator = wdaLocator(wda)) {
    this.#wda = wda;
    this.#screen = screen;
    this.#locator = locator;
  }

  async change(settings: DeviceSettings, signal: AbortSignal): Promise<void> {
    checkSettings(settings);
    const { orientation, location } = settings;
    if (orientation) await this.#turn(orientation, signal);
    if (!location) return;
    this.#located = true;
    await this.#locator.set(location, signal).catch((error) => {
      throw orientation
        ? new DoubtError(`The orientation was set, but perhaps not the location. ${messageOf(error)}`)
        : error;
    });
  }

  async restore(signal: AbortSignal): Promise<void> {
    await Promise.allSettled([
      this.#located && this.#locator.clear(signal),
      this.#turnBack && this.#wda.change(this.#turnBack, signal),
    ]);
  }

  /** WebDriverAgent turns the device before it finds that the app does not follow. The next app would. */
  async #turn(orientation: keyof typeof ORIENTATIONS, signal: AbortSignal): Promise<void> {
    const back = await this.#wayBack(signal);
    this.#turnBack ??= back;
    try {
      const body = { orientation: ORIENTATIONS[orientation] };
      await this.#wda.change({ path: '/orientation', body, atomic: true }, signal);
    } catch (error) {
      if (error instanceof DeviceError) await this.#wda.change(back, signal);
      throw error;
    }
  }

  /** `/orientation` does not tell the two sides apart. */
  async #wayBack(signal: AbortSignal): Promise<Change> {
    const rotation = await this.#screen.rotation(signal);
    if (rotation && rotation.z >= 0) return { path: '/rotation', body: rotation };
    const { width, height } = await this.#screen.size(signal);
    return { path: '/orientation', body: { orientation: width > height ? 'LANDSCAPE' : 'PORTRAIT' } };
  }
}
