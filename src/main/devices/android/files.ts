import { randomBytes } from 'node:crypto';
import { posix } from 'node:path';
import { messageOf } from '../../../shared/errors';
import type { NamedFile } from '../../system/named-file';
import { sha256Of } from '../../system/sha256';
import { DeviceError, DoubtError, type Files } from '../device';
import { checkFileName, mediaKindOf } from '../file-names';
import type { Phone } from './adb/phone';
import { sh } from './adb/quote';
import { errorTextOf } from './adb/shell';
import { currentUser } from './apps/apps';
import type { Restorations } from './restorations';

const FOLDERS = { photo: 'Pictures', video: 'Movies', audio: 'Music', other: 'Download' };
const SECONDS = 60;

export class PhoneFiles implements Files {
  readonly #phone: Phone;
  readonly #restorations: Restorations;

  constructor(phone: Phone, restorations: Restorations) {
    this.#phone = phone;
    this.#restorations = restorations;
  }

  placeFor(name: string): string {
    checkFileName(name);
    return FOLDERS[mediaKindOf(name)];
  }

  async add({ name, bytes }: NamedFile, signal: AbortSignal): Promise<void> {
    const place = this.placeFor(name);
    if ((await currentUser(this.#phone, signal)) !== '0') {
      throw new DeviceError("adb reaches only the files of the phone's first user, and another user is signed in.");
    }
    const path = `/sdcard/${place}/${name}`;
    // A push would overwrite, so the file gets its name from `mv -n`, and only once it is whole.
    const partial = `/sdcard/${place}/chaperone-${randomBytes(6).toString('hex')}.part`;
    this.#restorations.file(partial);
    await this.#phone.push(bytes, partial, signal);
    // If a folder has that name, `mv` puts the file inside it.
    const strays = [partial, `${path}/${posix.basename(partial)}`];
    const command = sh`mv -n ${partial} ${path}; rm -f ${strays}; sha256sum ${path}`;
    const result = await this.#phone.change(command, signal, { seconds: SECONDS });
    this.#restorations.forget(partial);
    const found = /^[\da-f]{64}\b/m.exec(result.stdout)?.[0];
    if (!found) throw new DoubtError(`The file could not be read back: ${errorTextOf(result)}`);
    if (found !== (await sha256Of(bytes))) {
      throw new DeviceError(`${place} already holds another file of that name, which was left as it is.`);
    }
    await this.#scan(`file:///sdcard/${place}/${encodeURIComponent(name)}`, signal).catch((error) => {
      throw new DoubtError(`The file is in ${place}, but apps may not list it yet. ${messageOf(error)}`);
    });
  }

  /** The gallery and the file pickers list only what the media scanner has seen. */
  async #scan(url: string, signal: AbortSignal): Promise<void> {
    const command = sh`am broadcast -a android.intent.action.MEDIA_SCANNER_SCAN_FILE -d ${url}`;
    const result = await this.#phone.change(command, signal, { seconds: SECONDS });
    if (!result.stdout.includes('Broadcast completed')) throw new DeviceError(errorTextOf(result));
  }
}
