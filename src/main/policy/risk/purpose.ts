import words from '../../../../resources/words/private.json';
import { cuesIn, simplify } from '../privacy/cues';
import { hasCue } from '../privacy/page';
import { read } from './label';
import { Phrases } from './phrases';
import { VOCABULARY } from './vocabulary';

/** Where a field's label and its id disagree, the earlier one counts. */
export const PURPOSES = ['private', 'other', 'some code'] as const;

export type Purpose = (typeof PURPOSES)[number];

const VAGUE = Phrases.of(...words.vagueWords);
/** "Code" is a one-time code when it comes with its length or by text message, and a PIN is always private. */
const ONE_TIME = /(?<!\d)[4-8](?!\d)|\b(?:sms|sent|texted|received|pin|tan)\b|пин|смс/;

/** What a field's name or caption asks for, if it says. */
export function purposeOf(text: string): Purpose | undefined {
  const labelWords = read(text);
  const plain = simplify(text);
  const said = { cues: cuesIn(plain) };
  if (VOCABULARY.search.findAll(labelWords).some(({ start, end }) => start === 0 || end === labelWords.length))
    return 'other';
  if (hasCue(said, 'code', 'backup', 'phrase', 'card', 'cvv')) return 'private';
  if (hasCue(said, 'otherCode') && !hasCue(said, 'password')) return 'other';
  if (VOCABULARY.secret.has(labelWords)) return 'private';
  if (!hasCue(said, 'maybeCode')) return undefined;
  if (hasCue(said, 'verifying') || ONE_TIME.test(plain)) return 'private';
  return hasCue(said, 'otherTopic', 'reference') ? 'other' : 'some code';
}

/** Whether a field's label leaves open what it is for, as "Enter here" and "Digit 2 of 6" do. */
export function isVague(label: string): boolean {
  const named = read(label).filter((word) => !/^\p{N}|^x+$/u.test(word));
  return named.length === 0 || VAGUE.covers(named);
}
