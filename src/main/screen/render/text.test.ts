import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { buildScreen } from '../build/build';
import { Refs } from '../build/refs';
import { showsText } from '../query/find';
import { anyNodes, SEEDED } from '../testing/arbitrary';
import { button, field, group, list, node, phoneState, rect, row, screenOf, text, treeOf } from '../testing/builders';
import { lostFrom, wholeSnapshot } from '../testing/losses';
import { renderChange } from './diff';
import { describeElement, PAGE_CHARACTERS, renderSnapshot } from './text';

const linesOf = (nodes, state = {}, options = {}) => renderSnapshot(screenOf(nodes, state), options).text.split('\n');
const keyboard = { windows: [{ kind: 'keyboard', bounds: rect(0, 1500, 1080, 900) }] };

describe('a snapshot', () => {
  it('folds labels, role and state into the control that owns them', () => {
    const bounds = rect(900, 900, 120, 120);
    const compose = row([node({ description: 'Send', bounds }), node({ role: 'button', bounds })], {
      bounds,
      enabled: false,
    });
    const setting = row([text('Airplane mode'), node({ role: 'switch', checked: false })]);
    expect(linesOf([text('Chat'), row([text('Alice'), text('See you')]), setting, compose])).toEqual([
      '[e1] "Chat"',
      '[e2] clickable "Alice" "See you"',
      '[e3] switch "Airplane mode" unchecked',
      '[e4] button "Send" disabled',
    ]);
  });

  it('shows both the text and the description where they disagree', () => {
    expect(
      linesOf([button('Pay', { description: 'Cancel' }), button('Terms', { description: 'Terms, Link' })]),
    ).toEqual(['[e1] button "Pay" "Cancel"', '[e2] button "Terms, Link"']);
  });

  it('says what and where an unlabelled control is', () => {
    const icon = node({ role: 'image', clickable: true, id: 'app:id/share', bounds: rect(950, 100, 100, 100) });
    const screen = screenOf([icon, field('', { bounds: rect(0, 2200, 1080, 100) })]);
    expect(renderSnapshot(screen).text).toBe('[e1] clickable image #share top right\n[e2] field bottom');
    expect(describeElement(screen.elements[0])).toBe('an unlabelled image (#share)');
  });

  it('leaves out a blank wrapper that no touch can reach', () => {
    expect(linesOf([row([button('Yes'), button('No')])])).toEqual(['[e1] button "Yes"', '[e2] button "No"']);
  });

  it('keeps apart the texts of a page that is clickable as a whole', () => {
    const lines = linesOf([row([text('One'), text('Two'), button('Go')], { bounds: rect(0, 0, 1080, 2400) })]);
    expect(lines.slice(1)).toEqual(['[e2] "One"', '[e3] "Two"', '[e4] button "Go"']);
  });

  it('reads the top bar first, though it is drawn last', () => {
    const page = group([text('Body', { bounds: rect(0, 900, 1080, 90) })], { bounds: rect(0, 0, 1080, 2400) });
    expect(linesOf([page, text('Bar', { bounds: rect(0, 90, 1080, 90) })])).toEqual(['[e1] "Bar"', '[e2] "Body"']);
  });

  it('marks what is under the keyboard, which does not count as shown', () => {
    const screen = screenOf([button('Pay', { bounds: rect(0, 2000, 1080, 100) }), text('Wi‑Fi')], keyboard);
    expect(renderSnapshot(screen).text).toContain('button "Pay" under keyboard');
    expect([showsText(screen, 'pay'), showsText(screen, 'wi-fi')]).toEqual([false, true]);
  });

  it('filters by query, and gives bounds in screenshot pixels', () => {
    const nodes = [text('Other'), button('Send', { bounds: rect(540, 1200, 540, 1200) })];
    expect(linesOf(nodes, {}, { query: 'SEND', bounds: true })).toEqual(['[e2] button "Send" (288,640)-(576,1280)']);
    expect(linesOf(nodes, {}, { query: 'nothing' })).toEqual(['None of the 2 elements matches.']);
  });

  it('says what is missing', () => {
    const state = phoneState();
    const gapsOf = (tree) => buildScreen(state, tree, new Refs()).gaps.join();
    expect(gapsOf(treeOf([node({ role: 'web' })]))).toMatch(/partial: the web view e1/);
    expect(gapsOf(treeOf([group([text('Hi')], { role: 'web' })]))).toBe('');
    expect(gapsOf({ ...treeOf([text('Hi')]), truncated: true })).toMatch(/partial/);
    expect(gapsOf(treeOf([]))).toMatch(/describes nothing/);
    expect(gapsOf(undefined)).toMatch(/could not be read/);
  });

  it('holds nothing of the bars, the keyboard or a pop-up notification', () => {
    const tree = treeOf([text('App')]);
    for (const kind of ['bar', 'keyboard', 'overlay']) {
      tree.roots.push(group([text('Code 1234')], { window: { kind, active: false }, bounds: rect(0, 0, 1080, 90) }));
    }
    expect(renderSnapshot(buildScreen(phoneState(), tree, new Refs())).text).toBe('[e1] "App"');
  });

  it('pages without loss, even within one text', () => {
    const screen = screenOf([
      text('\u0001'.repeat(9000)),
      ...Array.from({ length: 900 }, (_, n) => button(`Item ${n}`)),
    ]);
    const { pages } = renderSnapshot(screen);
    for (let page = 1; page <= pages; page++) {
      expect(renderSnapshot(screen, { page }).text.length).toBeLessThanOrEqual(PAGE_CHARACTERS);
    }
    expect(wholeSnapshot(screen).match(/\\u0001/g)).toHaveLength(9000);
    expect(wholeSnapshot(screen).match(/button "Item/g)).toHaveLength(900);
    expect(() => renderSnapshot(screen, { page: pages + 1 })).toThrow(`ends at page ${pages}`);
  });

  it('has one line for each element and loses nothing, whatever the phone says', () => {
    fc.assert(
      fc.property(anyNodes, (nodes) => {
        const screen = screenOf(nodes);
        const lines = wholeSnapshot(screen)
          .split('\n')
          .slice(screen.gaps.length + (screen.dialog ? 1 : 0));
        expect(lines.map((line) => /^\[(e\d+)\] /.exec(line)?.[1])).toEqual(screen.elements.map(({ ref }) => ref));
        for (const line of lines) {
          expect(line).not.toMatch(/[\p{Cc}\u2028\u2029\u202a-\u202e]/u);
          expect(line.replace(/"([^"\\]|\\.)*"/g, '')).toMatch(/^\[e\d+\][a-z =]*$/);
        }
        expect(lostFrom(treeOf(nodes), screen)).toEqual([]);
      }),
      SEEDED,
    );
  });
});

describe('a change', () => {
  const rows = (names) => list(names.map((name) => row([text(name), text('A longer line under the name')])));

  it('is empty when nothing changed', () => {
    const refs = new Refs();
    expect(renderChange(screenOf([rows(['A'])], {}, refs), screenOf([rows(['A'])], {}, refs))).toBe('');
  });

  it('lists what came, went and differs', () => {
    const refs = new Refs();
    const before = screenOf([rows(['A', 'B', 'C', 'D']), field('Note'), button('Edit')], {}, refs);
    const after = screenOf([rows(['A', 'B', 'C', 'D']), field('Note', { text: 'hi' }), button('Save')], {}, refs);
    expect(renderChange(before, after).split('\n').slice(1)).toEqual([
      '- [e7] button "Edit"',
      '~ [e6] field "Note" value="hi"',
      '+ [e8] button "Save"',
    ]);
  });

  it('is the whole page where that is shorter', () => {
    const refs = new Refs();
    const [before, after] = [screenOf([rows(['A', 'B'])], {}, refs), screenOf([button('OK')], {}, refs)];
    expect(renderChange(before, after)).toBe(renderSnapshot(after).text);
  });
});
