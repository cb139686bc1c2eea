import type { Route } from '../../../shared/device';
import { pictureSize, type Size } from '../../../shared/geometry';
import type { GrabbedFrame, ManualInput, MirrorPacket } from '../../../shared/mirror';
import { pause, waitAtMost } from '../deadline';
import type { Mirror, Picture } from '../device';
import { fingerprintOf, MAX_PICTURE_BYTES } from '../picture';
import { type Avoided, FAILED_SELF_TEST } from './avoided';
import type { ManualInputs } from './input/manual';
import { type Change, Freshness } from './scrcpy/freshness';
import type { Scrcpy } from './scrcpy/scrcpy';
import { showsScreen } from './scrcpy/video';
import type { Screencap } from './screencap';

type Grab = (size: Size) => Promise<GrabbedFrame | undefined>;

interface Viewer {
  send(packet: MirrorPacket): void;
  /** Whether it has had a key frame of the stream that is running now. */
  hasVideo: boolean;
  /** The fingerprint of the screenshot that it shows. */
  shows?: string;
}

const SCREENSHOT_GAP_MS = 300;
const RETRY_MS = 1000;
const GRAB_MS = 500;

/** scrcpy's video where it runs, and screenshots where it does not. */
export class AndroidMirror implements Mirror {
  readonly #viewers = new Set<Viewer>();
  readonly #freshness = new Freshness();
  #grab: Grab | undefined;
  #polling = false;
  #avoided: Avoided;
  readonly #scrcpy: Scrcpy;
  readonly #screencap: Screencap;
  readonly #person: ManualInputs;
  readonly #lifetime: AbortSignal;

  constructor(scrcpy: Scrcpy, screencap: Screencap, person: ManualInputs, lifetime: AbortSignal) {
    this.#scrcpy = scrcpy;
    this.#screencap = screencap;
    this.#person = person;
    this.#lifetime = lifetime;
    scrcpy.events.on('packet', (packet) => this.#freshness.onPacket(packet));
    scrcpy.events.on('change', () => {
      for (const viewer of this.#viewers) Object.assign(viewer, { hasVideo: false, shows: undefined });
      void this.#sendScreenshots();
    });
  }

  get route(): Route {
    const { lowered } = this.#scrcpy.bitRate;
    if (this.#scrcpy.video && lowered) {
      const reason =
        'The link to the phone is slow, so the video has a lower bit rate. It rises again if the link allows.';
      return { job: 'mirror', name: `scrcpy at ${lowered}`, fast: true, reason };
    }
    const reason = this.#avoided === 'fast' ? `scrcpy's video ${FAILED_SELF_TEST}` : this.#scrcpy.reason;
    return this.#scrcpy.video
      ? { job: 'mirror', name: 'scrcpy', fast: true }
      : { job: 'mirror', name: 'screenshots', fast: false, reason };
  }

  avoid(route: Avoided): void {
    this.#avoided = route;
    this.#scrcpy.videoAvoided = route === 'fast';
    this.#scrcpy.events.emit('change');
  }

  watch(send: (packet: MirrorPacket) => void): () => void {
    const viewer: Viewer = { send, hasVideo: false };
    this.#viewers.add(viewer);
    const unsubscribe = this.#scrcpy.subscribe((packet) => {
      viewer.hasVideo = packet.kind === 'frame';
      send(packet);
    });
    void this.#sendScreenshots();
    return () => {
      this.#viewers.delete(viewer);
      unsubscribe();
    };
  }

  refresh(): void {
    for (const viewer of this.#viewers) viewer.shows = undefined;
    this.#scrcpy.requestKeyFrame();
  }

  takePicturesFrom(grab: Grab | undefined): void {
    this.#grab = grab;
  }

  manualInput(input: ManualInput): Promise<void> {
    return this.#person.send(input);
  }

  /** The frame in the window, where that is known to be live video of this screen. */
  async frame(screen: Size, change: Change, signal: AbortSignal): Promise<Picture | undefined> {
    const server = this.#scrcpy.video;
    if (!this.#grab || !server || this.#viewers.size === 0) return undefined;
    const size = pictureSize(screen);
    // The window keeps the JPEG of its newest frame, so it can make that while the lag is waited out.
    if (this.#freshness.lagLeft(change) > 0) void this.#grab(size);
    const fresh = await this.#freshness.hasCaughtUp(change, signal);
    const live = [...this.#viewers].every((viewer) => viewer.hasVideo);
    if (!this.#grab || !fresh || !live || !showsScreen(server.size, screen)) return undefined;
    const frame = await waitAtMost(GRAB_MS, signal, this.#grab(size));
    if (!frame || frame.jpeg.length > MAX_PICTURE_BYTES || server !== this.#scrcpy.video) return undefined;
    return { ...size, jpeg: Buffer.from(frame.jpeg), black: frame.black, fingerprint: fingerprintOf(frame.jpeg) };
  }

  async #sendScreenshots(): Promise<void> {
    if (this.#polling || this.#avoided === 'fallback') return;
    this.#polling = true;
    while (this.#viewers.size > 0 && !this.#scrcpy.video && !this.#lifetime.aborted) {
      const picture = await this.#screencap.take(this.#lifetime).catch(() => undefined);
      if (picture && !this.#scrcpy.video) this.#show(picture);
      await pause(picture ? SCREENSHOT_GAP_MS : RETRY_MS, this.#lifetime);
    }
    this.#polling = false;
  }

  #show({ jpeg, fingerprint }: Picture): void {
    for (const viewer of this.#viewers) {
      if (viewer.shows !== fingerprint) viewer.send({ kind: 'picture', jpeg: new Uint8Array(jpeg) });
      viewer.shows = fingerprint;
    }
  }
}
