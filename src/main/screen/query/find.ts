import { fold } from '../../../shared/fold';
import { type Element, type Screen, TargetError } from '../model';
import { linesOf } from '../render/line';
import { quote, shorten } from '../wording';

const MOST_CANDIDATES = 10;

export function findByRef(screen: Screen, ref: string): Element {
  const wanted = /^\[?(e\d{1,12})\]?$/.exec(ref.trim())?.[1];
  if (!wanted) throw new TargetError('That is not a ref. Give one from a snapshot, such as e12.');
  const element = screen.elements.find((candidate) => candidate.ref === wanted);
  if (element) return element;
  throw new TargetError(`The ref ${wanted} is stale: its element is not on the screen now. ${nextStep(screen)}`);
}

/** A whole label beats a part of one, and a control beats a heading that reads the same. */
export function findByText(screen: Screen, text: string): Element {
  const wanted = fold(text);
  if (wanted === '') throw new TargetError('The text to look for is empty. Give a label from a snapshot.');
  // Accents may be left out, but those that are given tell words apart: "Bạn" is a friend and "Bán" sells.
  const candidates = screen.elements.filter(({ labels, value }) =>
    accentsIn(`${labels.join('')}${value ?? ''}`).includes(accentsIn(text)),
  );
  const tests: ((element: Element) => boolean)[] = [
    ({ label, labels }) => [label, ...labels, ...label.split('\n')].some((name) => fold(name) === wanted),
    ({ value = '' }) => fold(value) === wanted,
    ({ label, labels, value = '' }) => [label, labels.join(' '), value].some((name) => fold(name).includes(wanted)),
  ];
  for (const test of tests) {
    const inFront = preferring(candidates.filter(test), ({ obscured }) => obscured !== 'behind dialog');
    const controls = preferring(inFront, ({ control }) => control);
    const [found, ...others] = preferring(controls, ({ label }) => accentsIn(label) === accentsIn(text));
    if (found && others.length > 0) throw ambiguous(screen, text, [found, ...others]);
    if (found) return found;
  }
  throw new TargetError(
    `That text is not on the screen. ${nextStep(screen)}`,
    `No element reads ${quote(shorten(text, 80))}.`,
  );
}

function accentsIn(text: string): string {
  return (text.normalize('NFD').match(/[\u0300-\u036f]/g) ?? []).join('');
}

function preferring(elements: Element[], isBetter: (element: Element) => boolean): Element[] {
  return elements.some(isBetter) ? elements.filter(isBetter) : elements;
}

function nextStep(screen: Screen): string {
  return screen.gaps.length > 0
    ? 'Part of the screen could not be read: take a screenshot, then use x and y.'
    : 'Name something from the latest snapshot or reply, or swipe to bring it into view.';
}

function ambiguous(screen: Screen, text: string, candidates: Element[]): TargetError {
  const lines = candidates.slice(0, MOST_CANDIDATES).map((element) => {
    const labels = element.labels.slice(0, 4).map((label) => shorten(label, 80));
    const [line] = linesOf({ ...element, labels, value: shorten(element.value ?? '', 80) }, screen.state.size);
    return element.context ? `${line} by ${quote(shorten(element.context, 80))}` : line;
  });
  if (candidates.length > MOST_CANDIDATES) lines.push(`and ${candidates.length - MOST_CANDIDATES} more`);
  const problem = `${quote(shorten(text, 80))} is ambiguous: ${candidates.length} elements match.`;
  return new TargetError('Several elements match. Name one by its ref.', [problem, ...lines].join('\n'));
}
