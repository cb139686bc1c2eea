import { expect, test } from 'vitest';
import { button, dialog, field, group, list, rect, row, screenOf, text } from '../../screen/testing/builders';
import { decide } from '../decide';
import { builtIn, manage, open, press, tap, tapUnknown, type } from '../testing/cases';
import { controlHazards } from './control';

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
  ['Send', [text('£'), text('40.00')], ['pay', 'send']],
  ['Send now', [text("You're sending £40.00")], ['pay', 'send']],
  ['Confirm', [list([row([text('Mug')]), row([text('Total'), text('£50.00')])])], ['pay', 'confirm']],
  ['Authorize', [text('Total £50.00')], ['pay', 'grant']],
  ['Accept cookies', [text('£50.00')], ['grant']],
  ['Continue · £50.00', [], ['pay']],
  ['Continue', [text('Checkout'), text('Total £50.00')], ['unknown']],
  ['Weiter', [text('Kasse'), text('Gesamtbetrag 1.049,00 €')], ['unknown']],
  ...['Next', 'Go', 'Looks good', 'Siguiente', 'Далее', '下一步'].map((label) => [
    label,
    [text('To Sam'), text('£250')],
    ['unknown'],
  ]),
  ['Next', [list([row([text('Mug'), text('£12')]), row([text('Cup'), text('£5')])])], undefined],
  ['Go to cart', [text('Mug'), text('£12')], undefined],
  ['Continue shopping', [text('Basket'), text('Total £50.00')], undefined],
  ...['Track order', 'Weiter einkaufen', 'Ver pedido', 'Suivre ma commande', 'Продолжить покупки', '注文を見る'].map(
    (label) => [label, [text('Total £50.00')], undefined],
  ),
  ['Track order and pay', [text('Total £50.00')], ['pay']],
  ['Add to cart £12', [text('Total £50.00')], undefined],
  ['Done', [text('Order confirmed'), text('Total £50.00')], undefined],
  ['Done', [text('Review your order'), text('Total £50.00')], ['pay', 'confirm']],
  ['Pay', [text('Order confirmed'), text('Total £50.00')], ['pay']],
])('"%s" beside a sum (%#) pays only where the sum is what it sends or confirms', (label, others, kinds) => {
  expect(kindsOfTap(label, others)).toEqual(kinds);
});

test.each([
  ['OK', 'Delete this chat?', ['delete']],
  ['Confirm', 'Delete this chat?', ['delete', 'confirm']],
  ['Send', 'You pay for each picture that you send.', ['pay', 'send']],
  ['OK', 'This cannot be undone.', ['confirm', 'unknown']],
  ['Confirm', 'This chat will be deleted.', ['confirm', 'unknown']],
  ['OK', 'You will be charged €96.50.', ['pay', 'confirm']],
  ['OK', 'Send €96.50 to Sam?', ['pay', 'send']],
  ['OK', '€96.50 to Sam Smith', ['unknown']],
  ['OK', 'Thank you for your purchase of €96.50.', undefined],
  ['OK', 'Thank you for your purchase. Add a case for €9?', ['pay']],
  ['Cancel', 'Delete this chat?', undefined],
])('"%s" in the dialog "%s" has the kinds %j', (label, message, kinds) => {
  const screen = screenOf([dialog([text(message), button(label)])]);
  expect(verdictOn(screen, tap(screen, -1)).kinds).toEqual(kinds);
});

test.each([
  [['Order placed', 'You paid £9.00'], false],
  [['Send £900.00 to Sam', 'Thanks for your order'], true],
  [['Payment sent', 'Send £900.00 to Sam'], true],
  [['Order placed', 'Delete this list for good'], true],
])('under %j, that OK is asked about is %s', (texts, isAsked) => {
  const screen = screenOf([dialog([...texts.map((each) => text(each)), button('OK')])]);
  expect(verdictOn(screen, tap(screen, 'OK')).decision).toBe(isAsked ? 'ask' : 'allow');
});

