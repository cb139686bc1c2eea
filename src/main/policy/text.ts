import { fold, isPlain } from '../../shared/fold';

/** Chinese, Japanese and Korean do not set words apart reliably, so there each character counts as one. */
const UNSPACED = '\\p{sc=Han}\\p{sc=Hiragana}\\p{sc=Katakana}\\p{sc=Hangul}ー';
/** Thai has no spaces either. There a consonant counts as one, with the vowels and tone marks written around it. */
const THAI = '[เ-ไ]?[ก-ฮ][\\p{M}ะา]*';
/** Hebrew joins "and" to the next word. */
const HEBREW_AND = 'ו(?=[א-ת]{3})';
const WORD = new RegExp(
  `${THAI}|${HEBREW_AND}|[${UNSPACED}]|\\p{N}+|[[\\p{L}\\p{M}]--[${UNSPACED}\\p{sc=Thai}]]+`,
  'gv',
);
const UNSPACED_WORD = new RegExp(`^[${UNSPACED}\\p{sc=Thai}]`, 'v');

/** Persian is typed with its own yeh and kaf or with the Arabic ones, and Hebrew with or without vowel points. */
const SPELLING = /[یک]|[\p{M}&&\p{sc=Hebrew}]/gv;
const ARABIC_FORMS: Record<string, string> = { ی: 'ي', ک: 'ك' };

/** Without its accents, each of these is a name or another language's word: "Dán" pastes, and "Dan" does not. */
const ACCENTED =
  /(?<![\p{L}\p{M}])(bán|bạn|bản|chặn|dán|gói|hủy|huỷ|mời|mùa|mưa|tìm|estä|köp|sänd|skänk|släng|töm)(?![\p{L}\p{M}])/iu;

export function wordsOf(text: string): string[] {
  if (isPlain(text)) return foldedWords(text);
  return text
    .normalize('NFC')
    .split(ACCENTED)
    .flatMap((part, index) => (index % 2 === 0 ? foldedWords(part) : `${fold(part)}\u0301`));
}

function foldedWords(text: string): string[] {
  const folded = fold(text).replace(SPELLING, (letter) => ARABIC_FORMS[letter] ?? '');
  return folded.match(WORD) ?? [];
}

/** About how many words a reader would count. */
export function wordCount(words: string[]): number {
  return words.reduce((sum, word) => sum + (UNSPACED_WORD.test(word) ? 0.4 : 1), 0);
}

/** The words of an identifier, without its package: `com.example:id/btnSend_now` gives btn, send and now. */
export function idWords(id: string): string[] {
  return wordsOf(
    id
      .slice(id.indexOf(':id/') + 1)
      .replace(/^id\//, '')
      .replace(/(?<=\p{Ll})(?=\p{Lu})/gu, ' '),
  );
}

/** Whether a pattern, in which `*` stands for any run of characters, matches the whole text in any letter case. */
function matchesPattern(pattern: string, text: string): boolean {
  if (!pattern.includes('*')) return pattern.toLowerCase() === text.toLowerCase();
  const [first = '', ...parts] = pattern.toLowerCase().split('*');
  const subject = text.toLowerCase();
  const last = parts.pop() ?? '';
  if (!subject.startsWith(first)) return false;
  let position = first.length;
  for (const part of parts) {
    const found = subject.indexOf(part, position);
    if (found < 0) return false;
    position = found + part.length;
  }
  return subject.length - last.length >= position && subject.endsWith(last);
}

export function matchesAny(patterns: readonly string[] | undefined, text: string): boolean {
  return patterns?.some((pattern) => matchesPattern(pattern, text)) ?? false;
}
