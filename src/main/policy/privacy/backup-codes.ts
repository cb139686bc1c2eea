import { namingOf } from './codes';
import { isPlainWord, type Span } from './cues';
import { hasCue, type Line, type Page, spansOf, type Value, valueAt } from './page';

/** Groups with hyphens, groups of four or five with spaces, or one run. */
const CODE =
  /(?<![\w@/+$-]|\w\.(?=[a-z]))(?:[a-z\d]{3,8}(?:-[a-z\d]{3,8}){1,11}|\d{3} \d{3}(?: \d{3})?|\d{4} \d{4}(?: \d{4}(?! \d{4}))?|\d{5} \d{5}|[a-z\d]{6,64})(?![\w@/-]|[.,:]\d\d\b)/g;
const SPACED_GROUPS = /^(?:\d\d?[.)] )?([a-z\d]{4,5}(?: [a-z\d]{4,5}){1,15})$/;
const PHONE = /^\d{3}-\d{3}-\d{4}$/;

interface Listed extends Span {
  line: Line;
  shape: string;
  hasDigit: boolean;
}

/** On a page that speaks of backup codes: everything that looks like its neighbours, and a single code by its caption. */
export function findBackupCodes(page: Page): Value[] {
  if (!hasCue(page, 'backup')) return [];
  const listed = page.lines.flatMap((line) => listedIn(page, line));
  const captions = new Set(page.linesWith('backup').map(({ index }) => index));
  const followsCaption = ({ line, start, end }: Listed): boolean =>
    captions.has(line.index) ||
    (end - start >= line.plain.length - 4 && [1, 2, 3].some((up) => captions.has(line.index - up)));
  return [...Map.groupBy(listed, ({ shape }) => shape).values()]
    .flatMap((alike) => {
      const withDigits = alike.filter(({ hasDigit }) => hasDigit);
      if (withDigits.length < 2 && !(alike.length > 2 && alike[0]?.shape.includes('-')))
        return withDigits.filter(followsCaption);
      return alike.filter((each) => each.hasDigit || each.shape.includes('-') || isBareWord(page, each));
    })
    .map((span) => valueAt('backup-code', span));
}

/** A code of letters alone can turn up by chance. A button's label has a capital and then small letters. */
function isBareWord(page: Page, listed: Listed): boolean {
  const alone = listed.end - listed.start >= listed.line.plain.length - 4;
  return alone && !/^[A-Z][a-z]+(?: |$)/.test(page.rawAt(listed)) && !isPlainWord(page.plainAt(listed));
}

function listedIn(page: Page, line: Line): Listed[] {
  const groups = SPACED_GROUPS.exec(line.plain)?.[1];
  const isOneCode = groups !== undefined && /[a-z]\d|\d[a-z]/.test(groups);
  const spans = isOneCode
    ? [{ start: line.end - groups.length, end: line.end }]
    : spansOf(CODE, line.plain, line.start);
  return spans.flatMap((span) => {
    const plain = page.plainAt(span);
    const hasDigit = /\d/.test(plain);
    if (PHONE.test(plain) || (hasDigit && namingOf(page, line, span) === 'directly')) return [];
    return { ...span, line, hasDigit, shape: plain.replace(/\w/g, 'x') };
  });
}
