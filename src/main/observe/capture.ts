import { isDeepStrictEqual } from 'node:util';
import { type Device, DeviceError, type Picture } from '../devices/device';
import { isStale } from '../screen/build/windows';
import { isSameWindow } from '../screen/query/compare';
import type { PhoneState, UiTree } from '../screen/tree';
import { EarlyPictures } from './early-pictures';
import { changedLate, StillScreen } from './still-screen';

export const ATTEMPTS = 3;
const STALE = 'The phone keeps sending the UI tree of an app that is not in front.';

const SCREENS_KEPT = 8;

/**
 * - `state`: only what is in front.
 * - `picture`: that and a picture, with the last tree if the pixels are the same.
 * - `current`: the tree too, where the last one may stand in if the pixels are the same.
 * - `screenshot`: as `current`, but where the tree has to be read again, with a picture from after it.
 * - `reread`: a new tree, with nothing slow after it, for an action that is about to run.
 * - `fresh`: a new tree, and the picture that goes with it.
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
  /** Whether these pixels have been seen on both sides of a reading of this tree. */
  steady?: boolean;
  /** Whether a screen that had been at rest changed about when the tree was read, so that the tree may lack what shows. */
  changedLate?: boolean;
  /** Set where `picture` is from ahead of the tree, and `steady`. Gives the same tree with a picture from after it. */
  withLaterPicture?(): Promise<Capture>;
}

type Source = Pick<Device, 'state' | 'tree' | 'picture'>;

/** Reads the parts of a screen so that they belong together. */
export class Capturer {
  readonly #device: Source;
  /** The last tree. The picture that has to vouch for it may still be on its way. */
  #last: Promise<StillScreen | undefined> | undefined;
  /** Screens whose trees and pictures were shown to belong together, oldest first. */
  #known: StillScreen[] = [];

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
      const [last, picture] = await Promise.all([this.#last, orError(this.#device.picture(signal))]);
      state = await this.#device.state(signal);
      if (last?.isShownBy(picture, state)) return { states: [state, state], tree: last.tree, picture, steady: true };
      if (last && depth === 'picture') return { states: [state, state], picture };
    }
    state ??= await this.#device.state(signal);
    // After an input, the first state may be of a screen that is about to go.
    if ((depth === 'fresh' || depth === 'reread') && !mayRead(state)) state = await this.#device.state(signal);
    for (let attempt = 0; attempt < ATTEMPTS; attempt++) {
      if (depth === 'state' || !mayRead(state)) return { states: [state, state] };
      const capture: Capture = await this.#captureFrom(state, depth, signal);
      // A timer changes the screen during every reading, so that gets only one more.
      const isOutdated = (capture.staleTree && attempt < ATTEMPTS - 1) || (capture.changedLate && attempt === 0);
      if (isSameWindow(...capture.states) && !isOutdated) return capture;
      state = capture.states[1];
    }
    throw new DeviceError('The screen kept changing from one window to another while it was being read.');
  }

  async #captureFrom(before: PhoneState, depth: Depth, signal: AbortSignal): Promise<Capture> {
    const take = (): Promise<Picture | DeviceError> => orError(this.#device.picture(signal));
    if (depth === 'picture') return { picture: await take(), states: [before, await this.#device.state(signal)] };

    this.#last = undefined;
    const reading = orError(this.#device.tree(signal));
    const early = new EarlyPictures(take, reading, signal);
    const [tree] = await Promise.all([reading, early.first]);
    const withPicture = async (picture: Picture | DeviceError): Promise<Capture> => {
      const state = await this.#device.state(signal);
      if (!(tree instanceof DeviceError) && isStale(state, tree))
        return { states: [before, state], tree: new DeviceError(STALE), staleTree: tree, picture };
      return { states: [before, state], tree, picture };
    };
    if (depth !== 'fresh' && depth !== 'screenshot') return withPicture(early.newest);
    if (tree instanceof DeviceError) return withPicture(await take());

    const later = take();
    const run = Promise.all([early.all(tree), later]).then(([{ first, rest }, last]) => ({
      first,
      rest: [...rest, last],
    }));
    const still = run.then(({ first, rest }) => StillScreen.of(before, tree, rest, first));
    // The picture may never be waited for.
    still.catch(() => {});
    const mayStandIn = ({ states, staleTree }: Capture): boolean => !staleTree && isDeepStrictEqual(...states);
    const withLaterPicture = async (): Promise<Capture> => {
      const capture = await withPicture(await later);
      const screen = capture.staleTree ? undefined : await still;
      this.#last = undefined;
      if (screen && mayStandIn(capture)) this.#keep(still);
      return { ...capture, steady: screen !== undefined, changedLate: changedLate(before, tree, (await run).rest) };
    };

    // The source's quiet is no proof that an early picture goes with the tree: Compose tells uiautomator of no change.
    const { newest } = early;
    const isKnown = this.#known.some((known) => known.isShownBy(newest, before) && isDeepStrictEqual(known.tree, tree));
    const capture = depth === 'fresh' && tree.quietMs && isKnown ? await withPicture(newest) : undefined;
    if (!capture || !mayStandIn(capture)) return withLaterPicture();
    this.#keep(still);
    return { ...capture, steady: true, withLaterPicture };
  }

  #keep(still: Promise<StillScreen | undefined>): void {
    const last = still.catch(() => undefined);
    this.#last = last;
    void last.then((screen) => {
      if (screen) this.#known = [...new Set([...this.#known, screen])].slice(-SCREENS_KEPT);
      else if (this.#last === last) this.#last = undefined;
    });
  }
}

export function pictureIn({ picture }: Capture): Picture | undefined {
  return picture instanceof DeviceError ? undefined : picture;
}

async function orError<T>(reading: Promise<T>): Promise<T | DeviceError> {
  try {
    return await reading;
  } catch (error) {
    if (error instanceof DeviceError) return error;
    throw error;
  }
}
