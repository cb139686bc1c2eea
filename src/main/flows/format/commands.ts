import { z } from 'zod';
import type { Key } from '../../../shared/device';
import type { Direction } from '../../../shared/geometry';
import { flag, named, type Place, pattern, place, shorthand, template, whole } from './values';

/** Maestro's defaults. */
const LOOKUP_MS = 17_000;
export const OPTIONAL_LOOKUP_MS = 7000;
const SCROLL_MS = 20_000;
const ERASED_CHARACTERS = 50;

export interface Selector {
  text?: string;
  id?: string;
  index?: number;
  enabled?: boolean;
  checked?: boolean;
  focused?: boolean;
  selected?: boolean;
}

export type Press = 'tap' | 'double' | 'long';

/** What a command does. Texts may hold variables, and a direction is the way that the finger moves. */
export type Action =
  | { kind: 'launch'; app?: string; stop: boolean; clear: boolean }
  | { kind: 'stop'; app?: string }
  | { kind: 'tap'; press: Press; selector: Selector; timeoutMs: number }
  | { kind: 'tap-point'; press: Press; point: Place }
  | { kind: 'type'; text: string }
  | { kind: 'erase'; count: number }
  | { kind: 'key'; key: Key }
  | { kind: 'swipe'; direction: Direction; selector?: Selector; timeoutMs: number }
  | { kind: 'stroke'; start: Place; end: Place }
  | { kind: 'scroll-to'; direction: Direction; selector: Selector; timeoutMs: number; centre: boolean }
  | { kind: 'link'; url: string }
  | { kind: 'expect'; visible: boolean; selector: Selector; timeoutMs: number }
  | { kind: 'screenshot'; name: string };

export type Command = Action & { optional?: boolean };

export const KEY_NAMES = {
  Enter: 'enter',
  Backspace: 'delete',
  Back: 'back',
  Home: 'home',
  Tab: 'tab',
  Escape: 'escape',
  'Volume Up': 'volume_up',
  'Volume Down': 'volume_down',
  'Remote Dpad Up': 'up',
  'Remote Dpad Down': 'down',
  'Remote Dpad Left': 'left',
  'Remote Dpad Right': 'right',
} as const satisfies Record<string, Key>;

export const OPPOSITE: Record<Direction, Direction> = { up: 'down', down: 'up', left: 'right', right: 'left' };

export const appId = template(255);
const direction = named<Direction>({ UP: 'up', DOWN: 'down', LEFT: 'left', RIGHT: 'right' });
const timeout = whole(0, 600_000).optional();
const common = { label: z.string().max(500).optional(), optional: flag.optional() };
/** Chaperone times its own gestures and waits, so this is read and has no effect. */
const tuning = whole(0, 600_000).optional();
const traits = {
  text: pattern.optional(),
  id: pattern.optional(),
  index: whole(-1000, 1000).optional(),
  enabled: flag.optional(),
  checked: flag.optional(),
  focused: flag.optional(),
  selected: flag.optional(),
};

const NAMES_NOTHING = 'needs a text or an id';
const namesSomething = ({ text, id }: Selector): boolean => text !== undefined || id !== undefined;
const lookupMs = (optional?: boolean): number => (optional ? OPTIONAL_LOOKUP_MS : LOOKUP_MS);

/** A selector, as a text or a map. */
export const target = shorthand('text', z.strictObject({ ...traits, ...common }).refine(namesSomething, NAMES_NOTHING));

function options<Shape extends z.ZodRawShape>(shape: Shape): z.ZodObject<Shape & typeof common, z.core.$strict> {
  return z.strictObject({ ...shape, ...common });
}

function refuse(context: z.RefinementCtx, message: string): never {
  context.addIssue({ code: 'custom', message });
  return z.NEVER;
}

function tap(press: Press): z.ZodType<Command> {
  const retryTapIfNoChange = flag.refine((retry) => !retry, 'must be false, since no input is sent twice').optional();
  const schema = options({ ...traits, point: place.optional(), retryTapIfNoChange, waitToSettleTimeoutMs: tuning });
  return shorthand('text', schema).transform(({ point, optional, ...selector }, context): Command => {
    if (point && namesSomething(selector)) return refuse(context, 'cannot have a point within a target. Remove point');
    if (!point && !namesSomething(selector)) return refuse(context, `${NAMES_NOTHING}, or else a point`);
    if (point) return { kind: 'tap-point', press, point, optional };
    return { kind: 'tap', press, selector, timeoutMs: lookupMs(optional), optional };
  });
}