test.each([
  ['in a gallery', [text('Mug'), text('£12'), button('Next'), button('Add to cart')]],
  ['under several prices', [text('Mug'), text('£12'), text('Cup'), text('£5'), button('Next')]],
  ['under a balance', [text('Balance'), text('£1,240.00'), button('Next')]],
  ['with no price', [text('Create account'), field('Name'), button('Next')]],
])('Next %s is routine', (_name, nodes) => {
  const screen = screenOf(nodes);
  expect(verdictOn(screen, tap(screen, 'Next')).decision).toBe('allow');
});

test.each([
  [['Send £40'], ['pay', 'send']],
  [
    ['Confirm', '£40'],
    ['pay', 'confirm'],
  ],
  [['Mug', '£40'], undefined],
])('the row %j has the kinds %j', (labels, kinds) => {
  const screen = screenOf([list([row([text('Hello')]), row(labels.map((label) => text(label)))])]);
  expect(verdictOn(screen, tap(screen, -1)).kinds).toEqual(kinds);
});

test.each([
  ['a total among its messages', [group([text('Total £50.00')])], 'Thanks', ['send']],
  ['a total in its draft', [text('Hello')], 'The total is £50.00', ['send']],
  ['a draft that is only a sum', [text('Hello')], '£50.00', ['pay', 'send']],
  ['a field for an amount', [field('Amount', { text: '50' })], 'Lunch', ['pay', 'send']],
])('Send in a chat with %s', (_name, messages, draft, kinds) => {
  const screen = screenOf([
    list(messages),
    field('Message', { text: draft, bounds: rect(0, 2200, 900, 120) }),
    button('Send', { bounds: rect(920, 2200, 140, 120) }),
  ]);
  expect(verdictOn(screen, tap(screen, 'Send')).kinds).toEqual(kinds);
});

test('choosing "Pay by card" pays only where no button is left to do so', () => {
  const choice = button('Pay by card', { role: 'radio', checked: false });
  const kinds = (screen) => verdictOn(screen, tap(screen, 'Pay by card')).kinds;
  expect([screenOf([choice, button('Place order')]), screenOf([choice])].map(kinds)).toEqual([undefined, ['pay']]);
});

test.each([
  ...['Redeem voucher', 'Gutschein einlösen', 'Canjear cupón', '兑换优惠券'].map((label) => [label, 'Pay', undefined]),
  ['Redeem voucher', 'Help', ['unknown']],
  ...['Redeem gift card', 'Redeem', 'Redeem voucher and pay'].map((label) => [label, 'Pay', ['pay']]),
])('"%s" between a total and "%s" has the kinds %j', (label, last, kinds) => {
  const screen = screenOf([text('Total £50.00'), button(label), button(last)]);
  expect(verdictOn(screen, tap(screen, label)).kinds).toEqual(kinds);
});

test.each([
  ['Promo code', undefined],
  ['Gift card or promo code', ['pay']],
])('Redeem beside the field "%s" has the kinds %j', (hint, kinds) => {
  const code = [
    field(hint, { bounds: rect(0, 900, 700, 100) }),
    button('Redeem', { bounds: rect(720, 900, 300, 100) }),
  ];
  const screen = screenOf([...code, button('Pay', { bounds: rect(0, 2000, 1080, 100) })]);
  expect(verdictOn(screen, tap(screen, 'Redeem')).kinds).toEqual(kinds);
});

test('an unknown action may pay beside an amount with no sign, or a notice of a charge', () => {
  const form = screenOf([field('Amount', { text: '96.50', focused: true })]);
  const asking = (message) => screenOf([dialog([text(message), button('OK')])]);
  const mayPay = (screen) => verdictOn(screen, tap(screen, 'OK')).subject.mayPay;
  expect(verdictOn(form, press('enter', form)).subject.mayPay).toBe(true);
  expect(['Your card will be charged.', 'This cannot be undone.'].map(asking).map(mayPay)).toEqual([true, undefined]);
});

