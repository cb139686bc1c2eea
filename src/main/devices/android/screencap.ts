import { createCanvas } from '@napi-rs/canvas';
import { pictureSize } from '../../../shared/geometry';
import { DeviceError, type Picture } from '../device';
import { pictureFrom } from '../picture';
import type { Phone } from './adb/phone';
import { sh } from './adb/quote';
import { errorTextOf, type ShellResult } from './adb/shell';
import type { StateReader } from './state/reader';

const PNG_SIGNATURE = Buffer.from('89504e470d0a1a0a', 'hex');
const LIMITS = { seconds: 12, maxBytes: 48 * 2 ** 20 };

/** The panel behind the main display. Its id exceeds 2^53, so it stays text. */
function parseLitDisplay(dump: string): string | undefined {
  const viewports = dump.match(/DisplayViewport\{[^}]*/g) ?? [];
  const main = viewports.find((viewport) => /\bdisplayId=0\b/.test(viewport) && !/isActive=false/.test(viewport));
  return /uniqueId='local:(\d+)'/.exec(main ?? '')?.[1];
}

export class Screencap {
  #severalDisplays = false;
  readonly #phone: Phone;
  readonly #state: StateReader;

  constructor(phone: Phone, state: StateReader) {
    this.#phone = phone;
    this.#state = state;
  }

  /** Not every foldable warns that it has a second panel. */
  async countDisplays(signal: AbortSignal): Promise<void> {
    const { stdout } = await this.#phone.read(sh`dumpsys SurfaceFlinger --display-id`, signal);
    this.#severalDisplays ||= (stdout.match(/^Display \d+ \(HWC/gm) ?? []).length > 1;
  }

  async take(signal: AbortSignal): Promise<Picture> {
    let result = await this.#capture(signal);
    const warned = result.stderr.includes('Multiple displays') || result.bytes.subarray(0, 64).includes('Multiple');
    if (warned && !this.#severalDisplays) {
      this.#severalDisplays = true;
      result = await this.#capture(signal);
    }
    const start = result.bytes.indexOf(PNG_SIGNATURE);
    const png = start < 0 ? await this.#blackIfSecure(result, signal) : result.bytes.subarray(start);
    return pictureFrom(png);
  }

  /** Some phones draw a secure window black, and others refuse the whole screenshot. */
  async #blackIfSecure(refusal: ShellResult, signal: AbortSignal): Promise<Buffer> {
    const { width, height } = pictureSize((await this.#state.read(signal)).size);
    if (!this.#state.secure) throw new DeviceError(`The phone gave no screenshot (${errorTextOf(refusal)}).`);
    const canvas = createCanvas(width, height);
    canvas.getContext('2d').fillRect(0, 0, width, height);
    return canvas.encode('png');
  }

  async #capture(signal: AbortSignal): Promise<ShellResult> {
    // Asked each time, since folding the phone changes the answer.
    const dump = this.#severalDisplays ? await this.#phone.read(sh`dumpsys display`, signal) : undefined;
    const display = dump && parseLitDisplay(dump.stdout);
    return this.#phone.read(display ? sh`screencap -p -d ${display}` : sh`screencap -p`, signal, LIMITS);
  }
}
