import { isDeepStrictEqual } from 'node:util';
import { type Device, DeviceError, type Picture } from '../devices/device';
import { isStale } from '../screen/build/holes';
import { isSameWindow } from '../screen/query/compare';
import type { PhoneState, UiTree } from '../screen/tree';

export const ATTEMPTS = 3;
const STALE = 'The phone keeps sending the UI tree of an app that is not in front.';

/** One that takes this long is a screenshot and not a mirror frame, and may have caught the last of a transition. */
const SLOW_PICTURE_MS = 150;

/**
 * - `state`: only what is in front.
 * - `picture`: that and a picture, with the last tree if the pixels are the same.
 * - `current`: the tree too, where the last one may stand in if the pixels are the same.
 * - `screenshot`: as `current`, but where the tree has to be read again, as `fresh`.
 * - `reread`: a new tree, with nothing slow after it, for an action that is about to run.
 * - `fresh`: a new tree, then the picture that goes with it.
 */
export type Depth = 'state' | 'picture' | 'current' | 'screenshot' | 'reread' | 'fresh';

/** The phone at one moment, before policy has taken anything out. A part that failed is its error. */
export interface Capture {
  /** The state before and after the other parts were read. */
  states: [PhoneState, PhoneState];
  tree?: UiTree | DeviceError;
  /** A tree that was refused because it is another app's. */
  staleTree?: UiTree;
  picture?: Picture | DeviceError;
  /** Whether the pixels were the same on both sides of the tree, so that they can vouch for it later. */
  steady?: boolean;
}

type Source = Pick<Device, 'state' | 'tree' | 'picture'>;

/** Reads the parts of a screen so that they belong together. */
export class Capturer {
  readonly #device: Source;
  #last: { state: PhoneState; tree: UiTree; fingerprint: string } | undefined;

  constructor(device: Source) {
    this.#device = device;
  }

  /** After an input, equal pixels no longer prove an equal tree: what was typed may be out of sight. */
  forget(): void {
    this.#last = undefined;
  }

  async capture(depth: Depth, mayRead: (state: PhoneState) => boolean, signal: AbortSignal): Promise<Capture> {
    let state: PhoneState | undefined;
    if (this.#last && (depth === 'picture' || depth === 'current' || depth === 'screenshot')) {
      const last = this.#last;
      const picture = await orError(this.#device.picture(signal));
      state = await this.#device.state(signal);
      if (proofOf(picture) === last.fingerprint && isDeepStrictEqual(state, last.state)) {
        return { states: [state, state], tree: last.tree, picture, steady: true };
      }
      if (depth === 'picture') return { states: [state, state], picture };
    }
    state ??= await this.#device.state(signal);
    for (let attempt = 0; attempt < ATTEMPTS; attempt++) {
      if (depth === 'state' || !mayRead(state)) return { states: [state, state] };
      const capture: Capture = await this.#captureFrom(state, depth, signal);
      if (isSameWindow(...capture.states) && (!capture.staleTree || attempt === ATTEMPTS - 1)) return capture;
      state = capture.states[1];
    }
    throw new DeviceError('The screen kept changing from one window to another while it was being read.');
  }

  async #captureFrom(before: PhoneState, depth: Depth, signal: AbortSignal): Promise<Capture> {
    if (depth === 'picture') {
      const picture = await orError(this.#device.picture(signal));
      return { picture, states: [before, await this.#device.state(signal)] };
    }
    this.#last = undefined;
    const [tree, early] = await this.#treeAndEarlyPicture(signal);
    const takesSecond = depth === 'fresh' || depth === 'screenshot';
    const picture = takesSecond ? await orError(this.#device.picture(signal)) : early;
    const state = await this.#device.state(signal);
    if (!(tree instanceof DeviceError) && isStale(state, tree))
      return { states: [before, state], tree: new DeviceError(STALE), staleTree: tree, picture };
    const fingerprint = takesSecond && proofOf(early) === proofOf(picture) ? proofOf(picture) : undefined;
    if (fingerprint && !(tree instanceof DeviceError) && isDeepStrictEqual(before, state)) {
      this.#last = { state, tree, fingerprint };
    }
    return { states: [before, state], tree, picture, steady: fingerprint !== undefined };
  }

  /** A picture taken while the tree is being read costs no time. */
  async #treeAndEarlyPicture(signal: AbortSignal): Promise<[UiTree | DeviceError, Picture | DeviceError]> {
    let reading = true;
    const tree = orError(this.#device.tree(signal)).finally(() => {
      reading = false;
    });
    const early = async (): Promise<Picture | DeviceError> => {
      const started = performance.now();
      const first = await orError(this.#device.picture(signal));
      if (!reading || performance.now() - started < SLOW_PICTURE_MS) return first;
      const second = await orError(this.#device.picture(signal));
      return reading ? second : first;
    };
    return Promise.all([tree, early()]);
  }
}

export function pictureIn({ picture }: Capture): Picture | undefined {
  return picture instanceof DeviceError ? undefined : picture;
}

function proofOf(picture: Picture | DeviceError): string | undefined {
  return picture instanceof DeviceError || picture.black ? undefined : picture.fingerprint;
}

async function orError<T>(reading: Promise<T>): Promise<T | DeviceError> {
  try {
    return await reading;
  } catch (error) {
    if (error instanceof DeviceError) return error;
    throw error;
  }
}
