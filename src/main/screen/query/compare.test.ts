import { describe, expect, test } from 'vitest';
import { buildScreen } from '../build/build';
import { Refs } from '../build/refs';
import { maskScreen } from '../mask';
import { button, dialog, field, node, phoneState, rect, row, text, treeOf } from '../testing/builders';
import { compareScreens } from './compare';

const title = (words) => text(words, { id: 'a:id/title' });

function reading(nodes, seconds = 0, fields = {}) {
  const state = phoneState(fields);
  const tree = treeOf(nodes, state);
  return { screen: buildScreen(state, tree, new Refs()), tree, at: seconds * 1000 };
}

/** Compares a page that shows `before` with one that shows `after`, some seconds later. */
function change(before, after, seconds = 5, allowances = {}) {
  const page = (shown, at) => reading([title('Review'), ...[shown].flat().map(asNode), button('Pay')], at);
  const between = allowances.between && page(allowances.between, seconds - 1.1);
  return compareScreens(page(before, 0), page(after, seconds), 'content', { between });
}

const asNode = (shown) => (typeof shown === 'string' ? text(shown) : shown);

describe('each scope', () => {
  const chat = ({ name = 'Alice', line = 'Hello', state = {}, site } = {}) => {
    const shown = reading([title(name), text(line), button('Send')], 0, state);
    return { ...shown, screen: { ...shown.screen, site } };
  };

  test.each([
    [{}, []],
    [{ state: { app: 'com.other' } }, ['app', 'page', 'content']],
    [{ state: { locked: true } }, ['app', 'page', 'content']],
    [{ state: { rotation: 2 } }, ['app', 'page', 'content']],
    [{ state: { size: { width: 1800, height: 2400 } } }, ['app', 'page', 'content']],
    [{ name: 'Victor' }, ['page', 'content']],
    [{ site: 'example.net' }, ['page', 'content']],
    [{ state: { focus: 'window-2' } }, ['content']],
    [{ line: 'Bye' }, ['content']],
  ])('that sees %j is among %j', (difference, scopes) => {
    expect(['app', 'page', 'content'].filter((scope) => compareScreens(chat(), chat(difference), scope))).toEqual(
      scopes,
    );
  });
});

test('where the title is a guess, the page is all of the heading', () => {
  const bar = (name) =>
    reading([text('Chats', { bounds: rect(0, 160, 200, 90) }), text(name, { bounds: rect(300, 160, 400, 60) })]);
  expect(bar('Mum').screen.title).toBe('Chats');
  expect(compareScreens(bar('Mum'), bar('Boss'), 'page')).toBeDefined();
});

