import { isPlainWord, type Span } from './cues';
import { hasCue, type Page, spansOf, startingIn, type Value, valueAt } from './page';

/** A phrase has 12 words or more, but a screen may show only some of them. */
const FEWEST_WORDS = 6;
const WORD = /[\p{L}\p{M}']+/gu;
/** Between two words of a phrase there is only space, a comma or the next word's number. */
const BETWEEN = /^[\s,]*(?:#?\d\d?[.):]?[\s-]*)?$/;

export function findRecoveryPhrases(page: Page): Value[] {
  if (!hasCue(page, 'phrase')) return [];
  const inCaption = ({ start, end }: Span): boolean =>
    startingIn(page.cues, start - 30, end).some((cue) => cue.kind === 'phrase' && cue.end > start);
  const runs: Span[][] = [[]];
  for (const word of spansOf(WORD, page.plain)) {
    const last = runs.at(-1)?.at(-1);
    const gap = last ? page.plain.slice(last.end, word.start) : '';
    if (!/^[a-z]{3,8}$/.test(page.rawAt(word)) || isPlainWord(page.plainAt(word)) || inCaption(word)) runs.push([]);
    else if (gap.length < 12 && BETWEEN.test(gap)) runs.at(-1)?.push(word);
    else runs.push([word]);
  }
  return runs
    .filter((run) => run.length >= FEWEST_WORDS)
    .map((run) => valueAt('recovery-phrase', { start: run[0]?.start ?? 0, end: run.at(-1)?.end ?? 0 }));
}
