import { afterEach, expect, test } from 'vitest';
import type { Card } from '../../shared/session';
import { draftFor, dropDraft, keepDraft } from './drafts';

const card = (facts = {}) =>
  ({ id: 'a', session: 's', agent: 'Agent', kind: 'action', summary: 'Type', text: 'Hi', ...facts }) as Card;
const DRAFT = { message: 'Not that', text: 'Hello' };

afterEach(() => dropDraft(card()));

test.each([
  ['is shown again', {}, DRAFT],
  ['is asked again', { id: 'b' }, DRAFT],
  ['comes back changed', { id: 'b', summary: 'Type more', changes: [] }, DRAFT],
  ['comes back with another text', { id: 'b', text: 'Bye' }, { message: 'Not that' }],
  ['is about something else', { id: 'b', summary: 'Pay' }, { message: '' }],
  ["is another agent's", { id: 'b', agent: 'Other' }, { message: '' }],
  ["is another phone's", { id: 'b', session: 't' }, { message: '' }],
])('what was typed, on a card that %s', (_, facts, expected) => {
  keepDraft(card(), DRAFT);
  expect(draftFor(card(facts))).toEqual(expected);
});

test('what was sent or deleted on a later card does not come back', () => {
  for (const end of [dropDraft, (later) => keepDraft(later, { message: '' })]) {
    keepDraft(card(), DRAFT);
    end(card({ id: 'b' }));
    expect(draftFor(card({ id: 'c' }))).toEqual({ message: '' });
  }
});