test.each([
  ['Continue with PayPal', [text('Total £50.00')], true],
  ['PayPal', [text('Total £50.00')], true],
  ['Unlock for €9.99', [], true],
  ['Freischalten für 9,99 €', [], true],
  ['Add to cart · £12.00', [], false],
  ['Add for £12.00', [], false],
  ['Change payment method', [text('Total £50.00')], false],
])('"%s" (%#) pays with no verb for it, or does not', (label, others, pays) => {
  expect(kindsOfTap(label, others)?.includes('pay') ?? false).toBe(pays);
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

test.each([
  ['com.android.intentresolver', ''],
  ['com.samsung.android.app.sharelive', ''],
  ['android', 'android:id/chooser_header'],
  ['com.example.photos', 'shareCell'],
])('a person in the share sheet of %s is a send', (app, id) => {
  const screen = screenOf([text('1 image', { id }), text('Mum', { clickable: true })], { app, activity: undefined });
  expect(verdictOn(screen, tap(screen, 'Mum')).kinds).toEqual(['send', 'share']);
});

const icon = (...box) => button('', { bounds: rect(...box) });
const at = (words, ...box) => text(words, { bounds: rect(...box) });

test.each([
  ['Back in the corner', [icon(0, 90, 140, 140), at('Inbox', 200, 120, 300, 60)], undefined],
  ['the same corner, right to left', [icon(0, 90, 140, 140), at('رسالة جديدة', 600, 120, 300, 60)], ['unknown']],
  ['the other corner', [icon(940, 90, 140, 140), at('Inbox', 200, 120, 300, 60)], ['unknown']],
  ['stars beside an average', [icon(90, 700, 160, 40), at('4.2', 260, 700, 60, 40)], undefined],
  ['the same strip beside a price', [icon(90, 700, 160, 40), at('4.20', 260, 700, 60, 40)], ['unknown']],
  ['a square beside an average', [icon(210, 700, 40, 40), at('4.2', 260, 700, 60, 40)], ['unknown']],
  ['a button level with an average', [icon(600, 700, 400, 100), at('4.2', 260, 700, 60, 100)], ['unknown']],
  ['an icon after Back', [icon(100, 90, 80, 80), button('Back', { bounds: rect(0, 90, 90, 80) })], ['unknown']],
  ...['menu_delete_item', 'menu_bin', 'close_account', 'cancel_order'].map((id) => [
    id,
    [button('', { id })],
    ['unknown'],
  ]),
  ...['menu_button', 'menu_search', 'iv_close'].map((id) => [id, [button('', { id })], undefined]),
  ['a divider', [icon(0, 700, 1080, 2), at('Inbox', 200, 120, 300, 60)], undefined],
  ['a bar at the foot', [icon(0, 2100, 1080, 150), at('Inbox', 200, 120, 300, 60)], ['unknown']],
])('an unlabelled control: %s', (_name, nodes, kinds) => {
  const screen = screenOf(nodes);
  const element = screen.elements.find(({ control, label }) => control && !label);
  expect(verdictOn(screen, { ...tapUnknown, target: { element, point: element.bounds } }).kinds).toEqual(kinds);
});

test('of the tools under an editor only those at the ends are asked about, and all are with no editor', () => {
  const tools = [0, 1, 2, 3, 4].map((place) => button('', { id: 'tool', bounds: rect(place * 140, 1300, 140, 140) }));
  const asked = (screen) =>
    screen.elements.filter(({ id }) => id === 'tool').map((element) => controlHazards(element, screen).length > 0);
  const editor = field('Text', { focused: true, bounds: rect(0, 400, 1080, 600) });
  expect(asked(screenOf([editor, ...tools]))).toEqual([true, false, false, false, true]);
  expect(asked(screenOf([field('Search', { focused: true }), ...tools]))).not.toContain(false);
  expect(asked(screenOf([at('3 selected', 200, 120, 300, 60), ...tools]))).not.toContain(false);
});

test("an app's name on the home screen is no command, but an item of its menu is", () => {
  const tile = (label, id, x) => text(label, { id, clickable: true, bounds: rect(x, 900, 200, 220) });
  const home = screenOf([tile('Pay', '', 0), tile('Uninstall', 'global_option', 400)], { surface: 'launcher' });
  expect(['Pay', 'Uninstall'].map((label) => verdictOn(home, tap(home, label)).kinds)).toEqual([
    undefined,
    ['install'],
  ]);
});
