import { type Cue, isPlainWord, LINK, type Span } from './cues';
import { hasCue, type Line, type Page, spansOf, startingIn, type Value, valueAt } from './page';

/** How far from "password" or "log in with" the password may stand. */
const REACH = 80;
const LONGEST_CAPTION = 50;
const LONGEST_PASSWORD = 128;
const MOST_WORDS = 8;

/** A word without the quotes and punctuation around it. Scripts that are written without spaces end a word too. */
const WORD = /[^\s\u3000-\u9fff\uac00-\ud7af\uff0c\uff1a]+/g;
const UNSPACED = /[\u3041-\u9fff\uac00-\ud7af]/;
const WRAPPED = /^([:"'“‘«`(]*)(.*?)["'”’»`).,;:?]*$/;
const ADDRESS =
  /^[\w.+-]+@[\w-]+(?:\.[a-z]{2,3})+$|^(?:https?:|www\.)|^[\w.-]+\.[a-z]{2,3}(?:[/:].*)?$|^[a-z]+(?:\.\w+){2}[./]/;
/** Amounts, versions, refs, "8-character", placeholders, markup, and what is hidden already. */
const NOT_CHOSEN = new RegExp(
  [
    /^\d[\d.,:/+-]*(?:st|nd|rd|th|am|pm|m?s|mins?|[kmg](?:b|hz)|bit)$|^\d+[a-z]*(?:-\d+)?(?:-[a-z]+)+$/,
    /^\d{1,4}(?:[.:/-]\d{1,4})+$|^v\d+\./,
    /^[[<{].*[\]>}]$|^\[[a-z]+$|^\{"|^[^\p{L}\d]+$|\*\*\*|•|<\/?[a-z]+>|&[lg]t(?:;|$)/u,
  ]
    .map(({ source }) => source)
    .join('|'),
  'u',
);
/** A hash, an id or a setting in a log line. */
const TECHNICAL = /^[\da-f-]{8,}$|^\w+=./;
const QUOTE = '["\'“‘«`「]';
/** What leads from "password" to the password: "is", ":", "for the router is". */
const STATES = new RegExp(
  `^(?: (?:for|of|to|on|de|del|do|da|du|fur|per|от|для|untuk) [^,:!?]{1,40}?)? ?(?:${LINK} ?:?|[:=]| -) ?(${QUOTE})?$`,
);
const LEADS_TO = new RegExp(
  `(?:[:=/]|${LINK}|\\b(?:with|using|and|type|typed|enter|entered|use|try|con|com|avec|mit)) ?${QUOTE}?$|${QUOTE}$`,
);
const NAMES_USER = /\b(?:as|user|username|account|network|wi-?fi|ssid)(?: is)?:? ["']?$/;

export function findPasswords(page: Page): Value[] {
  return page
    .linesWith('password', 'login')
    .flatMap((line) => {
      const words = wordsIn(page, line);
      const cues = line.cues.filter(({ kind }) => kind === 'password' || kind === 'login');
      const own = cues.flatMap((cue) => [...stated(page, line, cue, words), ...mentioned(page, line, cue, words)]);
      return own.length > 0 ? own : underCaption(page, line);
    })
    .map((span) => valueAt('password', span));
}

function wordsIn(page: Page, line: Line): Span[] {
  return spansOf(WORD, page.rawAt(line), line.start)
    .filter(({ start, end }) => end - start <= LONGEST_PASSWORD)
    .map(({ start, end }) => {
      // In "Passwort:abc123", the value starts after the name.
      const name = startingIn(line.cues, start - 20, end).find(
        (cue) => cue.kind === 'password' && cue.end > start && cue.end < end && /[:=]/.test(page.plain[cue.end] ?? ''),
      );
      const from = name ? name.end + 1 : start;
      const [, opening = '', word = ''] = WRAPPED.exec(page.raw.slice(from, end)) ?? [];
      return { start: from + opening.length, end: from + opening.length + word.length };
    });
}

function couldBeChosen(plain: string): boolean {
  return plain.length >= 4 && !isPlainWord(plain.replace(/!$/, '')) && !ADDRESS.test(plain) && !NOT_CHOSEN.test(plain);
}

/** Letters with digits or signs, as no word has. Pixel8 is such a word too, so it needs more to go on. */
function isMixed(plain: string): boolean {
  return (
    plain.length >= 5 &&
    couldBeChosen(plain) &&
    /[a-zа-я]/.test(plain) &&
    /\d|[!@#$%^&*£€+~?].|[#$%^&*£€~]$/.test(plain)
  );
}

function isScrambled(plain: string): boolean {
  return (
    isMixed(plain) &&
    plain.length >= 7 &&
    !TECHNICAL.test(plain) &&
    /\d\D+\d|[a-z]\d+[a-z]|.[!@#$%^&*£€~]|[_.-].*\d/.test(plain)
  );
}

/** A word that a form or an error message would not use. */
function isUnusualWord(plain: string): boolean {
  return couldBeChosen(plain) && /^[!-~£€]+$/.test(plain) && !/^[a-z]+(?:ed|ly|able|ing)!?$/.test(plain);
}

function isPassphrase(page: Page, words: Span[]): boolean {
  const fits = (word: Span): boolean => /^[a-z]{3,}$/.test(page.rawAt(word)) && !isPlainWord(page.plainAt(word));
  return words.length >= 4 && words.length <= MOST_WORDS && words.every(fits);
}

/** What follows "my password is". */
function stated(page: Page, line: Line, cue: Cue, words: Span[]): Span[] {
  if (cue.kind !== 'password') return [];
  const following = startingIn(words, cue.end, cue.end + REACH);
  const first = following.findLastIndex(({ start }) => {
    // Without its accent, the Italian and Portuguese "is" means "and".
    return STATES.test(page.plain.slice(cue.end, start)) && !/ e $/.test(page.raw.slice(cue.end, start));
  });
  const start = following[first]?.start;
  if (start === undefined) return [];
  const rest = page.raw.slice(start, Math.min(line.end, start + LONGEST_PASSWORD));
  const quoted = new RegExp(QUOTE).test(page.raw[start - 1] ?? '') && /^[^"'”’»`」]{4,}(?=["'”’»`」](?!\w))/.exec(rest);
  if (quoted)
    return couldBeChosen(page.plain.slice(start, start + quoted[0].length))
      ? [{ start, end: start + quoted[0].length }]
      : [];
  const length = /[.,;] |[.,;]?$| (?:and|then|but|-) |[\u3000-\u9fff\uff0c]/.exec(rest)?.index ?? 0;
  const clause = following.slice(first).filter((word) => word.start < start + length);
  const mixedAt = clause.slice(0, 3).map((word) => isMixed(page.plainAt(word)));
  const mixed = clause[mixedAt.findIndex((is, index) => is && !mixedAt[index + 1])];
  const leading = clause.filter((word) => mixed && word.start < mixed.start);
  if (mixed) return [leading.every((word) => couldBeChosen(page.plainAt(word))) ? { start, end: mixed.end } : mixed];
  const [only] = clause;
  const isWhole = clause.length === 1 && only ? isUnusualWord(page.plainAt(only)) : isPassphrase(page, clause);
  return isWhole ? [{ start, end: clause.at(-1)?.end ?? start }] : [];
}

/** A made-up word in the same breath as "password" or "log in with". */
function mentioned(page: Page, line: Line, cue: Cue, words: Span[]): Span[] {
  return startingIn(words, cue.start - REACH, cue.end + REACH).filter((word) => {
    const plain = page.plainAt(word);
    if (!isMixed(plain) || (word.start <= cue.start && word.end >= cue.end && !isScrambled(plain))) return false;
    const before = page.plain.slice(Math.max(line.start, word.start - 14), word.start);
    if (NAMES_USER.test(before)) return false;
    const gap = word.start >= cue.end ? page.plain.slice(cue.end, word.start) : page.plain.slice(word.end, cue.start);
    const isBeside = cue.kind === 'password' && /^ ?(?:to |(?:is|as) (?:the |my |your )?)?$/.test(gap);
    return isScrambled(plain) || isBeside || LEADS_TO.test(before);
  });
}

function underCaption(page: Page, caption: Line): Span[] {
  const leadsOn = caption.plain.endsWith(':');
  const value = page.after(caption, 3).find(({ plain }) => !/^(?:show|hide|copy|required)$/.test(plain));
  if (!value || value.plain.length > LONGEST_PASSWORD || !hasCue(caption, 'password')) return [];
  if (UNSPACED.test(value.plain)) return [];
  const words = wordsIn(page, value);
  const plains = words.map((word) => page.plainAt(word));
  if (words.length === 1 && plains.some(isScrambled)) return [value];
  if ((caption.plain.length > LONGEST_CAPTION && !leadsOn) || caption.plain.endsWith('?')) return [];
  if (
    words.length <= 3 &&
    plains.some(isMixed) &&
    plains.every((plain) => isMixed(plain) || (/^[a-z]{3,}$/.test(plain) && !isPlainWord(plain)))
  )
    return [value];
  if (words.length > 1) return isPassphrase(page, words) ? [value] : [];
  // A label starts with a capital. Under "Wi-Fi password" there is no other label to expect.
  const couldBeLabel = /^\p{Lu}(?:[\p{Ll}'-]+|[\p{Lu}'-]+)[.!?:…]*$/u.test(page.rawAt(value));
  if (couldBeLabel && !(/wi-?fi|wlan|hotspot/.test(caption.plain) && value.plain.length >= 8)) return [];
  return plains.some(couldBeChosen) && /^[!-~£€а-я]+$/.test(value.plain) ? [value] : [];
}
