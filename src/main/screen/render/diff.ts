import type { Element, Screen } from '../model';
import { linesOf, wordsOf } from './line';
import { notesOn, renderSnapshot } from './text';

/** What an agent that knows `before` needs in order to know `after`. An element that only moved has not changed. */
export function renderChange(before: Screen, after: Screen): string {
  const known = new Map(before.elements.map((element) => [element.ref, wordsOf(element).join(' ')]));
  const present = new Set(after.elements.map(({ ref }) => ref));
  const marked = (mark: string, element: Element, screen: Screen): string[] =>
    linesOf(element, screen.state.size).map((line) => `${mark} ${line}`);
  const lines = [
    ...changedNotes(before, after),
    ...before.elements.flatMap((element) => (present.has(element.ref) ? [] : marked('-', element, before))),
    ...after.elements.flatMap((element) => {
      const old = known.get(element.ref);
      return old === wordsOf(element).join(' ') ? [] : marked(old === undefined ? '+' : '~', element, after);
    }),
  ];
  if (lines.length === 0) return '';
  const change = ['Changed (+ new, - gone, ~ different):', ...lines].join('\n');
  const whole = firstPage(after);
  return change.length < whole.length ? change : whole;
}

function changedNotes(before: Screen, after: Screen): string[] {
  const old = notesOn(before);
  const closed = before.dialog && !after.dialog ? ['The dialog has closed.'] : [];
  return [...closed, ...notesOn(after).filter((note) => !old.includes(note))];
}

function firstPage(screen: Screen): string {
  const { text, pages } = renderSnapshot(screen);
  return pages > 1 ? `${text}\nThis is page 1 of ${pages}. Call snapshot with page for the rest.` : text;
}
