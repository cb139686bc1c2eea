import type { Observation } from '../../observe/observer';
import { matchWordings, type WordingTest } from '../../observe/wording-test';
import { byPosition, deepest, type ShownNode } from '../../screen/query/nodes';
import { type Selector, SIDES, STATES } from '../format/selector';

type Test = (node: ShownNode) => boolean;

const IS_ON_SIDE: Record<(typeof SIDES)[number], (node: ShownNode, other: ShownNode) => boolean> = {
  below: (node, other) => node.bounds.y > other.bounds.y,
  above: (node, other) => node.bounds.y < other.bounds.y,
  leftOf: (node, other) => node.bounds.x < other.bounds.x,
  rightOf: (node, other) => node.bounds.x > other.bounds.x,
};
/** How far from 1 the ratio of a square's sides may be. */
const SQUARENESS = 0.03;

export interface Rules {
  /** Hidden text is never tried, since an agent may have chosen the selector. */
  guarded: boolean;
  trimmed: boolean;
  /** Gives the pattern that stands for a selector's text. */
  patternFor?(text: string): string;
}

export function isWithin(node: ShownNode | undefined, around: ShownNode): boolean {
  return node !== undefined && (node === around || isWithin(node.parent, around));
}

/** Finds nodes on one screen as Maestro does. */
export class Selection {
  readonly nodes: ShownNode[];
  /** Whether a node with hidden text was left untried, and could have matched. */
  touchedHidden = false;

  readonly #observation: Observation;
  readonly #rules: Rules;
  readonly #passing = new Map<string, Set<ShownNode>>();

  constructor(observation: Observation, rules: Rules) {
    this.nodes = observation.nodes();
    this.#observation = observation;
    this.#rules = rules;
  }

  /** The best first: the one at `index`, or else those that are clickable, in the order of the tree. */
  find(selector: Selector): ShownNode[] {
    if (!selector.childOf) return this.#among(this.nodes, selector);
    const [parent] = this.find(selector.childOf);
    return parent
      ? this.#among(
          this.nodes.filter((node) => isWithin(node, parent)),
          selector,
        )
      : [];
  }

  #among(nodes: ShownNode[], selector: Selector): ShownNode[] {
    const { index, containsChild, containsDescendants = [] } = selector;
    const own = this.#ownTest(selector);
    let found = own ? deepest(nodes, own) : nodes;
    for (const side of SIDES) {
      const others = selector[side] && this.#among(nodes, selector[side]);
      if (others) found = found.filter((node) => others.some((other) => IS_ON_SIDE[side](node, other)));
    }
    const children = containsChild && this.#among(nodes, containsChild);
    if (children) found = found.filter((node) => children.some(({ parent }) => parent === node));
    for (const inner of containsDescendants) {
      const inside = (node: ShownNode): ShownNode[] => nodes.filter(({ parent }) => isWithin(parent, node));
      found = found.filter((node) => this.#among(inside(node), inner).length > 0);
    }
    if (index !== undefined) return [byPosition(found).at(index)].flatMap((node) => node ?? []);
    return found.toSorted((a, b) => Number(b.clickable) - Number(a.clickable));
  }

  /** Of what a node is by itself. Absent if the selector says nothing of that. */
  #ownTest(selector: Selector): Test | undefined {
    const { text, id, tolerance = 0, traits = [] } = selector;
    const { trimmed, patternFor = String } = this.#rules;
    const tests: (Test | false)[] = [
      ...STATES.map(
        (state) => selector[state] !== undefined && ((node: ShownNode) => (node[state] ?? false) === selector[state]),
      ),
      ...(['width', 'height'] as const).map(
        (side) =>
          selector[side] !== undefined &&
          (({ bounds }: ShownNode) => Math.abs(bounds[side] - (selector[side] ?? 0)) <= tolerance),
      ),
      traits.includes('square') && (({ bounds }) => Math.abs(1 - bounds.width / bounds.height) < SQUARENESS),
      // These come last, so that hidden text is touched only in a node that fits in every other way.
      id !== undefined && this.#wordingTest({ of: 'id', pattern: id }),
      text !== undefined && this.#wordingTest({ of: 'text', pattern: patternFor(text), trimmed }),
      ...traits.map((trait) => trait !== 'square' && this.#wordingTest({ of: 'length', long: trait === 'long-text' })),
    ];
    const used = tests.filter((test) => test !== false);
    return used.length > 0 ? (node) => used.every((test) => test(node)) : undefined;
  }

  #wordingTest(test: WordingTest): Test {
    const { guarded } = this.#rules;
    const key = JSON.stringify(test);
    const passing = this.#passing.get(key) ?? this.#nodesPassing(test);
    this.#passing.set(key, passing);
    return (node) => {
      if (guarded && !passing.has(node) && node.hides[test.of === 'id' ? 'id' : 'texts']) this.touchedHidden = true;
      return passing.has(node);
    };
  }

  #nodesPassing(test: WordingTest): Set<ShownNode> {
    const passes = this.#rules.guarded
      ? matchWordings(
          test,
          this.nodes.map(({ open, hides }) => (hides.texts ? { ...open, texts: open.texts.filter(Boolean) } : open)),
        )
      : this.#observation.raw.nodesPassing(test);
    return new Set(this.nodes.filter((_, at) => passes[at]));
  }
}
