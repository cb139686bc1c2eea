import { intersection, type Rect } from '../../../shared/geometry';
import type { Hole } from '../model';
import { freeParts, shareOf } from '../rects';
import { type Draft, hasPlainRole } from './drafts';
import type { Spot } from './outline';

/** Views that exist to be drawn on, as by a game, a map or a video. */
const SURFACE = /(?:Surface|Texture)View$/;
/** An empty one of these draws nothing. */
const CONTAINER = /(?:Layout|ViewGroup|Container|ContainerView)$/;
/** The share of the screen that has to be free of described content. Any other view may be a page's plain background. */
const LEAST_FREE = { surface: 0.25, other: 0.5 };

/** The large views among `spots` on which the tree describes nothing. */
export function canvasesIn(spots: Spot[], drafts: Draft[], screen: Rect): Hole[] {
  return spots.flatMap((spot) => {
    const { node, visible } = spot;
    if (node.children.length > 0 || node.text !== '' || !hasPlainRole(node)) return [];
    const least = SURFACE.test(node.type) ? LEAST_FREE.surface : LEAST_FREE.other;
    const bounds = visible && intersection(visible, screen);
    if (!bounds || shareOf(bounds, screen) <= least || CONTAINER.test(node.type)) return [];
    if (node.role === 'image' && node.description !== '') return [];
    const described = drafts
      .filter(({ element }) => element.label !== '' || element.control)
      .filter(({ element }) => shareOf(element.bounds, bounds) < 0.9)
      .map(({ element }) => element.bounds);
    const isFree = freeParts(bounds, described).some((part) => shareOf(part, screen) > least);
    return isFree ? { kind: 'canvas', bounds, app: node.app || undefined } : [];
  });
}
