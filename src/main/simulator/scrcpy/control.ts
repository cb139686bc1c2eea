import type { Duplex } from 'node:stream';
import type { Point } from '../../../shared/geometry';
import { readBytes } from '../adb/bytes';
import { NO_INJECTION } from '../commands/input';
import { type Call, wait } from '../shell/call';
import type { Android } from '../system/android';
import { hasKeys, keyName } from '../system/key-codes';
import type { VideoStream } from './video';

const ACTION = { down: 0, up: 1, move: 2, cancel: 3 };
/** The pointer id that scrcpy calls the virtual finger. */
const SECOND_FINGER = -4n;
const META_CTRL = 0x1000;
const PERMISSION_LOG_MS = 3000;

/** The control socket. Like the real one it acknowledges nothing but the clipboard, and drops bad input silently. */
export class Controller {
  readonly #android: Android;
  readonly #pressed = new Set<number>();
  #lastRefusal = -Infinity;
  readonly #handlers: Record<number, () => Promise<void>> = {
    0: async () => this.#key(await this.#read(13)),
    1: async () => this.#text(await this.#readText()),
    2: async () => this.#touch(await this.#read(31)),
    3: async () => this.#scroll(await this.#read(20)),
    8: async () => this.#getClipboard((await this.#read(1)).readUInt8()),
    9: async () => this.#setClipboard(await this.#read(9), await this.#readText()),
    17: async () => this.#video?.reset(),
  };
  readonly #call: Call;
  readonly #socket: Duplex;
  readonly #video: VideoStream | undefined;
  readonly #autosync: boolean;

  constructor(call: Call, socket: Duplex, video: VideoStream | undefined, autosync: boolean) {
    this.#call = call;
    this.#socket = socket;
    this.#video = video;
    this.#autosync = autosync;
    this.#android = call.android;
  }

  /** Ends when the socket does, or at a message that it does not know. */
  async run(): Promise<void> {
    const { faults, inputs } = this.#android;
    for (;;) {
      const handle = this.#handlers[(await this.#read(1)).readUInt8()];
      const last = inputs.at(-1);
      if (!handle) return;
      if (faults.has('hang')) await wait(Infinity, this.#call.signal);
      await handle();
      if (faults.has('hang-after-input') && inputs.at(-1) !== last) await wait(Infinity, this.#call.signal);
    }
  }

  #read(length: number): Promise<Buffer> {
    return readBytes(this.#socket, length);
  }

  async #readText(): Promise<string> {
    return String(await this.#read((await this.#read(4)).readUInt32BE()));
  }

  /** A refusal shows only in the log, and only once in a while. */
  #mayInject(): boolean {
    if (!this.#android.faults.has('no-injection')) return true;
    if (performance.now() - this.#lastRefusal >= PERMISSION_LOG_MS) {
      this.#lastRefusal = performance.now();
      this.#call.err(`[server] ERROR: ${NO_INJECTION}\n`);
      this.#call.err(
        '[server] ERROR: Make sure you have enabled "USB debugging (Security Settings)" and then rebooted your device.\n',
      );
    }
    return false;
  }

  #key(message: Buffer): void {
    const code = message.readInt32BE(1);
    const name = keyName(code);
    if (!this.#mayInject()) return;
    if (message[0] === ACTION.down) this.#pressed.add(code);
    else if (this.#pressed.delete(code))
      this.#android.keys.press(message.readInt32BE(9) & META_CTRL ? `CTRL+${name}` : name, 'scrcpy');
  }

  #text(text: string): void {
    let typed = '';
    let skipped = '';
    for (const unit of text.split('')) {
      if (hasKeys(unit) && this.#mayInject()) typed += unit;
      else skipped += `[server] WARN: Could not inject char u+${unit.charCodeAt(0).toString(16).padStart(4, '0')}\n`;
    }
    if (typed) this.#android.keys.type(typed, 'scrcpy');
    if (skipped) this.#call.err(skipped);
  }

  /** Nothing, for a position that was meant for a video of another size. */
  #pointOf(position: Buffer): Point | undefined {
    const point = { x: position.readInt32BE(0), y: position.readInt32BE(4) };
    if (!this.#video) return point;
    const { width, height } = this.#video.size;
    if (position.readUInt16BE(8) !== width || position.readUInt16BE(10) !== height) return undefined;
    const screen = this.#android.display.size;
    return { x: Math.trunc((point.x * screen.width) / width), y: Math.trunc((point.y * screen.height) / height) };
  }

  #touch(message: Buffer): void {
    const { touchscreen } = this.#android;
    const point = this.#pointOf(message.subarray(9));
    if (!point || !this.#mayInject()) return;
    if (message.readBigInt64BE(1) === SECOND_FINGER) {
      touchscreen.secondAt(point);
      return;
    }
    if (message[0] === ACTION.down) touchscreen.down(point, performance.now());
    if (message[0] === ACTION.move) touchscreen.move(point, performance.now());
    if (message[0] === ACTION.up) touchscreen.up(point, performance.now(), 'scrcpy');
    if (message[0] === ACTION.cancel) touchscreen.cancel();
  }

  #scroll(message: Buffer): void {
    const point = this.#pointOf(message);
    if (point && this.#mayInject())
      this.#android.touchscreen.wheel(point, (message.readInt16BE(14) / 0x8000) * 16, 'scrcpy');
  }

  /** There is no reply while the clipboard has never been set, or while `clipboard_autosync` is on. */
  #getClipboard(copyKey: number): void {
    const { keys } = this.#android;
    if (copyKey !== 0 && this.#mayInject()) keys.press(copyKey === 1 ? 'COPY' : 'CUT', 'scrcpy');
    if (this.#autosync || keys.clipboard === undefined) return;
    const header = Buffer.alloc(5);
    header.writeUInt32BE(Buffer.byteLength(keys.clipboard), 1);
    this.#socket.write(Buffer.concat([header, Buffer.from(keys.clipboard)]));
  }

  /** The paste and the acknowledgement happen even if the clipboard could not be set. */
  #setClipboard(header: Buffer, text: string): void {
    const { keys, faults } = this.#android;
    if (!faults.has('no-clipboard')) keys.clipboard = text;
    if (header[8] && this.#mayInject()) keys.press('PASTE', 'scrcpy');
    if (header.readBigUInt64BE() !== 0n) this.#socket.write(Buffer.concat([Buffer.of(1), header.subarray(0, 8)]));
  }
}
