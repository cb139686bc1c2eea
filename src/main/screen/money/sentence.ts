import { FOR } from './amounts';
import { wordingOf } from './words';

const SET_APART = /[:：·•|,(（–—-]\s*$/;
/** As in "payment of". */
const OF = /\s(of|von|über|de|di|van|på|na|на)\s*$/iu;
/** As "at", "à", "zu" and "по" are. */
const PREPOSITION = /(^|\s)(\p{Ll}{1,2}|@)\s*$/u;
/** As in "$20 a seat". */
const FOR_ONE = /^ an? (?!month|week|year)\p{Ll}/u;

/**
 * Whether a sum stands among words that do not mark it as all that is paid, as in "three tickets at $20".
 * No list holds every way to say how many, so such a sum may be the price of one.
 */
export function isInSentence(before: string, after: string, isOnControl: boolean): boolean {
  if (FOR_ONE.test(after)) return true;
  const { meanings } = wordingOf(before.replace(OF, '').trim().split(' ').at(-1) ?? '');
  if (meanings.has('amount') || meanings.has('transfer') || wordingOf(before).meanings.has('total')) return false;
  if (!SET_APART.test(after.trim().charAt(0)) && !wordingOf(after).isKnown) return true;
  if (FOR.test(before) || SET_APART.test(before)) return false;
  // A button's sum often follows its name with nothing between, as in "Place order $20".
  return PREPOSITION.test(before) || (!isOnControl && !wordingOf(before).isKnown);
}
