import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { DeviceError } from '../../device';
import { TREE_LIMITS } from '../../tree-guards';
import { parseTreeXml } from './xml';

const SEEDED = { seed: 7, numRuns: 200 };

const tag = (attributes, inner = '') => `<node ${attributes} bounds="[0,10][100,60]">${inner}</node>`;
const dump = (inner) => `<?xml version='1.0' encoding='UTF-8' ?><hierarchy rotation="0">${inner}</hierarchy>`;
const only = (attributes, inner = '') => parseTreeXml(dump(tag(attributes, inner))).roots[0];
const FIELD = 'class="android.widget.EditText"';

describe('the three dialects', () => {
  const expected = {
    role: 'button',
    app: 'com.example',
    text: 'Send',
    bounds: { x: 0, y: 10, width: 100, height: 50 },
    clickable: true,
    enabled: true,
    selected: false,
  };
  const common = 'class="android.widget.Button" package="com.example" text="Send" clickable="true"';

  it('reads uiautomator', () => {
    expect(only(`NAF="true" ${common} checkable="false" checked="false" enabled="true"`)).toMatchObject(expected);
  });

  it('reads Appium, whose tags are class names', () => {
    const xml = `<hierarchy class="hierarchy">\r\n <a.b.C$D ${common} bounds="[0,10][100,60]" displayed="true" />\r\n</hierarchy>`;
    expect(parseTreeXml(xml).roots).toMatchObject([expected]);
  });

  it("orders the helper's windows by layer", () => {
    const { roots } = parseTreeXml(
      dump(
        '<node window-type="3" window-layer="2" bounds="[0,0][1080,100]" />' +
          '<node window-type="2" window-layer="1" bounds="[0,1500][1080,2400]" />' +
          '<node window-type="1" window-layer="0" window-active="true" bounds="[0,0][1080,2400]" />',
      ),
    );
    expect(roots.map(({ window }) => [window.kind, window.active])).toEqual([
      ['app', true],
      ['keyboard', false],
      ['bar', false],
    ]);
  });

  it('puts children in their order of drawing', () => {
    const { children } = only('', tag('text="front" drawing-order="2"') + tag('text="back" drawing-order="1"'));
    expect(children.map(({ text }) => text)).toEqual(['back', 'front']);
  });

  it('claims no state for a switch whose source gives none', () => {
    expect(only('class="android.widget.Switch"').checked).toBeUndefined();
    expect(only('class="android.widget.Switch" checked="false"').checked).toBe(false);
    expect(only('class="android.view.View" checked="false"').checked).toBe(false);
    expect(only('class="android.view.View" checkable="false" checked="false"').checked).toBeUndefined();
    expect(only('class="android.view.View" checkable="true" checked="true"').checked).toBe(true);
  });
});

