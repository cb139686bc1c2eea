import { mapTexts } from '../../system/map-texts';

/** Ids as short as `demo` name no handset, and would match ordinary words. */
const SHORTEST_SERIAL = 6;

export function maskSerial(serial: string): string {
  return serial.length < SHORTEST_SERIAL ? '••••' : `••••${serial.slice(-2)}`;
}

/**
 * Prepares text for the chain. Text in the chain cannot be changed at export, so the
 * device's serial is masked as it is written.
 */
export class Sanitizer {
  readonly #serials: string[];

  constructor(deviceId: string, hardwareId = '') {
    this.#serials = [deviceId, hardwareId].filter((serial) => serial.length >= SHORTEST_SERIAL);
  }

  /** Canonical JSON and UTF-8 have no form for half a surrogate pair. */
  text(text: string): string {
    return this.#serials
      .reduce((clean, serial) => clean.replaceAll(serial, () => maskSerial(serial)), text)
      .toWellFormed();
  }

  value<Value>(value: Value): Value {
    return mapTexts(value, (text) => this.text(text));
  }
}
