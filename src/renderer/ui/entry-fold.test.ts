import { expect, test } from 'vitest';
import { foldEntries, foldLines } from './entry-fold';

const action = (id, summary, effect, more = {}) => ({
  id,
  kind: 'action',
  status: 'done',
  summary,
  effect,
  notes: [],
  ...more,
});
const look = (id, more = {}) => action(id, 'Read the screen in Shop', 'observe', more);
const scroll = (id, more = {}) => action(id, 'Swipe up in Shop', 'interact', more);
const happening = (id, kind, summary) => ({ id, kind, summary, notes: [] });
const listed = (entries, kept?) => foldEntries(entries, kept).map(({ id, times }) => (times ? `${id}×${times}` : id));

test('looks go, and scrolls with only looks between them become one', () => {
  const tap = (id) => action(id, 'Tap "Add" in Shop', 'interact');
  const entries = [scroll('a'), look('b'), scroll('c'), scroll('d'), tap('e'), tap('f'), scroll('g')];
  expect(listed(entries)).toEqual(['a×3', 'e', 'f', 'g']);
  expect(listed(entries, 'b')).toEqual(['a', 'b', 'c×2', 'e', 'f', 'g']);
});

test.each([
  { status: 'denied' },
  { status: 'pending' },
  { choice: 'approve' },
  { notes: [{}] },
  { effect: 'consequential' },
  { effect: 'private' },
])('nothing with %j is folded', (more) =>
  expect(listed([look('a', more), scroll('b', more), scroll('c', more)])).toEqual(['a', 'b', 'c']),
);

test('a plan is listed once, but not to the loss of its revocation or of another grant', () => {
  const entries = [
    happening('a', 'grant-ended', 'A grant ended because its task ended: A plan in Shop'),
    happening('b', 'grant-ended', 'A grant ended because you revoked it: A plan in Shop'),
    happening('c', 'grant', 'Granted for 5 minutes: Routine input in Shop'),
    happening('d', 'grant', 'Granted for 10 minutes or 40 actions: A plan in Shop'),
    happening('e', 'task', 'A task began in Shop.'),
    action('f', 'Propose a plan in Shop', undefined),
    happening('g', 'grant-ended', 'A grant ended because its task ended: Routine input in Shop'),
    happening('h', 'grant-ended', 'A grant ended because its flow ended: The flow "Lunch"'),
    happening('i', 'task-ended', 'The task ended: its flow stopped.'),
  ];
  expect(listed(entries)).toEqual(['b', 'c', 'f']);
});

test('the like lines of an erased task are counted, and two like payments stay two lines', () => {
  const erased = { kind: 'other', text: 'Done' };
  const paid = { kind: 'pay', text: 'Paid £5.00 in Shop' };
  expect(foldLines([erased, erased, paid, paid, erased]).map(({ times }) => times)).toEqual([2, 1, 1, 1]);
});
