import { expect, test } from 'vitest';
import { linesOf, summaryOf } from './entry-wording';

test.each([
  ['grant-ended', 'grant-ended', false, 'A grant ended.'],
  ['action', 'note', false, 'note'],
  ['pause', 'The person paused the session.', false, 'You paused the session.'],
  ['pause', 'You paused the session.', true, 'The person paused the session.'],
  ['note', 'The person called me.', false, 'The person called me.'],
])('the %s "%s" reads right, where being in a bundle is %s', (kind, summary, foreign, expected) => {
  expect(summaryOf({ kind, summary }, foreign)).toBe(expected);
});

test('who allowed an action is said only where it was risky or asked about', () => {
  const tap = { kind: 'action', summary: 'Tap', status: 'done', effect: 'interact', decider: 'grant' };
  expect(linesOf(tap).outcome).toBeUndefined();
  expect(linesOf({ ...tap, decider: 'person', choice: 'approve' }).outcome).toBe('Done, allowed by you');
  expect(linesOf({ ...tap, decider: 'profile', effect: 'consequential' }).outcome).toBe('Done, allowed by the profile');
});

test('a call that found no target is headed by the cause', () => {
  const failed = { kind: 'action', tool: 'tap', summary: 'Use the tool "tap"', status: 'failed' };
  expect(linesOf({ ...failed, message: 'Nothing says "Pay".\nScroll.' })).toEqual({
    title: 'Nothing says "Pay".',
    outcome: 'Failed · tap',
  });
});

test.each([
  [
    'Nobody called resume for 5 minutes. Ask again if it is still needed.',
    'The agent did not come back for 5 minutes.',
  ],
  ['The person took the phone. Take a snapshot before going on.', 'You took the phone.'],
  [
    'The profile denies this. Do not try again.\nIt pays. Do not pay.',
    'The profile denies this.\nIt pays. Do not pay.',
  ],
  ['The person has had the phone, so nothing was done. Call snapshot.', 'You have had the phone, so nothing was done.'],
  [
    'The page has changed. The person has had the phone, so nothing was done. Look at the screen, and ask again.',
    'The page has changed. You have had the phone, so nothing was done.',
  ],
  ['Bad arguments: text is missing. Correct them and call again.', 'Bad arguments: text is missing.'],
  ['Nothing says "Stop. Do not go".', 'Nothing says "Stop. Do not go".'],
])('a cause leaves out the advice to the agent: %s', (message, cause) => {
  expect(linesOf({ kind: 'action', summary: 'Tap', status: 'failed', message }).cause).toBe(cause);
});

test("a row holds the agent's question and the person's words", () => {
  const asked = { kind: 'action', tool: 'ask_human', summary: 'A question', status: 'done', claim: 'Which day?' };
  expect(linesOf({ ...asked, said: 'Sunday' })).toMatchObject({ quoted: 'Which day?', cause: 'You said: Sunday' });
  expect(linesOf({ ...asked, tool: 'tap' })).toMatchObject({ quoted: undefined, cause: undefined });
});
