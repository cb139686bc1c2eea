import { wordCount, wordsOf } from '../text';
import { resembledKind } from './model';
import type { Found } from './phrases';
import { type Risk, VOCABULARY } from './vocabulary';

const SHORT_LABEL = 8;
const SHORT_COMMAND = 5;
const EDGE_WORDS = 3;
/** Past this, text is content, and reading all of it would only cost time. */
const LONGEST_READ = 1000;

export function read(text: string): string[] {
  return wordsOf(text.slice(0, LONGEST_READ));
}

export function isShort(text: string): boolean {
  return wordCount(read(text)) <= SHORT_LABEL;
}

function risksIn(words: string[]): Found<Risk>[] {
  return VOCABULARY.risky.findAll(VOCABULARY.harmless.blank(words));
}

function tagsOf(found: Found<Risk>[]): Risk[] {
  return [...new Set(found.map(({ tag }) => tag))];
}

/** All that a control's label says that it does. A long one needs a verb at one end, where languages put it. */
export function labelRisks(label: string): Risk[] {
  const words = read(label);
  const short = wordCount(words) <= SHORT_LABEL;
  const found = risksIn(words);
  return found.some(({ start, end }) => short || start < EDGE_WORDS || end === words.length) ? tagsOf(found) : [];
}

/** For a control's label in which the word lists find nothing: the kind of label that it resembles, if any. */
export function resembledRisks(label: string, isButton: boolean): (Risk | 'unknown')[] {
  const words = read(label);
  const isKnown = VOCABULARY.dismiss.covers(words) || VOCABULARY.proceed.covers(words) || isRisky(label);
  const kind = isKnown || !isShort(label) ? undefined : resembledKind(VOCABULARY.harmless.blank(words), isButton);
  return kind ? [kind] : [];
}

export function isRisky(label: string): boolean {
  return labelRisks(label).length > 0;
}

export function isTalk(label: string): boolean {
  return /[?？؟]/.test(label) || VOCABULARY.talk.has(read(label));
}

/** The same for a row of a list, where "Delete account" is a command and "call me" is somebody talking. */
export function commandRisks(label: string): Risk[] {
  const words = read(label);
  const length = wordCount(words);
  if (length > SHORT_LABEL) return [];
  const talk = isTalk(label);
  const slack = length > SHORT_COMMAND ? 0 : 1;
  const found = risksIn(words);
  const isCommand = found.some(({ start, end, tag }) => {
    const atEdge = Math.min(wordCount(words.slice(0, start)), wordCount(words.slice(end))) <= slack;
    // Consent is given in the first person: "I agree".
    return atEdge && (!talk || tag === 'grant' || tag === 'confirm');
  });
  return isCommand ? tagsOf(found) : [];
}

/** The kinds that prose names anywhere in it. */
export function risksNamedIn(text: string): Risk[] {
  return tagsOf(risksIn(read(text)));
}

/** Whether prose, such as a dialog's message, is about anything consequential. */
export function isAboutRisk(text: string): boolean {
  const words = read(text);
  return risksIn(words).length > 0 || VOCABULARY.stakes.has(words);
}
