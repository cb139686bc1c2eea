import { isDeepStrictEqual } from 'node:util';
import { intersection, type Rect } from '../../shared/geometry';
import { DeviceError, type Picture } from '../devices/device';
import { bottomOf, shareOf, wholeOf } from '../screen/rects';
import { appNodes, type PhoneState, type UiTree } from '../screen/tree';

/** As shares of the screen's short side. */
const TALLEST_BAR = 0.16;
const WIDEST_CARET = 0.01;
/** A caret is at least so many times as tall as it is wide. */
const CARET_SHAPE = 4;

type Taken = Picture | DeviceError;
/** What a comparison needs of a picture. It holds no pixels, so it can be kept. */
type Pixels = Pick<Picture, 'fingerprint' | 'digest'>;

/** A tree, with the pixels that showed on both sides of its reading: one picture, or the two of a blinking caret. */
export class StillScreen {
  readonly tree: UiTree;
  readonly #state: PhoneState;
  readonly #phases: Pixels[];
  /** The row from which pixels count. */
  readonly #top: number;

  private constructor(state: PhoneState, tree: UiTree, phases: Pixels[], top: number) {
    this.tree = tree;
    this.#state = state;
    this.#phases = phases;
    this.#top = top;
  }

  /** `pictures` run from ahead of the tree to after it. One `earlier` than those can only help to show a blink. */
  static of(state: PhoneState, tree: UiTree, pictures: Taken[], earlier?: Taken): StillScreen | undefined {
    const run = pictures.flatMap((picture) => pixelsOf(picture) ?? []);
    const [one] = run;
    if (!one || run.length < pictures.length) return undefined;
    // An app can put something new in the status bar's rows, so they are excused only if they ticked ahead of the tree.
    const foot = statusBarFoot(state, tree);
    const ticks = run.slice(0, -1).some((pixels) => (changeBetween(state, 0, one, pixels)?.y ?? foot) < foot);
    const top = ticks ? foot : 0;
    const isSame = (a: Pixels, b: Pixels): boolean => !changeBetween(state, top, a, b);
    const other = run.find((pixels) => !isSame(pixels, one));
    if (!other) return new StillScreen(state, tree, [one], top);

    // A typed "l" has the shape of a caret too, but it does not go away again.
    const phaseOf = (pixels?: Pixels): number => [one, other].findIndex((phase) => pixels && isSame(pixels, phase));
    const phases = run.map(phaseOf);
    const seen = [earlier ? phaseOf(pixelsOf(earlier)) : -1, ...phases].filter((phase) => phase >= 0);
    const blinks = !phases.includes(-1) && seen.filter((phase, at) => at > 0 && phase !== seen[at - 1]).length > 1;
    return blinks && isCaret(state, tree, changeBetween(state, top, one, other))
      ? new StillScreen(state, tree, [one, other], top)
      : undefined;
  }

  /** Below a ticking status bar, every pixel has to be as it was in one of the pictures. */
  isShownBy(picture: Taken, state: PhoneState): boolean {
    const pixels = pixelsOf(picture);
    if (!pixels || !isDeepStrictEqual(state, this.#state)) return false;
    return this.#phases.some((phase) => !changeBetween(state, this.#top, phase, pixels));
  }
}

/** Whether the screen had been at rest, and then changed in one of the last two of `pictures`. */
export function changedLate(state: PhoneState, tree: UiTree, pictures: Taken[]): boolean {
  const rests = pictures.slice(1).map((newer, at) => isAtRest(state, tree, pictures[at] ?? newer, newer));
  return rests.some((rest, at) => !rest && at >= rests.length - 2 && rests[at - 1]);
}

function isAtRest(state: PhoneState, tree: UiTree, older: Taken, newer: Taken): boolean {
  const [was, is] = [pixelsOf(older), pixelsOf(newer)];
  if (!was || !is) return false;
  const change = changeBetween(state, statusBarFoot(state, tree), was, is);
  return !change || isCaret(state, tree, change);
}

function pixelsOf(picture: Taken): Pixels | undefined {
  if (picture instanceof DeviceError || picture.black) return undefined;
  return { fingerprint: picture.fingerprint, digest: picture.digest };
}

/** In screen pixels, from the row `top` down. */
function changeBetween(state: PhoneState, top: number, a: Pixels, b: Pixels): Rect | undefined {
  if (a.fingerprint === b.fingerprint) return undefined;
  if (!a.digest || !b.digest) return wholeOf(state.size);
  const [across, down] = [state.size.width / a.digest.width, state.size.height / a.digest.height];
  const change = a.digest.changeFrom(b.digest, Math.floor(top / down));
  return (
    change && { x: change.x * across, y: change.y * down, width: change.width * across, height: change.height * down }
  );
}

/** Where the rows end that are the status bar's alone. An app can draw under the bar, and another window over it. */
function statusBarFoot({ windows, size }: PhoneState, tree: UiTree): number {
  const tallest = TALLEST_BAR * Math.min(size.width, size.height);
  const bar = windows.find(
    ({ kind, bounds }) => kind === 'bar' && bounds?.y === 0 && bounds.width === size.width && bounds.height <= tallest,
  )?.bounds;
  if (!bar || tree.truncated) return 0;
  const others = windows.filter(({ kind }) => kind !== 'bar' && kind !== 'app');
  const telling = appNodes(tree).filter(
    ({ text, description, checked, role, clickable, bounds }) =>
      text || description || checked !== undefined || role === 'field' || (clickable && bounds.height <= tallest),
  );
  return [...others.map(({ frame, bounds }) => frame ?? bounds ?? bar), ...telling.map(({ bounds }) => bounds)].reduce(
    (foot, bounds) => Math.min(foot, intersection(bounds, bar)?.y ?? foot),
    bottomOf(bar),
  );
}

function isCaret({ size }: PhoneState, tree: UiTree, change: Rect | undefined): boolean {
  if (!change || change.width > WIDEST_CARET * Math.min(size.width, size.height)) return false;
  return (
    change.height >= CARET_SHAPE * change.width &&
    appNodes(tree).some(({ role, focused, bounds }) => role === 'field' && focused && shareOf(bounds, change) >= 1)
  );
}
