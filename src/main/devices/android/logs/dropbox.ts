import type { LogEntry } from '../../device';

export interface Report extends LogEntry {
  /** The phone's local time, read as if it were UTC. */
  time: number;
  pid?: string;
}

/** An ANR's report goes on to dump every thread. */
const MAX_REPORT_CHARACTERS = 6000;

function appsOf(report: string): string[] | undefined {
  const [head = ''] = report.split('\n\n');
  const named = [...head.matchAll(/^(?:Package|Process): ([\w.]+)/gm)];
  const native = />>> ([\w.]+)\S* <<</.exec(report);
  const apps = [...(named.length > 0 ? named : [native])].flatMap((match) => match?.[1] ?? []);
  return apps.length > 0 ? [...new Set(apps)] : undefined;
}

export function reportOf(text: string, time: number, app?: string): Report {
  const cut = text.length > MAX_REPORT_CHARACTERS ? '\n[The rest of the report is left out.]' : '';
  const pid = /\b(?:PID|pid): (\d+)/.exec(text)?.[1];
  return { time, pid, text: text.slice(0, MAX_REPORT_CHARACTERS) + cut, apps: app ? [app] : appsOf(text) };
}

/** Reads `dumpsys dropbox --print`. */
export function parseDropbox(output: string): Report[] {
  return output
    .replaceAll('\r\n', '\n')
    .split(/^={40}\n(?=\d{4}-\d\d-\d\d \d\d:\d\d:\d\d)/m)
    .slice(1)
    .map((entry) => reportOf(entry.trim(), Date.parse(`${entry.slice(0, 19).replace(' ', 'T')}Z`)));
}
