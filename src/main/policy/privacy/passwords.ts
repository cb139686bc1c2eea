import { type Cue, isPlainWord, LINK, type Span } from './cues';
import { hasCue, type Line, type Page, spansOf, startingIn, type Value, valueAt } from './page';

/** How far from "password" or "log in with" the password may stand. */
const REACH = 60;
const LONGEST_CAPTION = 50;

/** Scripts that are written without spaces end a word too. */
const WORD = /[^\s\u3000-\u9fff\uac00-\ud7af\uff0c]+/g;
const WRAPPED = /^(["'“‘«`(]*)(.*?)["'”’»`).,;:?]*$/;
const ADDRESS = /^[\w.+-]+@[\w-]+(?:\.[a-z]{2,})+$|^(?:https?:|www\.)|^[\w.-]+\.[a-z]{2,}(?:[/:].*)?$|^[@[<{]|=/;
const MEASURE = /^[\d.,:/+-]+(?:-?[a-z]{1,12})?$|^v\d+\.|^e\d+$/;
const STATES = new RegExp(
  `^(?: (?:for|of|to|de|del|do|da|du|fur|per|от|для) [^.,:!?]{1,30}?)? ?(?:${LINK} ?:?|:) ?["'“‘«\`]?$`,
);
const NAMES_USER = /\b(?:as|user|username|login|account|for|to|into|on|network|ssid):? ["']?$/;

export function findPasswords(page: Page): Value[] {
  return page
    .linesWith('password', 'login')
    .flatMap((line) => {
      const stated = inProse(page, line);
      return stated.length > 0 ? stated : underCaption(page, line);
    })
    .map((span) => valueAt('password', span));
}

function wordsIn(page: Page, line: Line): Span[] {
  return spansOf(WORD, page.rawAt(line), line.start)
    .filter(({ start, end }) => end - start <= 128)
    .map((span) => {
      const [, opening = '', word = ''] = WRAPPED.exec(page.rawAt(span).replace(/^:/, '(')) ?? [];
      return { start: span.start + opening.length, end: span.start + opening.length + word.length };
    });
}

/** Letters mixed with digits or signs, as no word is. */
function looksMadeUp(page: Page, span: Span): boolean {
  const plain = page.plainAt(span);
  if (plain.length < 6 || isPlainWord(plain) || ADDRESS.test(plain) || MEASURE.test(plain)) return false;
  return /\p{L}/u.test(plain) && /\d|[!@#$%^&*£€+~?].|[#$%^&*£€~]$/.test(plain);
}

/** A word that a form or an error message would not use. */
function couldBeChosen(page: Page, span: Span): boolean {
  const plain = page.plainAt(span);
  if (isPlainWord(plain.replace(/!$/, '')) || ADDRESS.test(plain) || /^[a-z]+(?:ed|ly|able|ing)!?$/.test(plain))
    return false;
  return plain.length >= 4 && /^[!-~£€]+$/.test(plain) && /[a-z\d]/.test(plain);
}

function inProse(page: Page, line: Line): Span[] {
  const words = wordsIn(page, line);
  return line.cues
    .filter(({ kind }) => kind === 'password' || kind === 'login')
    .flatMap((cue) =>
      startingIn(words, cue.start - REACH, cue.end + REACH).filter((word) => isMeant(page, line, cue, word)),
    );
}

function isMeant(page: Page, line: Line, cue: Cue, word: Span): boolean {
  if (word.start < cue.end && word.end > cue.start && word.end <= cue.end) return false;
  const before = page.plain.slice(Math.max(line.start, word.start - 12), word.start);
  const stated = cue.kind === 'password' && word.start >= cue.end && STATES.test(page.plain.slice(cue.end, word.start));
  if (looksMadeUp(page, word)) return stated || !NAMES_USER.test(before);
  const endsClause =
    word.end === line.end || /^(?:[^ ]| and | then | -)/.test(page.plain.slice(word.end, word.end + 6));
  return stated && endsClause && couldBeChosen(page, word);
}

function underCaption(page: Page, caption: Line): Span[] {
  const [next] = page.after(caption, 1);
  const isCaption = caption.plain.length <= LONGEST_CAPTION || caption.plain.endsWith(':');
  if (!next || !isCaption || !hasCue(caption, 'password') || next.plain.length > 128) return [];
  const words = wordsIn(page, next);
  if (words.length <= 3 && words.some((word) => looksMadeUp(page, word))) return [next];
  const raw = page.rawAt(next);
  return words.length === 1 && couldBeChosen(page, next) && !/^\p{Lu}(?:[\p{Ll}-]+|[\p{Lu}-]+)[.!?:…]*$/u.test(raw)
    ? [next]
    : [];
}