describe('text', () => {
  it('is read through noise, single quotes and entities', () => {
    const xml = dump(tag(`text='say "hi" &amp;amp; &lt;go&gt;&#10;&#128247;'`));
    const noisy = `java.io.FileNotFoundException: x\n\tat a.b.<init>(C.java:1)\n${xml}UI hierchary dumped to: /dev/tty`;
    expect(parseTreeXml(noisy).roots[0].text).toBe('say "hi" &amp; <go>\n📷');
  });

  it('comes back exactly', () => {
    const escaped = (text) => text.replace(/[<>&"\n\r\t]/g, (found) => `&#${found.charCodeAt(0)};`);
    fc.assert(
      fc.property(fc.oneof(fc.string({ unit: 'grapheme' }), fc.constant('</hierarchy><node text="x">')), (text) => {
        expect(only(`text="${escaped(text)}"`)).toMatchObject({ text, children: [] });
      }),
      SEEDED,
    );
  });

  it('never comes from an entity that the document defines', () => {
    const xml = `<!DOCTYPE hierarchy [<!ENTITY a "boom">]><hierarchy>${tag('text="&a;"')}</hierarchy>`;
    expect(parseTreeXml(xml).roots[0].text).toBe('&a;');
  });

  it('is no value when it is the placeholder', () => {
    expect(only(`${FIELD} text="Email" hint="Email"`)).toMatchObject({ text: '', hint: 'Email' });
    expect(only(`${FIELD} text="Email" hint-showing="true"`)).toMatchObject({ text: '', hint: 'Email' });
    expect(only(`${FIELD} text="Email" hint="Email" hint-showing="false"`).text).toBe('Email');
  });

  it('leaves a password field only as bullets', () => {
    const field = only(`${FIELD} password="true" text="hunter22" content-desc="PIN, hunter22"`, tag('text="hunter22"'));
    expect(field.text).toBe('••••••••');
    expect(JSON.stringify(field)).not.toContain('hunter22');
  });

  it('is left out where it is not shown, though what it holds may be', () => {
    const hidden = tag('text="hidden" clickable="true" visible-to-user="false"', tag('text="shown"'));
    const root = only('', `${hidden}<node text="flat" bounds="[0,0][0,0]" />${tag('text="gone" displayed="false"')}`);
    expect(root.children).toMatchObject([{ text: '', clickable: false, children: [{ text: 'shown' }] }]);
  });

  it.each([
    [true, '[0,2140][1080,2179]', 'content-desc="Buy now"'],
    [false, '[0,0][1080,2179]', 'text="Buy now"'],
    [false, '[0,2140][1080,2179]', 'text="Buy now" visible-to-user="false"'],
    [false, '[0,2140][1080,2179]', 'text="Buy now" password="true"'],
  ])('without a size is kept (%s) in a control at %s, with %s', (isKept, bounds, attributes) => {
    const cut = `<node bounds="[0,0][0,0]"><node ${attributes} bounds="[0,0][0,0]" /></node>`;
    const xml = dump(`<node bounds="[0,0][1080,2179]"><node clickable="true" bounds="${bounds}">${cut}</node></node>`);
    expect(JSON.stringify(parseTreeXml(xml)).includes('Buy now')).toBe(isKept);
  });
});

describe('refusals', () => {
  it.each([
    ['ERROR: could not get idle state.', /never stops moving/],
    ['ERROR: null root node returned by UiTestAutomationBridge.', /no window/],
    ['UiAutomationService x already registered!', /another automation tool/],
    ['', /no UI tree/],
    ['<hierarchy rotation="0" />', /nothing in it/],
    [dump(tag('')).slice(0, -5), /cut off/],
  ])('names the cause of %j', (output, cause) => {
    expect(() => parseTreeXml(output)).toThrow(cause);
  });

  it('takes a tree at each limit and refuses one past it', () => {
    const wide = (count) => dump(tag('').repeat(count));
    const deep = (count) => dump('<node bounds="[0,0][1,1]">'.repeat(count) + '</node>'.repeat(count));
    expect(parseTreeXml(wide(TREE_LIMITS.nodes)).roots).toHaveLength(TREE_LIMITS.nodes);
    expect(parseTreeXml(deep(TREE_LIMITS.depth)).roots).toHaveLength(1);
    expect(() => parseTreeXml(wide(TREE_LIMITS.nodes + 1))).toThrow(/20000 nodes/);
    expect(() => parseTreeXml(deep(TREE_LIMITS.depth + 1))).toThrow(/256 levels/);
    expect(() => parseTreeXml(' '.repeat(TREE_LIMITS.characters + 1))).toThrow(/characters/);
  });

  it('answers damaged output with a tree or a DeviceError', () => {
    const xml = dump(tag('text="a"', tag(`${FIELD} text="b"`) + tag('text="c"')));
    fc.assert(
      fc.property(fc.nat(xml.length), fc.nat(30), fc.string(), (at, length, junk) => {
        try {
          expect(parseTreeXml(xml.slice(0, at) + junk + xml.slice(at + length)).roots).not.toHaveLength(0);
        } catch (error) {
          expect(error).toBeInstanceOf(DeviceError);
        }
      }),
      SEEDED,
    );
  });
});
