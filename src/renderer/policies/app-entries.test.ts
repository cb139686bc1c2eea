import { expect, test } from 'vitest';
import { matchApps } from '../../main/desktop/handlers/match-apps';
import { splitEntries, warningFor } from './app-entries';

const APPS = [
  { id: 'com.booking', name: 'Booking.com' },
  { id: 'com.calm', name: 'Calm: Sleep, Meditate' },
  { id: 'com.mcdonalds', name: 'McDonald’s' },
  { id: 'com.one.notes', name: 'Notes' },
  { id: 'com.two.notes', name: 'notes' },
  { id: 'com.impostor', name: 'com.calm' },
];

test.each([
  ['Google Maps', ['Google Maps']],
  [' Google   Maps ; 微信，com.a.b com.c.*', ['Google Maps', '微信', 'com.a.b', 'com.c.*']],
  ['calm: sleep, meditate', ['calm: sleep, meditate']],
  ['Booking.com Hotels', ['Booking.com Hotels']],
])('%j is typed as %j', (typed, entries) => {
  expect(splitEntries(typed, APPS)).toEqual(entries);
});

test.each([
  ['com.calm', 'allows', undefined],
  ['COM.*.notes', 'allows', undefined],
  ["mcdonald's", 'restricts', undefined],
  ["mcdonald's", 'allows', /only an id works/, ['com.mcdonalds']],
  ['Booking.com', 'allows', /only an id works/, ['com.booking']],
  ['Notes', 'restricts', /2 apps. It covers them all/, ['com.one.notes', 'com.two.notes']],
  ['Notes', 'allows', /2 apps. Choose one/, ['com.one.notes', 'com.two.notes']],
  ['Note', 'restricts', /matches no app listed by Pixel/, []],
  ['org.*', 'restricts', /matches no app listed by Pixel/, []],
])('%s, in a list that %s, gets the warning %s', (entry, effect, message, choices = []) => {
  const warning = warningFor(matchApps([entry], APPS)[0], effect, 'Pixel');
  expect(warning).toEqual(message && { entry, message: expect.stringMatching(message), choices });
});

test('with no phone, only a name that cannot work is flagged', () => {
  const flagged = (effect) =>
    matchApps(['Notes', '微信', 'com.a.b', '*'], []).flatMap(
      (match) => warningFor(match, effect, undefined)?.entry ?? [],
    );
  expect([flagged('restricts'), flagged('allows')]).toEqual([[], ['Notes', '微信']]);
});
