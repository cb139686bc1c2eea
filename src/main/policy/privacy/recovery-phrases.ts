import { wordlist } from '@scure/bip39/wordlists/english.js';
import { isPlainWord, type Span } from './cues';
import { type Page, spansOf, startingIn, type Value } from './page';

/** Nearly every wallet takes its words from this list. */
const WALLET_WORDS = new Set(wordlist);
const WHOLE_PHRASE = 12;
/** Under its caption, a screen may show only part of a phrase. */
const PART_OF_PHRASE = 6;

/** Between two words of a phrase there is only space, a comma or the next word's number. */
const BETWEEN = '[\\s,;]{0,8}(?:(?:word )?#?\\d\\d?[.):,]?[\\s-]{0,8})?';
const ONLY_BETWEEN = new RegExp(`^${BETWEEN}$`);
const WORD = /(?<![\p{L}'])(?!word #?\d)[\p{L}']+/gu;
const ENOUGH_WORDS = new RegExp(`(?<![a-z])(?:[a-z]{3,8}(?![a-z])${BETWEEN}){${WHOLE_PHRASE}}`);
/** The Japanese and Chinese lists. Neither language puts spaces between words otherwise. */
const UNSPACED_PHRASE = /(?:[\u3041-\u309a]{2,8} ){11,}[\u3041-\u309a]{2,8}|(?:[\u4e00-\u9fff] ){11,}[\u4e00-\u9fff]/g;

export function findRecoveryPhrases(page: Page): Value[] {
  const captioned = page.mentions('phrase');
  if (!captioned && !ENOUGH_WORDS.test(page.plain)) return [];
  const phrases = runsOf(page, captioned).filter((run) => isPhrase(page, run, captioned));
  const unspaced = captioned ? spansOf(UNSPACED_PHRASE, page.plain).map((span) => [span]) : [];
  return [...phrases, ...unspaced].map((parts) => ({ kind: 'recovery-phrase', parts }));
}

/** Words in a row that could be a phrase. Under a caption they may come from another wallet's list. */
function runsOf(page: Page, captioned: boolean): Span[][] {
  const runs: Span[][] = [];
  for (const word of spansOf(WORD, page.plain)) {
    const plain = page.plainAt(word);
    const fits = WALLET_WORDS.has(plain) || (captioned && /^[a-z]{3,12}$/.test(plain) && !isPlainWord(plain));
    if (
      !fits ||
      startingIn(page.cues, word.start - 30, word.end).some(({ kind, end }) => kind === 'phrase' && end > word.start)
    )
      continue;
    const run = runs.at(-1);
    if (run && goesOn(page, run, word)) run.push(word);
    else runs.push([word]);
  }
  return runs;
}

/** The "Copy" button under a phrase is a wallet word too, but has a capital. A keyboard gives the first word one. */
function goesOn(page: Page, run: Span[], word: Span): boolean {
  const last = run.at(-1) ?? word;
  const gap = page.plain.slice(last.end, word.start);
  if (!ONLY_BETWEEN.test(gap)) return false;
  return hasCapital(page, last) === hasCapital(page, word) || (run.length === 1 && gap === ' ');
}

function hasCapital(page: Page, { start }: Span): boolean {
  return /\p{Lu}/u.test(page.raw[start] ?? '');
}

function isPhrase(page: Page, run: Span[], captioned: boolean): boolean {
  if (run.length < PART_OF_PHRASE) return false;
  const words = run.map((word) => page.plainAt(word));
  const numbered = run.slice(1).every(({ start }, index) => /\d/.test(page.plain.slice(run[index]?.end, start)));
  // "Page 1" to "Page 12" repeats a wallet word, and a menu of such words has capitals.
  const isMenu = !numbered && run.every((word) => hasCapital(page, word));
  if (!captioned) return words.length >= WHOLE_PHRASE && new Set(words).size > WHOLE_PHRASE / 2 && !isMenu;
  const listed = words.filter((word) => WALLET_WORDS.has(word)).length / words.length;
  if (numbered) return true;
  if (run.every((word) => hasCapital(page, word))) return words.length >= WHOLE_PHRASE && listed > 0.7;
  const [first, last] = [run[0]?.start ?? 0, run.at(-1)?.end ?? 0];
  const standsAlone =
    /(?:^|\n|: ?)$/.test(page.plain.slice(Math.max(0, first - 2), first)) && /^\n?$/.test(page.plain[last] ?? '');
  return listed > 0.7 || words.length >= WHOLE_PHRASE || (standsAlone && !run.some((word) => hasCapital(page, word)));
}
