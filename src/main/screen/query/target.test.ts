import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { contains } from '../../../shared/geometry';
import { buildScreen } from '../build/build';
import { Refs } from '../build/refs';
import { TargetError } from '../model';
import { coincide } from '../rects';
import { anyNodes, SEEDED } from '../testing/arbitrary';
import {
  APP,
  button,
  field,
  group,
  list,
  node,
  phoneState,
  rect,
  row,
  screenOf,
  text,
  treeOf,
} from '../testing/builders';
import { cellsOf, pointOfCell } from './grid';
import { scrollGesture } from './scroll';
import { focusedElement, focusedField, resolveTarget } from './target';

const MIDDLE = rect(340, 1100, 400, 200);
const WHOLE = rect(0, 0, 1080, 2400);
const KEYBOARD = { kind: 'keyboard', bounds: rect(0, 1500, 1080, 900) };
const AT_MIDDLE = { x: 288, y: 640 };

function unlessRefused(resolve) {
  try {
    return resolve();
  } catch (error) {
    if (!(error instanceof TargetError)) throw error;
  }
}

describe('a target', () => {
  it('may be named without its accents, but not with other ones', () => {
    const labelled = (labels, text) =>
      resolveTarget(screenOf(labels.map((each) => button(each))), { text }).element.label;
    expect(labelled(['Bán'], 'ban')).toBe('Bán');
    expect(labelled(['Sí', 'Si'], 'si')).toBe('Si');
    expect(labelled(['Sí', 'Si'], 'sí')).toBe('Sí');
    expect(() => labelled(['Bán'], 'Bạn')).toThrow('not on the screen');
  });

  it('is the same control however it is named', () => {
    const screen = screenOf([row([text('Pay', { bounds: MIDDLE })], { bounds: MIDDLE })]);
    for (const selector of [{ ref: 'e1' }, { text: 'pay' }, { cell: 'd8.8' }, AT_MIDDLE]) {
      expect(resolveTarget(screen, selector).element).toMatchObject({ label: 'Pay', control: true });
    }
    expect(resolveTarget(screen, AT_MIDDLE).point).toEqual({ x: 540, y: 1200 });
  });

  it('is the control under a text that takes no touch', () => {
    const screen = screenOf([button('Pay', { bounds: MIDDLE }), text('Cancel', { bounds: MIDDLE })]);
    expect(resolveTarget(screen, { text: 'Cancel' }).element.label).toBe('Pay');
  });

  it("bears its wrapper's label when a blank child takes the touch", () => {
    const screen = screenOf([row([row([], { bounds: MIDDLE })], { description: 'Pay', bounds: MIDDLE })]);
    expect(resolveTarget(screen, AT_MIDDLE).element.label).toBe('Pay');
  });

  it("is the card, and not a button in it, where the card's own blank child lies over both", () => {
    const card = row(
      [
        text('Offer', { bounds: MIDDLE }),
        button('Close', { bounds: rect(500, 1150, 100, 100) }),
        row([], { bounds: MIDDLE }),
      ],
      { bounds: MIDDLE },
    );
    expect(resolveTarget(screenOf([card]), AT_MIDDLE).element.label).toBe('Offer');
  });

  it('is touched beside a child that holds its centre', () => {
    const children = [text('Ann', { bounds: rect(0, 1100, 300, 200) }), button('Delete', { bounds: MIDDLE })];
    const { element, point } = resolveTarget(screenOf([row(children, { bounds: rect(0, 1100, 1080, 200) })]), {
      text: 'Ann',
    });
    expect(element.label).toBe('Ann');
    expect(contains(MIDDLE, point)).toBe(false);
  });

  it('is refused when another control covers it', () => {
    const screen = screenOf([button('Cancel', { bounds: MIDDLE }), button('Pay', { bounds: MIDDLE })]);
    expect(() => resolveTarget(screen, { text: 'Cancel' })).toThrow(/e2 is "Pay".*covered by e2/);
    expect(resolveTarget(screen, AT_MIDDLE).element.label).toBe('Pay');
  });

  it('is out of reach behind a dialog in a window of its own', () => {
    const tree = treeOf([button('Pay')]);
    tree.roots.push(group([text('Sure?', { bounds: MIDDLE })], { bounds: MIDDLE }));
    const screen = buildScreen(phoneState(), tree, new Refs());
    expect(() => resolveTarget(screen, { text: 'Pay' })).toThrow(/behind a dialog/);
    expect(resolveTarget(screen, { x: 288, y: 96 }).element).toBeUndefined();
  });

  it('prefers a whole label to a part, and a control to a heading', () => {
    const screen = screenOf([text('Send'), button('Send later'), button('Send')]);
    expect(resolveTarget(screen, { text: 'send' }).element.ref).toBe('e3');
  });

  it('lists the candidates, with their rows, when it is ambiguous', () => {
    const screen = screenOf([list(['Ann', 'Bo'].map((name) => row([text(name), button('Delete')])))]);
    expect(() => resolveTarget(screen, { text: 'Delete' })).toThrow(
      '[e3] button "Delete" by "Ann"\n[e5] button "Delete" by "Bo"',
    );
  });

  it.each([
    [{ ref: 'e77' }, /stale.*snapshot/],
    [{ ref: 'Send' }, /not a ref/],
    [{ text: 'Nowhere' }, /No element/],
    [{ text: ' ' }, /empty/],
    [{ text: 'Off' }, /disabled/],
    [{ x: 288, y: 96 }, /disabled/],
    [{ text: 'Low' }, /under the keyboard.*hide_keyboard/],
    [{ x: 10, y: 1000 }, /under the keyboard/],
    [{ cell: 'A16' }, /under the keyboard/],
    [{ text: 'Far' }, /off the screen.*Swipe/],
    [{ x: 576, y: 5 }, /576 by 1280/],
    [{ x: Number.NaN, y: 5 }, /off the screen/],
    [{ cell: 'Z1' }, /A1 to G16/],
    [{ x: 5 }, /both x and y/],
    [{}, /exactly one/],
    [{ ref: 'e1', y: 5 }, /exactly one/],
  ])('refuses %j', (selector, message) => {
    const nodes = [
      button('Off', { enabled: false }),
      button('Low', { bounds: rect(0, 2000, 1080, 100) }),
      button('Far', { bounds: rect(0, 3000, 1080, 100) }),
    ];
    const resolve = () => resolveTarget(screenOf(nodes, { windows: [KEYBOARD] }), selector);
    expect(resolve).toThrow(TargetError);
    expect(resolve).toThrow(message);
  });

  it('is touched above a keyboard that covers half of it', () => {
    const screen = screenOf([button('Go', { bounds: rect(0, 1400, 1080, 300) })], { windows: [KEYBOARD] });
    expect(resolveTarget(screen, { text: 'Go' }).point.y).toBe(1450);
  });

  it.each([
    ['no tree', buildScreen(phoneState(), undefined, new Refs())],
    [
      'an empty web view',
      screenOf([button('Back', { bounds: MIDDLE }), node({ role: 'web', clickable: true, bounds: WHOLE })]),
    ],
    ['a canvas', screenOf([row([], { description: 'Game view', bounds: WHOLE })])],
    [
      'a page that is clickable as a whole',
      screenOf([row([text('Pay', { bounds: MIDDLE }), button('Help')], { description: 'Shop', bounds: WHOLE })]),
    ],
    [
      'a floating app',
      screenOf([button('OK', { bounds: MIDDLE })], {
        windows: [
          { kind: 'app', app: APP },
          { kind: 'app', app: 'com.video', bounds: MIDDLE },
        ],
      }),
    ],
    ['an overlay', screenOf([button('OK', { bounds: MIDDLE })], { windows: [{ kind: 'overlay', bounds: MIDDLE }] })],
    ['an overlay of unknown size', screenOf([button('OK', { bounds: MIDDLE })], { windows: [{ kind: 'overlay' }] })],
  ])('has no element with %s', (_name, screen) => {
    expect(resolveTarget(screen, AT_MIDDLE)).toEqual({ point: { x: 540, y: 1200 } });
  });

  it('has no element when it is named under an overlay', () => {
    const screen = screenOf([button('OK', { bounds: MIDDLE })], { windows: [{ kind: 'overlay', bounds: WHOLE }] });
    expect(resolveTarget(screen, { text: 'OK' })).toEqual({ point: { x: 540, y: 1200 } });
  });

  it('is what Android would dispatch the touch to', () => {
    const takes = ({ clickable, role }) => clickable || role === 'field' || role === 'web';
    const dispatch = (nodes, point) =>
      nodes
        .toReversed()
        .filter(({ bounds }) => contains(bounds, point))
        .map((each) => dispatch(each.children, point) ?? (takes(each) ? each : undefined))
        .find(Boolean);
    fc.assert(
      fc.property(anyNodes, (nodes) => {
        const screen = screenOf(nodes);
        for (const named of screen.elements.filter(({ control }) => control)) {
          const target = unlessRefused(() => resolveTarget(screen, { ref: named.ref }));
          if (!target?.element) continue;
          if (named.role !== 'switch' && named.role !== 'button') expect(target.element).toBe(named);
          const receiver = dispatch(nodes, target.point);
          if (receiver && receiver.role !== 'web') expect(coincide(target.element.bounds, receiver.bounds)).toBe(true);
        }
      }),
      SEEDED,
    );
  });
});

