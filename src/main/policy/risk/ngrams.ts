const SHORTEST = 3;
const LONGEST = 5;
/** From here on in Unicode, one character can be a word. */
const IDEOGRAPHS = 0x2e80;
const BETWEEN_UNSPACED = /(?<=[\u0e00-\u0e7f\u2e80-\ud7ff]) (?=[\u0e00-\u0e7f\u2e80-\ud7ff])/g;

/** The whole text counts several times, so that a common label is known as itself and not by its parts. */
const COPIES_OF_WHOLE = 4;

const FNV_OFFSET = 0x811c9dc5;
const extend = (hash: number, code: number): number => Math.imul(hash ^ code, 0x01000193);
const finish = (hash: number): number => (hash ^ (hash >>> 15)) & 0x3fffffff;

/** The words as the model reads them: without numbers, and spaced only where the script is. */
export function spell(words: string[]): string {
  return words
    .filter((word) => /\p{L}/u.test(word))
    .join(' ')
    .replace(BETWEEN_UNSPACED, '');
}

/** FNV-1a hashes of each short run of characters, each beginning of a word, and the whole. A change needs new weights. */
export function ngramsOf(spelled: string): number[] {
  const text = `^ ${spelled} $`;
  const hashes = new Set<number>();
  for (let start = 0; start < text.length; start++) {
    const reach = text[start] === ' ' ? Math.max(LONGEST, text.indexOf(' ', start + 1) + 1 - start) : LONGEST;
    let hash = FNV_OFFSET;
    for (let length = 1; length <= reach && start + length <= text.length; length++) {
      const code = text.charCodeAt(start + length - 1);
      hash = extend(hash, code);
      if (length >= SHORTEST || code >= IDEOGRAPHS) hashes.add(finish(hash));
    }
  }
  let whole = FNV_OFFSET;
  for (let index = 0; index < text.length; index++) whole = extend(whole, text.charCodeAt(index));
  for (let copy = 0; copy < COPIES_OF_WHOLE; copy++) hashes.add(finish(extend(whole, copy)));
  return [...hashes];
}

/** A linear model's score. Many n-grams share each weight. */
export function weigh(ngrams: number[], weights: Int8Array | Float32Array): number {
  let sum = 0;
  for (const ngram of ngrams) sum += weights[ngram % weights.length] ?? 0;
  return sum / Math.sqrt(ngrams.length);
}

export function softmax(scores: number[]): number[] {
  const highest = Math.max(...scores);
  const powers = scores.map((score) => Math.exp(score - highest));
  const total = powers.reduce((sum, power) => sum + power);
  return powers.map((power) => power / total);
}
