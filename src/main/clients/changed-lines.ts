import { type ChangedLine, changedLines } from '../../shared/line-diff';

const LONGEST_LINE = 400;
const AROUND = 30;

const hideKeys = (text: string): string => text.replace(/(ck_[0-9a-f]{8})_[0-9a-f]+/g, '$1_…');

/** In a file that is all one line, only the stretch where `line` differs from `other`. */
function differingPart(line: string, other: string): string {
  if (line.length <= LONGEST_LINE) return line;
  const shorter = Math.min(line.length, other.length);
  let head = 0;
  while (head < shorter && line[head] === other[head]) head++;
  let tail = 0;
  while (tail < shorter - head && line.at(-1 - tail) === other.at(-1 - tail)) tail++;
  const [start, end] = [Math.max(0, head - AROUND), line.length - Math.max(0, tail - AROUND)];
  return `${start > 0 ? '…' : ''}${line.slice(start, end)}${end < line.length ? '…' : ''}`;
}

/** What is shown of a change to a config. Unchanged text is left out, since it may hold another server's token. */
export function shownChanges(before: string, after: string): ChangedLine[] {
  const lines = changedLines(hideKeys(before), hideKeys(after));
  return lines.map(({ sign, text }, place) => {
    const counterpart =
      sign === '-'
        ? lines.slice(place).find((line) => line.sign === '+')
        : lines.slice(0, place).findLast((line) => line.sign === '-');
    return { sign, text: differingPart(text, counterpart?.text ?? '') };
  });
}
