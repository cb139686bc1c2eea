import { pause } from '../../deadline';
import { Backlog } from './backlog';
import type { VideoPacket } from './video';

/** When the screen last changed, on the `performance.now()` clock. */
export interface Change {
  /** A frame from before this cannot show the change. */
  after: number;
  /** The windows have been the same since this. */
  before: number;
}

/** How far video may be behind the phone, through its encoder and the cable. */
const LAG_MS = 250;
const BACKLOG_MATTERS_MS = 1000;

/** Tells whether the newest frame shows what is there now, and not a blocked app or a code that has just gone. */
export class Freshness {
  readonly #backlog = new Backlog();

  onPacket(packet: VideoPacket): void {
    this.#backlog.onPacket(packet, performance.now());
  }

  lagLeft({ before }: Change): number {
    return before + LAG_MS - performance.now();
  }

  /** Waits out the lag, which costs nothing while a tree is being read. */
  async hasCaughtUp(change: Change, signal: AbortSignal): Promise<boolean> {
    const left = this.lagLeft(change);
    if (left > 0) await pause(left, signal);
    const { milliseconds, receivedAt } = this.#backlog;
    const congested = milliseconds > LAG_MS && performance.now() - receivedAt < BACKLOG_MATTERS_MS;
    return receivedAt > change.after && !congested && !signal.aborted;
  }
}
