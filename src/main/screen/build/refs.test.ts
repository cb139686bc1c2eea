import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { anyNodes, SEEDED } from '../testing/arbitrary';
import { button, dialog, elementNamed, field, group, list, node, rect, row, screenOf, text } from '../testing/builders';
import { Refs } from './refs';

function session() {
  const refs = new Refs();
  return (nodes, state = {}) => screenOf(nodes, state, refs);
}

const refsOf = (screen, role) => screen.elements.filter((element) => element.role === role).map(({ ref }) => ref);

describe('a ref', () => {
  const flat = (names) =>
    names.flatMap((name, index) => [
      text(name, { bounds: rect(0, 300 + index * 150, 800, 150) }),
      button('Delete', { bounds: rect(800, 300 + index * 150, 280, 150) }),
    ]);
  const layouts = {
    'rows of a list': (names) => [list(names.map((name) => row([text(name), button('Delete')])))],
    'groups on a page that scrolls': (names) => [
      list(
        [group(names.map((name) => group([text(name), group([button('Edit', { role: 'link' }), button('Delete')])])))],
        {
          collection: false,
        },
      ),
    ],
    'a list with no node for a row': (names) => [
      list(flat(names), { collection: false, bounds: rect(0, 0, 1080, 2400) }),
    ],
    'a plain layout': (names) => names.map((name) => group([text(name), button('Delete')])),
  };

  it.each(Object.keys(layouts))('stays with its own row among %s', (layout) => {
    const minLength = layout === 'a plain layout' ? 2 : 1;
    const names = fc.shuffledSubarray(['Ann', 'Bo', 'Cy', 'Di', 'Ed'], { minLength });
    fc.assert(
      fc.property(fc.array(names, { minLength: 2, maxLength: 4 }), (reads) => {
        const read = session();
        const pairs = reads.flatMap((shown) =>
          refsOf(read(layouts[layout](shown)), 'button').map((ref, at) => [ref, shown[at]]),
        );
        const people = new Set(reads.flat()).size;
        expect(new Set(pairs.map(String)).size).toBe(people);
        expect(new Set(pairs.map(([ref]) => ref)).size).toBe(people);
      }),
      { ...SEEDED, numRuns: 50 },
    );
  });

  it('tells apart rows that differ only by a time', () => {
    const read = session();
    const alarm = (time) => [list([group([text(time), button('Delete')])])];
    expect(refsOf(read(alarm('8:30')), 'button')).not.toEqual(refsOf(read(alarm('9:00')), 'button'));
  });

  it('is not shared by two rows that the edge of the list cuts down to the same text', () => {
    const read = session();
    const cutAbove = (name) => [list([row([text('In stock')]), row([text(name), text('In stock')])])];
    expect(elementNamed(read(cutAbove('Mug')), 'In stock').ref).not.toBe(
      elementNamed(read(cutAbove('Lamp')), 'In stock').ref,
    );
  });

  it('goes stale among rows that are all alike once one is gone', () => {
    const read = session();
    const [three, two] = [3, 2].map((count) =>
      refsOf(read(layouts['rows of a list'](Array(count).fill('Ann'))), 'button'),
    );
    expect(new Set([...three, ...two]).size).toBe(5);
  });

  it('outlasts a count in its row, an age, and being switched', () => {
    const read = session();
    const cart = (count, on) => [
      list([group([text('Tea'), text(`${count}`), text(`${count} min ago`), button('+')])]),
      row([text('Gift'), node({ role: 'switch', text: on ? 'ON' : 'OFF', checked: on })]),
    ];
    const [before, after] = [read(cart(1, false)), read(cart(2, true))];
    for (const label of ['+', 'Gift']) expect(elementNamed(after, label).ref).toBe(elementNamed(before, label).ref);
  });

  it.each([
    ['Like', ['Ann', '999 likes'], ['Ann', '1,000 likes'], true],
    ['Like', ['Ann', '1.2K'], ['Ann', '1.3K'], true],
    ['Reply', ['Ann · 3 replies'], ['Ann · 4 replies'], true],
    ['+', ['Tea', 'Qty: 1', '£2.00'], ['Tea', 'Qty: 2', '£4.00'], true],
    ['Pay', ['Tea', '£2.00'], ['Tea', '£4.00'], false],
    ['Delete', ['Invoice 12'], ['Invoice 13'], false],
    ['Delete', ['Invoice', '12'], ['Invoice', '13'], false],
    ['Delete', ['Mill Road, 12'], ['Mill Road, 13'], false],
    ['Delete', ['Ann', '1204'], ['Ann', '1205'], false],
    ['Delete', ['12 items'], ['13 items'], false],
  ])('of %s beside %j, then beside %j, is the same: %s', (label, before, after, same) => {
    const read = session();
    const [was, is] = [before, after].map(
      (texts) => elementNamed(read([list([group([...texts.map((each) => text(each)), button(label)])])]), label).ref,
    );
    expect(was === is).toBe(same);
  });

  it('stays with a row whose own count changes, but not with a button whose count does', () => {
    const read = session();
    const [was, is] = [3, 4].map((count) =>
      read([list([row([text('Inbox'), text(`${count} unread`)])]), button(`Delete, ${count} items`)]),
    );
    expect(elementNamed(is, 'Inbox').ref).toBe(elementNamed(was, 'Inbox').ref);
    expect(elementNamed(is, 'Delete, 4 items').ref).not.toBe(elementNamed(was, 'Delete, 3 items').ref);
  });

  it('stays with a field that loses its placeholder as it is filled', () => {
    const read = session();
    const input = (placeholder, value, focused) =>
      field('', { text: value, focused, children: value ? [] : [text(placeholder)] });
    const empty = refsOf(read([input('Name', '', true), input('City', '', false)]), 'field');
    expect(refsOf(read([input('Name', 'Ann', true), input('City', '', false)]), 'field')).toEqual(empty);
    expect(refsOf(read([text('Saved'), input('Name', 'Ann', false), input('City', 'Oslo', true)]), 'field')).toEqual(
      empty,
    );
  });

  it('is not passed on to the next dialog or activity', () => {
    const read = session();
    const screens = [
      read([dialog([text('Save?'), button('OK')])]),
      read([dialog([text('Erase?'), button('OK')])]),
      read([button('OK')], { activity: 'A' }),
      read([button('OK')], { activity: 'B' }),
    ];
    expect(new Set(screens.flatMap((screen) => refsOf(screen, 'button'))).size).toBe(4);
  });

  it('is unique on a screen, and the same on a second read', () => {
    fc.assert(
      fc.property(anyNodes, (nodes) => {
        const read = session();
        const [first, second] = [read(nodes), read(nodes)].map(({ elements }) => elements.map(({ ref }) => ref));
        expect(new Set(first).size).toBe(first.length);
        expect(second).toEqual(first);
      }),
      SEEDED,
    );
  });

  it('is forgotten only when long unseen, and then never given out again', () => {
    const refs = new Refs();
    const [kept, dropped] = [refs.refFor('kept'), refs.refFor('dropped')];
    const issued = new Set([kept, dropped]);
    for (let count = 0; count < 60_000; count++) {
      issued.add(refs.refFor(`${count}`));
      if (count % 20_000 === 0) refs.refFor('kept');
    }
    expect(issued.size).toBe(60_002);
    expect(refs.refFor('kept')).toBe(kept);
    expect(issued.has(refs.refFor('dropped'))).toBe(false);
  });
});
