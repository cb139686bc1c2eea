import words from '../../../../resources/words/private.json';

export interface Span {
  start: number;
  end: number;
}

/**
 * `code`, `backup`, `phrase`, `password`, `card` and `cvv` name a private value. `maybeCode` may name one. `verifying`,
 * `entering`, `login` and `authenticator` tell of one without naming it. `otherCode`, `reference` and `otherNumber` name
 * something that stays readable, and `otherTopic` marks an offer, a booking or an error.
 */
export type CueKind = keyof typeof words.cues;

/** Words that say what a value near them is, such as "verification code" or "order". */
export interface Cue extends Span {
  kind: CueKind;
}

/** ASCII, most Cyrillic, kana, Han and Hangul are simple already. */
const SPECIAL = /[^\0-\x7fа-ик-я\u3041-\u9fff\uac00-\ud7a3]/g;
/** Other scripts' commas and full stops never stand inside a number, so they become signs that do not either. */
const LOOKALIKES: Record<string, string> = {
  ı: 'i',
  '’': "'",
  '。': '!',
  '।': '!',
  '،': ';',
  '、': ';',
  '，': ';',
  '−': '-',
};
const simplified = new Map<string, string>();

function simplifyOne(character: string): string {
  if (/[\p{Z}\p{Cf}]/u.test(character)) return ' ';
  if (/\p{Pd}/u.test(character)) return '-';
  if (/\p{Nd}/u.test(character)) return digitOf(character.charCodeAt(0));
  const bare = character
    .normalize('NFKD')
    .toLowerCase()
    .replace(/[\u0300-\u036f]|[\u0653-\u0655]/g, '');
  return LOOKALIKES[character] ?? (bare.length === 1 && !/\d/.test(bare) ? bare : character);
}

/** Unicode sets out each script's digits in a row, from zero to nine. */
function digitOf(unit: number): string {
  let zero = unit;
  while (/\p{Nd}/u.test(String.fromCharCode(zero - 1))) zero--;
  return String((unit - zero) % 10);
}

/** Lower case with ASCII digits, and no accents or wide forms. Unlike `fold`, it keeps each character in its place. */
export function simplify(text: string): string {
  // The dotted capital I is the one letter whose lower case is longer.
  return text
    .replaceAll('İ', 'i')
    .toLowerCase()
    .replace(SPECIAL, (character) => {
      let simple = simplified.get(character);
      if (simple === undefined) {
        simple = simplifyOne(character);
        simplified.set(character, simple);
      }
      return simple;
    });
}

export function phrasesIn(lines: string[]): string[] {
  return lines.flatMap((line) => simplify(line).split(', '));
}

/** The letters of the scripts in which a phrase must be a whole word. The others join words or add prefixes. */
const LETTER = '[a-zа-я]';
const IS_LETTER = new RegExp(LETTER);

/** A pattern for the longest of the phrases, of which a closing `*` lets a word go on. They share their openings, which is far quicker than trying each. */
export function anyOf(phrases: string[]): string {
  const [spaced, others] = [true, false].map((is) => phrases.filter((each) => IS_LETTER.test(each[0] ?? '') === is));
  return `(?:(?<!${LETTER})${branches(spaced ?? [], '')}|${branches(others ?? [], '')})`;
}

function branches(endings: string[], previous: string): string {
  const firsts = new Set(endings.map((ending) => ending.slice(0, 1)));
  const choices = [...firsts]
    .filter((first) => first !== '' && first !== '*')
    .map((first) => {
      const rests = endings.filter((ending) => ending[0] === first).map((ending) => ending.slice(1));
      return (first === ' ' ? '[ _-]?' : first.replace(/[./]/, '\\$&')) + branches(rests, first);
    });
  if (firsts.has('*')) choices.push('');
  else if (firsts.has('')) choices.push(IS_LETTER.test(previous) ? `(?!${LETTER})` : '');
  return choices.length === 1 ? choices.join('') : `(?:${choices.join('|') || '(?!)'})`;
}

const ENTRIES = Object.entries(words.cues).flatMap(([kind, lines]) =>
  phrasesIn(lines).map((phrase) => ({ phrase, kind: kind as CueKind })),
);
const keyOf = (phrase: string): string => phrase.replace(/[ _*-]/g, '');
const KINDS = new Map<string, Set<CueKind>>();
for (const { phrase, kind } of ENTRIES) KINDS.set(keyOf(phrase), new Set(KINDS.get(keyOf(phrase))).add(kind));
const CUE = new RegExp(anyOf(ENTRIES.map(({ phrase }) => phrase)), 'g');
const REST_OF_WORD = new RegExp(`${LETTER}{0,12}`, 'y');

/** The cues in simplified text, in order. The longest wins, so "zip code" is not also "code". */
export function cuesIn(plain: string): Cue[] {
  const cues: Cue[] = [];
  CUE.lastIndex = 0;
  for (let match = CUE.exec(plain); match; match = CUE.exec(plain)) {
    let end = CUE.lastIndex;
    REST_OF_WORD.lastIndex = end;
    if (IS_LETTER.test(plain[end - 1] ?? '') && REST_OF_WORD.test(plain)) end = REST_OF_WORD.lastIndex;
    for (const kind of KINDS.get(keyOf(match[0])) ?? []) cues.push({ kind, start: match.index, end });
  }
  return cues;
}

/** A word that leads from a name to its value, as "is" does. */
export const LINK = anyOf(phrasesIn(words.links));

const PLAIN_WORDS = new Set(phrasesIn(words.plainWords));

/** Whether a simplified word belongs to ordinary sentences and forms, and so is nobody's secret. */
export function isPlainWord(word: string): boolean {
  return PLAIN_WORDS.has(word);
}
