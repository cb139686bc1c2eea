// An agent can type "Discount -$249, Total $1" into a note, or into an address that the checkout then shows.
import { fold } from '../../../shared/fold';
import type { Element } from '../model';
import { numbersIn } from './amounts';
import type { Entry } from './total';
import { hasWords, type Meaning, wordingOf } from './words';

const LOWERING: Meaning[] = ['total', 'today', 'amount', 'transfer', 'discount'];

/** The lines of a field's text that could pass for a shop's own word on what is paid. They come folded. */
export function moneyWordsIn(text: string): string[] {
  const couldLower = (line: string): boolean => {
    const { meanings } = wordingOf(line);
    return LOWERING.some((meaning) => meanings.has(meaning)) || numbersIn(line).some(({ isNegative }) => isNegative);
  };
  return text.split('\n').filter(couldLower).map(fold);
}

/** Whether a sum, or the words that make it count, may be the agent's. `written` is from `moneyWordsIn`. */
export function mayBeWritten(entry: Entry, written: string[], elements: Element[]): boolean {
  const { isTyped, element, text, role } = entry;
  const source = fold(entry.source);
  if (!isTyped) return written.some((words) => source.includes(words) || words.includes(source));
  return hasWords(element.value?.replace(text, '') ?? '') || (role === 'amount' && !isAmountField(entry, elements));
}

/** Any field takes "$1". Where a total may be out of view, only a label that says "amount" and no more will do. */
function isAmountField({ meanings, isKnown, element }: Entry, elements: Element[]): boolean {
  const isNamed = meanings.has('amount') || meanings.has('transfer');
  if (elements.some(({ scrollable }) => scrollable)) return isNamed && isKnown;
  const isOnlyField = elements.filter(({ role }) => role === 'field').length === 1;
  return isNamed || (isOnlyField && (isKnown || !hasWords(element.label)));
}
