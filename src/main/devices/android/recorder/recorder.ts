import { addAbortListener } from 'node:events';
import { messageOf } from '../../../../shared/errors';
import { pictureSize, type Size } from '../../../../shared/geometry';
import { Overdue, withDeadline } from '../../deadline';
import { DeviceError, type Recorder, type Recording } from '../../device';
import { muxMp4, type VideoFrame } from '../../mp4';
import type { Phone } from '../adb/phone';
import { sh } from '../adb/quote';
import { errorTextOf } from '../adb/shell';
import type { Scrcpy } from '../scrcpy/scrcpy';
import type { StateReader } from '../state/reader';
import { type Chunk, framesIn } from './annex-b';

const FIRST_FRAME_MS = 8000;
/** Builds before Android 14 refuse more. */
const SCREENRECORD_SECONDS = 180;

/** The time and the bytes that one recording has left. */
class Allowance {
  readonly started = Promise.withResolvers<void>();
  readonly stopped: AbortSignal;
  stoppedAt = Number.POSITIVE_INFINITY;
  readonly #stopper = new AbortController();
  #room: number;

  constructor(limits: { seconds: number; bytes: number }, lifetime: AbortSignal) {
    this.#room = limits.bytes;
    this.stopped = this.#stopper.signal;
    const timer = setTimeout(() => this.stop(), limits.seconds * 1000);
    const listener = addAbortListener(lifetime, () => this.stop());
    addAbortListener(this.stopped, () => {
      this.stoppedAt = performance.now();
      clearTimeout(timer);
      listener[Symbol.dispose]();
    });
  }

  /** Says whether so many more bytes fit, and stops if not. */
  takes(bytes: number): boolean {
    this.started.resolve();
    this.#room -= bytes;
    if (this.#room < 0) this.stop();
    return !this.stopped.aborted;
  }

  stop(): void {
    this.#stopper.abort();
  }
}

/** Gives the frames that were received before a time. */
type FramesBefore = (time: number) => VideoFrame[];

export class ScreenRecorder implements Recorder {
  readonly #phone: Phone;
  readonly #scrcpy: Scrcpy;
  readonly #state: StateReader;
  readonly #lifetime: AbortSignal;

  constructor(phone: Phone, scrcpy: Scrcpy, state: StateReader, lifetime: AbortSignal) {
    this.#phone = phone;
    this.#scrcpy = scrcpy;
    this.#state = state;
    this.#lifetime = lifetime;
  }

  async start(limits: { seconds: number; bytes: number }, signal: AbortSignal): Promise<Recording> {
    const screen = await this.#state.size(signal);
    const allowance = new Allowance(limits, this.#lifetime);
    const framesBefore = this.#scrcpy.video ? this.#fromScrcpy(allowance) : this.#fromScreenrecord(allowance, screen);
    await withDeadline(FIRST_FRAME_MS, signal, () => allowance.started.promise).catch((error) => {
      allowance.stop();
      const cause = error instanceof Overdue ? 'it sent no video' : messageOf(error);
      throw new DeviceError(`The phone cannot record its screen: ${cause}`);
    });
    let vouchedUntil = 0;
    return {
      keepUntil(time: number): void {
        vouchedUntil = Math.max(vouchedUntil, time);
      },
      finish(): ReturnType<Recording['finish']> {
        allowance.stop();
        return muxMp4(framesBefore(vouchedUntil), Math.min(vouchedUntil, allowance.stoppedAt));
      },
    };
  }

  #fromScrcpy(allowance: Allowance): FramesBefore {
    const frames: (VideoFrame & { received: number })[] = [];
    let config: Uint8Array = new Uint8Array();
    /** The phone's clock is smoother than ours, but starts again with each configuration. */
    let clockOffset: number | undefined;
    const unsubscribe = this.#scrcpy.subscribe((packet) => {
      if (packet.kind === 'config') {
        config = packet.data;
        clockOffset = undefined;
        return;
      }
      const received = performance.now();
      const data = packet.key ? Buffer.concat([config, packet.data]) : packet.data;
      clockOffset ??= received - packet.microseconds / 1000;
      const milliseconds = Math.min(received, clockOffset + packet.microseconds / 1000);
      if (allowance.takes(data.length)) frames.push({ data, key: packet.key, milliseconds, received });
    });
    addAbortListener(allowance.stopped, unsubscribe);
    return (time) => frames.filter(({ received }) => received < time);
  }

  #fromScreenrecord(allowance: Allowance, screen: Size): FramesBefore {
    const chunks: Chunk[] = [];
    const { width, height } = pictureSize(screen);
    const size = [width, height].map((side) => side - (side % 8)).join('x');
    const command = sh`screenrecord --output-format=h264 --size ${size} --time-limit ${SCREENRECORD_SECONDS} -`;
    let stderr = '';
    const onOutput = (data: Buffer, stream: string): void => {
      if (stream === 'stderr') stderr = (stderr + data).slice(0, 1000);
      else if (allowance.takes(data.length)) chunks.push({ data, time: performance.now() });
    };
    const record = async (): Promise<void> => {
      for (;;) {
        const before = chunks.length;
        const code = await this.#phone.stream(command, allowance.stopped, { onOutput });
        if (code !== 0 || chunks.length === before) throw new Error(errorTextOf({ code, stdout: '', stderr }));
      }
    };
    record().catch((error) => {
      allowance.started.reject(error);
      allowance.stop();
    });
    return (time) => framesIn(chunks).filter(({ milliseconds }) => milliseconds < time);
  }
}