describe('the content', () => {
  test.each([
    ['Alice Moreau', 'Victor Crane'],
    ['per year', 'per week'],
    ['$12.00', '$120.00'],
    ['$4.99', '$4.98'],
    ['₹ १२०', '₹ ९२०'],
    ['五十元', '五百元'],
    ['9:00 AM', '4:30 PM'],
    ['16:30', '16:15'],
    ['Check in 15:00', 'Check in 14:30'],
    ['Reserved for 19:30', 'Reserved for 19:00'],
    ['1 hour', '24 hours'],
    ['2 hours', '1 hour'],
    ['30 min', '29 min'],
    ['Expires in 4:59', 'Expires in 9:59'],
    ['Expires in 30 days', 'Expires in 3 days'],
    ['Ticket valid for 2 hours', 'Ticket valid for 1 hour'],
    ['Pass expires in 1 day', 'Pass expires in 1 hour'],
    ['Parking ends in 2:00', 'Parking ends in 0:30'],
    ['Lieferung vor 12:00', 'Lieferung vor 12:30'],
    ['12:00前送达', '18:00前送达'],
    ['Backup from 2 hours ago', 'Backup from 300 days ago'],
    ['3 left', '2 tickets left'],
    ['Pay now', 'Pay 1 month later'],
    ['Alice, 2 min ago', 'Victor, 3 min ago'],
    ['$5, 2 min ago', '$6, 3 min ago'],
    ['5 min ago', '2 min ago'],
  ])('has changed from %s to %s', (before, after) => {
    expect(change(before, after)).toMatchObject({ changes: [{ before, after }], mayBeTicking: false });
  });

  test.each([
    ['Resend in 30s', 'Resend in 25s'],
    ['Offer expires in 05:00', 'Offer expires in 04:12'],
    ['1 min 2 s left', '57 s left'],
    ['Arrives in 5 min', 'Arrives in 4 min'],
    [
      ['Time left', '04:59'],
      ['Time left', '04:54'],
    ],
    ['残り٤:٥٩', '残り٤:٥٤'],
    ['2 min ago', '3 min ago'],
    ['Updated 59 seconds ago', 'Updated 1 minute ago'],
    ['Seen just now', 'Seen 1 min ago'],
    ['vor 2 Minuten', 'vor 3 Minuten'],
    ['a minute ago', '2 minutes ago'],
    ['59 min ago', 'an hour ago'],
    ['Sent 5 min ago, read 2 min ago', 'Sent 6 min ago, read 3 min ago'],
    ['Driver is 4 min away', 'Driver is 3 min away'],
    ['Order within 2 hrs 14 mins', 'Order within 2 hrs 13 mins'],
    ['Läuft ab in 9 Min.', 'Läuft ab in 8 Min.'],
    ['2分钟前', '3分钟前'],
    [text('10:41', { bounds: rect(0, 0, 200, 100) }), text('10:42', { bounds: rect(0, 0, 200, 100) })],
  ])('has only ticked from %j to %j', (before, after) => {
    expect(change(before, after)).toBeUndefined();
  });

  test('of the status bar is excused only for the time and the charge', () => {
    const top = (words) => text(words, { bounds: rect(0, 0, 200, 100) });
    expect(change(top('$5'), top('$50'))).toBeDefined();
  });

  test('takes a timer in unknown words for one only once it has kept its pace', () => {
    expect(change('Aikaa 4:59', 'Aikaa 4:54')).toMatchObject({ mayBeTicking: true });
    expect(change('Aikaa 4:59', 'Aikaa 4:53', 6, { between: 'Aikaa 4:54' })).toBeUndefined();
    expect(change('Train 16:32', 'Train 16:27', 6, { between: 'Train 16:27' })).toMatchObject({ mayBeTicking: false });
    expect(change('2', '5', 4, { between: '5' })).toMatchObject({ mayBeTicking: false });
  });

  test.each([
    ['a chip', (on) => button('Everyone', { selected: on })],
    ['a radio button', (on) => node({ role: 'radio', text: 'Card', checked: on })],
    ['an icon in a row', (on) => row([text('Everyone'), node({ role: 'image', selected: on })])],
    ['a picture that appears', (on) => (on ? node({ role: 'image' }) : node())],
    ['a button', (on) => button('Apply', { enabled: on })],
    ['the focus of a field', (on) => field('To', { focused: on })],
    ['a dialog', (on) => dialog([text('Delete?'), text(on ? 'Every photo' : 'This photo')])],
    ['two names that swap', (on) => row((on ? ['Ana', 'Bo'] : ['Bo', 'Ana']).map((name) => text(name)))],
  ])('includes the state of %s', (_, shown) => {
    expect(change(shown(true), shown(true))).toBeUndefined();
    expect(change(shown(false), shown(true))).toBeDefined();
  });

  test('includes what is masked, and does not show it', () => {
    const masked = (draft) => {
      const shown = reading([title('Chat'), field('Message', { text: draft })]);
      return { ...shown, screen: maskScreen(shown.screen, ['Chat', 'Message', '[secret]'], String).screen };
    };
    expect(compareScreens(masked('hunter22'), masked('hunter22 and more'), 'content')).toEqual({
      why: 'What is on the screen has changed.',
      mayBeTicking: false,
    });
  });

  test('is marked where a long text differs, and not at all where too much does', () => {
    const terms = (end) => `${'These are the terms. '.repeat(30)}${end}`;
    const [marked] = change(terms('It renews yearly.'), terms('It renews weekly.')).changes;
    expect(marked).toMatchObject({
      before: expect.stringMatching(/^….*yearly/),
      after: expect.stringContaining('weekly'),
    });
    const names = (prefix) => [...'abcdefghi'].map((letter) => prefix + letter);
    expect(change(names('Old '), names('New ')).changes).toBeUndefined();
  });
});

test('after typing, an enabled button is no change, but a payee who was only listed before is', () => {
  const form = (payee, draft) =>
    reading([
      title('Pay'),
      text(payee),
      field('Note', { text: draft }),
      button('OK', { enabled: !!draft }),
      text('Victor'),
    ]);
  const after = (payee) => compareScreens(form('Alice', ''), form(payee, 'Rent'), 'content', { typedInto: ['e3'] });
  expect(after('Alice')).toBeUndefined();
  expect(after('Victor')).toBeDefined();
});
