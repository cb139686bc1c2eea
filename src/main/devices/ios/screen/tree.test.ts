import { describe, expect, it } from 'vitest';
import { isBlocked } from '../../../policy/apps';
import { decide } from '../../../policy/decide';
import { buildScreen } from '../../../screen/build/build';
import { Refs } from '../../../screen/build/refs';
import { resolveTarget } from '../../../screen/query/target';
import { renderSnapshot } from '../../../screen/render/text';
import { ALLOW_ALL, profileOf } from '../../../session/testing/rig';
import { TREE_LIMITS } from '../../tree-guards';
import { view, xmlOf } from '../testing/iphone';
import { Scale } from './points';
import { parseSource } from './source';
import { treeOf } from './tree';

const WHOLE = [0, 0, 390, 844];
const scale = new Scale(3);
const { profile } = profileOf(ALLOW_ALL);
const sourceOf = (...views) => xmlOf(view('Application', WHOLE, { label: 'App' }, [view('Window', WHOLE, {}, views)]));
const text = (label, y, more = {}) => view('StaticText', [20, y, 200, 21], { label, ...more });
const row = (label, y, more = {}, ...inside) =>
  view('Cell', [0, y, 390, 44], { label }, [text(label, y + 12, more), ...inside]);

function screenOf(xml, app = 'com.example.app', focus = undefined) {
  const state = {
    app,
    focus: app,
    surface: 'app',
    locked: false,
    size: { width: 1170, height: 2532 },
    rotation: 0,
    windows: [],
  };
  return buildScreen(state, treeOf(parseSource(xml), app, scale, focus), new Refs());
}

const linesOf = (screen) =>
  renderSnapshot(screen, {})
    .text.replaceAll(/\[e\d+\] /g, '')
    .split('\n');

describe('a page', () => {
  const toggle = view('Switch', [319, 250, 51, 31], { label: 'Sounds', value: '1' });
  const page = sourceOf(
    view('NavigationBar', [0, 47, 390, 96], { id: 'Options' }, [
      view('Button', [0, 47, 89, 44], { label: 'General' }),
      text('Options', 100),
    ]),
    view('Other', WHOLE, {}, [
      view('Table', WHOLE, {}, [
        row('Under the bar', 40),
        row('Half under', 121),
        row(
          'Keyboards',
          200,
          {},
          text('3', 212),
          view('Button', [358, 215, 12, 14], { label: 'chevron', visible: false }),
        ),
        row('Sounds', 244, {}, toggle),
        view('Other', [357, 143, 30, 600], { label: 'Vertical scroll bar, 2 pages', value: '0%' }),
      ]),
    ]),
    view('StatusBar', [0, 0, 390, 47], {}, [text('9:41', 10)]),
  );

  it('says each thing once, in order, and leaves out what is not shown', () => {
    const screen = screenOf(page);
    expect(screen.title).toBe('Options');
    expect(linesOf(screen)).toEqual([
      'button "General"',
      '"Options"',
      'list',
      'clickable "Under the bar" off screen',
      'clickable "Half under"',
      'clickable "Keyboards" "3"',
      'switch "Sounds" checked',
    ]);
  });

  it('aims, in pixels, clear of the bar and at the switch itself', () => {
    const screen = screenOf(page);
    expect(resolveTarget(screen, { text: 'General' }).element.role).toBe('button');
    expect(resolveTarget(screen, { text: 'Half under' }).point.y).toBeGreaterThan(143 * 3);
    expect(resolveTarget(screen, { text: 'Sounds' }).point).toEqual({ x: 1033, y: 796 });
    expect(scale.inPoints({ x: 1033, y: 796 })).toEqual({ x: 344.33, y: 265.33 });
  });

  it("reads the same inside Appium's wrapper, with a byte order mark and CRLF", () => {
    const wrapped = `\ufeff<?xml version="1.0"?>\r\n<AppiumAUT>${page.replaceAll('\n', '\r\n')}</AppiumAUT>`;
    expect(linesOf(screenOf(wrapped))).toEqual(linesOf(screenOf(page)));
  });

  it('is behind an alert', () => {
    const alert = view('Alert', [60, 350, 270, 150], { label: 'Delete it?' }, [
      text('Delete it?', 360),
      view('Button', [196, 456, 134, 44], { label: 'OK' }),
    ]);
    const screen = screenOf(sourceOf(row('Keyboards', 200), alert));
    expect([screen.title, screen.dialog]).toEqual(['Delete it?', ['Delete it?', 'OK']]);
    expect(() => resolveTarget(screen, { text: 'Keyboards' })).toThrow('behind a dialog');
  });
});

it('tells a placeholder from a value, never shows a password, and takes the focus from its own query', () => {
  const xml = sourceOf(
    view('TextField', [16, 100, 343, 44], { placeholderValue: 'Email', focused: true }),
    view(
      'SecureTextField',
      [16, 200, 343, 44],
      { placeholderValue: 'Password', value: 'hunter2', label: 'It is hunter2' },
      [text('hunter2', 210)],
    ),
  );
  const screen = screenOf(xml, 'com.example.app', {
    id: 'A',
    type: 'SecureTextField',
    rect: { x: 16, y: 200, width: 343, height: 44 },
  });
  expect(screen.elements).toMatchObject([
    { label: 'Email', value: '', focused: false },
    { label: 'Password', value: '•••••••', focused: true, password: true },
  ]);
  expect(JSON.stringify(screen)).not.toContain('hunter2');
});

it.each([
  ['cut off', sourceOf(text('a', 1)).slice(0, -40), 'cut off'],
  ['not a tree', '<html>Bad gateway</html>', 'no UI tree'],
  ['too deep', '<XCUIElementTypeOther>'.repeat(TREE_LIMITS.depth + 1), 'levels'],
  ['too large', '<XCUIElementTypeOther/>'.repeat(TREE_LIMITS.nodes + 1), 'nodes'],
])('refuses a source that is %s', (_what, xml, why) => expect(() => parseSource(xml)).toThrow(why));

describe('policy', () => {
  function decisionOn(label, ...views) {
    const screen = screenOf(sourceOf(...views), 'com.apple.Preferences');
    const tap = { tool: 'tap', kind: 'tap', target: resolveTarget(screen, { text: label }), count: 1, holdMs: 0 };
    return decide(profile, tap, screen, { grants: [] }).decision;
  }

  it.each([
    'PASSCODE',
    'APPLE_ACCOUNT',
    'com.apple.settings.accessibility',
    'com.apple.settings.passcodeAndBiometrics',
  ])('knows the row %s of Settings in any language', (id) =>
    expect(decisionOn('Zugang', row('Zugang', 200, { id }))).toBe('deny'),
  );

  it.each([
    ['Voice Control', 'deny'],
    ['Install Profile', 'deny'],
    ['VPN & Device Management', 'deny'],
    ['Transfer or Reset iPhone', 'deny'],
    ['Stolen Device Protection', 'deny'],
    ['Wallet & Apple Pay', 'deny'],
    ['Display & Brightness', 'allow'],
  ])('on the page %s, gives %s', (title, decision) => {
    const bar = view('NavigationBar', [0, 47, 390, 44], {}, [text(title, 58)]);
    expect(decisionOn('First', bar, row('First', 200))).toBe(decision);
  });

  it.each([
    'com.apple.PassbookUIService',
    'net.kortina.labs.Venmo',
    'com.yourcompany.PPClient',
    'com.8bit.bitwarden',
    'com.authy',
  ])('blocks %s', (app) => expect(isBlocked(profile, app)).toBe(true));
});
