import type { Rect } from '../../../shared/geometry';
import { outlineOf, type Spot, textsOf } from '../build/outline';
import type { Element, Screen } from '../model';
import { shareOf, wholeOf } from '../rects';
import { isSystemWindow, type UiNode, type UiTree } from '../tree';
import { tidy } from '../wording';

/** A node that is in view. A flow's selectors match these, since an element folds away the ids inside it. */
export interface ShownNode
  extends Pick<UiNode, 'id' | 'role' | 'clickable' | 'enabled' | 'focused' | 'selected' | 'checked'> {
  /** Its text, hint and description, less any that is masked. */
  texts: string[];
  /** The same, without a field's content. */
  names: string[];
  bounds: Rect;
  parent?: ShownNode;
  /** The element that it is, or is part of. */
  element?: Element;
  /** Whether it stands in something that scrolls. */
  scrolls: boolean;
}

const keyOf = ({ x, y, width, height }: Rect): string => `${x},${y},${width},${height}`;

/** In the order of the tree. `screen` is the one built from `tree`, after masking, and `hide` masks a text of it. */
export function shownNodes(
  tree: UiTree | undefined,
  screen: Screen,
  hide = (text: string): string => text,
): ShownNode[] {
  const elementsAt = Map.groupBy(screen.elements, ({ bounds }) => keyOf(bounds));
  const masked = screen.elements.filter((element) => element.masked || element.password);
  const whole = wholeOf(screen.state.size);
  const shown: ShownNode[] = [];
  const visit = (spot: Spot, parent: ShownNode | undefined): void => {
    const { node, visible: bounds } = spot;
    const alike = (bounds && elementsAt.get(keyOf(bounds))) || [];
    const own =
      alike.find(({ type, id }) => type === node.type && id === node.id) ?? alike.find((each) => each.control);
    const element = own ?? parent?.element;
    const inView = bounds && shareOf(whole, bounds) > 0 && element?.obscured !== 'behind dialog';
    const made = inView ? shownNode(spot, bounds, masked, hide, { parent, element }) : undefined;
    if (made) shown.push(made);
    for (const child of spot.children.toSorted((a, b) => a.z - b.z)) visit(child, made ?? parent);
  };
  for (const root of tree?.roots.filter((root) => !isSystemWindow(root)) ?? []) visit(outlineOf(root).root, undefined);
  return [...shown, ...screen.elements.filter(({ pictured }) => pictured).map(picturedNode)];
}

function picturedNode(element: Element): ShownNode {
  const { id, role, enabled, focused, selected, labels, bounds } = element;
  const names = element.masked ? [] : labels;
  return {
    id,
    role,
    clickable: false,
    enabled,
    focused,
    selected,
    texts: names,
    names,
    bounds,
    element,
    scrolls: false,
  };
}

function shownNode(
  { node, list }: Spot,
  bounds: Rect,
  masked: Element[],
  hide: (text: string) => string,
  place: Pick<ShownNode, 'parent' | 'element'>,
): ShownNode {
  const { id, role, clickable, enabled, focused, selected, checked } = node;
  const masks = masked.filter((element) => element === place.element || shareOf(element.bounds, bounds) > 0.5);
  const isShown = (text: string): boolean => masks.every(({ labels }) => labels.includes(text));
  const names = textsOf(node).filter(isShown).map(hide);
  const content = role === 'field' && node.text !== '' && masks.length === 0 ? [tidy(hide(node.text))] : [];
  const scrolls = list?.node.scrollable ?? false;
  const texts = [...content, ...names];
  return { id, role, clickable, enabled, focused, selected, checked, texts, names, bounds, scrolls, ...place };
}

/** An Android id without its package. */
export function shortId(id: string): string {
  return id.slice(id.lastIndexOf('/') + 1);
}

/** Those that pass `test` and hold no other that does. */
export function deepest(nodes: ShownNode[], test: (node: ShownNode) => boolean): ShownNode[] {
  const passing = nodes.filter(test);
  const holders = new Set<ShownNode>();
  for (const node of passing) for (let up = node.parent; up && !holders.has(up); up = up.parent) holders.add(up);
  return passing.filter((node) => !holders.has(node));
}

/** The order that an index counts in: from the top, then from the left. */
export function byPosition(nodes: ShownNode[]): ShownNode[] {
  return nodes.toSorted((a, b) => a.bounds.y - b.bounds.y || a.bounds.x - b.bounds.x);
}
