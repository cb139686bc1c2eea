import { isDeepStrictEqual } from 'node:util';
import type { Money } from '../../../shared/money';
import type { Fact } from '../../../shared/session';
import type { Element, Screen } from '../model';
import { distinct, shorten } from '../wording';
import { isRecurring, type Line, linesOf } from './lines';
import { DOUBTS, type Entry, isInFront, type Role, totalOf } from './total';
import { type Meaning, wordingOf } from './words';
import { hasOwnWords, isAmountField, Written } from './written';

/** What a screen says that an action would pay. */
export interface Payment {
  /** Absent when it cannot be read or is ambiguous. */
  total?: Money;
  /** The sums on the screen, in its own words. */
  lines: Fact[];
  /** The screen's own words on later payments. */
  recurrence?: string;
  /** Why there is no total. It quotes nothing from the screen. */
  doubt?: string;
}

/** A longer text that names a period, with no sum, is likely about something else. */
const LONGEST_NOTE = 40;
/** The most sums that are read on one screen. Each one is weighed against all the others. */
const MOST_LINES = 500;
/** A bare sum in a field for one of these, such as a tip, may explain the total but cannot be taken for it. */
const NEVER_THE_TOTAL: Role[] = ['extra', 'tax', 'discount', 'aside'];

/**
 * A total is given only where the screen names it and no other sum speaks against it.
 * `typed` is text that the action enters first, and `written` what the session has entered before.
 */
export function readPayment(
  screen: Screen,
  target: { element?: Element } | undefined,
  typed = '',
  written = new Written(),
): Payment {
  const elements = screen.elements.filter((element) => isInFront(element, screen));
  const lines = linesOf(elements, screen.state.locale);
  if (lines.length > MOST_LINES) return { doubt: DOUBTS.many, lines: [] };
  const entries = lines
    .map((line): Entry => {
      const isOnTarget = line.element.ref === target?.element?.ref && !line.isTyped;
      return { ...line, isOnTarget, role: roleOf(line, isOnTarget) };
    })
    .sort((a, b) => Number(a.isOnTarget) - Number(b.isOnTarget));
  const found = /^[\p{Nd}\p{Sc}.,' ]{1,12}$/u.test(typed.trim())
    ? DOUBTS.typed
    : appsOwnTotal(entries, elements, screen, target?.element, written);
  const recurrence = recurrenceOf(entries, elements);
  return {
    ...(typeof found === 'string' ? { doubt: found } : { total: found }),
    lines: entries
      .filter(({ role, isOnTarget }) => role !== 'offer' && !isOnTarget)
      .map(({ label, text }) => ({ label: shorten(label, 60) || 'Amount', value: text })),
    ...(recurrence && { recurrence }),
  };
}

/** The total, if it is the same without what the agent may have written. */
function appsOwnTotal(
  entries: Entry[],
  elements: Element[],
  screen: Screen,
  target: Element | undefined,
  written: Written,
): Money | string {
  const total = totalOf(entries, elements, screen, target);
  if (typeof total === 'string') return total;
  const mayBeWritten = (entry: Entry): boolean => {
    if (!entry.isTyped) return written.isEchoedBy(entry);
    return NEVER_THE_TOTAL.includes(entry.role) ? hasOwnWords(entry) : !isAmountField(entry, elements);
  };
  const own = entries.filter((entry) => !mayBeWritten(entry));
  if (own.length === entries.length) return total;
  return isDeepStrictEqual(totalOf(own, elements, screen, target), total) ? total : DOUBTS.written;
}

function roleOf(line: Line, isOnTarget: boolean): Role {
  const { meanings, element, isKnown, isTyped } = line;
  const has = (...wanted: Meaning[]): boolean => wanted.some((meaning) => meanings.has(meaning));
  const isWhole = has('total') || isOnTarget;
  if (element.checked === false && !isOnTarget) return 'offer';
  if (has('later', 'renewal', 'instalment')) return 'aside';
  if (line.isNegative) return 'discount';
  // What is typed or ticked may be paid, as in "Add a tip" or "Full balance".
  if (has('aside')) return has('total') || isTyped || element.checked ? 'loose' : 'aside';
  if (has('subtotal')) return 'subtotal';
  if (has('included') && !isWhole) return 'aside';
  if (has('discount') && !has('included')) return 'discount';
  const isChoice = element.role === 'button' && !element.selected && !isWhole && !has('amount');
  if (isChoice) return 'offer';
  if (has('extra', 'tax') && !has('included')) return has('extra') ? 'extra' : 'tax';
  if (isOnTarget && line.isInSentence) return 'loose';
  if (isOnTarget) return element.row && !has('total', 'amount', 'transfer') ? 'amount' : 'total';
  if (has('total') || (has('today') && isKnown)) return isKnown ? 'total' : 'loose';
  if (isTyped && !line.hasSign && !isKnown) return 'loose';
  return has('amount', 'transfer') || isTyped ? 'amount' : 'item';
}

function recurrenceOf(entries: Entry[], elements: Element[]): string | undefined {
  const priced = entries.filter(
    (entry) =>
      entry.role !== 'offer' &&
      (isRecurring(entry) ||
        entry.meanings.has('later') ||
        entry.meanings.has('renewal') ||
        (entry.isOnTarget && entry.meanings.has('instalment'))),
  );
  const notes = elements
    .filter(
      ({ control, checked, selected, ref }) =>
        (!control || checked || selected) && !priced.some(({ element }) => element.ref === ref),
    )
    .flatMap(({ labels }) => labels)
    .filter((text) => {
      if (priced.some(({ source }) => source.includes(text))) return false;
      const wording = wordingOf(text);
      return (
        wording.meanings.has('renewal') || (isRecurring(wording) && (text.length <= LONGEST_NOTE || priced.length > 0))
      );
    });
  return shorten(distinct([...priced.map(({ source }) => source), ...notes]).join(' · '), 300) || undefined;
}
