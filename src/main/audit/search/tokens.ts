import { fold } from '../../../shared/fold';
import type { EntryDetail, Query } from '../../../shared/timeline';
import { FILTERS, searchableTexts, termsOf } from './matching';

// The index holds every run of these lengths within a word, so it finds any part of a word in any script. FTS5's own
// trigram tokenizer finds nothing for two characters, which is a whole word in Chinese. The longer runs are there
// because most screens hold every trigram of a word such as "station".
const GRAM_LENGTHS = [1, 2, 3, 4, 6];
const CACHED_WORDS = 30_000;
const LONGEST_CACHED_WORD = 24;
const MAX_QUERY_GRAMS = 32;
const FULL_WIDTH_OFFSET = 0xfee0;
const PHRASE_BUCKETS = 65_521;

/** FTS5 splits at ASCII punctuation and control characters, so they are moved to forms that folded text never has. */
function lettersOf(word: string): string[] {
  const widen = (mark: string): string => String.fromCharCode(mark.charCodeAt(0) + FULL_WIDTH_OFFSET);
  return [...word.replace(/[^a-z\d\P{ASCII}]/gu, widen)];
}

function addGrams(grams: Set<string>, letters: string[], length: number): void {
  for (let start = 0; start + length <= letters.length; start++) {
    let gram = letters[start] as string;
    for (let offset = 1; offset < length; offset++) gram += letters[start + offset];
    grams.add(gram);
  }
}

export function gramsOf(word: string): Set<string> {
  const grams = new Set<string>();
  const letters = lettersOf(word);
  for (const length of GRAM_LENGTHS) addGrams(grams, letters, length);
  return grams;
}

/** Remembers results for ordinary words, since one screen is much like the next. */
export function perWord<Result>(work: (word: string) => Result): (word: string) => Result {
  const known = new Map<string, Result>();
  return (word) => {
    const remembered = known.get(word);
    if (remembered !== undefined) return remembered;
    const result = work(word);
    if (known.size === CACHED_WORDS) known.clear();
    // Joined afresh, since a slice of a string keeps the whole of it alive.
    if (word.length <= LONGEST_CACHED_WORD) known.set([...word].join(''), result);
    return result;
  };
}

const gramText = perWord((word) => [...gramsOf(word)].join(' '));

/** Filters are tokens too, longer than any gram, so that one walk of the index answers any mix of filters and text. */
export function filterToken(name: string, value: string): string {
  return `filter${name}0${Buffer.from(value).toString('hex')}`;
}

export function filterValue(name: string, token: string): string {
  return Buffer.from(token.slice(filterToken(name, '').length), 'hex').toString();
}

export function filterTokensOf(entry: EntryDetail): string[] {
  return (['kind', ...FILTERS] as const).flatMap((name) => {
    const value = entry[name];
    return value === undefined ? [] : filterToken(name, value);
  });
}

/**
 * A token for the two characters on each side of a space, so that a phrase does not propose every entry that holds its
 * words apart. They are hashed, which bounds how many different ones there are.
 */
function phraseTokensOf(folded: string): Set<string> {
  const phraseTokens = new Set<string>();
  for (let at = folded.indexOf(' ', 2); at !== -1 && at + 2 < folded.length; at = folded.indexOf(' ', at + 1)) {
    const hash = [-2, -1, 1, 2].reduce((sum, offset) => sum * 251 + folded.charCodeAt(at + offset), 0);
    phraseTokens.add(`phrase${hash % PHRASE_BUCKETS}`);
  }
  return phraseTokens;
}

export function termsIn(entry: EntryDetail): { words: Set<string>; phraseTokens: Set<string> } {
  const folded = fold(searchableTexts(entry).join(' '));
  return { words: new Set(folded.split(' ')), phraseTokens: phraseTokensOf(folded) };
}

/** What FTS5 is given for an entry. Repeated tokens are left in, since FTS5 drops them faster than a Set would. */
export function indexText(entry: EntryDetail): string {
  const { words, phraseTokens } = termsIn(entry);
  return [...filterTokensOf(entry), ...phraseTokens, ...words.values().map(gramText)].join(' ');
}

/** An FTS5 expression that every match satisfies, or '' if the query narrows by nothing that the index knows. */
export function expressionOf(query: Query): string {
  const terms = termsOf(query.text);
  const grams = new Set(terms.flatMap((term) => [...phraseTokensOf(term)]));
  for (const word of terms.flatMap((term) => term.split(' '))) {
    const letters = lettersOf(word);
    addGrams(grams, letters, GRAM_LENGTHS.findLast((length) => length <= letters.length) ?? 1);
  }
  const stride = Math.ceil(grams.size / MAX_QUERY_GRAMS);
  const clauses = [...grams].filter((_, index) => index % stride === 0).map((gram) => `"${gram}"`);
  if (query.actionsOnly) clauses.push(filterToken('kind', 'action'));
  for (const name of FILTERS) {
    const value = query[name];
    if (value === undefined) continue;
    // An action indexed as pending is shown as unknown, failed or denied once its writer has died.
    const also = name === 'status' ? ` OR ${filterToken(name, 'pending')}` : '';
    clauses.push(`(${filterToken(name, value)}${also})`);
  }
  return clauses.join(' AND ');
}
