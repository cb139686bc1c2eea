import { mapTexts } from '../../system/map-texts';
import type { RecordedProfile } from '../contract';
import { sha256 } from './event';
import { Folders } from './folders';
import type { Signer } from './signer';

/** Ids as short as `demo` name no handset, and would match ordinary words. */
const SHORTEST_SERIAL = 6;

export function maskSerial(serial: string): string {
  return serial.length < SHORTEST_SERIAL ? '••••' : `••••${serial.slice(-2)}`;
}

/**
 * Prepares text for the chain. Text that is changed at export no longer matches its digest, so the device's serial and
 * this computer's folders are hidden as it is written.
 */
export class Sanitizer {
  readonly #folders: Folders;
  readonly #serials: string[];

  constructor(home: string, serials: string[] = []) {
    this.#folders = new Folders(home);
    this.#serials = serials.filter((serial) => serial.length >= SHORTEST_SERIAL);
  }

  /** Canonical JSON and UTF-8 have no form for half a surrogate pair. */
  text(text: string): string {
    return this.#serials
      .reduce((clean, serial) => clean.replaceAll(serial, () => maskSerial(serial)), this.#folders.hide(text))
      .toWellFormed();
  }

  /**
   * The profile as it is stored, with the hash of that copy. Each install folder becomes a tag that only this computer
   * can make, so other folders give another hash, and the hash confirms no guess at a folder's name.
   */
  profile({ name, json }: RecordedProfile, signer: Signer): RecordedProfile {
    const stored = this.text(this.#folders.hideInProfile(json, (folder) => `[folder ${signer.tag(0, folder)}]`));
    return { name, hash: sha256(stored), json: stored };
  }

  value<Value>(value: Value): Value {
    return mapTexts(value, (text) => this.text(text));
  }
}
