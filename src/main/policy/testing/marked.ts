import { findPrivate } from '../privacy/find';

/** In a marked text, each private value stands between ⟦ and ⟧. */
export function unmarked(texts: string[]): string[] {
  return texts.map((text) => text.replace(/[⟦⟧]/g, ''));
}

/** The texts with marks around what `findPrivate` finds in them. */
export function marked(texts: string[]): string[] {
  const result = [...texts];
  for (const { text, start, end } of findPrivate(texts).reverse()) {
    const was = result[text] ?? '';
    result[text] = `${was.slice(0, start)}⟦${was.slice(start, end)}⟧${was.slice(end)}`;
  }
  return result;
}

/** Whether a letter or digit of a marked value is left readable, and whether any other is hidden. */
export function mistakesIn(expected: string[]): { missed: boolean; needless: boolean } {
  const hiddenIn = (texts: string[]): boolean[] =>
    texts
      .join('\n')
      .split(/[⟦⟧]/)
      .flatMap((part, index) => (part.match(/[\p{L}\p{N}]/gu) ?? []).map(() => index % 2 === 1));
  const [wanted, got] = [hiddenIn(expected), hiddenIn(marked(unmarked(expected)))];
  return { missed: wanted.some((is, at) => is && !got[at]), needless: got.some((is, at) => is && !wanted[at]) };
}
