import { EventEmitter } from 'node:events';
import type { Route } from '../../../shared/device';
import type { Point } from '../../../shared/geometry';
import type { ManualInput } from '../../../shared/mirror';
import { Queue } from '../../system/queue';
import { DeviceError } from '../device';
import { type Gesture, Gestures, within } from '../gestures';
import type { PictureSource } from '../picture-mirror';
import type { Inputs, Pace } from './input';
import type { ScreenReader } from './screen/reader';
import type { Wda } from './wda/client';
import { playMjpeg } from './wda/mjpeg';

const BRISK: Pace = { moveMs: 200, restMs: 0 };
const VIDEO_RETRY_MS = 5000;
const NO_PORT = "The port of WebDriverAgent's video is not known. An address can name it: ?mjpeg=PORT.";
const NO_VIDEO = "WebDriverAgent's video port sends nothing. If its other port is forwarded, forward this one too.";

/** The gestures that stand in for the window's buttons, in fractions of the screen. */
const EDGE_SWIPES: Partial<Record<string, { from: Point; to: Point; pace: Pace }>> = {
  back: { from: { x: 0, y: 0.5 }, to: { x: 0.7, y: 0.5 }, pace: BRISK },
  recents: { from: { x: 0.5, y: 1 }, to: { x: 0.5, y: 0.6 }, pace: { moveMs: 400, restMs: 600 } },
};

/** WebDriverAgent's MJPEG stream, or screenshots without it, and the person's own input. */
export class MirrorSource implements PictureSource {
  readonly events = new EventEmitter<{ change: [] }>();

  readonly #wda: Wda;
  readonly #screen: ScreenReader;
  readonly #inputs: Inputs;
  readonly #lifetime: AbortSignal;
  readonly #gestures = new Gestures();
  readonly #queue = new Queue(DeviceError);
  #videoFailedAt: number | undefined;

  constructor(wda: Wda, screen: ScreenReader, inputs: Inputs, lifetime: AbortSignal) {
    this.#wda = wda;
    this.#screen = screen;
    this.#inputs = inputs;
    this.#lifetime = lifetime;
  }

  get route(): Route {
    const reason = (!this.#wda.endpoint.video && NO_PORT) || (this.#videoFailedAt !== undefined && NO_VIDEO);
    return reason
      ? { job: 'mirror', name: 'screenshots', fast: false, reason }
      : { job: 'mirror', name: 'MJPEG', fast: true };
  }

  async play(show: (jpeg: Buffer) => void, signal: AbortSignal): Promise<void> {
    const { video } = this.#wda.endpoint;
    const due = this.#videoFailedAt === undefined || performance.now() - this.#videoFailedAt > VIDEO_RETRY_MS;
    if (video && due && !this.#wda.problem) {
      const showFrame = (jpeg: Buffer): void => {
        this.#noteVideo(undefined);
        show(jpeg);
      };
      await playMjpeg(video, showFrame, signal).catch(() => {});
      if (!signal.aborted) this.#noteVideo(performance.now());
    }
    show((await this.#screen.screenshot(signal)).jpeg);
  }

  manualInput(input: ManualInput): Promise<void> {
    const at = performance.now();
    if (input.kind === 'scroll') this.#gestures.turn(input);
    return this.#queue.run(async () => {
      this.#screen.shownFocus = undefined;
      if (input.kind === 'touch') return this.#perform(this.#gestures.touch(input, at), BRISK);
      if (input.kind === 'scroll') return this.#perform(this.#gestures.scroll(input), BRISK);
      if (input.kind === 'key') return this.#press(input.key);
      return this.#inputs.typeByHand(input.text, this.#lifetime);
    }, this.#lifetime);
  }

  async #press(key: Extract<ManualInput, { kind: 'key' }>['key']): Promise<void> {
    if (key === 'power') {
      const locked = await this.#screen.locked(this.#lifetime);
      return this.#wda.change({ path: locked ? '/wda/unlock' : '/wda/lock' }, this.#lifetime);
    }
    const edge = EDGE_SWIPES[key];
    if (!edge) return this.#inputs.press(key, this.#lifetime);
    return this.#perform(
      (screen) => ({ kind: 'swipe', from: within(edge.from, screen), to: within(edge.to, screen), holdMs: 0 }),
      edge.pace,
    );
  }

  async #perform(gesture: Gesture | undefined, pace: Pace): Promise<void> {
    const input = gesture?.(await this.#screen.size(this.#lifetime));
    if (input?.kind === 'tap' || input?.kind === 'swipe') await this.#inputs.touch(input, pace, this.#lifetime);
  }

  #noteVideo(failedAt: number | undefined): void {
    const changed = (failedAt === undefined) !== (this.#videoFailedAt === undefined);
    this.#videoFailedAt = failedAt;
    if (changed) this.events.emit('change');
  }
}
