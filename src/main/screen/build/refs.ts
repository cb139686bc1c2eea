import type { Rect } from '../../../shared/geometry';

/** More than the largest tree holds, so that nothing on the screen is ever forgotten. */
const REMEMBERED = 25_000;

export interface SeenField {
  /** All that is known of a field apart from its name. */
  kind: string;
  name: string;
  valueDigest: string;
  bounds: Rect;
  focused: boolean;
}

/** One session's names for elements. A ref is given out once: a forgotten element comes back under a new one. */
export class Refs {
  /** The fields of the last read, for those that lose their placeholder once they hold text. */
  fields: SeenField[] = [];
  #recent = new Map<string, string>();
  #older = new Map<string, string>();
  #issued = 0;

  refFor(identity: string): string {
    const recent = this.#recent.get(identity);
    if (recent) return recent;
    const ref = this.#older.get(identity) ?? `e${++this.#issued}`;
    if (this.#recent.size >= REMEMBERED) [this.#older, this.#recent] = [this.#recent, new Map()];
    this.#recent.set(identity, ref);
    return ref;
  }
}
