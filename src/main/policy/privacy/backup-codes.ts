import { nameOf } from './code-shapes';
import { isPlainWord, type Span } from './cues';
import { hasCue, type Line, type Page, spansOf, type Value, valueAt } from './page';

/** Groups with hyphens, groups of digits with spaces, or one run. */
const CODE =
  /(?<![\w@/+$-]|[a-z]\.(?=[a-z])|\b0\d\d (?=\d{4} ))(?:[a-z\d]{3,8}(?:-[a-z\d]{3,8}){1,11}|\d{3} \d{3}(?: \d{3})?|\d{4} \d{4}(?: \d{4}(?! \d{4}))?|\d{5} \d{5}|[a-z\d]{6,64})(?![\w@/-]|[.,:]\d\d\b)/g;
const SPACED_GROUPS = /^(?:\d\d?[.)] )?([a-z\d]{4,5}(?: [a-z\d]{4,5}){1,15})$/;
const PHONE = /^\d{3}-\d{3}-\d{4}$/;
/** A list whose caption has scrolled away: five or more in a row, in the two commonest shapes. */
const BARE_LIST = /(?:^(?:\d\d?[.)]?\s)?(?:\d{4} \d{4}|(?!\d{4}-\d{4}$)[a-z\d]{4,5}-[a-z\d]{4,5})(?:\n|$)){5,}/gm;

interface Listed extends Span {
  line: Line;
  shape: string;
  hasDigit: boolean;
  /** Whether it has its line to itself, but for a number or a bullet. */
  alone: boolean;
}

/** On a page that speaks of backup codes: all that share a shape, and a single code by its caption. */
export function findBackupCodes(page: Page): Value[] {
  const codes = page.mentions('backup') ? captioned(page) : uncaptioned(page);
  return codes.map((span) => valueAt('backup-code', span));
}

function uncaptioned(page: Page): Span[] {
  return spansOf(BARE_LIST, page.plain)
    .filter((list) => /[a-z]\d|\d[a-z]|\d{4} \d/.test(page.plainAt(list)))
    .flatMap((list) => spansOf(/\w{4,5}[ -]\w{4,5}/g, page.plainAt(list), list.start));
}

function captioned(page: Page): Span[] {
  const captions = new Set(page.linesWith('backup').map(({ index }) => index));
  const byCaption = ({ line, alone }: Listed): boolean =>
    captions.has(line.index) || (alone && page.before(line, 3).some(({ index }) => captions.has(index)));
  const listed = page.lines.flatMap((line) => listedIn(page, line));
  return [...Map.groupBy(listed, ({ shape }) => shape).values()].flatMap((alike) => {
    const withDigits = alike.filter(({ hasDigit }) => hasDigit);
    const lettered = alike.filter((each) => !each.hasDigit && !readsAsWord(page, each));
    const isList = withDigits.length > 1 || new Set(lettered.map((each) => page.plainAt(each))).size > 3;
    return isList ? [...withDigits, ...lettered] : withDigits.filter(byCaption);
  });
}

/** A code may have no digit. A button's label has a capital and then small letters. */
function readsAsWord(page: Page, listed: Listed): boolean {
  if (/^[A-Z][a-z-]+$/.test(page.rawAt(listed)) || isPlainWord(page.plainAt(listed))) return true;
  return !listed.alone && !/^(x{4,})(?:-\1)+$/.test(listed.shape);
}

function listedIn(page: Page, line: Line): Listed[] {
  const groups = hasCue(line, 'backup') ? undefined : SPACED_GROUPS.exec(line.plain)?.[1];
  const isOneCode = groups !== undefined && /[a-z]\d|\d[a-z]/.test(groups);
  const spans = isOneCode
    ? [{ start: line.end - groups.length, end: line.end }]
    : spansOf(CODE, line.plain, line.start);
  return spans.flatMap((span) => {
    const plain = page.plainAt(span);
    const hasDigit = /\d/.test(plain);
    if (PHONE.test(plain) || (hasDigit && (isPlainWord(plain) || nameOf(page, line, span)?.sure))) return [];
    return { ...span, line, hasDigit, shape: plain.replace(/\w/g, 'x'), alone: plain.length >= line.plain.length - 4 };
  });
}
