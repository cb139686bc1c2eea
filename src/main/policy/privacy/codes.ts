import { type Candidate, candidatesIn, type Shape } from './code-shapes';
import { type Cue, cuesIn, LINK, type Span, simplify } from './cues';
import { boxRuns, hasCue, type Line, type Page, spansOf, startingIn, type Value, valueAt } from './page';

/** How many characters may stand between a code and its cue. Banks name the amount, the shop and the card there. */
const REACH = 160;
/** How many lines of instructions may stand between a caption and its code. */
const LINES_BELOW = 5;

/**
 * How firmly a number is tied to a cue: within reach, within a few words, right after it ("code 4821"), by a link
 * ("code for Acme is 4821", "4821 is your code"), or both ("code: 4821").
 */
const [FAR, CLOSE, ADJOINS, LINKED, STATED] = [0, 1, 2, 3, 4];

/** The tie that each shape needs to be a code. `offTopic` is a plain "code" in an offer, a booking or an error. */
const NEEDED = {
  code: { six: FAR, digits: FAR, mixed: CLOSE, doubtful: ADJOINS, wordy: ADJOINS, letters: STATED },
  maybeCode: { six: FAR, digits: CLOSE, mixed: ADJOINS, doubtful: LINKED, wordy: STATED, letters: STATED },
  verifying: { six: FAR, digits: LINKED },
  password: { six: CLOSE, digits: ADJOINS, doubtful: STATED },
  entering: { six: ADJOINS },
  offTopic: { six: LINKED },
} satisfies Record<string, Partial<Record<Shape, number>>>;

interface CodeCue extends Span {
  kind: keyof typeof NEEDED;
}

const ENDS_IN_LINK = new RegExp(`(?:[:=]|${LINK})[ :"'“«\\[(【「*#-]*$`);
const STARTS_WITH_LINK = new RegExp(`^[ "”»\\])】」*-]*(?:${LINK}|as |(?:to|para|pour|per|для|untuk) ?$|$)`);
const ONLY_SIGNS = /^[ :=,"'“«[\]()【】「」*#>-]*$/;
const SENTENCE_END = /(?<!\b(?:rs|no|nr))\. |[!?]/;
const LISTED = /^(?: ?[,;/&] ?| \p{L}{1,4} )$/u;

/** These need no cue: Google's prefix, the line that ties a code to a site, and an authenticator's row. */
const SELF_EVIDENT = [
  /(?<![\w-])g-(\d{6})(?![\w-])/dg,
  /@[a-z\d-]{1,63}(?:\.[a-z\d-]{1,63}){1,5} #((?=[a-z]{0,9}\d)[a-z\d-]{4,10})\b/dg,
  /@[\w.-]{1,80}\)?\n(\d{3} \d{3})$/dgm,
];

/** Whether text speaks of a one-time code or a PIN, as opposed to a postal code or an error code. */
export function mentionsCode(text: string): boolean {
  return hasCue({ cues: cuesIn(simplify(text)) }, 'code', 'maybeCode', 'verifying', 'password');
}

export function findCodes(page: Page): Value[] {
  const codes = [
    ...SELF_EVIDENT.flatMap((pattern) => spansOf(pattern, page.plain)),
    ...(page.mentions('authenticator') ? spansOf(/(?<=^|, )\d{3,4} ?\d{3,4}(?=$|, )/gm, page.plain) : []),
    ...page.linesWith('code', 'maybeCode', 'verifying', 'password', 'entering').flatMap((line) => codesFor(page, line)),
  ];
  return [...boxedCodes(page), ...[...codes, ...repeats(page, codes)].map((span) => valueAt('code', span))];
}

function codesFor(page: Page, line: Line): Span[] {
  const cues = line.cues.flatMap((cue) => asCodeCue(line, cue) ?? []);
  const candidates = candidatesIn(page, line);
  const pairs = cues.flatMap((cue) => tiedTo(page, cue, startingIn(candidates, cue.start - REACH, cue.end + REACH)));
  const firm = new Set(
    pairs.filter(({ candidate, tie }) => tie >= ADJOINS && !candidate.name).map((pair) => pair.candidate),
  );
  const settled = candidates.filter((candidate) => firm.has(candidate));
  // Where a message has plainly given its code, its other numbers are something else. Otherwise any may be the code.
  const possible = [...new Set(pairs.map(({ candidate }) => candidate))].filter((candidate) => {
    const near = startingIn(settled, candidate.start - REACH, candidate.end + REACH);
    return near.every((code) => outranks(candidate, code)) || near.some((code) => isListedAfter(page, code, candidate));
  });
  return [...settled, ...possible, ...(settled.length === 0 ? inNeighbours(page, line, cues) : [])];
}

/** The candidates that are tied to a cue as firmly as their shapes need. A cue that states its code is tied to no other. */
function tiedTo(page: Page, cue: CodeCue, candidates: Candidate[]): { candidate: Candidate; tie: number }[] {
  const needed: Partial<Record<Shape, number>> = NEEDED[cue.kind];
  const pairs = candidates.flatMap((candidate) => {
    const tie = tieOf(page, cue, candidate);
    return tie !== undefined && tie >= (needed[candidate.shape] ?? Number.POSITIVE_INFINITY) ? { candidate, tie } : [];
  });
  const states = pairs.some(({ tie }) => tie === STATED);
  return pairs.map(({ candidate, tie }) => ({ candidate, tie: states && tie < STATED ? FAR : tie }));
}

function outranks(candidate: Candidate, code: Candidate): boolean {
  return candidate.shape === 'six' && code.shape !== 'six' && code.shape !== 'digits' && !candidate.name;
}

