/** A stretch of text, or one character that would not be seen, with the name to show in its place. */
export interface Piece {
  at: number;
  text: string;
  mark?: string;
}

/** From the first offset up to the second. */
export type TextRange = [start: number, end: number];

const NAMES: Record<string, string> = { '\n': '↵', '\r': 'CR', '\t': 'TAB', ' ': '·' };

const PLAIN = /^[!-~]([ -~]*[!-~])?$/;

/** Whole emoji are matched first and skipped, since their joiners and selectors are part of what is drawn. */
const UNSEEN = /(\p{RGI_Emoji})|[[\p{C}\p{Z}\p{Default_Ignorable_Code_Point}\u2800]--[ ]]|(?<=^|\n) | (?=$|\n)/gv;

function nameOf(character: string): string {
  const code = character.codePointAt(0) ?? 0;
  return NAMES[character] ?? `U+${code.toString(16).toUpperCase().padStart(4, '0')}`;
}

/** Splits text around controls, direction marks, unusual spaces, and a space at either end of a line. */
export function reveal(text: string): Piece[] {
  if (PLAIN.test(text)) return [{ at: 0, text }];
  const pieces: Piece[] = [];
  let at = 0;
  for (const match of text.matchAll(UNSEEN)) {
    if (match[1]) continue;
    if (match.index > at) pieces.push({ at, text: text.slice(at, match.index) });
    pieces.push({ at: match.index, text: match[0], mark: nameOf(match[0]) });
    at = match.index + match[0].length;
  }
  if (at < text.length) pieces.push({ at, text: text.slice(at) });
  return pieces;
}

/** Cuts pieces where a range starts or ends, so that each lies wholly inside or outside the ranges. */
export function cutAt(pieces: Piece[], ranges: TextRange[]): Piece[] {
  return pieces.flatMap((piece) => {
    const { at, text, mark } = piece;
    const cuts = [...new Set(ranges.flat())].filter((offset) => offset > at && offset < at + text.length);
    if (mark || cuts.length === 0) return piece;
    return [at, ...cuts].map((start, place) => ({
      at: start,
      text: text.slice(start - at, (cuts[place] ?? Infinity) - at),
    }));
  });
}

/** What is in quotation marks, and what the record gives without them: an agent's note and a profile's name. */
const QUOTED = /((?<=["“])[^"“”]+(?=["”](?:[ .,:;)]|$))|(?<=^Note: ).+|(?<= (?:with|to) the profile )[^"]+(?=\.$))/s;

/** Splits one of our sentences so that what it quotes is at the odd places. */
export function splitQuotes(sentence: string): string[] {
  return sentence.split(QUOTED);
}

/** Isolates the text's direction with control characters, for an <option>, which cannot hold a <bdi>. */
export function isolated(text: string): string {
  return `\u2068${text}\u2069`;
}

/** A sentence for an <option>, with each quotation isolated. */
export function withQuotesIsolated(sentence: string): string {
  return splitQuotes(sentence)
    .map((part, place) => (place % 2 === 1 ? isolated(part) : part))
    .join('');
}

/** A sentence for an attribute that CSS draws, with nothing in it hidden. */
export function revealedLine(sentence: string): string {
  const pieces = reveal(sentence).map(({ text, mark }) => mark ?? text);
  return withQuotesIsolated(pieces.join(''));
}
