import words from '../../../../resources/words/private.json';
import { anyOf, type Cue, cuesIn, LINK, phrasesIn, type Span, simplify } from './cues';
import { boxRuns, hasCue, type Line, type Page, spansOf, startingIn, type Value, valueAt } from './page';

/** How many characters may stand between a code and its cue. Banks name the amount, the shop and the card there. */
const REACH = 140;
/** The same for a word such as "code", which may mean something else. */
const SHORT_REACH = 60;
/** How many lines of instructions may stand between a caption and its code. */
const LINES_BELOW = 4;

const DIGITS = '\\d{3}[ -]\\d{3}|\\d{4}[ -]\\d{4}|\\d\\d(?:[ -]\\d\\d){2}|\\d(?:[ -]\\d){3,7}|\\d{4,10}';
const MIXED = '[a-z\\d]{3,5}-[a-z\\d]{3,5}|[a-z\\d]{4,10}';
/** Not part of a longer number, a price, a date, a time, an address or a masked number. */
const CANDIDATE = new RegExp(
  `(?<![\\w$€£¥₹₽₺₩/+*•©@]|\\d[.,:-]|[$€£¥₹©] |(?:\\+|[^\\d:.,]|^)\\d{1,3}\\)? (?=\\d{3}[ -]\\d))` +
    `(?:(?:${DIGITS})(?![ -]\\d{3})|${MIXED})(?![\\w/@%°]|[.,:-]\\d| ?[€₽₺])`,
  'g',
);
const UNIT = new RegExp(`^ ?${anyOf(phrasesIn(words.units))}(?![.']\\w)`);
const NUMBER_WORD = anyOf(phrasesIn(words.numberWords));
/** What may stand between "order" and its number. */
const NAMING = new RegExp(`^(?:[ .#(]|${NUMBER_WORD})*(?<link>(?:[:=]|${LINK})[ :#"]*)?$`);
const ENDS_IN_LINK = new RegExp(`(?:[:=]|${LINK})[ :"'\\[(【「-]*$`);
const STARTS_WITH_LINK = new RegExp(`^[ \\])】」]*${LINK}`);
const ADJOINS = /^[ :="'[\]()【】「」*-]*$/;
const SENTENCE_END = /[.!?] /;
const YEAR = /^(?:19|20)\d\d(?:-(?:19|20)\d\d)?$/;
/** The process and thread ids that open a logcat line are not codes. */
const LOG_HEADER = /^[\d-]{5,10} [\d:.]{12}[ \w]{1,30}? [vdiwef] /;
/** Google's prefix, and the line that ties a code to a site. Neither needs a cue. */
const SELF_EVIDENT =
  /(?<![\w-])g-(\d{6})(?![\w-])|@[a-z\d-]{1,63}(?:\.[a-z\d-]{1,63}){1,5} #((?=[a-z]{0,9}\d)[a-z\d-]{4,10})\b/dg;
/** An authenticator shows a code under the address of its account. */
const UNDER_ACCOUNT = /@[\w.-]{1,80}\)?\n(\d{3} \d{3})$/dgm;

interface Candidate extends Span {
  /** From 0, for a year, to 3, for six digits. */
  likeness: number;
  /** Whether it follows a word such as "order". With a link, as in "code for your order is", it may still be a code. */
  named?: 'directly' | 'by link';
}

/** Whether text speaks of a one-time code or a PIN, as opposed to a postal code or an error code. */
export function mentionsCode(text: string): boolean {
  return hasCue({ cues: cuesIn(simplify(text)) }, 'code', 'maybeCode', 'verifying', 'password');
}

export function findCodes(page: Page): Value[] {
  const evident = [SELF_EVIDENT, UNDER_ACCOUNT].flatMap((pattern) =>
    [...page.plain.matchAll(pattern)].flatMap(({ indices }) => {
      const [start = 0, end = 0] = indices?.[1] ?? indices?.[2] ?? [];
      return { start, end };
    }),
  );
  const cued = page.linesWith('code', 'maybeCode', 'verifying', 'password');
  const listed = hasCue(page, 'authenticator')
    ? page.lines.filter(({ plain }) => /^\d{3,4} ?\d{3,4}$/.test(plain))
    : [];
  const codes = [...evident, ...listed, ...cued.flatMap((line) => codesFor(page, line))];
  const boxes = cued.length > 0 ? boxedCodes(page) : [];
  return [...boxes, ...[...codes, ...repeats(page, codes)].map((span) => valueAt('code', span))];
}

