import { expect, it } from 'vitest';
import { button, field, screenOf } from '../screen/testing/builders';
import { assess } from './assess';
import { decide } from './decide';
import { builtIn, open, plain, tap, type } from './testing/cases';
import { caseOf, whatIf } from './what-if';

const profile = builtIn('ask-every-action');
const store = (action, screen = plain) => caseOf(profile, assess(action, screen, { grants: [] }), screen);

it('answers for another profile', () => {
  const stored = store(tap(plain, 'Send'));
  expect(['observe-only', 'ask-when-risky', 'test-device'].map((id) => whatIf(builtIn(id), stored)?.decision)).toEqual([
    'deny',
    'ask',
    'allow',
  ]);
});

it('keeps typed text, URL paths and card numbers out, and stays small', () => {
  const screen = screenOf([field('Note', { focused: true }), button(`Use 4242 4242 4242 4242 ${'x'.repeat(5000)}`)]);
  const stored = [type(screen, 'private words'), open('https://a.example/private'), tap(screen, 1)].map((each) =>
    JSON.stringify(store(each, screen)),
  );
  expect(stored.join()).not.toMatch(/private|4242/);
  expect(Math.max(...stored.map(({ length }) => length))).toBeLessThan(700);
});

it('has no answer for a case that is missing or from a later version', () => {
  expect(decide(profile, open('not a URL'), plain, { grants: [] }).subject).toBeUndefined();
  expect(whatIf(profile, undefined)).toBeUndefined();
  expect(whatIf(profile, { ...store(tap(plain, 'Send')), version: 2 })).toBeUndefined();
});
