import sources from '../../resources/risk-model/sources.json';
import { spell } from '../../src/main/policy/risk/ngrams';
import { LANGUAGES, type Risk } from '../../src/main/policy/risk/vocabulary';
import { translationsOf } from '../../src/main/policy/testing/translations';
import { wordsOf } from '../../src/main/policy/text';
import { labelOf } from './english';

export interface Example {
  text: string;
  language: string;
  /** One for each string that is written this way. */
  labels: (Risk | 'harmless')[];
}

const MOST_WORDS = 6;
const MOST_CHARACTERS = 70;
/** In characters. Only texts this short are joined into longer ones. */
const LONGEST_JOINED = 24;
const VERB_LAST = ['ja', 'ko', 'hi', 'tr', 'fa', 'hu', 'de', 'nl'];
/** How many strings a phrase of the word lists counts for. */
const LISTED_WEIGHT = 2;
/** The scripts that covered languages share with others. Text in any other is asked about without the model. */
const SHARED_SCRIPT = /[\p{sc=Latin}\p{sc=Cyrillic}\p{sc=Arabic}\p{sc=Devanagari}]/u;
/** Other languages are learnt so that they are caught on a phone that gives no locale. Needless cards matter less there. */
const HARMLESS_KEPT_IN_OTHERS = 0.15;

const COVERED = new Set(LANGUAGES.flatMap(({ codes }) => codes));

/** The translated strings and the phrases of the word lists. */
export function examplesIn(clones: string, random: () => number): Example[] {
  const examples = new Map<string, Example>();
  const add = (written: string, language: string, ...labels: Example['labels']): void => {
    const text = spell(wordsOf(written));
    if (!text || text.length > MOST_CHARACTERS) return;
    if (!examples.has(text)) examples.set(text, { text, language, labels: [] });
    examples.get(text).labels.push(...labels);
  };
  for (const source of sources) {
    for (const { english, texts } of translationsOf(source, clones)) {
      const label = texts.size > 2 && english.split(' ').length <= MOST_WORDS && labelOf(english);
      for (const [locale, text] of label ? texts : []) {
        const [language] = locale.split('-');
        const isKept = () => SHARED_SCRIPT.test(text) && (label !== 'harmless' || random() < HARMLESS_KEPT_IN_OTHERS);
        if (COVERED.has(language) || isKept()) add(text, language, label);
      }
    }
  }
  for (const { codes, risky, harmless, dismiss } of LANGUAGES) {
    for (const [label, lines] of Object.entries({ ...risky, harmless: [...harmless, ...dismiss] })) {
      for (const phrase of lines.join(',').split(',')) add(phrase, codes[0], ...Array(LISTED_WEIGHT).fill(label));
    }
  }
  return [...examples.values()];
}

/** Commands joined to harmless words of their language, so that the model learns the verb and not its usual objects. */
export function withOtherObjects(examples: Example[], random: () => number): Example[] {
  const short = examples.filter(({ text }) => text.length <= LONGEST_JOINED);
  const objects = Map.groupBy(
    short.filter(({ labels }) => labels.every((label) => label === 'harmless')),
    ({ language }) => language,
  );
  return short.flatMap(({ text, language, labels }) => {
    const risky = labels.filter((label) => label !== 'harmless');
    const choices = objects.get(language);
    if (!choices || !COVERED.has(language) || risky.length * 2 <= labels.length) return [];
    const pick = (): string => choices[Math.floor(random() * choices.length)].text;
    return Array.from({ length: Math.ceil(Math.sqrt(risky.length)) }, pick).flatMap((object): Example[] => [
      { text: spell(VERB_LAST.includes(language) ? [object, text] : [text, object]), language, labels: [risky[0]] },
      // Without this, any unusual pair of words would look risky.
      { text: spell([pick(), object]), language, labels: ['harmless'] },
    ]);
  });
}
