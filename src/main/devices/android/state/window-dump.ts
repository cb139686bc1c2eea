import type { Rect } from '../../../../shared/geometry';

export interface Component {
  app: string;
  /** The full class name. */
  activity: string;
}

export interface TaskMember {
  app: string;
  task: string;
}

/** One block of `dumpsys window windows`. */
export interface DumpedWindow {
  id: string;
  /** Chosen by the window's app, so it proves nothing. */
  title: string;
  app?: string;
  activity?: string;
  task?: string;
  /** A `WindowManager.LayoutParams` type, without its `TYPE_` prefix. */
  type: string;
  visible: boolean;
  touchable: boolean;
  focusable: boolean;
  secure: boolean;
  home: boolean;
  /** The first of its locales. From Android 13 on, that is the app's own if it has one. */
  locale?: string;
  frame?: Rect;
  /** The part that takes touches, where the window says that this is less than its frame. */
  touchArea?: Rect;
}

export interface WindowDump {
  /** Those of the main display, from front to back. */
  windows: DumpedWindow[];
  /** A title with line breaks in it has imitated the dump's own lines. */
  forged: boolean;
  /** What follows the list. Up to Android 9 it names the focus. */
  trailer: string;
}

/** Android 8 prints types and flags as numbers, and Samsung's later versions do too. */
const TYPE_NAMES = new Map([
  ['2000', 'STATUS_BAR'],
  ['2005', 'TOAST'],
  ['2011', 'INPUT_METHOD'],
  ['2012', 'INPUT_METHOD_DIALOG'],
  ['2013', 'WALLPAPER'],
  ['2019', 'NAVIGATION_BAR'],
  ['2034', 'DOCK_DIVIDER'],
  ['2036', 'SCREENSHOT'],
  ['2040', 'NOTIFICATION_SHADE'],
]);
const FLAG_BITS = { NOT_FOCUSABLE: 0x8, NOT_TOUCHABLE: 0x10, SECURE: 0x2000 };

const HEADER = /^ {2}Window #(\d+) (Window\{[^\n]*\}):\r?(?:\n|$)/;
/** Makers add fields on either side of the user, as in MIUI's `Window{546b98b mode=0 rootTaskId=1 u0 Title}`. */
const WINDOW_NAME = /^Window\{(\w+) (?:\S+ )*?u\d+ (.*)\}$/s;
const ADDED_FIELD = /^(?:\w+=|d\d+$)/;
/** Android 13 closes the brace once more, before the task. */
const RECORD =
  /ActivityRecord\{\w+ (?:[^\s{}]+ )*?u\d+ (?:[^\s{}/]+ )*([\w.]+)\/([^\s}]+)\}?(?:(?: [^\s{}]+)*? t(\d+))?/g;

/** Reads a `Window{…}`. */
export function parseWindowName(name = ''): { id?: string; title: string } {
  const [, id, rest = ''] = WINDOW_NAME.exec(name) ?? [];
  const words = rest.split(' ').filter((word) => !ADDED_FIELD.test(word));
  return { id, title: words.join(' ') };
}

function componentOf(app: string, name: string): Component {
  return { app, activity: name.startsWith('.') ? app + name : name };
}

/** The activity of the first `ActivityRecord{…}` in a line. */
export function recordIn(line: string | undefined): Component | undefined {
  const [[, app, name] = []] = (line ?? '').matchAll(RECORD);
  return app && name ? componentOf(app, name) : undefined;
}

/** The task and app of every `ActivityRecord{…}` in a text. */
export function taskMembersIn(text: string): TaskMember[] {
  return [...text.matchAll(RECORD)].flatMap(([, app = '', , task]) => (task ? { app, task } : []));
}

function rectOf([left = 0, top = 0, right = 0, bottom = 0]: number[]): Rect {
  return { x: left, y: top, width: right - left, height: bottom - top };
}

function numbersIn(text: string): number[] {
  return (text.match(/-?\d+/g) ?? []).map(Number);
}

