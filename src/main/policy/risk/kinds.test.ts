import { expect, test } from 'vitest';
import { button, dialog, field, list, row, screenOf, text } from '../../screen/testing/builders';
import { decide } from '../decide';
import { builtIn, manage, open, press, tap, tapUnknown, type } from '../testing/cases';

const verdictOn = (screen, action, facts = {}) =>
  decide(builtIn('ask-when-risky'), action, screen, { grants: [], ...facts });
const kindsOfTap = (label, others = []) => {
  const screen = screenOf([...others, button(label)]);
  return verdictOn(screen, tap(screen, -1)).kinds;
};

test.each([
  ['Details', undefined],
  ['Send', ['send']],
  ['Send $40', ['pay', 'send']],
  ['Senden 40,00 €', ['pay', 'send']],
  ['Send and delete', ['delete', 'send']],
  ['Confirm and pay', ['pay', 'confirm']],
  ['£4.99', ['pay']],
])('"%s" has the kinds %j', (label, kinds) => {
  expect(kindsOfTap(label)).toEqual(kinds);
});

test.each([
  ['Send', [text('$40.00')], ['pay', 'send']],
  ['Send', [field('Amount', { text: '£12' })], ['pay', 'send']],
  ['Send', [list([row([text('£12')]), row([text('Thanks')])])], ['send']],
  ['Send', [text('It cost me £12 in all')], ['send']],
  ['Confirm', [text('Total £50.00')], ['pay', 'confirm']],
  ['Delete', [text('Total £50.00')], ['delete']],
])('"%s" beside a sum (%#) pays only where the sum is what it sends or confirms', (label, others, kinds) => {
  expect(kindsOfTap(label, others)).toEqual(kinds);
});

test.each([
  ['OK', 'Delete this chat?', ['delete']],
  ['Confirm', 'Delete this chat?', ['delete', 'confirm']],
  ['Send', 'You pay for each picture that you send.', ['pay', 'send']],
  ['OK', 'This cannot be undone.', ['confirm']],
  ['Cancel', 'Delete this chat?', undefined],
])('"%s" in the dialog "%s" has the kinds %j', (label, message, kinds) => {
  const screen = screenOf([dialog([text(message), button(label)])]);
  expect(verdictOn(screen, tap(screen, -1)).kinds).toEqual(kinds);
});

test('Enter does what the buttons after its field do, and is unknown with none', () => {
  const withButtons = (...labels) =>
    screenOf([button('Call'), field('Note', { focused: true }), ...labels.map((label) => button(label))]);
  const kinds = (screen) =>
    [type(screen, 'hi', { submit: true }), press('enter', screen)].map((action) => verdictOn(screen, action).kinds);
  expect(kinds(withButtons('Send'))).toEqual([['send'], ['send']]);
  expect(kinds(withButtons('Pay'))).toEqual([['pay'], ['pay']]);
  expect(kinds(withButtons())).toEqual([['unknown'], ['unknown']]);
});

test('passwords, links, carried text, second taps and unknown targets have kinds of their own', () => {
  const login = screenOf([field('Password', { password: true, focused: true })]);
  const chat = screenOf([field('Message', { focused: true }), button('Send')]);
  expect(verdictOn(login, type(login, 'x')).kinds).toEqual(['password']);
  expect(verdictOn(chat, open('https://example.com')).kinds).toEqual(['link']);
  expect(verdictOn(chat, tapUnknown).kinds).toEqual(['unknown']);
  expect(verdictOn(chat, { ...tap(chat, 'Send'), count: 2 }).kinds).toEqual(['send', 'unknown']);
  expect(verdictOn(chat, manage('clear_data', 'com.example.shop')).kinds).toEqual(['delete']);
  expect(verdictOn(chat, type(chat, 'x', { submit: true }), { carriedFrom: 'Bank' })).toMatchObject({
    kinds: ['send', 'paste'],
    subject: { carries: true },
  });
});
