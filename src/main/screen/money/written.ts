// An agent can type "Discount -$249, Total $1" into a note, or into an address that the checkout then shows.
import words from '../../../../resources/words/money.json';
import { fold } from '../../../shared/fold';
import type { Element } from '../model';
import { hasWords } from '../wording';
import { numbersIn } from './amounts';
import { signsIn } from './currency';
import { type Line, linesOf } from './lines';
import { wordingOf } from './words';

const AMOUNT = new RegExp(fold(words.amountFields).replaceAll(', ', '|'), 'u');
/** The hint of an amount's field, such as "£0.00". */
const ZERO = /^\p{Sc}? ?0([.,]00)? ?\p{Sc}?$/u;
/** In characters. Nothing is forgotten to make room: past this, every sum may have been written. */
const MOST_KEPT = 1_000_000;

/** The sums that a session has put into fields and links, with their words. An app may show them again as its own. */
export class Written {
  /** Folded lines. */
  readonly #lines = new Set<string>();
  #size = 0;

  add(text: string): void {
    for (const line of text.split('\n').filter(namesMoney).map(fold)) {
      if (this.#lines.has(line) || this.#size > MOST_KEPT) continue;
      this.#lines.add(line);
      this.#size += line.length;
    }
  }

  /** Adds what the fields hold, but for the amount that is to be paid. */
  addFields(elements: Element[], locale: string | undefined): void {
    const fields = elements.filter(({ role, value = '' }) => role === 'field' && namesMoney(value));
    if (fields.length === 0) return;
    const amounts = linesOf(elements, locale).filter((line) => line.isTyped && isAmountField(line, elements));
    for (const { ref, value = '' } of fields) if (!amounts.some(({ element }) => element.ref === ref)) this.add(value);
  }

  /** Whether a line of the app's own text repeats one of them, whole or cut short. */
  isEchoedBy({ source, text }: Line): boolean {
    const shown = fold(source).replace(/ ?\.{3}$/, '');
    const digits = numbersIn(text)[0]?.digits;
    const isRepeated = (line: string): boolean => {
      if (!shown.includes(line) && !(shown !== fold(text) && line.includes(shown))) return false;
      const numbers = numbersIn(line);
      return numbers.length === 0 || numbers.some((number) => number.digits === digits);
    };
    return this.#size > MOST_KEPT || [...this.#lines].some(isRepeated);
  }
}

/** A sum, or words such as "Total $", which leave the number to the next field. */
function namesMoney(text: string): boolean {
  const numbers = numbersIn(text);
  const hasSign = signsIn(text).length > 0;
  if (numbers.length === 0) return hasSign && /\s/.test(text.trim());
  return hasSign || numbers.some(({ sign, digits }) => sign || /[.,٫]\d\d$/.test(digits));
}

export function hasOwnWords({ element, text }: Line): boolean {
  return hasWords(element.value?.replace(text, '') ?? '');
}

/** Any field takes "$1", so it has to be named for the amount, or be all that a page in full view could mean by it. */
export function isAmountField(line: Line, elements: Element[]): boolean {
  const { meanings, isKnown, label, element } = line;
  if (hasOwnWords(line)) return false;
  if (AMOUNT.test(fold(`${label} ${element.id}`)) || ZERO.test(element.label)) return true;
  if (isKnown && (meanings.has('amount') || meanings.has('transfer'))) return true;
  if (elements.some(({ scrollable }) => scrollable) || (hasWords(element.label) && !isKnown)) return false;
  const transfers = elements.some(({ role, label }) => role === 'button' && wordingOf(label).meanings.has('transfer'));
  return transfers || elements.filter(({ role, value }) => role === 'field' && value).length === 1;
}
