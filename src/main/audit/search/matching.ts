import { fold } from '../../../shared/fold';
import type { Entry, EntryDetail, Facets, Page, Query } from '../../../shared/timeline';
import { rowOf } from '../entry';

export const FILTERS = ['session', 'agent', 'app', 'tool', 'decision', 'status', 'effect'] as const;

export const DEFAULT_PAGE = 50;
const EXCERPT_LENGTH = 160;

/** Words, and phrases in balanced quotes. No other character means anything. */
export function termsOf(text = ''): string[] {
  const found = fold(text.toWellFormed()).matchAll(/"([^"]*[^" ][^"]*)"|\S+/g);
  return [...new Set(Array.from(found, ([word, phrase]) => phrase?.trim() ?? word))];
}

export function leaves(value: unknown): unknown[] {
  return typeof value === 'object' && value !== null ? Object.values(value).flatMap(leaves) : [value];
}

/** The texts that a search looks through. The first that matches gives the excerpt. */
export function searchableTexts(entry: EntryDetail): string[] {
  const texts = [
    // Stored indexes hold only the tool of an action whose content is gone.
    entry.contentGone && entry.kind === 'action' ? entry.tool : entry.summary,
    ...entry.notes.map((note) => note.text),
    entry.claim,
    ...entry.details.map((fact) => fact.value),
    ...leaves(entry.arguments),
    entry.target?.label,
    entry.target?.id,
    entry.ruling?.message,
    ...entry.reasons,
    ...(entry.card?.binds.map((fact) => fact.value) ?? []),
    ...leaves([entry.card?.warnings, entry.card?.changes]),
    // An outcome that is only inferred is not in the index.
    entry.finishedAt === undefined ? undefined : entry.message,
    entry.withdrawn && 'Withdrawn',
    entry.screenBefore,
    entry.screenAfter,
    entry.tool,
    entry.agent,
    entry.key,
    entry.app,
    entry.approver,
  ];
  return texts.filter((text) => typeof text === 'string');
}

/** Where in `text` the character is that stands at `place` once it is folded, since folding changes lengths. */
function placeBeforeFolding(text: string, place: number): number {
  let [low, high] = [0, text.length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (fold(text.slice(0, middle + 1)).length > place) high = middle;
    else low = middle + 1;
  }
  return low;
}

/** The lines that hold `term`, joined: one, unless it is a phrase that runs over a line break. */
function lineHolding(text: string, term: string): string {
  const lines = text.split('\n');
  const folded = lines.map(fold);
  const single = lines[folded.findIndex((line) => line.includes(term))];
  if (single !== undefined) return single;
  const place = folded.filter(Boolean).join(' ').indexOf(term);
  let end = 0;
  const touched = lines.filter((_, index) => {
    const start = end;
    if (folded[index]) end += folded[index].length + 1;
    return end > Math.max(start, place) && start < place + term.length;
  });
  return touched.map((line) => line.trim()).join(' ');
}

function excerptOf(text: string, term: string): string {
  const line = lineHolding(text, term);
  const start = Math.max(0, placeBeforeFolding(line, fold(line).indexOf(term)) - EXCERPT_LENGTH / 4);
  const cut = line.slice(start, start + EXCERPT_LENGTH).toWellFormed();
  return `${start > 0 ? '…' : ''}${cut.trim()}${start + EXCERPT_LENGTH < line.length ? '…' : ''}`;
}

function passesFilters(entry: Entry, query: Query): boolean {
  if (query.actionsOnly && entry.kind !== 'action') return false;
  if (query.task !== undefined && entry.task !== query.task) return false;
  if (entry.at < (query.from ?? entry.at) || (query.to !== undefined && entry.at >= query.to)) return false;
  return FILTERS.every((name) => query[name] === undefined || query[name] === entry[name]);
}

/** Returns the entry's row if it matches. This alone decides what a query finds: the index only proposes. */
export function matcher(query: Query): (entry: EntryDetail) => Entry | undefined {
  const terms = termsOf(query.text);
  return (entry) => {
    if (!passesFilters(entry, query)) return undefined;
    const texts = searchableTexts(entry);
    const folded: string[] = [];
    const holds = (index: number, term: string): boolean => {
      folded[index] ??= fold(texts[index] as string);
      return folded[index].includes(term);
    };
    let excerpt: string | undefined;
    for (const term of terms) {
      const place = texts.findIndex((_, index) => holds(index, term));
      if (place < 0) return undefined;
      if (place > 0) excerpt ??= excerptOf(texts[place] as string, term);
    }
    return { ...rowOf(entry), excerpt };
  };
}

/** `candidates` come newest first, each with the cursor that goes on after it. `maxMisses` cuts a page short. */
export function pageOf(candidates: Iterable<[number, EntryDetail]>, query: Query, maxMisses = Infinity): Page {
  const match = matcher(query);
  const entries: Entry[] = [];
  let misses = 0;
  for (const [cursor, candidate] of candidates) {
    const entry = match(candidate);
    if (entry) entries.push(entry);
    else misses += 1;
    if (entries.length === (query.limit ?? DEFAULT_PAGE) || misses === maxMisses) return { entries, next: cursor };
  }
  return { entries };
}

export function facetsOf(entries: Pick<Entry, 'agent' | 'app' | 'tool'>[]): Facets {
  const values = (name: 'agent' | 'app' | 'tool'): string[] =>
    [...new Set(entries.flatMap((entry) => entry[name] || []))].sort();
  return { agents: values('agent'), apps: values('app'), tools: values('tool') };
}
