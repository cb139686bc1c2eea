import { AndroidKeyEventMeta } from '@yume-chan/scrcpy';
import { type Point, type Size, scalePoint } from '../../../../shared/geometry';
import { pause } from '../../deadline';
import { DoubtError, type Stroke } from '../../device';
import { injectText, keyPress, type TouchPhase } from '../scrcpy/messages';
import type { RunningServer } from '../scrcpy/server';
import { type Injector, KEY_CODES, SWIPE_MS } from './injector';

const MOVE_EVERY_MS = 15;
/** Android takes two taps as a double tap when 40 to 300 ms lie between them. */
const BETWEEN_TAPS_MS = 80;
const CHARACTERS_PER_MESSAGE = 300;

/** Input through scrcpy's control socket, for a screen of one size. */
export class FastInput implements Injector {
  readonly #video: Size;
  readonly #server: RunningServer;
  readonly #screen: Size;

  constructor(server: RunningServer, screen: Size) {
    this.#server = server;
    this.#screen = screen;
    this.#video = server.size;
  }

  async tap(point: Point, count: number, holdMs: number, signal: AbortSignal): Promise<void> {
    for (let done = 0; done < count && !signal.aborted; done++) {
      this.#touch('down', point);
      if (holdMs > 0) await pause(holdMs, signal);
      this.#lift(point, signal);
      if (done + 1 < count) await pause(BETWEEN_TAPS_MS, signal);
    }
    await this.#confirmTouches(signal);
  }

  swipe(from: Point, to: Point, holdMs: number, signal: AbortSignal, moveMs?: number): Promise<void> {
    return this.#stroke([{ from, to }], holdMs, signal, moveMs);
  }

  pinch(fingers: [Stroke, Stroke], signal: AbortSignal): Promise<void> {
    return this.#stroke(fingers, 0, signal);
  }

  key(code: number, signal: AbortSignal): Promise<void> {
    return this.#send(keyPress(code), signal);
  }

  async type(text: string, _secret: boolean, signal: AbortSignal): Promise<void> {
    for (let at = 0; at < text.length; at += CHARACTERS_PER_MESSAGE) {
      if (signal.aborted) throw new DoubtError('The call was cancelled when only part of the text was typed.');
      await this.#send(injectText(text.slice(at, at + CHARACTERS_PER_MESSAGE)), signal);
    }
  }

  clear(_length: number, signal: AbortSignal): Promise<void> {
    return this.#send(
      Buffer.concat([keyPress(KEY_CODES.a, AndroidKeyEventMeta.Ctrl), keyPress(KEY_CODES.delete)]),
      signal,
    );
  }

  async #stroke(fingers: Stroke[], holdMs: number, signal: AbortSignal, moveMs = SWIPE_MS): Promise<void> {
    for (const [finger, { from }] of fingers.entries()) this.#touch('down', from, finger);
    if (holdMs > 0) await pause(holdMs, signal);
    const steps = Math.max(2, Math.round(moveMs / MOVE_EVERY_MS));
    for (let step = 1; step <= steps && !signal.aborted; step++) {
      const part = step / steps;
      for (const [finger, { from, to }] of fingers.entries())
        this.#touch('move', { x: from.x + (to.x - from.x) * part, y: from.y + (to.y - from.y) * part }, finger);
      await pause(MOVE_EVERY_MS, signal);
    }
    for (const [finger, { to }] of fingers.entries()) this.#lift(to, signal, finger);
    await this.#confirmTouches(signal);
  }

  #send(message: Uint8Array, signal: AbortSignal): Promise<void> {
    this.#server.control.send(message);
    return this.#server.control.confirmInput(signal);
  }

  #touch(phase: TouchPhase, point: Point, finger = 0): void {
    this.#server.control.touch(phase, scalePoint(point, this.#screen, this.#video), this.#video, finger);
  }

  /** Lifting the finger in mid-gesture would click or drop. The server frees its pointer only on `up`. */
  #lift(point: Point, signal: AbortSignal, finger = 0): void {
    if (signal.aborted) this.#touch('cancel', point, finger);
    this.#touch('up', point, finger);
  }

  async #confirmTouches(signal: AbortSignal): Promise<void> {
    await this.#server.control.confirmInput(signal);
    const { width, height } = this.#server.size;
    if (width !== this.#video.width || height !== this.#video.height) {
      throw new DoubtError('The screen turned during the gesture, so the phone may have dropped it.');
    }
  }
}
