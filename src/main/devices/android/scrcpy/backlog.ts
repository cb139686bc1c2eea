import type { VideoPacket } from './video';

/** Allows for drift between the phone's clock and ours. A backlog grows much faster than this. */
const DRIFT = 0.001;

/** How much longer than usual the newest frame took to arrive. */
export class Backlog {
  milliseconds = 0;
  receivedAt = Number.NEGATIVE_INFINITY;
  /** The least that a frame has been late by, which includes the difference between the two clocks. */
  #leastDelay = Number.POSITIVE_INFINITY;

  /** A new stream may count its time from zero. */
  onPacket(packet: VideoPacket, now: number): void {
    if (packet.kind === 'config') {
      this.#leastDelay = Number.POSITIVE_INFINITY;
      return;
    }
    const delay = now - packet.microseconds / 1000;
    this.#leastDelay = Math.min(delay, this.#leastDelay + (now - this.receivedAt) * DRIFT);
    this.milliseconds = delay - this.#leastDelay;
    this.receivedAt = now;
  }
}