function codesFor(page: Page, line: Line): Span[] {
  const candidates = candidatesIn(page, line);
  const cues = line.cues.filter((cue) => announces(line, cue));
  const own = cues.flatMap((cue) => claimed(page, cue, candidates));
  return own.length > 0 || cues.length === 0 ? own : inNeighbours(page, line, cues);
}

/** In an offer, a booking or an error, a plain "code" is not a one-time code, unless the text also asks to verify. */
function announces(line: Line, { kind, start }: Cue): boolean {
  if (kind !== 'maybeCode') return kind === 'code' || kind === 'verifying' || kind === 'password';
  const near = { cues: startingIn(line.cues, start - REACH, start + REACH) };
  return !hasCue(near, 'otherTopic') || hasCue(near, 'verifying');
}

function candidatesIn(page: Page, line: Line): Candidate[] {
  const header = line.start + (LOG_HEADER.exec(line.plain)?.[0].length ?? 0);
  return spansOf(CANDIDATE, line.plain, line.start).flatMap((span) => {
    const likeness = likenessOf(page.plainAt(span), page.rawAt(span));
    if (likeness === undefined || span.start < header) return [];
    if (likeness < 3 && UNIT.test(page.plain.slice(span.end, span.end + 12))) return [];
    return { ...span, likeness, named: namingOf(page, line, span) };
  });
}

function likenessOf(plain: string, raw: string): number | undefined {
  if (YEAR.test(plain)) return 0;
  if (!/[a-z]/.test(plain)) {
    const { length } = plain.replace(/\D/g, '');
    return length === 6 ? 3 : length > 8 ? 0 : 2;
  }
  if (/^x+\d+$|^\d+(?:st|nd|rd|th|am|pm|mins?|hrs?|[a-z]?[sbhm])$|^0x/.test(plain)) return undefined;
  if (/\d/.test(plain)) return raw === raw.toUpperCase() || /\d[a-z]+\d|[a-z]\d+[a-z]/.test(plain) ? 1 : 0;
  return raw === raw.toUpperCase() && plain.length > 4 ? -1 : undefined;
}

/** Whether a number is said to be something else, by the words before it or by a caption above it. */
export function namingOf(page: Page, line: Line, { start }: Span): Candidate['named'] {
  const cue = startingIn(page.cues, start - 40, start).findLast(({ kind }) => kind !== 'otherTopic');
  if (cue?.kind === 'otherNumber' || cue?.kind === 'otherCode') {
    const naming = NAMING.exec(page.plain.slice(cue.end, start).replace('\n', ' '));
    if (naming) return naming.groups?.link && cue.start >= line.start ? 'by link' : 'directly';
  }
  return undefined;
}

/** The likeliest code near a cue, and any other there that looks just like it. */
function claimed(page: Page, cue: Cue, candidates: Candidate[]): Candidate[] {
  const reach = cue.kind === 'code' ? REACH : SHORT_REACH;
  const rated = startingIn(candidates, cue.start - reach, cue.end + reach)
    .map((candidate) => ({ candidate, score: scoreOf(page, cue, candidate) }))
    .filter(({ score }) => score > 0)
    .sort((a, b) => b.score - a.score)
    .map(({ candidate }) => candidate);
  const [best] = rated;
  return rated.filter(
    (each) =>
      each === best ||
      (!each.named &&
        each.likeness >= Math.max(2, best?.likeness ?? 0) &&
        each.end - each.start >= (best ? best.end - best.start : 0)),
  );
}

