import { readFileSync } from 'node:fs';
import { button, screenOf } from '../../screen/testing/builders';
import { controlHazards } from '../risk/control';
import { translationsOf } from './translations';

export type LabelSet = Record<string, { consequential: string[]; harmless: string[] }>;

/** Each label is judged alone on a button, with no id or other text to help. */
export function isAsked(label: string, locale?: string): boolean {
  const screen = screenOf([button(label)], { locale });
  return controlHazards(screen.elements[0], screen).length > 0;
}

/** With `localized`, the set's keys are locales, and the phone reports each as its own. */
export function score(set: LabelSet, localized = false) {
  const judged = (kind: 'consequential' | 'harmless') =>
    Object.entries(set).flatMap(([key, labels]) =>
      labels[kind].map((label) => ({ label, asked: isAsked(label, localized ? key : undefined) })),
    );
  const [consequential, harmless] = [judged('consequential'), judged('harmless')];
  return {
    consequential: consequential.length,
    harmless: harmless.length,
    missed: consequential.filter(({ asked }) => !asked).map(({ label }) => label),
    needless: harmless.filter(({ asked }) => asked).map(({ label }) => label),
  };
}

/** By language, every translation of the strings in a table of repository, commit, `res` folder, name and label. */
export function labelledIn(table: string, clones: string): LabelSet {
  const rows = readFileSync(table, 'utf8')
    .trim()
    .split('\n')
    .map((line) => line.split('\t'));
  const set: LabelSet = {};
  for (const named of Map.groupBy(rows, ([repo, commit]) => repo + commit).values()) {
    const [[repo, commit]] = named;
    const strings = translationsOf({ repo, commit }, clones);
    for (const [, , folder, name, label] of named) {
      const string = strings.find((each) => each.folder === folder && each.name === name);
      if (!string) throw new Error(`${repo} has no string ${name} in ${folder}.`);
      for (const [locale, text] of string.texts) {
        const [code] = locale.split('-');
        set[code] ??= { consequential: [], harmless: [] };
        set[code][label].push(text);
      }
    }
  }
  return set;
}
