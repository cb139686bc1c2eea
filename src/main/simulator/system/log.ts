const MOST_LINES = 2000;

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
  tag: 'data_app_crash' | 'data_app_anr';
  text: string;
}

export class Log {
  lines: LogLine[] = [];
  readonly reports: Report[] = [];

  write(writer: { uid: number; pid: number }, level: LogLine['level'], tag: string, text: string): void {
    const { uid, pid } = writer;
    const added = text.split('\n').map((message) => ({ time: new Date(), uid, pid, level, tag, message }));
    this.lines = [...this.lines, ...added].slice(-MOST_LINES);
  }
}
