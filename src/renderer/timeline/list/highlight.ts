import { type RefObject, useEffect } from 'react';
import { fold } from '../../../shared/fold';

const NAME = 'found';
const LEAD = 12;

const GRAPHEMES = new Intl.Segmenter();

function patternOf(text: string): RegExp | undefined {
  const words = fold(text).match(/[^\s"]+/g);
  return words ? new RegExp(words.map((word) => RegExp.escape(word)).join('|'), 'gu') : undefined;
}

/** Where each match starts and ends in the text as it is shown, which folding makes longer or shorter. */
function placesIn(text: string, pattern: RegExp): [start: number, end: number][] {
  let folded = '';
  const sources: Intl.SegmentData[] = [];
  for (const source of GRAPHEMES.segment(text)) {
    folded += source.segment.trim() === '' ? ' ' : fold(source.segment);
    while (sources.length < folded.length) sources.push(source);
  }
  return Array.from(folded.matchAll(pattern), ({ 0: match, index }) => {
    const [first, last] = [sources[index], sources[index + match.length - 1]] as [Intl.SegmentData, Intl.SegmentData];
    return [first.index, last.index + last.segment.length];
  });
}

/** Drops the start of an excerpt, so that what was found is within a row's width. */
export function fromMatch(excerpt: string, text: string): string {
  const pattern = patternOf(text);
  const before = [...excerpt.slice(0, (pattern && placesIn(excerpt, pattern)[0]?.[0]) ?? 0)];
  return before.length > LEAD ? `…${excerpt.slice(before.slice(0, -LEAD).join('').length)}` : excerpt;
}

function* matchesIn(root: Element, pattern: RegExp): Generator<Range> {
  for (const element of root.querySelectorAll('[role="option"] [data-searched]')) {
    const walker = document.createTreeWalker(element, NodeFilter.SHOW_TEXT);
    for (let node = walker.nextNode(); node; node = walker.nextNode()) {
      for (const [start, end] of placesIn(node.nodeValue ?? '', pattern)) {
        const range = new Range();
        range.setStart(node, start);
        range.setEnd(node, end);
        yield range;
      }
    }
  }
}

/** Marks the search's words after each render. It adds no element, so letters that join still do. */
export function useHighlight(list: RefObject<Element | null>, text: string): void {
  useEffect(() => {
    const pattern = patternOf(text);
    if (!pattern || !list.current) return;
    CSS.highlights.set(NAME, new Highlight(...matchesIn(list.current, pattern)));
    return () => void CSS.highlights.delete(NAME);
  });
}
