import uncovered from '../../../../resources/words/uncovered.json';
import { isPlain } from '../../../shared/fold';
import type { Screen } from '../../screen/model';
import { hasWords } from '../../screen/wording';
import { isShort, read } from './label';
import { Phrases } from './phrases';
import { LANGUAGES, VOCABULARY } from './vocabulary';

const LETTERS = LANGUAGES.map(({ letters }) => letters).join('');
const OTHER_LETTER = new RegExp(`[\\p{L}--[${LETTERS}\\p{Lm}]]`, 'v');
const OTHER_WORDS = Phrases.of(...Object.values(uncovered).flat());

/** A word that mixes these alphabets is a disguise: "Pаy" with a Cyrillic а matches no list. */
const MIXED_WORD = /\p{sc=Latin}\p{sc=Cyrillic}|\p{sc=Cyrillic}\p{sc=Latin}/u;

const SAMPLED_LABELS = 60;
const TELLING_SHARE = 0.2;

export function isCoveredLocale(locale: string): boolean {
  const [code = ''] = locale.toLowerCase().split(/[-_]/);
  return LANGUAGES.some(({ codes }) => codes.includes(code));
}

/** Whether text has a letter that no covered language uses, or a common word of a language that is not covered. */
function looksUncovered(text: string): boolean {
  if (isPlain(text)) return OTHER_WORDS.has(read(text));
  const letters = text.normalize('NFKC').replaceAll('İ', 'i').toLowerCase();
  return OTHER_LETTER.test(letters) || MIXED_WORD.test(letters) || OTHER_WORDS.has(read(text));
}

/** One word in a shared alphabet rarely shows its language, so the locale and the rest of the screen are asked too. */
export function isUncovered(label: string, screen: Screen): boolean {
  if (looksUncovered(label)) return true;
  if (!hasWords(label) || VOCABULARY.dismiss.covers(read(label))) return false;
  const { locale } = screen.state;
  return (locale !== undefined && !isCoveredLocale(locale)) || isUncoveredScreen(screen);
}

function isUncoveredScreen({ elements, title, dialog }: Screen): boolean {
  const labels = elements.filter((element) => !element.row).map(({ label }) => label);
  const sampled = labels.slice(0, SAMPLED_LABELS);
  const headings = [title, ...(dialog ?? [])];
  if (!headings.some(looksUncovered) && !sampled.some(looksUncovered)) return false;
  const texts = [...new Set([...headings, ...sampled.filter(isShort)])];
  const worded = texts.filter(hasWords);
  const telling = worded.filter(looksUncovered).length;
  return telling >= Math.max(2, worded.length * TELLING_SHARE);
}
