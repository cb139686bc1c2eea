import { EventEmitter, once } from 'node:events';
import { NEVER_MS } from '../../../system/never';
import { withDeadline } from '../../deadline';
import type { Phone } from '../adb/phone';
import type { Restorations } from '../restorations';
import { BitRateControl } from './bit-rate';
import { resetVideo } from './messages';
import { type RunningServer, ServerRun, serverPath } from './server';
import type { VideoPacket } from './video';

const MAX_QUICK_DROPS = 3;
const STEADY_MS = 30_000;
const RESTART_MS = 250;
/** Each request restarts the phone's encoder, so one that is on its way is not repeated. */
const KEY_FRAME_PATIENCE_MS = 1000;

/** Keeps scrcpy's server running on a phone for as long as it can. */
export class Scrcpy {
  readonly events = new EventEmitter<{ change: []; packet: [VideoPacket] }>();
  readonly bitRate = new BitRateControl();
  server: RunningServer | undefined;
  /** Set where the server runs well, but its video cannot be relied on. */
  videoAvoided = false;
  /** Why there is no server. */
  reason = 'scrcpy is starting.';
  #config: VideoPacket | undefined;
  #keyFrameAskedAt = Number.NEGATIVE_INFINITY;
  readonly #phone: Phone;
  readonly #restorations: Restorations;

  constructor(phone: Phone, restorations: Restorations) {
    this.#phone = phone;
    this.#restorations = restorations;
  }

  /** The server, if its video is in use. */
  get video(): RunningServer | undefined {
    return this.videoAvoided ? undefined : this.server;
  }

  /** Returns once the first run is up or has failed. */
  async start(lifetime: AbortSignal): Promise<void> {
    void this.#keepRunning(lifetime);
    await once(this.events, 'change', { signal: lifetime });
  }

  requestKeyFrame(): void {
    if (performance.now() - this.#keyFrameAskedAt < KEY_FRAME_PATIENCE_MS) return;
    this.#keyFrameAskedAt = performance.now();
    this.server?.control.send(resetVideo());
  }

  /** Gives a decoder only what it can decode: the configuration, a key frame, then everything. */
  subscribe(listener: (packet: VideoPacket) => void): () => void {
    let started = false;
    const forward = (packet: VideoPacket): void => {
      if (this.videoAvoided) started = false;
      else if (started) listener(packet);
      else if (packet.kind === 'frame' && packet.key && this.#config) {
        started = true;
        listener(this.#config);
        listener(packet);
      }
    };
    this.events.on('packet', forward);
    this.requestKeyFrame();
    return () => this.events.off('packet', forward);
  }

  async #keepRunning(lifetime: AbortSignal): Promise<void> {
    let quickDrops = 0;
    let hasRun = false;
    const path = serverPath(this.#restorations);
    while (!lifetime.aborted) {
      const began = performance.now();
      const { cause, ran, rateChanged } = await this.#runOnce(path, lifetime);
      hasRun ||= ran;
      if (rateChanged) {
        this.reason = 'scrcpy is restarting at a bit rate that suits the link.';
        this.events.emit('change');
        continue;
      }
      this.reason = `scrcpy ${hasRun ? 'stopped' : 'cannot run on this phone'} (${cause}).`;
      this.events.emit('change');
      quickDrops = performance.now() - began > STEADY_MS ? 0 : quickDrops + 1;
      const delay = quickDrops > MAX_QUICK_DROPS ? STEADY_MS : RESTART_MS * quickDrops;
      if (await this.#reconnects(hasRun ? delay : NEVER_MS, lifetime)) quickDrops = 0;
    }
  }

  /** Waits for that time, and then for as long as the phone is disconnected. A reconnection ends the wait at once. */
  async #reconnects(milliseconds: number, lifetime: AbortSignal): Promise<boolean> {
    const back = (signal: AbortSignal): Promise<boolean> =>
      once(this.#phone.events, 'back', { signal }).then(() => true);
    if (await withDeadline(milliseconds, lifetime, back).catch(() => false)) return true;
    return this.#phone.problem !== undefined && back(lifetime).catch(() => false);
  }

  async #runOnce(path: string, lifetime: AbortSignal): Promise<{ cause: string; ran: boolean; rateChanged: boolean }> {
    let ran = false;
    const newRate = new AbortController();
    const lost = new AbortController();
    const onLost = (): void => lost.abort(new Error('the phone was disconnected'));
    this.#phone.events.once('lost', onLost);
    const cause = await new ServerRun(this.#phone, path, {
      onReady: (server) => {
        ran = true;
        this.server = server;
        // A new stream opens with a key frame.
        this.#keyFrameAskedAt = performance.now();
        this.events.emit('change');
      },
      onPacket: (packet) => {
        if (packet.kind === 'config') this.#config = packet;
        else if (packet.key) this.#keyFrameAskedAt = Number.NEGATIVE_INFINITY;
        this.events.emit('packet', packet);
        const mayRestart = !newRate.signal.aborted && this.server?.control.idle === true;
        if (this.bitRate.onPacket(packet, performance.now(), mayRestart)) newRate.abort();
      },
      onEnd: () => {
        this.server = undefined;
      },
    }).run(AbortSignal.any([lifetime, lost.signal, newRate.signal]), this.bitRate.options);
    this.#phone.events.off('lost', onLost);
    return { cause, ran, rateChanged: newRate.signal.aborted };
  }
}
