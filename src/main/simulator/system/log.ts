const MOST_LINES = 8000;
const MOST_REPORTS = 6;
const RATE_LIMIT_MS = 10 * 60_000;

export interface LogLine {
  time: Date;
  uid: number;
  pid: number;
  level: 'V' | 'D' | 'I' | 'W' | 'E' | 'F';
  tag: string;
  message: string;
}

/** An entry of the drop box, where Android keeps reports of crashes and of apps that stopped responding. */
interface Report {
  time: Date;
  app: string;
  tag: `data_app_${'crash' | 'native_crash' | 'anr'}`;
  text: string;
}

export class Log {
  lines: LogLine[] = [];
  readonly reports: Report[] = [];
  /** The `log.tag.*` properties. `S` drops a tag's lines as they are written. */
  readonly levels = new Map<string, string>();

  write(writer: { uid: number; pid: number }, level: LogLine['level'], tag: string, text: string): void {
    if (this.levels.get(tag) === 'S') return;
    const { uid, pid } = writer;
    const added = text.split('\n').map((message) => ({ time: new Date(), uid, pid, level, tag, message }));
    this.lines = [...this.lines, ...added].slice(-MOST_LINES);
  }

  /** The drop box keeps six reports of one kind for an app in ten minutes, and drops the newer ones. */
  report(app: string, tag: Report['tag'], text: string): void {
    const time = new Date();
    const recent = this.reports.filter(
      (report) => report.app === app && report.tag === tag && +time - +report.time < RATE_LIMIT_MS,
    );
    if (recent.length < MOST_REPORTS) this.reports.push({ time, app, tag, text });
  }
}
