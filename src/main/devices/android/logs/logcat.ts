export interface LogLine {
  /** In the threadtime form, without the uid. */
  text: string;
  /** A number, or a name such as `root` or `u0_a12`. Absent where the phone does not print it. */
  uid?: string;
  pid: number;
  /** One of `VDIWEF`. */
  level: string;
  tag: string;
  message: string;
}

const TIME = String.raw`(?<time>\d\d-\d\d \d\d:\d\d:\d\d\.\d+)`;
const THREADTIME = new RegExp(
  String.raw`^${TIME} +(?:(?<uid>\w+)(?: +|: *))?(?<pid>\d+) +(?<tid>\d+) (?<level>[VDIWEFA]) (?<tag>.*?):(?: |$)(?<message>.*)`,
  's',
);
const LONG = new RegExp(
  String.raw`^\[ ${TIME} +(?:(?<uid>\w+): *)?(?<pid>\d+): *(?<tid>\d+) (?<level>[VDIWEFA])/(?<tag>.*) \]$`,
);

type Fields = Record<string, string | undefined>;

function lineOf({ time, uid, pid = '', tid = '', level = '', tag = '' }: Fields, message: string): LogLine {
  return {
    text: `${time} ${pid.padStart(5)} ${tid.padStart(5)} ${level} ${tag.trim()}: ${message}`,
    uid,
    pid: Number(pid),
    level: level === 'A' ? 'F' : level,
    tag: tag.trim(),
    message,
  };
}

/** Reads the threadtime and long forms, and drops the buffers' headings and makers' noise. */
export function parseLogcat(output: string): LogLine[] {
  const lines: LogLine[] = [];
  let longHeader: Fields | undefined;
  for (const line of output.split(/\r?\n/)) {
    const short = THREADTIME.exec(line)?.groups;
    const long = short ? undefined : LONG.exec(line)?.groups;
    if (long || line === '') longHeader = long;
    else if (longHeader) lines.push(lineOf(longHeader, line));
    else if (short) lines.push(lineOf(short, short.message ?? ''));
  }
  return lines;
}

/** The app that a Java crash names, where this line is the one that names it. */
export function crashedApp({ tag, message }: LogLine): string | undefined {
  return tag === 'AndroidRuntime' ? /^Process: ([\w.]+)\S*, PID: \d+/.exec(message)?.[1] : undefined;
}
