import { fold } from '../../../shared/fold';
import { centreOf, contains, intersection } from '../../../shared/geometry';
import { digest } from '../digest';
import type { Element, Hole, PicturedLine, Screen } from '../model';
import { shareOf, wholeOf } from '../rects';
import { tidy, timeless } from '../wording';
import type { Refs } from './refs';

const NOTE = 'The lines marked "from picture" were read from the pixels. They may be misread, and some may be missing.';

/** The same for two readings of one text, which differ in spaces, stray marks, and I for l. A number stays exact. */
export function gistOf(text: string): string {
  return (fold(text).match(/[\p{L}\p{N}\p{Sc}%]|[.,:-](?=\d)/gu) ?? []).join('').replaceAll('i', 'l');
}

/** A screen with no tree is one hole. */
export function holesOf({ holes, state }: Screen): Hole[] {
  return holes ?? [{ kind: 'screen', bounds: wholeOf(state.size), app: state.app }];
}

/** Adds an element for each line that lies in one of the holes that were `read`, and that the tree does not describe. */
export function withPicturedLines(screen: Screen, read: Hole[], lines: PicturedLine[], refs: Refs): Screen {
  const placed = lines.flatMap((line) => {
    const hole = read.find(({ bounds }) => contains(bounds, centreOf(line.bounds)));
    const bounds = hole && intersection(hole.bounds, line.bounds);
    if (!bounds || gistOf(line.text) === '' || isDescribed(line, hole, screen)) return [];
    return { hole, element: elementOf({ ...line, bounds }, hole, screen) };
  });
  const elements = placed.map(({ element }) => element);
  giveRefs(elements, screen.state.activity, refs);

  const layers = [...screen.layers];
  for (const { bounds, ref } of elements) {
    const under = layers.findIndex((layer) => contains(layer.bounds, centreOf(bounds)));
    layers.splice(under < 0 ? layers.length : under, 0, { kind: 'control', bounds, ref });
  }
  // A canvas may well hold no text. Any other hole that gives none may be loading, or in a script that is not read.
  const isRead = (hole: Hole): boolean =>
    read.includes(hole) &&
    (hole.kind === 'canvas' ||
      elements.some(({ pictured, bounds }) => pictured === 'legible' && contains(hole.bounds, centreOf(bounds))));
  const holes = screen.holes ?? (elements.length > 0 ? read : undefined);
  return {
    ...screen,
    elements: [...screen.elements, ...elements],
    layers,
    gaps: elements.length > 0 ? [...screen.gaps, NOTE] : screen.gaps,
    holes: holes?.map((hole) => ({ ...hole, isRead: isRead(hole) })),
  };
}

/** A described control may float over a hole, and described text may show through a clear window. */
function isDescribed({ text, bounds }: PicturedLine, hole: Hole, { layers, elements }: Screen): boolean {
  const centre = centreOf(bounds);
  const front = layers.find((layer) => contains(layer.bounds, centre));
  if (front?.kind === 'control' || front?.kind === 'keyboard') return true;
  if (front?.kind === 'content' && shareOf(front.bounds, hole.bounds) < 0.9) return true;
  return elements.some(
    (element) =>
      !element.obscured &&
      contains(element.bounds, centre) &&
      element.labels.some((own) => gistOf(own) === gistOf(text)),
  );
}

function elementOf({ text, bounds, isLegible }: PicturedLine, hole: Hole, { state }: Screen): Element {
  // A window of the screen's size may be clear, and then takes the touch for words that are not its own.
  const mayBeClear = hole.kind === 'window' && shareOf(hole.bounds, wholeOf(state.size)) >= 0.8;
  const label = tidy(text);
  return {
    ref: '',
    identity: '',
    role: 'text',
    type: '',
    app: hole.app ?? '',
    id: '',
    label,
    labels: [label],
    bounds,
    control: false,
    row: false,
    scrollable: false,
    enabled: true,
    focused: false,
    selected: false,
    password: false,
    pictured: isLegible && !mayBeClear ? 'legible' : 'doubtful',
  };
}

/** A line is known by its words, since its box shifts between readings. Twins are known by the lines around them. */
function giveRefs(elements: Element[], activity: string | undefined, refs: Refs): void {
  const gists = elements.map(({ label }) => gistOf(timeless(label)));
  const taken = new Map<string, number>();
  elements.forEach((element, at) => {
    const hasTwin = gists.some((gist, other) => other !== at && gist === gists[at]);
    const name = digest('pictured', activity, element.app, gists[at], hasTwin && [gists[at - 1], gists[at + 1]]);
    const copies = taken.get(name) ?? 0;
    taken.set(name, copies + 1);
    element.identity = `${name}+${copies}`;
    element.ref = refs.refFor(element.identity);
  });
}
