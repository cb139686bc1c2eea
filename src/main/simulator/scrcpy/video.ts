import type { Duplex } from 'node:stream';
import type { Size } from '../../../shared/geometry';
import type { Display } from '../system/display';
import { encode } from './encoder';
import type { VideoPacket } from './flv';
import { encodeLoop } from './loop';

const CONFIG_FLAG = 1n << 63n;
const KEY_FLAG = 1n << 62n;

/** scrcpy rounds the long edge down to a multiple of 8, and the short one to the nearest. */
function videoSize({ width, height }: Size, maxSize: number): Size {
  const [long, short] = [Math.max(width, height), Math.min(width, height)];
  const limited = Math.min(long, maxSize & ~7 || long);
  const major = limited & ~7;
  const minor = Math.min(major, (Math.floor((limited * short) / long) + 4) & ~7);
  return height > width ? { width: minor, height: major } : { width: major, height: minor };
}

function framed({ kind, data }: VideoPacket): Buffer {
  const header = Buffer.alloc(12);
  const time = BigInt(Math.round(performance.now() * 1000));
  header.writeBigUInt64BE({ config: CONFIG_FLAG, key: KEY_FLAG | time, delta: time }[kind]);
  header.writeUInt32BE(data.length, 8);
  return Buffer.concat([header, data]);
}

/** The video socket. After a rotation the new size is told only by the next configuration packet. */
export class VideoStream {
  /** The size that positions on the control socket must quote. */
  size: Size;
  #restart = new AbortController();
  readonly #display: Display;
  readonly #maxSize: number;
  readonly #bitRate: number | undefined;

  constructor(display: Display, maxSize: number, bitRate?: number) {
    this.#display = display;
    this.#maxSize = maxSize;
    this.#bitRate = bitRate;
    this.size = videoSize(display.size, maxSize);
  }

  reset(): void {
    this.#restart.abort();
  }

  async run(socket: Duplex, signal: AbortSignal): Promise<void> {
    const display = this.#display;
    const header = Buffer.alloc(12, 'h264');
    header.writeUInt32BE(this.size.width, 4);
    header.writeUInt32BE(this.size.height, 8);
    socket.write(header);
    while (!signal.aborted) {
      const animated = (): boolean => display.animationFrame() !== undefined;
      const shape = (): string => JSON.stringify([display.size, display.rotation, animated() && display.scene()]);
      const first = shape();
      const watch = (): void => void (shape() !== first && this.reset());
      this.#restart = new AbortController();
      this.size = videoSize(display.size, this.#maxSize);
      display.events.on('frame', watch);
      const until = AbortSignal.any([signal, this.#restart.signal]);
      const source = animated() ? encodeLoop : encode;
      await source(display, { ...this.size, bitRate: this.#bitRate }, until, (packet) =>
        socket.write(framed(packet)),
      ).finally(() => display.events.off('frame', watch));
    }
  }
}
