import { createContext, Script } from 'node:vm';
import { RE2JS } from 're2js';
import { PlainError } from '../../shared/errors';
import { translate } from './java-syntax';

const TIME_LIMIT_MS = 1000;
/** Without counts, nested classes, special groups or rare escapes, RE2 reads a pattern as Java does, in linear time. */
const SIMPLE = /^(?:\\[^\p{L}\p{N}]|\\[dDsSwWnt]|\[\^?[^\\[\]&]+\]|\((?!\?)|[*+?](?!\+)|[^\\[({*+?])*$/u;
const FILTER = new Script('texts.filter((text) => regex.test(text))');

/** Only for its time limit, which can stop a regular expression that backtracks. */
let limited: object | undefined;

/** The pattern that matches exactly this text, here and in Java. */
export function patternOf(text: string): string {
  return text.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&');
}

/**
 * Those of the texts that a Java pattern matches from end to end, with the flags i, s and m. A pattern that Java would
 * refuse is plain text. Throws a PlainError for one that cannot be run, or that takes too long.
 */
export function matchWhole(pattern: string, texts: string[]): string[] {
  const regex = translate(pattern);
  if (!regex) return matchWhole(patternOf(pattern), texts);
  if (SIMPLE.test(pattern)) {
    const linear = RE2JS.compile(pattern, RE2JS.CASE_INSENSITIVE | RE2JS.DOTALL | RE2JS.MULTILINE);
    return texts.filter((text) => linear.testExact(text));
  }
  limited ??= createContext();
  try {
    return FILTER.runInContext(Object.assign(limited, { regex, texts }), { timeout: TIME_LIMIT_MS });
  } catch {
    throw new PlainError('The pattern takes too long to match. Write it without a repeat inside a repeat.');
  } finally {
    Object.assign(limited, { texts: [] });
  }
}
