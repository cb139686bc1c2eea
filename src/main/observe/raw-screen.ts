import type { Element, Screen } from '../screen/model';
import { type Allowances, compareScreens, type Difference, type Reading, type Scope } from '../screen/query/compare';
import type { UiTree } from '../screen/tree';

/** A screen with its private values still in. It answers questions about them, and gives none of them out. */
export class RawScreen {
  readonly #elements: Element[];
  readonly #reading: Reading;

  /** A difference is found in `tree`, and worded from `masked`. */
  constructor({ elements }: Screen, tree: UiTree | undefined, masked: Screen) {
    this.#elements = elements;
    this.#reading = { screen: masked, tree, at: performance.now() };
  }

  differenceFrom(
    before: RawScreen,
    scope: Scope,
    { between, typedInto }: Omit<Allowances, 'between'> & { between?: RawScreen } = {},
  ): Difference | undefined {
    return compareScreens(before.#reading, this.#reading, scope, {
      between: between ? between.#reading : undefined,
      typedInto,
    });
  }

  /** How many UTF-16 units a field holds, as phones count them. Absent if it is not on the screen. */
  lengthOf(field: Element): number | undefined {
    const found = this.#find(field);
    return found && (found.value ?? '').length;
  }

  /** Whether a field holds `typed`, anywhere in what it held on `before`. With no `before`, it was emptied first. */
  readsBack(field: Element, typed: string, before: RawScreen | undefined): boolean {
    const { value = '', password } = this.#find(field) ?? {};
    const old = before ? (before.#find(field)?.value ?? '') : '';
    // An empty field may have passed its placeholder off as its text.
    if (password)
      return (
        value.length === old.length + typed.length || (value.length === typed.length && old.length !== typed.length)
      );
    if (typed === '') return value === old;
    if (value === typed && old !== typed) return true;
    for (let at = value.indexOf(typed); at !== -1 && at <= old.length; at = value.indexOf(typed, at + 1)) {
      if (value.slice(0, at) + value.slice(at + typed.length) === old) return true;
    }
    return false;
  }

  #find({ ref }: Element): Element | undefined {
    return this.#elements.find((element) => element.ref === ref);
  }
}
