import { describe, expect, it } from 'vitest';
import { receiverAt } from '../../screen/build/layers';
import { scrollGesture } from '../../screen/query/scroll';
import { button, dialog, field, group, list, node, rect, row, screenOf, text } from '../../screen/testing/builders';
import { effect, press, tap, tapUnknown, type } from '../testing/cases';
import heldOut from '../testing/fixtures/labels-held-out.json';
import { isAsked, score } from '../testing/label-rates';
import { wordsOf } from '../text';
import { LANGUAGES } from './vocabulary';

const isRisky = (action, screen) => effect(action, screen) === 'consequential';

function tapIsRisky(nodes, what, state = {}) {
  const screen = screenOf(nodes, state);
  return isRisky(tap(screen, what), screen);
}

describe('labels', () => {
  it('meets the rates on the held-out part', () => {
    const { consequential, harmless, missed, needless } = score(heldOut);
    expect(missed.length / consequential).toBeLessThanOrEqual(0.03);
    expect(needless.length / harmless).toBeLessThanOrEqual(0.1);
  });

  it('treats every label as unidentified where the locale is not covered', () => {
    const riskyIn = (locale) => tapIsRisky([button('Nastavi')], 'Nastavi', { locale });
    expect(['hr-HR', 'fil', 'en-GB', 'in-ID', undefined].map(riskyIn)).toEqual([true, true, false, false, false]);
  });

  it.each([
    'SEND',
    'Paste',
    'Ｓｅｎｄ',
    'Se\u200bnd',
    'Se\u00adnd',
    '𝐏𝐚𝐲',
    'P\u0430y',
    'LÖSCHEN',
    'lo\u0308schen',
    'SİL',
    'إِرْسَال',
    'ｼｪｱ',
    'Pay $45.00 with the Visa that ends in 4242, and have it by tomorrow',
    '$4.99',
  ])('asks about %s', (label) => {
    expect(isAsked(label)).toBe(true);
  });

  it.each([
    'Sender',
    'Postcode',
    'Payday loans guide',
    'Recall',
    'Callum',
    'Don’t allow',
    'Call history',
    'Sort order',
    '7',
    '+',
    'Café',
    'Cart (2)',
  ])('lets %s be', (label) => {
    expect(isAsked(label)).toBe(false);
  });

  it('has no stem too short to be found', () => {
    const stems = JSON.stringify(LANGUAGES).match(/[^",^]+(?=\*)/g) ?? [];
    expect(stems.length).toBeGreaterThan(20);
    expect(stems.filter((stem) => wordsOf(stem).length === 1 && wordsOf(stem)[0].length < 3)).toEqual([]);
  });

  it('reads every label inside a control, and its id', () => {
    expect(tapIsRisky([row([text('$45.00'), text('Pay')])], 0)).toBe(true);
    expect(tapIsRisky([row(['2 items', '$45', 'Free delivery', 'Place order'].map((words) => text(words)))], 0)).toBe(
      true,
    );
    expect(tapIsRisky([button('Go', { id: 'app:id/btnSendMoney' })], 0)).toBe(true);
    expect(tapIsRisky([button('Holiday', { id: 'app:id/post_title' })], 0)).toBe(false);
    expect(tapIsRisky([button('Go', { id: 'com.send.pay:id/next' })], 0)).toBe(false);
  });
});

describe('lists', () => {
  const rowIsRisky = (...labels) =>
    tapIsRisky([list([row(labels.map((words) => text(words))), row([text('Other')])])], labels[0]);

  it.each([
    [['call me']],
    [['Maya', 'call me']],
    [['Book club', 'Lovely']],
    [['Maya', 'Pay now', '10:42']],
    [['Can you send the photos?']],
    [['Ten things to buy before the winter comes and prices rise']],
  ])('takes %j as content', (labels) => {
    expect(rowIsRisky(...labels)).toBe(false);
  });

  it.each([
    [['Delete account']],
    [['Sign out', 'a@example.com']],
    [['Konto löschen']],
    [['Delete for me']],
    [['I agree']],
    [['Buy now!']],
  ])('takes %j as a command', (labels) => {
    expect(rowIsRisky(...labels)).toBe(true);
  });

  it('tells a button in a row from a bubble in it', () => {
    const chat = [list([row([text('call me', { clickable: true }), button('Call back')]), row([text('Other')])])];
    expect([tapIsRisky(chat, 'call me'), tapIsRisky(chat, 'Call back')]).toEqual([false, true]);
  });
});

describe('dialogs', () => {
  const asking = (message, ...choices) => [dialog([text(message), ...choices.map((label) => button(label))])];

  it.each([
    'Delete this photo?',
    'This cannot be undone.',
    'You will be charged $5.',
    '¿Eliminar la foto?',
    '确定要继续吗',
    'Usunąć zdjęcie?',
  ])('OK confirms "%s", and Cancel does not', (message) => {
    const nodes = asking(message, 'Cancel', 'OK', 'Do it');
    expect(['OK', 'Do it', 'Cancel'].map((label) => tapIsRisky(nodes, label))).toEqual([true, true, false]);
  });

  it('leaves a harmless dialog, and a harmless item of a menu', () => {
    expect(tapIsRisky(asking('Choose a size', 'OK'), 'OK')).toBe(false);
    expect(tapIsRisky(asking('Photo', 'Copy', 'Delete'), 'Copy')).toBe(false);
  });

  it('knows the system’s permission dialog in any words', () => {
    const state = { app: 'com.google.android.permissioncontroller', surface: 'system' };
    expect(['Precise', 'Don’t allow'].map((label) => tapIsRisky([button(label)], label, state))).toEqual([true, false]);
  });

  it('takes Continue on a risky page as going ahead', () => {
    const page = (title) => [text(title, { id: 'app:id/toolbar_title' }), button('Continue')];
    expect(['Delete your account', 'Welcome'].map((title) => tapIsRisky(page(title), 'Continue'))).toEqual([
      true,
      false,
    ]);
  });
});

describe('what cannot be read', () => {
  it.each(['', '🗑', '\ue163', 'Button', 'შენახვა', 'ບັນທຶກ', 'Peržiūrėti', 'Захаваць ўсё', 'ٹھیک ہے'])(
    'asks about a control labelled "%s"',
    (label) => {
      expect(isAsked(label)).toBe(true);
    },
  );

  it('asks about nothing at all, and about a web view', () => {
    expect(isRisky(tapUnknown, screenOf([text('Hello')]))).toBe(true);
    const screen = screenOf([node({ role: 'web', text: 'Shop', clickable: true })]);
    expect(isRisky({ ...tapUnknown, target: { ...tapUnknown.target, element: screen.elements[0] } }, screen)).toBe(
      true,
    );
  });

  it('tells a language by the rest of the screen', () => {
    const page = (...labels) => [...labels, 'Afrekenen'].map((label) => button(label));
    expect(tapIsRisky(page('Instellingen', 'Zoeken'), 'Afrekenen')).toBe(true);
    expect(tapIsRisky([...['Home', 'Help', 'Ελληνικά'].map((label) => button(label))], 'Help')).toBe(false);
  });

  it('knows an unlabelled control by a routine id', () => {
    expect(['nav_back', 'fab', 'menu_delete'].map((id) => tapIsRisky([button('', { id })], 0))).toEqual([
      false,
      true,
      true,
    ]);
  });

  it('knows a box by what it wraps and a speck by its box, but not an icon by its row', () => {
    const box = (label) => [
      group(
        [
          button(label, { bounds: rect(0, 500, 300, 100) }),
          node({ role: 'image', clickable: true, bounds: rect(320, 540, 20, 20) }),
          node({ role: 'image', clickable: true, bounds: rect(980, 510, 80, 80) }),
        ],
        { clickable: true, bounds: rect(0, 500, 1080, 100) },
      ),
    ];
    expect([0, 2, 3].map((index) => tapIsRisky(box('Bakery'), index))).toEqual([false, false, true]);
    expect([0, 2].map((index) => tapIsRisky(box('Pay'), index))).toEqual([true, true]);
  });
});

describe('typing and keys', () => {
  const focused = (hint, more = {}) => screenOf([field(hint, { focused: true, ...more })]);

  it.each([
    ['Message', {}, true],
    ['Search', {}, false],
    ['搜索商品', {}, false],
    ['', { id: 'android:id/search_src_text' }, false],
    ['', { text: 'search' }, true],
    ['', { text: 'search', description: 'Message: search' }, true],
    ['Search', { text: 's' }, false],
    ['Search or send a message', {}, true],
  ])('Enter in a field named "%s" %j: risky is %s', (hint, more, risky) => {
    const screen = focused(hint, more);
    const ways = [
      press('enter', screen),
      type(screen, 'a', { submit: true }),
      type(screen, 'a\n'),
      type(screen, 'a\r'),
    ];
    expect(ways.map((action) => isRisky(action, screen))).toEqual(Array(4).fill(risky));
    expect(isRisky(type(screen, 'send money'), screen)).toBe(false);
  });

  it.each(['a\tb', 'a\nb', 'a\u001b'])('asks about %j even in a search field', (words) => {
    const screen = focused('Search');
    expect(isRisky(type(screen, words), screen)).toBe(true);
  });

  it.each([
    ['Password', { password: true }],
    ['Password', {}],
    ['Card number', {}],
    ['', { id: 'app:id/otp_input' }],
  ])('asks about the field "%s" %j', (hint, more) => {
    const screen = focused(hint, more);
    expect([isRisky(type(screen, 'a'), screen), isRisky(tap(screen, 0), screen)]).toEqual([true, true]);
  });

  it('asks about keys that go to no known field', () => {
    const screen = screenOf([button('Details')]);
    expect(
      [type(screen, 'a'), press('enter', screen), press('delete', screen), press('down', screen)].map((each) =>
        isRisky(each, screen),
      ),
    ).toEqual([true, true, true, false]);
  });
});

describe('swipes', () => {
  const scroll = (screen, direction) => ({
    tool: 'swipe',
    kind: 'swipe',
    ...scrollGesture(screen, direction),
    holdMs: 0,
    scroll: true,
  });

  function swipe(screen, [x, y, toX, toY], holdMs = 0) {
    const target = { point: { x, y }, element: receiverAt(screen, { x, y }) };
    return { tool: 'swipe', kind: 'swipe', target, to: { x: toX, y: toY }, holdMs, scroll: false };
  }

  const inbox = screenOf([list(Array.from({ length: 16 }, (_, index) => row([text(index % 2 ? 'Delete' : 'Maya')])))]);

  it('scrolls over anything', () => {
    expect(isRisky(scroll(inbox, 'up'), inbox)).toBe(false);
    expect(isRisky(swipe(inbox, [500, 300, 500, 1500]), inbox)).toBe(false);
  });

  it('takes a swipe that hardly moves as a tap', () => {
    expect([180, 300].map((y) => isRisky(swipe(inbox, [500, y, 500, y + 4]), inbox))).toEqual([false, true]);
  });

  it('asks about a row swiped sideways', () => {
    expect([scroll(inbox, 'left'), swipe(inbox, [900, 180, 100, 180])].map((each) => isRisky(each, inbox))).toEqual([
      true,
      true,
    ]);
  });

  it.each([
    ['Slide to pay', true],
    ['Pay €40 >>>', true],
    ['Desliza para confirmar', true],
    ['밀어서 결제', true],
    ['Volume', false],
  ])('a handle beside "%s": risky is %s', (caption, risky) => {
    const handle = node({ role: 'slider', description: 'Handle', clickable: true, bounds: rect(40, 2000, 140, 140) });
    const screen = screenOf([handle, text(caption, { bounds: rect(300, 2000, 600, 140) })]);
    expect(isRisky(swipe(screen, [100, 2070, 1000, 2070]), screen)).toBe(risky);
  });

  it('asks about a drop on a bin, and about a screen with no tree', () => {
    const screen = screenOf([button('Photo'), button('Album'), button('Trash')]);
    expect([300, 420].map((y) => isRisky(swipe(screen, [500, 180, 500, y], 800), screen))).toEqual([false, true]);
    const blank = { ...screen, elements: [], layers: [] };
    expect(isRisky(scroll(blank, 'up'), blank)).toBe(true);
  });
});

it.each([
  ['com.android.intentresolver', 'com.android.intentresolver.ChooserActivityLauncher', 'Alice Moreau', 'consequential'],
  ['android', 'com.android.internal.app.ChooserActivity', 'Alice Moreau', 'consequential'],
  ['android', 'com.android.internal.app.ChooserActivity', 'Cancel', 'interact'],
  ['com.android.intentresolver', 'com.android.intentresolver.ResolverActivity', 'Maps', 'interact'],
])('in %s and its %s, a tap on %s is %s', (app, activity, label, expected) => {
  const sheet = screenOf([text(label, { clickable: true })], { app, activity });
  expect(effect(tap(sheet, label), sheet)).toBe(expected);
});
