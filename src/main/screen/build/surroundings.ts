import type { Rect } from '../../../shared/geometry';
import { areLevel, bottomOf } from '../rects';
import { distinct } from '../wording';
import type { Draft } from './drafts';
import type { Spot } from './outline';

/** Enough to tell rows apart. It also keeps the work linear in a row of any size. */
const MOST_NEIGHBOURS = 24;

/** Finds the texts that stand with an element, which say what a "Delete" would delete. */
export class Surroundings {
  readonly #drafts: Draft[];
  readonly #tallestGroup: number;

  constructor(drafts: Draft[], screen: Rect) {
    this.#drafts = drafts;
    this.#tallestGroup = screen.height / 4;
  }

  /** The other texts of its row, or else of the smallest group that has any, or else those level with it. */
  of(draft: Draft): string[] {
    const { item, list } = draft.spot;
    if (item && (list?.node.collection || this.#isSmall(item))) {
      const texts = this.within(item, draft);
      if (texts.length > 0 || list?.node.collection) return texts;
    }
    for (let group = draft.spot.parent; group && this.#isSmall(group); group = group.parent) {
      if (group === list) break;
      const texts = this.within(group, draft, isContent);
      if (texts.length > 0) return texts;
    }
    return this.#level(draft);
  }

  within(group: Spot, draft: Draft, counts: (other: Draft) => boolean = () => true): string[] {
    const first = this.#indexOf(group);
    const inside = this.#drafts.slice(first, first + MOST_NEIGHBOURS).filter(({ spot }) => spot.start < group.end);
    return namesOf(inside.filter((other) => other !== draft && counts(other)));
  }

  /** A row that the edge of its list has cut short lacks some texts, so the row next to it says which one it is. */
  nextToCutRow(draft: Draft): string[] {
    const { item, list } = draft.spot;
    const rows = item?.parent?.children ?? [];
    if (!item || !list?.node.scrollable) return [];
    const [own, edges] = [item.node.bounds, list.node.bounds];
    const atTop = item === rows[0] && own.y <= edges.y;
    const atBottom = item === rows.at(-1) && bottomOf(own) >= bottomOf(edges);
    const next = atTop ? rows[1] : atBottom ? rows.at(-2) : undefined;
    if (!next || own.height >= next.node.bounds.height || item.end - item.start >= next.end - next.start) return [];
    return this.within(next, draft);
  }

  /** The nearest text ahead of it, such as the caption over a field. */
  before(draft: Draft): string[] {
    const index = this.#indexOf(draft.spot);
    const caption = this.#drafts.slice(Math.max(0, index - MOST_NEIGHBOURS), index).findLast(isContent);
    return caption ? namesOf([caption]) : [];
  }

  /** Compose and Flutter often leave out the node that would group a row. */
  #level(draft: Draft): string[] {
    const index = this.#indexOf(draft.spot);
    const { bounds } = draft.element;
    const beside = ({ spot, element }: Draft): boolean =>
      spot !== draft.spot && spot.list === draft.spot.list && this.#isSmall(spot) && areLevel(element.bounds, bounds);
    if (!this.#isSmall(draft.spot)) return [];
    return namesOf(
      this.#drafts
        .slice(Math.max(0, index - 6), index + 6)
        .filter(beside)
        .filter(isContent),
    );
  }

  #isSmall(spot: Spot): boolean {
    return spot.node.bounds.height <= this.#tallestGroup;
  }

  /** The first draft at or after a spot. */
  #indexOf(spot: Spot): number {
    let [low, high] = [0, this.#drafts.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if ((this.#drafts[middle]?.spot.start ?? 0) < spot.start) low = middle + 1;
      else high = middle;
    }
    return low;
  }
}

function isContent({ element, spot }: Draft): boolean {
  if (element.label === '' || element.role === 'field') return false;
  return !element.control || element.row || spot.holdsControls;
}

function namesOf(drafts: Draft[]): string[] {
  return distinct(drafts.flatMap((draft) => (draft.element.role === 'field' ? [] : ownNames(draft))));
}

function ownNames({ element, stateText }: Draft): string[] {
  return element.labels.slice(0, MOST_NEIGHBOURS).filter((text) => text !== stateText);
}
