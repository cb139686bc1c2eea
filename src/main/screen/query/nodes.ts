import type { Rect } from '../../../shared/geometry';
import { outlineOf, type Spot, textsOf } from '../build/outline';
import { isMasked } from '../mask';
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
  /** Its wording with all that is hidden left out, and which parts lack something. */
  open: Wording;
  hides: Record<keyof Wording, boolean>;
  bounds: Rect;
  parent?: ShownNode;
  /** The element that it is, or is part of. */
  element?: Element;
  /** Whether it stands in something that scrolls. */
  scrolls: boolean;
}

/** What a selector is tried on. Its texts are a node's text, hint and description, with their spaces. */
export interface Wording {
  id: string;
  texts: string[];
}

interface Place {
  spot: Spot;
  bounds: Rect;
  around?: Place;
  element?: Element;
}

const keyOf = ({ x, y, width, height }: Rect): string => `${x},${y},${width},${height}`;

function placesIn(tree: UiTree | undefined, screen: Screen): Place[] {
  const elementsAt = Map.groupBy(screen.elements, ({ bounds }) => keyOf(bounds));
  const whole = wholeOf(screen.state.size);
  const places: Place[] = [];
  const visit = (spot: Spot, around: Place | undefined): void => {
    const { node, visible: bounds } = spot;
    const alike = (bounds && elementsAt.get(keyOf(bounds))) || [];
    const own =
      alike.find(({ type, id }) => type === node.type && id === node.id) ?? alike.find((each) => each.control);
    const element = own ?? around?.element;
    const inView = bounds && shareOf(whole, bounds) > 0 && element?.obscured !== 'behind dialog';
    const place = inView ? { spot, bounds, around, element } : undefined;
    if (place) places.push(place);
    for (const child of spot.children.toSorted((a, b) => a.z - b.z)) visit(child, place ?? around);
  };
  for (const root of tree?.roots.filter((root) => !isSystemWindow(root)) ?? []) visit(outlineOf(root).root, undefined);
  return places;
}

/** In the order of the tree. `screen` is the one built from `tree`, after masking, and `hide` masks a text of it. */
export function shownNodes(
  tree: UiTree | undefined,
  screen: Screen,
  hide = (text: string): string => text,
): ShownNode[] {
  const masked = screen.elements.filter((element) => element.masked || element.password);
  const shown = new Map<Place | undefined, ShownNode>();
  for (const place of placesIn(tree, screen)) shown.set(place, shownNode(place, masked, hide, shown.get(place.around)));
  return [...shown.values(), ...screen.elements.filter(({ pictured }) => pictured).map(picturedNode)];
}

/** One for each of `shownNodes`, with nothing masked. `pictured` are the lines read from the picture, also unmasked. */
export function trueWordings(tree: UiTree | undefined, screen: Screen, pictured: Element[]): Wording[] {
  return [
    ...placesIn(tree, screen).map(({ spot: { node } }) => ({
      id: node.id,
      texts: [node.text, node.hint, node.description],
    })),
    ...pictured.map(({ id, labels }) => ({ id, texts: labels })),
  ];
}

function picturedNode(element: Element): ShownNode {
  const { id, role, enabled, focused, selected, labels, bounds } = element;
  const names = element.masked ? [] : labels;
  const open = labels.filter((label) => !isMasked(label));
  return {
    id,
    role,
    clickable: false,
    enabled,
    focused,
    selected,
    texts: names,
    names,
    open: { id, texts: open },
    hides: { id: false, texts: open.length < labels.length },
    bounds,
    element,
    scrolls: false,
  };
}

function shownNode(
  { spot: { node, list }, bounds, element }: Place,
  masked: Element[],
  hide: (text: string) => string,
  parent: ShownNode | undefined,
): ShownNode {
  const { id, role, clickable, enabled, focused, selected, checked } = node;
  const masks = masked.filter((each) => each === element || shareOf(each.bounds, bounds) > 0.5);
  const isShown = (text: string): boolean => masks.every(({ labels }) => labels.includes(text));
  const names = textsOf(node).filter(isShown).map(hide);
  const content = role === 'field' && node.text !== '' && masks.length === 0 ? [tidy(hide(node.text))] : [];
  const scrolls = list?.node.scrollable ?? false;
  const texts = [...content, ...names];

  // A password field's bullets say no more than its length, which a snapshot gives too.
  const isBullets = (text: string): boolean => node.password && /^[•●*]+$/.test(text);
  const isOpen = (text: string): boolean =>
    text === '' || isBullets(text) || (isShown(tidy(text)) && [text, tidy(text)].every((form) => hide(form) === form));
  const written = [node.text, node.hint, node.description];
  const open = { id: hide(id) === id ? id : '', texts: written.map((text) => (isOpen(text) ? text : '')) };
  const hides = { id: open.id !== id, texts: written.some((text, at) => text !== open.texts[at]) };
  const traits = { role, clickable, enabled, focused, selected, checked };
  return { id, ...traits, texts, names, open, hides, bounds, scrolls, parent, element };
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
