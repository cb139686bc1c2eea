import type { Fact } from '../../../shared/session';
import type { Element, Screen } from '../model';
import { amountsIn } from '../money/amounts';
import { distinct, quote, shorten } from '../wording';
import { shownId } from './line';

const LONGEST_REST = 400;

/** The gist of a screen, for a card about `target`. */
export function factsOf(screen: Screen, target: Element | undefined): Fact[] {
  const { title, dialog, elements } = screen;
  const fields = elements
    .filter(({ value }) => value)
    .map((field) => {
      const name = shorten(field.label, 60) || shownId(field);
      return { label: name ? `Field ${quote(name)}` : 'Field', value: field.value ?? '' };
    });
  const chosen = elements.filter(({ checked, selected }) => checked || selected);
  const facts = [
    { label: 'Screen', value: dialog ? '' : title },
    { label: 'Site', value: screen.site ?? '' },
    { label: 'Dialog', value: dialog?.join(' · ') ?? '' },
    { label: 'Beside', value: dialog ? '' : shorten(target?.context ?? '', 200) },
    ...fields,
    { label: 'Selected', value: shorten(distinct(chosen.map(({ label }) => label)).join(' · '), 200) },
    { label: 'Amounts', value: amountsIn(elements).join(' · ') },
  ];
  const told = facts.flatMap(({ value }) => value.split(' · '));
  const rest = elements
    .filter((element) => !dialog && element !== target && element.role !== 'field' && !element.obscured)
    .flatMap(({ labels }) => labels.filter((text) => !told.includes(text)));
  return [...facts, { label: 'On screen', value: shorten(distinct(rest).join(' · '), LONGEST_REST) }].filter(
    ({ value }) => value !== '',
  );
}
