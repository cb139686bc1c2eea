import words from '../../../../resources/words/ticking.json';
import { digitValue } from '../wording';

/** Reading a screen takes time, and an app redraws its timer a little late. */
const SLACK_SECONDS = 3;
/** Apps redraw an age seldom, so it may have been minutes old on the card. */
const AGE_SLACK_SECONDS = 600;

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
const ONE_UNIT = /\ban? (?=(?:second|minute|hour|day) ago)/gi;
const JUST_NOW = new RegExp(`(?<!\\p{L})${anyOf(words.justNow)}(?!\\p{L})`, 'iu');
const AGE = new RegExp(anyOf(words.age), 'iu');
const COUNTDOWN = new RegExp(anyOf(words.countdown), 'iu');

/** `unproven` moved at the pace of a timer, but nothing says that it is one. */
export type Ticking = 'ticked' | 'unproven' | 'changed';

interface Time {
  seconds: number;
  /** The smallest step that it shows. Absent on a bare number. */
  step?: number;
  /** Written as "4:59", which could also be a time of day. */
  isClock?: boolean;
}

/**
 * Whether a text went from `before` to `after` by itself, as a countdown or an age does. `caption` is the text ahead of
 * it. A booked time or a paid duration has neither the words nor the pace of one.
 */
export function tickingOf(before: string, after: string, elapsedMs: number, caption = ''): Ticking {
  if (JUST_NOW.test(before) && isAgedFromNow(before, after)) return 'ticked';
  // `split` puts the times at the odd places.
  const [was, is] = [before, after].map((text) => text.replace(ONE_UNIT, '1 ').split(TIME)) as [string[], string[]];
  if (was.length !== is.length || was.some((part, at) => at % 2 === 0 && part !== is[at])) return 'changed';
  const lead = was.length === 3 && !/\p{L}/u.test(`${was[0]}${was[2]}`) ? `${caption} ` : '';
  const results = was.map((part, at) => {
    if (part === is[at]) return 'ticked';
    const to = timeOf(is[at] ?? '');
    return timeTicking(timeOf(part), to, elapsedMs / 1000, lead + was.with(at, to.isClock ? '◴' : '◷').join(''));
  });
  return worstOf(results);
}

export function worstOf(results: Ticking[]): Ticking {
  return (['changed', 'unproven'] as const).find((worst) => results.includes(worst)) ?? 'ticked';
}

/** Words show that a time is a timer, but it still cannot have moved much further than the time that has passed. */
function timeTicking(from: Time, to: Time, elapsed: number, words: string): Ticking {
  const moved = to.seconds - from.seconds;
  if (to.step && moved > 0 && AGE.test(words))
    return moved <= elapsed + Math.max(from.step ?? 0, AGE_SLACK_SECONDS) ? 'ticked' : 'changed';
  if (to.step && moved < 0 && COUNTDOWN.test(words)) return -moved <= elapsed + 60 ? 'ticked' : 'changed';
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
  const isClock = parts.length > 1;
  return { seconds: parts.reduce((sum, { count }) => sum * 60 + count, 0), step: isClock ? 1 : undefined, isClock };
}

function numberOf(digits: string): number {
  return [...digits].reduce((sum, digit) => sum * 10 + digitValue(digit), 0);
}