function touchAreaOf(field: (pattern: RegExp) => string | undefined, frame: Rect | undefined): Rect | undefined {
  const parts =
    field(/^touchable region=SkRegion\((.*)\)/)
      ?.match(/\([^)]+\)/g)
      ?.map(numbersIn) ?? [];
  if (parts.length > 0) {
    return rectOf(
      [0, 1, 2, 3].map((edge) => (edge < 2 ? Math.min : Math.max)(...parts.map((part) => part[edge] ?? 0))),
    );
  }
  const inset = Number(field(/^mGivenContentInsets=\[\d+,(\d+)\]/));
  return frame && inset > 0 ? { ...frame, y: frame.y + inset, height: frame.height - inset } : undefined;
}

function readBlock(id: string, title: string, lines: string[]): DumpedWindow {
  const field = (pattern: RegExp): string | undefined => {
    for (const line of lines) {
      const value = pattern.exec(line)?.[1];
      if (value !== undefined) return value;
    }
    return undefined;
  };
  const flags = field(/^(?:mAttrs=.*? )?fl=(.*)/) ?? '';
  const bits = /^(?:#|0x)?([\da-f]+)\b/.exec(flags)?.[1];
  const hasFlag = (name: keyof typeof FLAG_BITS): boolean =>
    bits ? (Number.parseInt(bits, 16) & FLAG_BITS[name]) !== 0 : flags.split(/[ }]/).includes(name);
  const type = field(/^mAttrs=.*? ty=(\w+)/) ?? 'APPLICATION';
  const edges = field(/^(?:mFrame=|Frames: .*? frame=)(\S+)/);
  const frame = edges ? rectOf(numbersIn(edges)) : undefined;
  const record = field(/^(?:mActivityRecord|mAppToken)=(.*)/);
  return {
    id,
    title,
    // An app fills in `package=` itself, while its activity record is the system's.
    app: field(/^mOwnerUid=.*? package=(?!null\b)([\w.]+)/),
    ...recordIn(record),
    task: taskMembersIn(record ?? '')[0]?.task,
    type: TYPE_NAMES.get(type) ?? type,
    visible: (field(/^isVisible=(\w+)/) ?? field(/^Surface: shown=(\w+)/)) === 'true',
    touchable: !hasFlag('NOT_TOUCHABLE') && !lines.includes('touchable region=SkRegion()'),
    focusable: !hasFlag('NOT_FOCUSABLE'),
    secure: hasFlag('SECURE'),
    home: field(/^mFullConfiguration=.*? mActivityType=(\w+)/) === 'home',
    locale: field(/^mFullConfiguration=\{[^[{]*\[([a-z]{2,3}(?:_[A-Z\d]{2,3})?)/)?.replace('_', '-'),
    frame,
    touchArea: touchAreaOf(field, frame),
  };
}

/** The real end of a header, `}:`, comes before the real owner line, whatever the title has put ahead of them. */
function titleRunsOn(lines: string[]): boolean {
  const owner = lines.findLastIndex((line) => line.startsWith('mOwnerUid='));
  return lines.some((line, index) => index > 0 && index < owner && line.endsWith('}:'));
}

export function parseWindowDump(text: string): WindowDump {
  // Indents do not mark a block's end: on Android 12 and 13 some of its own lines have the list's indent.
  const blocks = text.split(/\n(?= {2}Window #)/).filter((block) => block.startsWith('  Window #'));
  const [last, ...trailer] = (blocks.pop() ?? text).split(/\n(?= {2}m?[A-Z#])/);
  if (last?.startsWith('  Window #')) blocks.push(last);
  const windows: DumpedWindow[] = [];
  const seen = new Set<string>();
  let forged = false;
  for (const block of blocks) {
    const [, number, name] = HEADER.exec(block) ?? [];
    const { id, title } = parseWindowName(name);
    const lines = block.split('\n').map((line) => line.trim());
    // A title is printed twice in its block, so a header that it imitates comes twice too.
    if (!id || titleRunsOn(lines) || seen.has(id) || seen.has(`#${number}`)) {
      forged = true;
      continue;
    }
    seen.add(id).add(`#${number}`);
    if (!lines.some((line) => /^mDisplayId=[1-9]/.test(line))) windows.push(readBlock(id, title, lines.slice(1)));
  }
  return { windows, forged, trailer: trailer.join('\n') };
}