function assertion(visible: boolean): z.ZodType<Command> {
  return target.transform(({ optional, ...selector }) => ({
    kind: 'expect',
    visible,
    selector,
    timeoutMs: LOOKUP_MS,
    optional,
  }));
}

function bare(action: Action): z.ZodType<Command> {
  return z.preprocess((value) => value || {}, options({})).transform(({ optional }) => ({ ...action, optional }));
}

const swipe = options({
  direction: direction.optional(),
  from: target.optional(),
  start: place.optional(),
  end: place.optional(),
  duration: tuning,
  waitToSettleTimeoutMs: tuning,
}).transform(({ direction, from, start, end, optional = from?.optional }, context): Command => {
  if (start && end && !direction && !from) return { kind: 'stroke', start, end, optional };
  if (!direction || start || end) return refuse(context, 'needs a direction, or else a start and an end');
  return { kind: 'swipe', direction, selector: from, timeoutMs: lookupMs(optional), optional };
});

const scrollUntilVisible = options({
  element: target,
  direction: direction.optional(),
  timeout,
  centerElement: flag.optional(),
  speed: tuning,
  // A phone reports only the part of a node that shows, so any part counts.
  visibilityPercentage: whole(0, 100).optional(),
  waitToSettleTimeoutMs: tuning,
}).transform(
  ({
    element,
    direction = 'down',
    timeout = SCROLL_MS,
    centerElement = false,
    optional = element.optional,
  }): Command => ({
    kind: 'scroll-to',
    direction: OPPOSITE[direction],
    selector: element,
    timeoutMs: timeout,
    centre: centerElement,
    optional,
  }),
);

const extendedWaitUntil = options({ visible: target.optional(), notVisible: target.optional(), timeout }).transform(
  ({ visible, notVisible, timeout = LOOKUP_MS, optional }, context): Command => {
    const selector = visible ?? notVisible;
    if (!selector || (visible && notVisible)) return refuse(context, 'needs either visible or notVisible');
    return {
      kind: 'expect',
      visible: !notVisible,
      selector,
      timeoutMs: timeout,
      optional: optional ?? selector.optional,
    };
  },
);

/** Every command that a flow may hold, by Maestro's name for it. */
export const COMMANDS = new Map<string, z.ZodType<Command>>(
  Object.entries<z.ZodType<Command>>({
    launchApp: shorthand(
      'appId',
      options({ appId: appId.optional(), stopApp: flag.optional(), clearState: flag.optional() }),
    ).transform(({ appId: app, stopApp: stop = true, clearState: clear = false }) => ({
      kind: 'launch',
      app,
      stop,
      clear,
    })),
    stopApp: shorthand('appId', options({ appId: appId.optional() })).transform(({ appId: app }) => ({
      kind: 'stop',
      app,
    })),
    tapOn: tap('tap'),
    doubleTapOn: tap('double'),
    longPressOn: tap('long'),
    inputText: shorthand('text', options({ text: template(10_000) })).transform(({ text }) => ({ kind: 'type', text })),
    eraseText: shorthand('charactersToErase', options({ charactersToErase: whole(0, 10_000).optional() })).transform(
      ({ charactersToErase: count = ERASED_CHARACTERS, optional }) => ({ kind: 'erase', count, optional }),
    ),
    pressKey: shorthand('key', options({ key: named<Key>(KEY_NAMES) })).transform(({ key }) => ({ kind: 'key', key })),
    back: bare({ kind: 'key', key: 'back' }),
    hideKeyboard: bare({ kind: 'key', key: 'hide_keyboard' }),
    swipe,
    scroll: bare({ kind: 'swipe', direction: 'up', timeoutMs: LOOKUP_MS }),
    scrollUntilVisible,
    openLink: shorthand('link', options({ link: template(4000) })).transform(({ link: url }) => ({
      kind: 'link',
      url,
    })),
    assertVisible: assertion(true),
    assertNotVisible: assertion(false),
    extendedWaitUntil,
    takeScreenshot: shorthand('path', options({ path: template(255) })).transform(({ path: name }) => ({
      kind: 'screenshot',
      name,
    })),
  }),
);
