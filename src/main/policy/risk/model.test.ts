import { expect, test } from 'vitest';
import { button, list, row, screenOf, text } from '../../screen/testing/builders';
import { controlHazards } from './control';
import { kindsOf } from './hazard';
import { labelRisks } from './label';

function hazardsOf(nodes, state = {}) {
  const screen = screenOf(nodes, state);
  return screen.elements.filter(({ control }) => control).flatMap((element) => controlHazards(element, screen));
}

test.each([
  ['Eliminación de la cuenta', 'delete', 'deletes or cancels something'],
  ['Udostępnianie linku', 'share', 'shares something'],
  ['Odinstalace', 'install', 'installs or removes an app'],
])('"%s" is in no list, and resembles a label of the kind %s', (label, kind, does) => {
  expect(labelRisks(label)).toEqual([]);
  expect(hazardsOf([button(label)])).toEqual([{ kind, why: `Its label resembles that of a control that ${does}.` }]);
});

test('the model adds to the kind that an id gives, and leaves alone those that the lists found', () => {
  expect(kindsOf(hazardsOf([button('Udostępnianie linku', { id: 'app:id/send' })]))).toEqual(['send', 'share']);
  expect(kindsOf(hazardsOf([button('Send and delete')]))).toEqual(['send', 'delete']);
});

test('a label in a language that is not covered stays unknown, whatever it resembles', () => {
  expect(kindsOf(hazardsOf([button('Odinstalace')], { locale: 'hr-HR' }))).toContain('unknown');
});

test('the model is not asked about the rows of a list', () => {
  const rows = ['Eliminación de la cuenta', 'Odinstalace'].map((title) => row([text(title), text('Yesterday')]));
  expect(hazardsOf([list(rows)])).toEqual([]);
});

test.each(['Clear call history', 'Clear queue', 'Clear search history', 'Limpar cache'])('"%s" deletes', (label) => {
  expect(kindsOf(hazardsOf([button(label)]))).toEqual(['delete']);
});
