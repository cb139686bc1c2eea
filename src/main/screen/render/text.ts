import { PlainError } from '../../../shared/errors';
import { fold } from '../../../shared/fold';
import { hasPlainRole } from '../build/drafts';
import type { Element, Screen } from '../model';
import { quote, shorten } from '../wording';
import { linesOf, shownId, shownLabels } from './line';

export const PAGE_CHARACTERS = 20_000;

export interface SnapshotOptions {
  /** Keeps the elements whose text, id or role holds this, in any letter case. */
  query?: string;
  /** From 1. */
  page?: number;
  /** Adds the corners of each element, in screenshot pixels. */
  bounds?: boolean;
}

export interface Snapshot {
  text: string;
  page: number;
  pages: number;
}

export function renderSnapshot(screen: Screen, { query = '', page = 1, bounds }: SnapshotOptions = {}): Snapshot {
  const wanted = fold(query);
  const elements = wanted === '' ? screen.elements : screen.elements.filter((element) => answers(element, wanted));
  const lines = elements.flatMap((element) => linesOf(element, screen.state.size, bounds));
  if (wanted !== '' && lines.length === 0) lines.push(`None of the ${screen.elements.length} elements matches.`);
  const pages = paginate([...notesOn(screen), ...lines]);
  const text = pages[page - 1];
  if (text === undefined) throw new PlainError(`There is no page ${page}: this snapshot ends at page ${pages.length}.`);
  return { text, page, pages: pages.length };
}

/** All the pages of a snapshot, as one text. */
export function renderWhole(screen: Screen): string {
  return [...notesOn(screen), ...screen.elements.flatMap((element) => linesOf(element, screen.state.size))].join('\n');
}

export function notesOn(screen: Screen): string[] {
  return screen.dialog ? ['A dialog is open.', ...screen.gaps] : screen.gaps;
}

/** Names an element within a sentence: `"Send"`, `the field "Email"`, `an unlabelled image (#share) by "Alice"`. */
export function describeElement(element: Element): string {
  const noun = hasPlainRole(element) && element.role !== 'image' ? 'control' : element.role;
  const name = shownLabels(element).join(', ');
  if (name !== '') return `${element.role === 'field' ? 'the field ' : ''}${quote(shorten(name, 120))}`;
  const id = shownId(element);
  const beside = element.context ? ` by ${quote(shorten(element.context, 60))}` : '';
  return `an unlabelled ${noun === 'web' ? 'web view' : noun}${id ? ` (#${id})` : ''}${beside}`;
}

function answers(element: Element, wanted: string): boolean {
  const texts = [
    element.label,
    element.labels.join(' '),
    element.value ?? '',
    shownId(element) ?? '',
    element.context ?? '',
  ];
  return element.role === wanted || element.ref === wanted || texts.some((text) => fold(text).includes(wanted));
}

function paginate(lines: string[]): string[] {
  const pages: string[] = [];
  let page = '';
  for (const line of lines) {
    if (page !== '' && page.length + 1 + line.length > PAGE_CHARACTERS) {
      pages.push(page);
      page = '';
    }
    page += page === '' ? line : `\n${line}`;
  }
  return [...pages, page];
}
