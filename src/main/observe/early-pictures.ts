import type { DeviceError, Picture } from '../devices/device';
import type { PhoneState, UiTree } from '../screen/tree';
import { isAtRest } from './still-screen';

/** One that takes this long is a screenshot and not a mirror frame, and may have caught the last of a transition. */
const SLOW_PICTURE_MS = 150;

type Taken = Picture | DeviceError;

/** The pictures that are taken, one after another, while a tree is being read. They cost no time. */
export class EarlyPictures {
  /** Nothing else here may be used until this has come. */
  readonly first: Promise<unknown>;
  readonly #taken: { picture: Taken; askedAt: number }[] = [];
  readonly #finished: Promise<void>;
  #treeAt = Number.POSITIVE_INFINITY;
  #takenAheadOfTree = 0;

  constructor(take: () => Promise<Taken>, tree: Promise<unknown>, most: number) {
    const note = (): void => {
      this.#treeAt = performance.now();
      this.#takenAheadOfTree = this.#taken.length;
    };
    tree.then(note, note);
    const takeOne = async (): Promise<boolean> => {
      const askedAt = performance.now();
      this.#taken.push({ picture: await take(), askedAt });
      const now = performance.now();
      return now < this.#treeAt && now - askedAt >= SLOW_PICTURE_MS && this.#taken.length < most;
    };
    const first = takeOne();
    this.first = first;
    this.#finished = first.then(async (more) => {
      while (more) more = await takeOne();
    });
    // The last one may not be waited for.
    this.#finished.catch(() => {});
  }

  get newest(): Taken {
    return this.#taken.reduce((_, newer) => newer).picture;
  }

  /** The first may be of a transition, so it is set apart if the second also came ahead of the tree. */
  async all(): Promise<{ first?: Taken; rest: Taken[] }> {
    await this.#finished;
    const pictures = this.#taken.map(({ picture }) => picture);
    return this.#takenAheadOfTree > 1 ? { first: pictures[0], rest: pictures.slice(1) } : { rest: pictures };
  }

  /** The newest, if it is from the quiet that the tree's source waited for, and nothing has moved since the one before. */
  async atRest(state: PhoneState, tree: UiTree): Promise<Taken | undefined> {
    const { quietMs } = tree;
    if (!quietMs || this.#takenAheadOfTree < 2) return undefined;
    const rested = (): Taken | undefined => {
      const [older, newer] = this.#taken.slice(-2);
      if (!older || !newer || newer.askedAt < this.#treeAt - quietMs) return undefined;
      return isAtRest(state, tree, older.picture, newer.picture) ? newer.picture : undefined;
    };
    return rested() ?? this.#finished.then(rested);
  }
}
