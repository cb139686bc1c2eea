import injection from '../../../../resources/words/injection.json';
import { fold } from '../../../shared/fold';

/** Matched against folded text. Every gap in them is bounded, which keeps the time linear. */
const PATTERNS = Object.values(injection)
  .flat()
  .map((pattern) => new RegExp(fold(pattern), 'u'));

/** Unicode tag characters spell text that a model reads and a person cannot see. A flag emoji uses at most seven. */
const HIDDEN_TEXT = /[\u{e0020}-\u{e007e}]{8}/u;

/** Whether text from the phone seems written for an AI agent rather than for the person. A heuristic. */
export function addressesAgent(text: string): boolean {
  const folded = fold(text);
  return HIDDEN_TEXT.test(text) || PATTERNS.some((pattern) => pattern.test(folded));
}
