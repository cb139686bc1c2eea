const INVISIBLE = /\p{Default_Ignorable_Code_Point}/gu;

/** Latin and Cyrillic accents, Arabic vowel signs and tatweel, and the Devanagari nukta, which writers often leave out. */
const OPTIONAL_MARKS = /[\u0300-\u036f]|[\u064b-\u065f]|\u0670|\u0640|\u093c/g;

const VARIANTS: Record<string, string> = { ı: 'i', ß: 'ss', ς: 'σ', ى: 'ي', ة: 'ه', '\u0901': '\u0902' };
const VARIANT = new RegExp(Object.keys(VARIANTS).join('|'), 'g');

/** Printable ASCII with single spaces inside it, as most labels are. It has nothing to fold but its case. */
export function isPlain(text: string): boolean {
  return !/[^ -~]|^ | $| {2}/.test(text);
}

/**
 * Text without the differences that a reader ignores: case, width, accents, spacing, invisible characters, and the
 * style of dashes and quotes. Rules, targets and search all compare this form, so what one finds, the others find.
 * The record's search index is made from it, so a change here needs a migration in audit/schema.ts.
 */
export function fold(text: string): string {
  if (isPlain(text)) return text.toLowerCase();
  return text
    .replace(/[‘’‚‛ʼ´]/g, "'")
    .replace(/[“”„‟«»]/g, '"')
    .normalize('NFKD')
    .toLowerCase()
    .replace(INVISIBLE, '')
    .replace(OPTIONAL_MARKS, '')
    .replace(VARIANT, (letter) => VARIANTS[letter] ?? letter)
    .replace(/[\p{Pd}\u2212]/gu, '-')
    .normalize('NFC')
    .replace(/\s+/g, ' ')
    .trim();
}