function scoreOf(page: Page, cue: Cue, { start, end, likeness, named }: Candidate): number {
  const follows = start >= cue.end;
  if (named === 'directly' || (!follows && end > cue.start)) return 0;
  const gap = follows ? page.plain.slice(cue.end, start) : page.plain.slice(end, cue.start);
  const sameSentence = !SENTENCE_END.test(gap.replace(/\b(?:rs|no|nr)\. /g, ''));
  const linked = follows ? ENDS_IN_LINK.test(gap) : sameSentence && STARTS_WITH_LINK.test(gap);
  const adjoins = follows && ADJOINS.test(gap.replace(ENDS_IN_LINK, ''));
  if (named && !(follows && sameSentence && cue.kind !== 'verifying' && !/\d{6}/.test(gap.replace(/\w\d+/g, ''))))
    return 0;
  if (
    likeness < 1 &&
    !(
      adjoins &&
      cue.kind !== 'verifying' &&
      cue.kind !== 'password' &&
      (linked || (likeness === 0 && cue.kind === 'code'))
    )
  )
    return 0;
  if (likeness < 0 && /^ [a-z]/i.test(page.raw.slice(end, end + 2))) return 0;
  if (cue.kind === 'password' && (likeness < 2 || !(linked || adjoins || likeness === 3))) return 0;
  if (cue.kind === 'verifying' && (likeness < 2 || (likeness < 3 && gap.length > 12))) return 0;
  if (cue.kind === 'maybeCode' && likeness < 3 && !linked && !adjoins && !(likeness === 2 && gap.length < 30)) return 0;
  if (likeness === 1 && !linked && !adjoins && gap.length > 30) return 0;
  return (
    4 + likeness + (linked ? 2 : 0) + (adjoins ? 2 : 0) + (sameSentence ? 1 : 0) - (named ? 2 : 0) - gap.length / 100
  );
}

/** The code of a caption that has none in its own line: below it, or else right above it. */
function inNeighbours(page: Page, caption: Line, cues: Cue[]): Span[] {
  const sure = hasCue({ cues }, 'code');
  if (!sure && !hasCue({ cues }, 'maybeCode', 'verifying')) return [];
  const leadsOn = ENDS_IN_LINK.test(caption.plain.slice(-20));
  const endsInCue = cues.some(({ kind, end }) => kind !== 'verifying' && end === caption.end);
  for (const line of [
    ...page.after(caption, LINES_BELOW),
    ...page.lines.slice(Math.max(0, caption.index - 1), caption.index),
  ]) {
    const next = line.index === caption.index + 1;
    if (line.plain.length > REACH * 2) continue;
    const code = candidatesIn(page, line).find(({ start, end, likeness, named }) => {
      if (named) return false;
      const alone = start - line.start <= 2 && line.end - end <= 1;
      if (next && leadsOn && start === line.start) return likeness > 0 || (alone && sure);
      if (!alone) return likeness === 3 && line.text === caption.text && Math.abs(line.index - caption.index) === 1;
      if (line.index < caption.index) return likeness === 3 && hasCue({ cues }, 'code', 'maybeCode');
      if (next && endsInCue) return likeness > 0 || (sure && likeness === 0);
      return likeness === 3 || (likeness > 0 && (sure || (next && hasCue({ cues }, 'maybeCode'))));
    });
    if (code) return [code];
  }
  return [];
}

/** A keypad has more keys than a code has boxes. */
function boxedCodes(page: Page): Value[] {
  const singles = boxRuns(page, /^[a-z\d]$/).filter((run) => run.length >= 4 && run.length <= 8);
  const groups = boxRuns(page, /^\d{2,3}$/).filter(
    (run) =>
      run.map(({ plain }) => plain).join('').length === 6 &&
      page.lines.slice(Math.max(0, (run[0]?.index ?? 0) - 2), run[0]?.index).some((line) => hasCue(line, 'code')),
  );
  return [...singles, ...groups]
    .filter((run) => run.some(({ plain }) => /\d/.test(plain)))
    .map((run) => valueAt('code', ...run));
}

/** A code that is known from one text is the same code in another, such as a "Copy 481926" chip. */
function repeats(page: Page, codes: Span[]): Span[] {
  if (codes.length === 0) return [];
  const bare = (span: Span): string => page.plainAt(span).replace(/[ -]/g, '');
  const known = new Set(codes.map(bare));
  return spansOf(/\b\d{3}[ -]\d{3}\b|[a-z\d]+/g, page.plain).filter((span) => known.has(bare(span)));
}
