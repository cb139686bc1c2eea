import { button, screenOf } from '../../screen/testing/builders';
import { controlHazards } from '../risk/control';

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
