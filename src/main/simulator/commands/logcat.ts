import { Exit, lines, type Program, readOptions, wait } from '../shell/call';
import type { Android } from '../system/android';
import type { LogLine } from '../system/log';
import { SHELL_APP } from '../system/packages';
import { type Box, boxesIn, labelOf } from '../ui/layout';

const LEVELS = 'VDIWEFS';
const CRASH_TAGS = ['AndroidRuntime', 'DEBUG'];

function format({ time, uid, pid, level, tag, message }: LogLine, withUid: boolean): string {
  const stamp = time.toISOString().slice(5, 23).replace('T', ' ');
  const ids = [...(withUid ? [uid] : []), pid, pid].map((id) => String(id).padStart(5));
  return `${stamp} ${ids.join(' ')} ${level} ${tag.padEnd(8)}: ${message}`;
}

function passes({ tag, level }: LogLine, filters: string[]): boolean {
  const filter = filters.find((each) => each.startsWith(`${tag}:`)) ?? filters.find((each) => each.startsWith('*:'));
  return LEVELS.indexOf(level) >= LEVELS.indexOf(filter?.at(-1) ?? 'V');
}

export const logcat: Program = async ({ android, args, out, signal }) => {
  const { given, operands: filters } = readOptions(args, '-d', '-v -t -b');
  const bad = filters.find((filter) => !/^[^:]+(:[VDIWEFS])?$/.test(filter));
  if (bad) throw new Exit(1, `logcat: Invalid filter expression '${bad}'.`);
  const buffer = given.get('-b') === 'crash' ? 'crash' : 'main';
  const withUid = args.some((arg) => arg.split(',').includes('uid'));
  // As on a phone, the count is taken before the filters are applied.
  const shown = android.log.lines
    .filter((line) => buffer === 'main' || CRASH_TAGS.includes(line.tag))
    .slice(-Number(given.get('-t') ?? 0))
    .filter((line) => passes(line, filters));
  if (shown.length > 0) out(lines(`--------- beginning of ${buffer}`, ...shown.map((line) => format(line, withUid))));
  if (!given.has('-d') && !given.has('-t')) await wait(Infinity, signal);
  return '';
};

/** `uiautomator dump` logs each node that it leaves out for being out of sight, with its text. */
export function logInvisibleNodes(android: Android, root: Box): void {
  const skipped = boxesIn(root)
    .flatMap(
      ({ view, children }) => view.children?.filter((child) => children.every((box) => box.view !== child)) ?? [],
    )
    .map((view) => `Skipping invisible child: className: ${view.type}; text: ${labelOf(view)}; visible: false`);
  if (skipped.length > 0) android.logAs(SHELL_APP, 'I', 'AccessibilityNodeInfoDumper', skipped.join('\n'));
}
