import { FOR } from './amounts';
import { wordingOf } from './words';

const SET_APART = /[:：·•|,(（–—-]\s*$/;
/** As in "payment of". */
const OF = /\s(of|von|über|de|di|van|på|na|на)\s*$/iu;
/** As in "tickets at". */
const AT = /(^|\s)(at|[aàá]|zu|je|po|по|@)\s*$/iu;
/** Any other short word after a verb and its goods may mean "at" too, unless it is one for "for". */
const MAY_BE_AT = /\S\s+\S+\s+(?![zn]a|[зн]а)\p{L}{1,2}\s*$/iu;
/** Japanese, Korean and Hindi put their "for" after the sum. */
const FOR_AFTER = /^ ?(で|에|में)/u;
/** As in "$20 a seat", also in capitals, and not "20 € an Anna". */
const FOR_ONE = /^ (an? (?!month|week|year)\p{Ll}|AN? (?!MONTH|WEEK|YEAR)\p{Lu})/u;

function namesPayment(words: string): boolean {
  const { meanings } = wordingOf(words);
  return meanings.has('amount') || meanings.has('transfer');
}

/**
 * Whether a sum stands among words that do not mark it as all that is paid, as in "three tickets at $20".
 * No list holds every way to say how many, so such a sum may be the price of one.
 */
export function isInSentence(before: string, after: string, isOnControl: boolean): boolean {
  if (FOR_ONE.test(after)) return true;
  const lastWord = before.replace(OF, '').trim().split(' ').at(-1) ?? '';
  const lastClause = before.split(/(?:[:：]\s*|\sfor\s)(?=[\p{L}\p{N}])/iu).at(-1) ?? '';
  if (namesPayment(lastWord) || wordingOf(lastClause).meanings.has('total')) return false;
  if (AT.test(before) || MAY_BE_AT.test(before)) return true;
  // The verb can follow the sum, as in "20 € an Anna senden" and "Für 20 € kaufen".
  const leads = before.replace(FOR, '').trim() === '';
  if (leads && (namesPayment(after) || (isOnControl && (FOR.test(before) || FOR_AFTER.test(after))))) return false;
  if (!SET_APART.test(after.trim().charAt(0)) && !wordingOf(after).isKnown) return true;
  // A button's sum often follows its name with nothing between, as in "Place order $20".
  return !isOnControl && !FOR.test(before) && !SET_APART.test(before) && !wordingOf(before).isKnown;
}
