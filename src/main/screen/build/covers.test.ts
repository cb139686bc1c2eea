import { describe, expect, it } from 'vitest';
import { resolveTarget } from '../query/target';
import { APP, button, elementNamed, group, list, phoneState, rect, row, screenOf, text } from '../testing/builders';
import { buildScreen } from './build';
import { Refs } from './refs';
import { isStale } from './windows';

const WHOLE = rect(0, 0, 1080, 2400);
const MIDDLE = rect(100, 900, 880, 400);
const [TOP, BOTTOM] = [rect(0, 0, 1080, 1190), rect(0, 1210, 1080, 1190)];
const OTHER = 'com.example.other';

const window = (bounds, more) => ({ kind: 'app', app: APP, activity: 'Main', bounds, ...more });
const treeAt = (bounds, app = APP) => ({ roots: [group([text('Hi', { bounds })], { app, bounds })], truncated: false });

describe('the holes of a screen', () => {
  it.each([
    ['a root that stops short of the bars', rect(0, 0, 1080, 2274), [window(WHOLE)], []],
    ['the page behind a dialog', MIDDLE, [window(WHOLE), window(MIDDLE)], []],
    ['a dialog that the tree has yet to show', WHOLE, [window(WHOLE), window(MIDDLE)], [MIDDLE]],
    ['a pop-up as large as its page', WHOLE, [window(WHOLE), window(WHOLE, { unfocusable: true })], [WHOLE]],
    ['a tooltip', WHOLE, [window(WHOLE), window(MIDDLE, { untouchable: true })], []],
    ["a cursor's handle", WHOLE, [window(WHOLE), window(rect(300, 500, 60, 60))], []],
    ['the other half of a split screen', TOP, [window(BOTTOM, { app: OTHER }), window(TOP)], [BOTTOM]],
    ["another app's overlay", WHOLE, [window(WHOLE), { kind: 'overlay', app: OTHER, bounds: MIDDLE }], [MIDDLE]],
  ])('with %s', (_, root, windows, expected) => {
    const { holes, gaps } = buildScreen(phoneState({ windows }), treeAt(root), new Refs());
    expect([holes.map(({ bounds }) => bounds), gaps.length]).toEqual([expected, expected.length]);
  });
});

it.each([
  ['behind the app in front', WHOLE, [window(WHOLE, { app: OTHER }), window(WHOLE)], true],
  ['that has only a task bar showing', WHOLE, [window(WHOLE), { kind: 'bar', app: OTHER }], true],
  ['under an iOS alert, which has no window', WHOLE, [window(WHOLE, { app: OTHER })], true],
  ['beside it', BOTTOM, [window(BOTTOM, { app: OTHER }), window(TOP)], false],
  ['that draws the open shade', WHOLE, [window(WHOLE), { kind: 'shade', app: OTHER, bounds: WHOLE }], false],
])('knows whether the tree of an app %s is stale', (_, root, windows, expected) => {
  expect(isStale(phoneState({ windows }), treeAt(root, OTHER))).toBe(expected);
});

describe('a list that runs under bars', () => {
  const rows = Array.from({ length: 12 }, (_, at) => {
    const bounds = rect(0, 200 * at, 1080, 200);
    return row([text(`Story ${at}`, { bounds })], { bounds });
  });
  const stories = list(rows, { bounds: WHOLE });
  const toolbar = group([text('Feed', { bounds: rect(160, 170, 300, 100) })], {
    id: 'toolbar',
    bounds: rect(0, 0, 1080, 330),
  });

  it.each([
    ['after', [stories, toolbar]],
    ['ahead of', [toolbar, stories]],
  ])('has a row tapped where it shows, with the toolbar %s it in the tree', (_, nodes) => {
    expect(resolveTarget(screenOf(nodes), { text: 'Story 1' }).point).toEqual({ x: 540, y: 365 });
  });

  it("hides a row under the system's bar", () => {
    const windows = [window(WHOLE), { kind: 'bar', bounds: rect(0, 2210, 1080, 190) }];
    expect(elementNamed(screenOf([stories], { windows }), 'Story 11').obscured).toBe('under bar');
  });

  it('hides none under the clear strip that holds a floating button', () => {
    const strip = group([button('Add', { bounds: rect(880, 2220, 160, 160) })], { bounds: rect(0, 2150, 1080, 250) });
    expect(resolveTarget(screenOf([stories, strip]), { text: 'Story 11' }).element.label).toBe('Story 11');
  });
});
