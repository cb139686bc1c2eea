import { isDeepStrictEqual } from 'node:util';
import type { Hole, PicturedLine, Screen } from '../model';
import type { PhoneState, UiTree } from '../tree';
import { buildScreen } from './build';
import { withPicturedLines } from './pictured';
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

  fill(screen: Screen, holes: Hole[], lines: PicturedLine[]): Screen {
    return withPicturedLines(screen, holes, lines, this.#refs);
  }
}

/** Policy may have left different windows out of the two. */
function isSameReading({ roots }: UiTree, other: UiTree): boolean {
  return roots.length > 0 && roots.length === other.roots.length && roots.every((root, at) => root === other.roots[at]);
}
