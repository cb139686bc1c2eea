import type { Rect } from '../../../shared/geometry';
import { bottomOf, freeParts, shareOf } from '../rects';
import type { Draft } from './drafts';
import { type Outline, type Spot, takesTouch, textsOf } from './outline';

const BAR_NAME = /(tool|app|action|tab|nav|navigation|snack|title|bottom|top)_?bar|bottom_?nav|TabLayout/i;
/** Keeps the work linear. */
const MOST_BARS = 16;
/** In screen pixels. A finger cannot be trusted to hit less of a row than this. */
const THINNEST = 24;

/**
 * Lists run on under toolbars, tab bars and the system's bars. Gives each element there the part of it that shows, and
 * marks one that has to be scrolled out first. Bounds stay whole, since a bar may be clear enough to read through.
 */
export function markUnderBars(outline: Outline, drafts: Draft[], systemBars: Rect[]): void {
  const bars = outline.spots.filter((spot) => isBar(spot, outline));
  for (const [list, inside] of Map.groupBy(drafts, ({ spot }) => spot.list)) {
    if (!list) continue;
    const across = bars.filter((bar) => liesAcross(bar, list)).slice(0, MOST_BARS);
    for (const draft of inside) if (!draft.element.obscured) mark(draft, across, systemBars);
  }
}

function mark({ element, spot }: Draft, across: Spot[], systemBars: Rect[]): void {
  const clearOf = (some: Spot[]): Rect | undefined => {
    const [part] = freeParts(element.bounds, [...some.map(({ node }) => node.bounds), ...systemBars]);
    return part && part.height >= Math.min(THINNEST, element.bounds.height) ? part : undefined;
  };
  // An older dump does not say what is drawn in front, so even a bar that seems to be behind is avoided.
  const showing = clearOf(across) ?? clearOf(across.filter(({ z }) => z > spot.z));
  if (showing && showing !== element.bounds) element.showing = showing;
  if (!showing && spot.list?.node.scrollable) element.obscured = 'under bar';
}

/** A strip that holds one floating button is clear, and so no bar. */
function isBar({ node, list, start, end }: Spot, { root, spots }: Outline): boolean {
  const { width, height } = root.node.bounds;
  if (list?.node.collection || node.bounds.width < 0.85 * width || node.bounds.height > height / 4) return false;
  const parts = spots.slice(start, end).filter((part) => takesTouch(part.node) || textsOf(part.node).length > 0);
  const places = new Set(parts.map((part) => Math.floor((4 * part.node.bounds.x) / width)));
  return places.size > 1 || (parts.length > 0 && BAR_NAME.test(`${node.type} ${node.id}`));
}

/** At the top or the bottom of a list that it is no part of. */
function liesAcross(bar: Spot, list: Spot): boolean {
  if (bar.start < list.end && list.start < bar.end) return false;
  const [own, whole] = [bar.node.bounds, list.node.bounds];
  const fromEnd = Math.min(own.y - whole.y, bottomOf(whole) - bottomOf(own));
  const share = shareOf(own, whole);
  return fromEnd < whole.height / 10 && share > 0 && share < 0.5;
}
