import type { LogEntry } from '../../device';
import { type Report, reportOf } from './dropbox';
import { crashedApp, type LogLine } from './logcat';

const HALF_YEAR_MS = 183 * 86_400_000;
/** A native crash reaches the drop box only once its tombstone has been written. */
const SAME_CRASH_MS = 60_000;

/** The line that begins a Java crash, or a native one. */
const FIRST_LINES = new Map([
  ['AndroidRuntime', /FATAL EXCEPTION/],
  ['DEBUG', /^\*\*\* \*\*\*/],
]);

/** The lines of each crash. Those of other processes can come between them. */
function crashesIn(lines: LogLine[]): LogLine[][] {
  const crashes: LogLine[][] = [];
  const open = new Map<number, LogLine[]>();
  for (const line of lines.filter(({ tag }) => FIRST_LINES.has(tag))) {
    if (FIRST_LINES.get(line.tag)?.test(line.message)) {
      const crash: LogLine[] = [];
      open.set(line.pid, crash);
      crashes.push(crash);
    }
    open.get(line.pid)?.push(line);
  }
  return crashes;
}

/** The log prints no year, so this takes the one that puts the line nearest to another time. */
function timeOf(text: string, near: number): number {
  const year = new Date(near).getUTCFullYear();
  const times = [year, year - 1, year + 1].map((each) => Date.parse(`${each}-${text.slice(0, 18).replace(' ', 'T')}Z`));
  return times.find((time) => Math.abs(time - near) <= HALF_YEAR_MS) ?? near;
}

function isSameCrash(a: Report, b: Report): boolean {
  const sameProcess = a.pid && b.pid ? a.pid === b.pid : a.apps?.some((app) => b.apps?.includes(app));
  return Boolean(sameProcess) && Math.abs(a.time - b.time) <= SAME_CRASH_MS;
}

/**
 * Each crash once, the oldest first. The drop box keeps only six of an app's crashes in ten minutes, and some makers
 * turn it off. The crash buffer has the newest ones, but no ANRs and nothing from before a restart.
 */
export function mergeCrashes(reports: Report[], crashBuffer: LogLine[]): LogEntry[] {
  const near = reports.length > 0 ? Math.max(...reports.map(({ time }) => time)) : Date.now();
  const unmatched = new Set(reports.filter(({ text }) => !/^.*_anr /.test(text)));
  const missing = crashesIn(crashBuffer).flatMap((lines) => {
    const text = lines.map((line) => line.text).join('\n');
    const crash = reportOf(text, timeOf(text, near), lines.map(crashedApp).find(Boolean));
    const twin = [...unmatched].find((report) => isSameCrash(report, crash));
    return twin && unmatched.delete(twin) ? [] : crash;
  });
  return [...reports, ...missing].sort((a, b) => a.time - b.time).map(({ text, apps }) => ({ text, apps }));
}
