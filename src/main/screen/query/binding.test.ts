import { describe, expect, it } from 'vitest';
import { buildScreen } from '../build/build';
import { Refs } from '../build/refs';
import { maskSecrets } from '../mask';
import {
  button,
  dialog,
  elementNamed,
  field,
  group,
  list,
  node,
  phoneState,
  rect,
  row,
  screenOf,
  text,
} from '../testing/builders';
import { bind, bindingChange } from './binding';

function chat({ name = 'Alice', draft = 'hi', clock = '10:41', line = 'Hello', state = {}, send = 'Send' } = {}) {
  const nodes = [
    text(clock, { bounds: rect(0, 0, 200, 100) }),
    text(name),
    list([text(line)]),
    field('Message', { text: draft }),
    button(send, { id: 'send' }),
  ];
  return screenOf(nodes, state);
}

function change(before, after, consequential = true) {
  const [first, second] = [before, after].map((screen) =>
    bind(
      screen,
      screen.elements.findLast(({ role }) => role === 'button'),
      consequential,
    ),
  );
  return bindingChange(first, second);
}

describe('an approval', () => {
  it.each([
    [{ state: { app: 'com.other' } }, /Another app/],
    [{ state: { rotation: 2 } }, /rotated/],
    [{ state: { size: { width: 1800, height: 2400 } } }, /resized/],
    [{ send: 'Pay' }, /target/],
  ])('is always void after %j', (difference, sentence) => {
    expect(change(chat(), chat(difference), false)).toMatch(sentence);
  });

  it.each([
    [{ name: 'Mallory' }, /title/],
    [{ draft: 'bye' }, /field/],
    [{ line: 'That is $5' }, /amount/],
  ])('is void after %j only if it is consequential', (difference, sentence) => {
    expect(change(chat(), chat(difference))).toMatch(sentence);
    expect(change(chat(), chat(difference), false)).toBeUndefined();
  });

  it.each([
    ['$12.00', '$120.00'],
    ['12,50 €', '12,50 £'],
    ['500 NGN', '500 USD'],
    ['Rp 10.000', 'Rp 90.000'],
    ['₹ १२०', '₹ ९२०'],
    ['١٢٠ ر.س', '٩٢٠ ر.س'],
    ['五十元', '五百元'],
    ['12 shillings', '13 shillings'],
    ['25', '250'],
  ])('is void when %s becomes %s', (before, after) => {
    expect(change(chat({ line: before }), chat({ line: after }))).toMatch(/amount/);
  });

  it.each([
    ['10:41', '10:42'],
    ['11:59 AM', '12:00 PM'],
    ['١٠:٤١', '١٠:٤٢'],
    ['Resend in 30s', 'Resend in 29s'],
  ])('outlasts a clock that goes from %s to %s', (before, after) => {
    const screens = [chat({ clock: before }), chat({ clock: after })];
    expect(change(...screens)).toBeUndefined();
    expect(bindingChange(...screens.map((screen) => bind(screen, undefined, true)))).toBeUndefined();
  });

  it("binds a dialog's text", () => {
    const asking = (message) => screenOf([dialog([text('Delete?'), text(message), button('OK')])]);
    expect(change(asking('This photo'), asking('Every photo'))).toBe('The dialog has changed.');
  });

  it('binds what is chosen', () => {
    const paying = (card) => screenOf([node({ role: 'radio', text: 'Card', checked: card }), button('Pay')]);
    expect(change(paying(true), paying(false))).toMatch(/option/);
  });

  it('binds the window and every element where the target is unknown', () => {
    const voided = (difference) =>
      bindingChange(bind(chat(), undefined, false), bind(chat(difference), undefined, false));
    expect(voided({ state: { focus: 'window-2' } })).toMatch(/window/);
    expect(voided({ line: 'Other' })).toMatch(/on the screen/);
  });

  it('does not carry over once the action has become consequential', () => {
    const target = elementNamed(chat(), 'Send');
    expect(bindingChange(bind(chat(), target, false), bind(chat(), target, true))).toMatch(/risk/);
  });

  it('sees a change in a field that is masked', () => {
    const masked = (draft) => maskSecrets(chat({ draft }), ['hunter22']);
    expect(change(masked('hunter22'), masked('hunter22'))).toBeUndefined();
    expect(change(masked('hunter22'), masked('hunter22 and more'))).toMatch(/secret/);
  });

  it('tells the card what it binds', () => {
    const screen = screenOf([
      text('Checkout'),
      field('Note', { text: 'Ring' }),
      text('Total 1.299,00 €'),
      text('¥'),
      text('25'),
    ]);
    expect(bind(screen, undefined, true).facts).toEqual([
      { label: 'Screen', value: 'Checkout' },
      { label: 'Field "Note"', value: 'Ring' },
      { label: 'Amounts', value: '1.299,00 € · ¥25' },
    ]);
  });
});

describe('the title', () => {
  const inBar = (x, height = 60) => ({ bounds: rect(x, 120, 200, height) });

  it('is the name, and not the button, initials or status beside it', () => {
    const bar = [
      text('Chats', { clickable: true, ...inBar(0) }),
      text('AB', inBar(200, 90)),
      text('Ann Bell', inBar(400)),
      text('online', inBar(600, 40)),
    ];
    expect(screenOf(bar).title).toBe('Ann Bell');
  });

  it('is the one that the app calls a title, whose subtitle may then change', () => {
    const bar = (status) =>
      screenOf([
        text(status, { id: 'a:id/subtitle', ...inBar(0, 90) }),
        text('Ann', { id: 'a:id/title', ...inBar(300) }),
        button('Send', { bounds: rect(0, 2000, 200, 100) }),
      ]);
    expect(bar('online').title).toBe('Ann');
    expect(change(bar('online'), bar('typing'))).toBeUndefined();
  });

  it('is found on the lower side of a split screen, which is no dialog', () => {
    const state = phoneState({ windows: [{ kind: 'app', app: 'com.other', bounds: rect(0, 0, 1080, 1190) }] });
    const root = group([text('Ann', { bounds: rect(0, 1250, 300, 60) })], { bounds: rect(0, 1210, 1080, 1190) });
    const { title, dialog } = buildScreen(state, { roots: [root], truncated: false }, new Refs());
    expect([title, dialog]).toEqual(['Ann', undefined]);
  });

  it('is never a row of a list', () => {
    expect(screenOf([list([row([text('Accounts', { id: 'android:id/title' })])])]).title).toBe('');
  });

  it('is that of a sheet behind a scrim', () => {
    const sheet = group([text('Pick one', { bounds: rect(0, 900, 500, 90) })], { bounds: rect(0, 800, 1080, 1600) });
    const screen = screenOf([row([], { description: 'Gaze', bounds: rect(0, 0, 1080, 800) }), sheet]);
    expect(screen).toMatchObject({ title: 'Pick one', dialog: ['Pick one'] });
  });
});
