import words from '../../../../resources/words/ticking.json';

/** Reading a screen takes time, and an app redraws its timer a little late. */
const SLACK_SECONDS = 3;

const anyOf = (list: string[]): string => `(?:${list.join('|')})`;
const UNITS = Object.entries(words.units).map(([seconds, names]) => ({
  seconds: Number(seconds),
  name: new RegExp(`^${anyOf(names)}$`, 'iu'),
}));
const UNIT = `${anyOf(
  Object.values(words.units)
    .flat()
    .toSorted((a, b) => b.length - a.length),
)}(?!\\p{Ll})`;
const NUMBER = '(?<![\\p{Nd}\\p{Sc}]|\\p{Nd}[.,])\\p{Nd}{1,3}(?![.,]?\\p{Nd})';
/** "4:59", "4 min 59 s", "just now", or a bare number, which only its pace can show to be a timer. */
const TIME = new RegExp(
  `(${NUMBER}(?:[:：∶]\\p{Nd}{2}){1,2}|${NUMBER}\\s?${UNIT}(?:\\s${NUMBER}\\s?${UNIT}){0,2}|${NUMBER})`,
  'iu',
);
const JUST_NOW = new RegExp(`(?<!\\p{L})${anyOf(words.justNow)}(?!\\p{L})`, 'iu');
const AGE = new RegExp(anyOf(words.age), 'iu');
const COUNTDOWN = new RegExp(anyOf(words.countdown), 'iu');

/** `unproven` moved at the pace of a timer, but nothing says that it is one. */
export type Ticking = 'ticked' | 'unproven' | 'changed';

interface Time {
  seconds: number;
  /** The smallest step that it shows. Absent on a bare number. */
  step?: number;
}

/**
 * Whether a text went from `before` to `after` by itself, as a countdown or an age does. `caption` is the text ahead of
 * it. A booked time or a paid duration has neither the words nor the pace of one.
 */
export function tickingOf(before: string, after: string, elapsedMs: number, caption = ''): Ticking {
  if (JUST_NOW.test(before) && isAgedFromNow(before, after)) return 'ticked';
  const [was, is] = [before, after].map((text) => text.split(TIME)) as [string[], string[]];
  const differing = was.flatMap((part, at) => (part === is[at] ? [] : at));
  const [at = 0] = differing;
  // `split` puts the times at the odd places.
  if (was.length !== is.length || differing.length !== 1 || at % 2 === 0) return 'changed';
  const [from, to] = [timeOf(was[at] ?? ''), timeOf(is[at] ?? '')];
  const marked = `${was.length === 3 && !/\p{L}/u.test(`${was[0]}${was[2]}`) ? `${caption} ` : ''}${was.with(at, '◷').join('')}`;
  const [moved, elapsed] = [to.seconds - from.seconds, elapsedMs / 1000];
  if (to.step && moved > 0 && AGE.test(marked)) return 'ticked';
  if (to.step && moved < 0 && COUNTDOWN.test(marked)) {
    return to.step === 1 || -moved <= elapsed + Math.max(to.step, from.step ?? 0) ? 'ticked' : 'changed';
  }
  const keepsPace = moved !== 0 && Math.abs(Math.abs(moved) - elapsed) <= SLACK_SECONDS;
  return keepsPace && (to.step ?? 1) === 1 ? 'unproven' : 'changed';
}

/** "Sent just now" becomes "Sent 1 min ago". */
function isAgedFromNow(before: string, after: string): boolean {
  const [lead = '', tail = ''] = before.split(JUST_NOW);
  const age = after.slice(lead.length, after.length - tail.length);
  const marked = age.replace(TIME, '◷');
  return after.startsWith(lead) && after.endsWith(tail) && AGE.test(marked) && marked.replace(AGE, '').trim() === '';
}

function timeOf(text: string): Time {
  const parts = [...text.matchAll(/(\p{Nd}+)\s?([^\s\p{Nd}:：∶]*)/gu)].map(([, digits = '', unit = '']) => ({
    count: numberOf(digits),
    unit: UNITS.find(({ name }) => name.test(unit))?.seconds,
  }));
  const step = parts.at(-1)?.unit;
  if (step) return { seconds: parts.reduce((sum, { count, unit = 0 }) => sum + count * unit, 0), step };
  return { seconds: parts.reduce((sum, { count }) => sum * 60 + count, 0), step: parts.length > 1 ? 1 : undefined };
}

/** Each script has its ten digits in a row. */
function numberOf(digits: string): number {
  return [...digits].reduce((sum, digit) => {
    const code = digit.codePointAt(0) ?? 0;
    let value = 0;
    while (/\p{Nd}/u.test(String.fromCodePoint(code - value - 1))) value++;
    return sum * 10 + (value % 10);
  }, 0);
}
