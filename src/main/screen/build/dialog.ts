import type { Rect } from '../../../shared/geometry';
import { rightOf, shareOf } from '../rects';
import { type Outline, type Spot, takesTouch, textsOf } from './outline';

/** The spots of the dialog, sheet or menu that a window is or holds, in reading order. */
export function dialogIn({ root, spots }: Outline, screen: Rect): Spot[] | undefined {
  if (floats(root.node.bounds, screen)) return spots;
  const marked = spots.filter(({ node }) => node.dialog).sort((a, b) => b.z - a.z)[0];
  if (marked) {
    const { start, end } = outermostDialog(marked);
    return spots.slice(start, end);
  }
  const scrim = spots.findLast((spot) => isScrim(spot, screen));
  if (!scrim) return undefined;
  const front = spots.filter(({ z }) => z > scrim.z);
  return front.some(({ node }) => textsOf(node).length > 0) ? front : undefined;
}

function outermostDialog(spot: Spot): Spot {
  let found = spot;
  for (let above = spot.parent; above; above = above.parent) if (above.node.dialog) found = above;
  return found;
}

/** A window that only leaves room for the system's bars does not float. */
function floats(window: Rect, screen: Rect): boolean {
  if (window.width === 0) return false;
  return (
    window.y > screen.y + screen.height * 0.12 ||
    (window.x > screen.x && window.y > screen.y && rightOf(window) < rightOf(screen) && shareOf(window, screen) < 0.85)
  );
}

/** The bare sheet that Flutter and Compose lay between a page and what is in front. Its label is in any language. */
function isScrim({ node, z }: Spot, screen: Rect): boolean {
  if (node.role !== 'group' || node.children.length > 0 || node.text !== '' || !takesTouch(node)) return false;
  const share = shareOf(node.bounds, screen);
  if (node.description === '')
    return share > 0.85 && z > 1 && node.id !== '' && /scrim|outside|dim|mask/i.test(node.id);
  return node.bounds.y <= screen.y && node.bounds.width >= screen.width && share > 0.15;
}
