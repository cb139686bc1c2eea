import { waitAtMost } from '../devices/deadline';
import type { DeviceError, Picture } from '../devices/device';
import type { UiTree } from '../screen/tree';

/** Short enough to catch a snackbar. A screenshot takes longer than this by itself, and a mirror frame does not. */
const EVERY_MS = 400;

type Taken = Picture | DeviceError;

/** The pictures that are taken, one after another, for as long as a tree is being read. They cost no time. */
export class EarlyPictures {
  /** Nothing else here may be used until this has come. */
  readonly first: Promise<unknown>;
  readonly #taken: Taken[] = [];
  readonly #finished: Promise<void>;
  #takenAheadOfTree: number | undefined;

  constructor(take: () => Promise<Taken>, tree: Promise<unknown>, signal: AbortSignal) {
    const note = (): void => {
      this.#takenAheadOfTree = this.#taken.length;
    };
    const read = tree.then(note, note);
    const isReading = (): boolean => this.#takenAheadOfTree === undefined && !signal.aborted;
    let nextAt = 0;
    const takeOne = async (): Promise<void> => {
      nextAt = performance.now() + EVERY_MS;
      this.#taken.push(await take());
    };
    this.first = takeOne();
    this.#finished = this.first.then(async () => {
      while (isReading()) {
        if (nextAt > performance.now()) await waitAtMost(nextAt - performance.now(), signal, read);
        if (isReading()) await takeOne();
      }
    });
    // The last one may not be waited for.
    this.#finished.catch(() => {});
  }

  get newest(): Taken {
    return this.#taken.reduce((_, newer) => newer);
  }

  /** The first may be of a transition, so it is set apart where the second is also from ahead of the reading. */
  async all({ quietMs }: UiTree): Promise<{ first?: Taken; rest: Taken[] }> {
    await this.#finished;
    const [first, ...rest] = this.#taken;
    return quietMs && (this.#takenAheadOfTree ?? 0) > 1 ? { first, rest } : { rest: this.#taken };
  }
}
