import { contains, intersection, type Point, type Rect } from '../../../shared/geometry';
import type { Element, Layer, Screen } from '../model';
import { shareOf } from '../rects';
import type { PhoneWindow } from '../tree';
import { type Draft, hasPlainRole } from './drafts';
import { type Outline, takesTouch } from './outline';

const MOST_SIBLINGS = 16;

/** The layers of one window, from front to back. */
export function layersOf({ root, spots }: Outline, drafts: Draft[], screen: Rect): Layer[] {
  const draftAt = new Map(drafts.map((draft) => [draft.receiver ?? draft.spot, draft]));
  return spots
    .toSorted((a, b) => b.z - a.z)
    .flatMap((spot) => {
      const draft = draftAt.get(spot);
      const layer = draft && spot.visible && layerOf(draft, screen);
      const layers = layer ? [layer] : [];
      return spot === root || spot.node.dialog ? [...layers, { kind: 'floor', bounds: spot.node.bounds }] : layers;
    });
}

function layerOf(draft: Draft, screen: Rect): Layer | undefined {
  const { bounds, ref } = draft.element;
  if (mayBeBackground(draft)) return { kind: 'opaque', bounds };
  const kind = layerKind(draft, screen);
  return kind && { kind, bounds, ref };
}

/** A list is no layer: where the order of drawing is not reported, it often seems to lie over its own app bar. */
function layerKind(draft: Draft, screen: Rect): Layer['kind'] | undefined {
  const { element, spot } = draft;
  if (element.role === 'web') return 'floor';
  if (element.role === 'list') return undefined;
  if (draft.backdrop && draft.receiver && hasPlainRole(element)) return 'opaque';
  if (!isCanvas(draft, screen)) return draft.receiver ? 'control' : 'content';
  return draft.receiver || spot.node.type.endsWith('SurfaceView') ? 'opaque' : undefined;
}

/** An older dump does not say what is drawn in front, and a picture around a row of icons rarely is. */
function mayBeBackground({ element, spot }: Draft): boolean {
  if (element.role !== 'image' || element.label !== '' || !element.control) return false;
  const siblings = spot.parent?.children.slice(0, MOST_SIBLINGS) ?? [];
  const under = siblings.filter(
    ({ node, z }) => z < spot.z && takesTouch(node) && shareOf(element.bounds, node.bounds) === 1,
  );
  return under.length > 1;
}

/** A map or a game: whatever it calls itself, that says nothing of what is at one point of it. */
function isCanvas({ element, spot: { node } }: Draft, screen: Rect): boolean {
  return hasPlainRole(element) && node.children.length === 0 && node.text === '' && shareOf(node.bounds, screen) > 0.5;
}

/** The layers of the windows that the tree does not describe. */
export function windowLayers(missing: PhoneWindow[], screen: Rect): Layer[] {
  const layers = missing.flatMap(({ kind, bounds }): Layer[] => {
    if (bounds) return [{ kind: kind === 'keyboard' ? 'keyboard' : 'opaque', bounds }];
    if (kind === 'bar') return [];
    const half = Math.floor(screen.height / 2);
    return [{ kind: 'opaque', bounds: kind === 'keyboard' ? { ...screen, y: half } : screen }];
  });
  return layers.sort((a, b) => Number(b.kind === 'keyboard') - Number(a.kind === 'keyboard'));
}

export function whyObscured(element: Element, keyboards: Rect[], popUps: Rect[], screen: Rect): Element['obscured'] {
  const shown = intersection(element.bounds, screen);
  if (!shown) return 'off screen';
  const hides = (cover: Rect): boolean => shareOf(cover, shown) > 0.9;
  if (keyboards.some(hides)) return 'under keyboard';
  return popUps.some(hides) ? 'under pop-up' : undefined;
}

/** The control that takes a touch, or else the text that it lands on, or else the layer that stops it. */
export function layerAt(screen: Screen, point: Point): Layer | undefined {
  let content: Layer | undefined;
  for (const layer of screen.layers) {
    if (!contains(layer.bounds, point)) continue;
    if (layer.kind === 'content') content ??= layer;
    else return layer.kind === 'floor' ? (content ?? layer) : layer;
  }
  return content;
}

export function receiverAt(screen: Screen, point: Point): Element | undefined {
  const layer = layerAt(screen, point);
  if (layer?.kind !== 'control' && layer?.kind !== 'content') return undefined;
  return screen.elements.find(({ ref }) => ref === layer.ref);
}