it('finds the focus in the control, and not in the list around it', () => {
  const onButton = screenOf([list([button('Go', { focused: true })], { focused: true })]);
  expect([focusedElement(onButton).label, focusedField(onButton)]).toEqual(['Go', undefined]);
  expect(focusedField(screenOf([field('To'), field('Body', { focused: true })])).label).toBe('Body');
});

it('lays the nine points of each cell within it, like a keypad', () => {
  for (const size of [
    { width: 1440, height: 3200 },
    { width: 2400, height: 1080 },
  ]) {
    for (const { name, bounds } of cellsOf(size)) {
      const [first, third, last] = [1, 3, 9].map((key) => pointOfCell(size, `${name}.${key}`));
      expect(contains(bounds, first) && contains(bounds, last)).toBe(true);
      expect([third.x, third.y]).toEqual([last.x, first.y]);
    }
  }
});

describe('a scroll', () => {
  const page = (children) => list(children, { bounds: WHOLE });

  it.each([
    ['up', 0, -1],
    ['down', 0, 1],
    ['left', -1, 0],
    ['right', 1, 0],
  ])('moves the finger %s, clear of the edges and the keyboard', (direction, across, down) => {
    const { target, to } = scrollGesture(screenOf([page([text('Row')])], { windows: [KEYBOARD] }), direction);
    expect([Math.sign(to.x - target.point.x), Math.sign(to.y - target.point.y)]).toEqual([across, down]);
    for (const point of [target.point, to]) expect(contains(rect(100, 190, 880, 1310), point)).toBe(true);
    expect(target.element.role).toBe('list');
  });

  it('moves the list of a named row up, and the row itself sideways', () => {
    const screen = screenOf([page([row([text('Mail', { bounds: MIDDLE })], { bounds: rect(0, 1100, 1080, 200) })])]);
    expect(scrollGesture(screen, 'up', 'e2').target.element.role).toBe('list');
    expect(scrollGesture(screen, 'left', 'e2').target.element.label).toBe('Mail');
    expect(scrollGesture(screen, 'left').target.element.label).toBe('Mail');
  });

  it('starts beside a slider, or else names it as the target', () => {
    const under = (width) => screenOf([page([node({ role: 'slider', bounds: rect(0, 1700, width, 300) })])]);
    expect(scrollGesture(under(600), 'up').target).toMatchObject({ element: { role: 'list' }, point: { x: 712 } });
    expect(scrollGesture(under(1080), 'up').target.element.role).toBe('slider');
  });

  it('is refused where it would be short enough to tap', () => {
    const screen = screenOf([button('Pay', { bounds: rect(500, 1000, 60, 60) })]);
    expect(() => scrollGesture(screen, 'up', 'e1')).toThrow(/no room/);
  });
});
