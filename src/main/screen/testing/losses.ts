import { contains, intersection, type Rect } from '../../../shared/geometry';
import type { Screen } from '../model';
import { coincide } from '../rects';
import { renderSnapshot } from '../render/text';
import type { UiNode, UiTree } from '../tree';
import { quote, tidy } from '../wording';

export function wholeSnapshot(screen: Screen): string {
  const { pages } = renderSnapshot(screen);
  return Array.from({ length: pages }, (_, index) => renderSnapshot(screen, { page: index + 1 }).text).join('\n');
}

/**
 * The texts of a tree that its snapshot does not spell out, and the controls that have no line in it.
 * A clickable node is no control if those in front of it take every touch, which is tried point by point.
 */
export function lostFrom(tree: UiTree, screen: Screen): string[] {
  const snapshot = wholeSnapshot(screen);
  const listed = screen.elements.filter(({ ref }) => snapshot.includes(`[${ref}]`));
  const nodes = tree.roots.flatMap((root) => within(root)).filter(({ bounds }) => bounds.width > 0);
  const texts = nodes.flatMap((node) => [node.text, node.description, node.role === 'field' ? node.hint : '']);
  const controls = nodes.filter(
    (node) => takesTouch(node) && !listed.some(({ bounds }) => coincide(bounds, node.bounds)),
  );
  return [
    ...texts.map((text) => quote(tidy(text))).filter((text) => !snapshot.includes(text.slice(1, -1))),
    ...controls
      .filter((node) => canBeTouched(node, nodes))
      .map(({ type, bounds }) => `${type} at ${bounds.x},${bounds.y}`),
  ];
}

/** Each node, cut to the list that it scrolls in. */
function within(node: UiNode, list?: Rect): UiNode[] {
  const bounds = (list && intersection(list, node.bounds)) ?? node.bounds;
  return [
    { ...node, bounds },
    ...node.children.flatMap((child) => within(child, node.role === 'list' ? bounds : list)),
  ];
}

function takesTouch({ clickable, longClickable, role }: UiNode): boolean {
  return clickable || longClickable || role === 'field';
}

function canBeTouched(node: UiNode, nodes: UiNode[]): boolean {
  const inFront: Rect[] = nodes
    .slice(nodes.indexOf(node) + 1)
    .filter(takesTouch)
    .map(({ bounds }) => bounds);
  const { x, y, width, height } = node.bounds;
  const xs = [x, ...inFront.map((rect) => rect.x + rect.width)].filter((at) => at >= x && at < x + width);
  const ys = [y, ...inFront.map((rect) => rect.y + rect.height)].filter((at) => at >= y && at < y + height);
  return xs.some((left) => ys.some((top) => !inFront.some((rect) => contains(rect, { x: left, y: top }))));
}
