import { Backlog } from './backlog';
import type { VideoPacket } from './video';

/** Bits a second. The first is scrcpy's own default. The size stays, since agents' pictures come from these frames. */
const RATES = [8_000_000, 4_000_000, 2_000_000, 1_000_000, 500_000, 250_000, 125_000];
const BEHIND_MS = 600;
const CLEAR_MS = 200;
/** How long video must stay behind, so that a hiccup or one large key frame changes nothing. */
const SAMPLE_MS = 1500;
/** The share of the link that video may take. Trees and input need the rest. */
const SHARE = 0.7;
const FIRST_PATIENCE_MS = 60_000;

/** Chooses the video's bit rate from how late its frames arrive. */
export class BitRateControl {
  #level = 0;
  readonly #backlog = new Backlog();
  #behind: { since: number; bits: number } | undefined;
  #clearSince: number | undefined;
  #patience = FIRST_PATIENCE_MS;

  get options(): string[] {
    const rate = RATES[this.#level] ?? 0;
    return this.#level === 0 ? ['max_fps=60'] : [`video_bit_rate=${rate}`, `max_fps=${rate >= 1_000_000 ? 30 : 15}`];
  }

  /** Such as "500 kbit/s", while the rate is lowered. */
  get lowered(): string | undefined {
    const kilobits = (RATES[this.#level] ?? 0) / 1000;
    if (this.#level === 0) return undefined;
    return kilobits < 1000 ? `${kilobits} kbit/s` : `${kilobits / 1000} Mbit/s`;
  }

  /** Whether the rate has changed, which takes a restart of the server. It changes only if `mayRestart`. */
  onPacket(packet: VideoPacket, now: number, mayRestart: boolean): boolean {
    this.#backlog.onPacket(packet, now);
    if (packet.kind === 'config') return false;
    const late = this.#backlog.milliseconds;
    this.#clearSince = late < CLEAR_MS ? (this.#clearSince ?? now) : undefined;
    if (late < BEHIND_MS) this.#behind = undefined;
    else if (this.#behind) this.#behind.bits += 8 * packet.data.length;
    else this.#behind = { since: now, bits: 0 };
    const level = this.#wanted(now);
    if (level === this.#level || !mayRestart) return false;
    // Each try at a higher rate interrupts the video, so they grow rarer.
    if (level < this.#level) this.#patience *= 2;
    this.#level = level;
    this.#behind = undefined;
    this.#clearSince = undefined;
    return true;
  }

  #wanted(now: number): number {
    const behind = this.#behind;
    const clearSince = this.#clearSince ?? now;
    if (!behind || now - behind.since < SAMPLE_MS)
      return Math.max(0, this.#level - Number(now - clearSince > this.#patience));
    // While video is behind the link is full, so what arrives is what it can carry.
    const room = (SHARE * behind.bits * 1000) / (now - behind.since);
    const fitting = RATES.findIndex((rate, level) => level > this.#level && rate <= room);
    return fitting < 0 ? RATES.length - 1 : fitting;
  }
}
