import { isDeepStrictEqual } from 'node:util';
import type { Screen } from '../model';
import type { PhoneState, UiTree } from '../tree';
import { buildScreen } from './build';
import { Refs } from './refs';

/** Builds one session's screens. An action mostly starts from the reading that the last one ended on, already built. */
export class ScreenBuilder {
  readonly #refs = new Refs();
  #last: { tree: UiTree; screen: Screen } | undefined;

  build(state: PhoneState, tree: UiTree | undefined): Screen {
    const last = this.#last;
    if (last && tree && isSameReading(last.tree, tree) && isDeepStrictEqual(last.screen.state, state))
      return last.screen;
    const screen = buildScreen(state, tree, this.#refs);
    if (tree) this.#last = { tree, screen };
    return screen;
  }
}

/** Policy may have left different windows out of the two. */
function isSameReading({ roots }: UiTree, other: UiTree): boolean {
  return roots.length > 0 && roots.length === other.roots.length && roots.every((root, at) => root === other.roots[at]);
}
