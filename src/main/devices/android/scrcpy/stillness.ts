import { pause } from '../../deadline';
import type { VideoPacket } from './video';

/** How long an app may take to draw its first answer to an input. */
const REACTION_MS = 120;
/** Longer than the gap between frames of an animation, shorter than the 100 ms at which encoders repeat a frame. */
const QUIET_MS = 70;
const LIMIT_MS = 1500;
/** A frame this small says only that nothing moved. Some encoders send those at the full rate. */
const EMPTY_FRAME_BYTES = 96;

/** Tells from the flow of video when the screen has stopped moving. A blinking cursor leaves long enough gaps. */
export class Stillness {
  #movedAt = Number.NEGATIVE_INFINITY;
  #inputAt = Number.NEGATIVE_INFINITY;
  #onMove: (() => void) | undefined;
  /** Set from an input's first frame until the screen is still. */
  #settling: { still: Promise<void>; movedAgain: boolean; hasGlanced: boolean } | undefined;

  onPacket(packet: VideoPacket): void {
    if (packet.kind !== 'config' && packet.data.length <= EMPTY_FRAME_BYTES) return;
    this.#movedAt = performance.now();
    if (this.#settling) this.#settling.movedAgain = true;
    this.#onMove?.();
  }

  onInput(): void {
    this.#inputAt = performance.now();
  }

  /** Returns at the first frame that answers the input. The reads below wait for the rest, and use that time. */
  async settle(signal: AbortSignal): Promise<void> {
    const still = this.#wait(signal);
    if (this.#movedAt <= this.#inputAt) {
      const moved = Promise.withResolvers<void>();
      this.#onMove = moved.resolve;
      await Promise.race([moved.promise, still]);
    }
    const settling = { still, movedAgain: false, hasGlanced: false };
    this.#settling = settling;
    void still.then(() => {
      if (this.#settling === settling) this.#settling = undefined;
    });
  }

  async whenStill<T>(read: () => Promise<T>): Promise<T> {
    await this.#settling?.still;
    return read();
  }

  /** Reads while the quiet is being waited out, and again if the screen moves before that is over. */
  async asOfStill<T>(read: () => Promise<T>): Promise<T> {
    const settling = this.#settling;
    if (settling && !settling.movedAgain) {
      // A read in the middle of a transition can fail, too.
      const early = read();
      await Promise.allSettled([early, settling.still]);
      if (!settling.movedAgain) return early;
    }
    return this.whenStill(read);
  }

  /** The first of these after an input only has to see no movement while it reads. */
  async glance<T>(read: () => Promise<T>): Promise<T> {
    const settling = this.#settling;
    if (settling && !settling.movedAgain && !settling.hasGlanced) {
      settling.hasGlanced = true;
      const value = await read();
      if (!settling.movedAgain) return value;
    }
    return this.whenStill(read);
  }

  async #wait(signal: AbortSignal): Promise<void> {
    const limit = performance.now() + LIMIT_MS;
    while (!signal.aborted) {
      const stillAt = this.#movedAt > this.#inputAt ? this.#movedAt + QUIET_MS : this.#inputAt + REACTION_MS;
      const left = Math.min(stillAt, limit) - performance.now();
      if (left <= 0) return;
      await pause(Math.min(left, QUIET_MS), signal);
    }
  }
}
