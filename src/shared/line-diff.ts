import { diffArrays } from 'diff';

export interface ChangedLine {
  sign: '-' | '+';
  text: string;
}

/** Past this many changed lines the shortest diff is slow to find, so both texts are given whole. */
const MOST_EDITS = 2000;

const linesOf = (text: string): string[] =>
  text ? text.replace(/^\ufeff|(\r\n|\n|\r)$/g, '').split(/\r\n|\n|\r/) : [];

/** The lines that went and the lines that came, in order, with no unchanged ones around them. */
export function changedLines(before: string, after: string): ChangedLine[] {
  const [was, is] = [linesOf(before), linesOf(after)];
  const parts = diffArrays(was, is, { maxEditLength: MOST_EDITS }) ?? [
    { removed: true, added: false, value: was },
    { removed: false, added: true, value: is },
  ];
  return parts
    .filter(({ added, removed }) => added || removed)
    .flatMap(({ added, value }) => value.map((text): ChangedLine => ({ sign: added ? '+' : '-', text })));
}
