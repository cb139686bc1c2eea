import type { ManualInput, MirrorPacket } from '../../shared/mirror';
import { pause } from './deadline';
import type { Mirror } from './device';

export interface PictureSource {
  /** Shows JPEGs for a while, such as one screenshot or a whole stream. It is called again for as long as anyone watches. */
  play(show: (jpeg: Buffer) => void, signal: AbortSignal): Promise<void>;
  manualInput(input: ManualInput): Promise<void>;
}

const GAP_MS = 500;

/** A mirror made of whole pictures. The device is left alone while nobody watches. */
export class PictureMirror implements Mirror {
  readonly #source: PictureSource;
  readonly #lifetime: AbortSignal;
  readonly #viewers = new Set<{ send(packet: MirrorPacket): void }>();
  #playing: AbortController | undefined;
  #shown: Buffer | undefined;

  constructor(source: PictureSource, lifetime: AbortSignal) {
    this.#source = source;
    this.#lifetime = lifetime;
  }

  watch(send: (packet: MirrorPacket) => void): () => void {
    const viewer = { send };
    this.#viewers.add(viewer);
    if (this.#shown) send({ kind: 'picture', jpeg: new Uint8Array(this.#shown) });
    if (!this.#playing) {
      this.#playing = new AbortController();
      void this.#play(AbortSignal.any([this.#playing.signal, this.#lifetime]));
    }
    return () => {
      if (!this.#viewers.delete(viewer) || this.#viewers.size > 0) return;
      this.#playing?.abort();
      this.#playing = undefined;
      this.#shown = undefined;
    };
  }

  refresh(): void {
    this.#shown = undefined;
  }

  /** Nothing says how old a frame is, so an agent's picture is always a screenshot of its own. */
  takePicturesFrom(): void {}

  manualInput(input: ManualInput): Promise<void> {
    return this.#source.manualInput(input);
  }

  async #play(signal: AbortSignal): Promise<void> {
    const show = (jpeg: Buffer): void => {
      if (signal.aborted || this.#shown?.equals(jpeg)) return;
      this.#shown = jpeg;
      for (const { send } of this.#viewers) send({ kind: 'picture', jpeg: new Uint8Array(jpeg) });
    };
    while (!signal.aborted) {
      // The device's link says what is wrong.
      await this.#source.play(show, signal).catch(() => {});
      await pause(GAP_MS, signal);
    }
  }
}
