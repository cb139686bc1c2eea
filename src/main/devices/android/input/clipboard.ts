import { messageOf } from '../../../../shared/errors';
import { NEVER_ABORTS } from '../../../system/never';
import { Queue } from '../../../system/queue';
import { type Clipboard, DeviceError } from '../../device';
import type { Control } from '../scrcpy/control';
import type { Scrcpy } from '../scrcpy/scrcpy';

const NOT_TAKEN = 'The phone did not take the text into its clipboard.';

/** The clipboard, which only scrcpy's server can reach. */
export class PhoneClipboard implements Clipboard {
  readonly #queue = new Queue(DeviceError);
  /** The person's own text, while the clipboard holds ours. */
  #saved: string | undefined;
  readonly #scrcpy: Scrcpy;

  constructor(scrcpy: Scrcpy) {
    this.#scrcpy = scrcpy;
    scrcpy.events.on('change', () => void this.restore());
  }

  read(signal: AbortSignal): Promise<string> {
    return this.#queue.run(() => this.#control().readClipboard(signal), signal);
  }

  write(text: string, signal: AbortSignal): Promise<void> {
    return this.#queue.run(async () => {
      const control = this.#control();
      this.#saved = undefined;
      await control.swapClipboard(text, signal, () => {});
      const held = await control.readClipboard(signal).catch(() => text);
      if (held !== text) throw new DeviceError(NOT_TAKEN);
    }, signal);
  }

  /** Runs `paste` only once the clipboard is seen to hold `text`, and then puts back what it held. */
  async withText(text: string, signal: AbortSignal, paste: () => Promise<void>): Promise<void> {
    try {
      await this.#queue.run(async () => {
        await this.#replace(text, signal).catch((error) => {
          throw new DeviceError(`Nothing was typed. ${messageOf(error)}`);
        });
        await paste();
      }, signal);
    } finally {
      await this.restore();
    }
  }

  /** Puts back the person's text, or keeps it while scrcpy is down. It takes no signal: a cancelled paste needs it too. */
  restore(): Promise<void> {
    const restore = async (): Promise<void> => {
      if (this.#saved === undefined) return;
      await this.#control().swapClipboard(this.#saved, NEVER_ABORTS, () => {});
      this.#saved = undefined;
    };
    return this.#queue.run(restore).catch(() => {});
  }

  async #replace(text: string, signal: AbortSignal): Promise<void> {
    const control = this.#control();
    // Not cancellable: the person's text is in the reply.
    await control.swapClipboard(text, NEVER_ABORTS, (held) => {
      this.#saved ??= held;
    });
    this.#saved ??= '';
    if ((await control.readClipboard(signal)) !== text) throw new DeviceError(NOT_TAKEN);
  }

  #control(): Control {
    const { server, reason } = this.#scrcpy;
    if (!server) throw new DeviceError(`The clipboard is reached through scrcpy, and ${reason}`);
    return server.control;
  }
}
