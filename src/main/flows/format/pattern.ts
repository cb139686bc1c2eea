import { RE2JS } from 're2js';
import { fill } from './template';

const FLAGS = RE2JS.CASE_INSENSITIVE | RE2JS.DOTALL | RE2JS.MULTILINE;
const LARGEST_PROGRAM = 2000;
/** In a pattern that RE2 refuses, a sign that Java would take it: a look-around, an escape, a possessive or a count. */
const JAVA_ONLY = /\(\?|\\[\dA-Za-z]|[.\])][*+?]\+|\{\d/;

function compiled(pattern: string): RE2JS | undefined {
  try {
    return RE2JS.compile(pattern, FLAGS);
  } catch {
    return undefined;
  }
}

/** Why a selector's pattern cannot be matched in linear time, if it cannot. */
export function patternProblem(template: string): string | undefined {
  const pattern = fill(template, () => '_');
  const regex = compiled(pattern);
  if (regex) return regex.programSize() > LARGEST_PROGRAM ? 'repeats too much. Use smaller counts' : undefined;
  return JAVA_ONLY.test(pattern)
    ? 'is not a regular expression that RE2 takes. Write it without look-arounds, back-references and possessive repeats'
    : undefined;
}

/** Normalizes no-break spaces and accents, since those differences show neither on the phone nor in an editor. */
function asSeen(text: string): string {
  return text.normalize().replace(/\p{Zs}/gu, ' ');
}

/**
 * Maestro's test: the whole text matches in any letter case, or equals the pattern itself, and a pattern that is not
 * well formed is plain text.
 */
export function matcherFor(pattern: string): (text: string) => boolean {
  const plain = asSeen(pattern);
  const regex = compiled(plain) ?? compiled(RE2JS.quote(plain));
  const matches = (text: string): boolean => text === plain || regex?.testExact(text) === true;
  return (text) => matches(asSeen(text)) || (text.includes('\n') && matches(asSeen(text).replaceAll('\n', ' ')));
}

/** The pattern that matches exactly this text, here and in Maestro. */
export function patternOf(text: string): string {
  return text.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&');
}
