const SHORTEST = 3;
const LONGEST = 5;
/** From here on in Unicode, one character can be a word. */
const IDEOGRAPHS = 0x2e80;
const BETWEEN_UNSPACED = /(?<=[\u0e00-\u0e7f\u2e80-\ud7ff]) (?=[\u0e00-\u0e7f\u2e80-\ud7ff])/g;

/** The words as the model reads them: without numbers, and spaced only where the script is. */
export function spell(words: string[]): string {
  return words
    .filter((word) => /\p{L}/u.test(word))
    .join(' ')
    .replace(BETWEEN_UNSPACED, '');
}

/** An FNV-1a hash of each short run of characters and each beginning of a word. A change here needs new weights. */
export function ngramsOf(spelled: string): number[] {
  const text = `^ ${spelled} $`;
  const hashes = new Set<number>();
  for (let start = 0; start < text.length; start++) {
    const reach = text[start] === ' ' ? Math.max(LONGEST, text.indexOf(' ', start + 1) + 1 - start) : LONGEST;
    let hash = 0x811c9dc5;
    for (let length = 1; length <= reach && start + length <= text.length; length++) {
      const code = text.charCodeAt(start + length - 1);
      hash = Math.imul(hash ^ code, 0x01000193);
      if (length >= SHORTEST || code >= IDEOGRAPHS) hashes.add((hash ^ (hash >>> 15)) & 0x3fffffff);
    }
  }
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