function isListedAfter(page: Page, code: Candidate, next: Candidate): boolean {
  return next.end - next.start === code.end - code.start && LISTED.test(page.plain.slice(code.end, next.start));
}

function asCodeCue(line: Line, { kind, start, end }: Cue): CodeCue | undefined {
  if (kind === 'maybeCode') {
    const near = { cues: startingIn(line.cues, start - REACH, end + REACH) };
    // "Your code is 4821" is a code whatever else the message is about.
    const isGiven = /^ (?:is|es|est|ist|lautet|e|adalah) \d/.test(
      line.plain.slice(end - line.start, end - line.start + 10),
    );
    if (hasCue(near, 'otherTopic') && !hasCue(near, 'verifying') && !isGiven) return { kind: 'offTopic', start, end };
  }
  return kind in NEEDED ? { kind: kind as CodeCue['kind'], start, end } : undefined;
}

function tieOf(page: Page, cue: CodeCue, { start, end, shape, name }: Candidate): number | undefined {
  const follows = start >= cue.end;
  if (name?.sure || (!follows && (end > cue.start || cue.kind === 'entering'))) return undefined;
  if (shape === 'letters' && /^ \p{L}/u.test(page.plain.slice(end, end + 2))) return undefined;
  const gap = follows ? page.plain.slice(cue.end, start) : page.plain.slice(end, cue.start);
  const sameSentence = !SENTENCE_END.test(gap);
  const link = follows ? ENDS_IN_LINK.exec(gap) : STARTS_WITH_LINK.exec(gap);
  if (follows && ONLY_SIGNS.test(gap.slice(0, link?.index))) return link ? STATED : ADJOINS;
  if ((name || page.plain[start - 1] === '#') && !(follows && sameSentence && (link || (name && cue.kind === 'code'))))
    return undefined;
  if (cue.kind === 'entering') return undefined;
  if (link && sameSentence) return LINKED;
  return gap.length <= 30 ? CLOSE : FAR;
}

/** The code of a caption that has none in its own line: below it, or else right above it. */
function inNeighbours(page: Page, caption: Line, cues: CodeCue[]): Span[] {
  const says = (kind: CodeCue['kind']): boolean => cues.some((cue) => cue.kind === kind);
  const [sure, named] = [says('code'), says('code') || says('maybeCode')];
  if (!named && !says('verifying')) return [];
  const leadsOn = ENDS_IN_LINK.test(caption.plain.slice(-20));
  const introduces = named && (leadsOn || cues.at(-1)?.end === caption.end);
  // In a list of conversations a time ends the row, and the next sender may be a short number.
  let sameRow = true;
  for (const line of [...page.after(caption, LINES_BELOW), ...(named ? page.before(caption, 1) : [])]) {
    const step = line.index - caption.index;
    sameRow &&= !/^\d\d?:\d\d/.test(line.plain);
    const isCode = ({ start, end, shape, name }: Candidate): boolean => {
      const opens = start - line.start <= 2;
      const alone = opens && line.end - end <= 2;
      if (name || page.plain[start - 1] === '#') return false;
      if (shape === 'six')
        return alone || (step === 1 && opens && leadsOn) || (Math.abs(step) === 1 && line.text === caption.text);
      if (step < 0) return alone && shape === 'digits' && STARTS_WITH_LINK.test(caption.plain);
      if (shape === 'digits' || shape === 'mixed')
        return (alone && sameRow && (sure || (step === 1 && named))) || (step === 1 && opens && leadsOn);
      return alone && step === 1 && introduces && (shape === 'letters' ? leadsOn : sure || leadsOn);
    };
    const code = line.plain.length <= REACH * 2 && /\d|^\S+$/.test(line.plain) && candidatesIn(page, line).find(isCode);
    if (code) return [code];
  }
  return [];
}

/** A code with a view for each character, or for each half. Six digits that are not in order need no caption. */
function boxedCodes(page: Page): Value[] {
  const mentioned = page.mentions('code', 'maybeCode', 'verifying');
  if (!(mentioned ? /^.{1,3}$|^\[e/m : /^(?:\d\n){5}\d$/m).test(page.plain)) return [];
  const underCaption = ([first]: Line[]): boolean =>
    first !== undefined && page.before(first, 3).some((line) => hasCue(line, 'code', 'maybeCode'));
  const singles = boxRuns(page, /^[a-z\d]$/)
    .map(withoutKeypad)
    .filter((run) => {
      const code = spelledBy(run);
      if (code.length < 4 || code.length > 16 || new Set(code).size > 8 || !/\d/.test(code)) return false;
      return '0123456789'.includes(code) ? underCaption(run) : mentioned || /^\d{6}$/.test(code);
    });
  const groups = boxRuns(page, /^\d{2,3}$/).filter((run) => spelledBy(run).length === 6 && underCaption(run));
  return [...singles, ...groups].map((run) => valueAt('code', ...run));
}

function spelledBy(run: Line[]): string {
  return run.map(({ plain }) => plain).join('');
}

function withoutKeypad(run: Line[]): Line[] {
  const keypad = spelledBy(run).lastIndexOf('123456789');
  return keypad < 0 ? run : run.slice(0, keypad);
}

/** A code that is known from one text is the same code in another, such as a "Copy 481926" chip. */
function repeats(page: Page, codes: Span[]): Span[] {
  if (codes.length === 0) return [];
  const bare = (span: Span): string => page.plainAt(span).replace(/[ -]/g, '');
  const known = new Set(codes.map(bare));
  return spansOf(/\b\d{3}[ -]\d{3}\b|(?<![a-z\d])[a-z]*\d[a-z\d]{3,}/g, page.plain).filter((span) =>
    known.has(bare(span)),
  );
}
