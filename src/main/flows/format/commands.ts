import { z } from 'zod';
import type { Key } from '../../../shared/device';
import type { Direction } from '../../../shared/geometry';
import { PHONE_COMMANDS, type PhoneAction } from './phone-commands';
import { NAMES_NOTHING, namesSomething, type Selector, settling, tapTarget, target } from './selector';
import { bare, decimal, flag, named, options, type Place, place, shorthand, template, whole } from './values';

/** Maestro's defaults. */
const LOOKUP_MS = 17_000;
export const OPTIONAL_LOOKUP_MS = 7000;
const SCROLL_MS = 20_000;
const ANIMATION_MS = 15_000;
const TAP_DELAY_MS = 100;
const ERASED_CHARACTERS = 50;
const RANDOM_LENGTH = 8;
const SAME_PIXELS_PERCENT = 95;

export type Press = 'tap' | 'double' | 'long';
export type Random = 'text' | 'number' | 'email' | 'name' | 'city' | 'country' | 'colour';

/** What a command does. A direction is the way that the finger moves. */
export type Action =
  | PhoneAction
  /** `point` is within the target, or without one, on the screen. */
  | {
      kind: 'tap';
      press: Press;
      selector?: Selector;
      point?: Place;
      times: number;
      delayMs: number;
      retry: boolean;
      timeoutMs: number;
    }
  | { kind: 'type'; text: string }
  | { kind: 'type-random'; what: Random; length: number }
  | { kind: 'erase'; count: number }
  | { kind: 'copy'; selector: Selector; timeoutMs: number }
  | { kind: 'set-copied'; text: string }
  | { kind: 'paste' }
  | { kind: 'key'; key: Key }
  | { kind: 'swipe'; direction: Direction; selector?: Selector; point?: Place; moveMs?: number; timeoutMs: number }
  | { kind: 'stroke'; start: Place; end: Place; moveMs?: number }
  | { kind: 'scroll-to'; direction: Direction; selector: Selector; moveMs?: number; timeoutMs: number; centre: boolean }
  /** `gone` must not show either, once `selector` does. */
  | { kind: 'expect'; visible: boolean; selector: Selector; gone?: Selector; timeoutMs: number }
  | { kind: 'settle'; timeoutMs: number }
  /** The selector is what the picture is cropped to. */
  | { kind: 'screenshot'; name: string; selector?: Selector; timeoutMs: number }
  | { kind: 'expect-screenshot'; name: string; percent: number; selector?: Selector; timeoutMs: number };

export type Command = Action & { optional?: boolean };
export type Of<Kind extends Action['kind']> = Action & { kind: Kind };

export const KEY_NAMES = {
  Enter: 'enter',
  Backspace: 'delete',
  Back: 'back',
  Home: 'home',
  Tab: 'tab',
  Escape: 'escape',
  Lock: 'lock',
  Power: 'power',
  'Volume Up': 'volume_up',
  'Volume Down': 'volume_down',
  'Remote Dpad Up': 'up',
  'Remote Dpad Down': 'down',
  'Remote Dpad Left': 'left',
  'Remote Dpad Right': 'right',
  'Remote Dpad Center': 'dpad_center',
  'Remote Media Play Pause': 'media_play_pause',
  'Remote Media Stop': 'media_stop',
  'Remote Media Next': 'media_next',
  'Remote Media Previous': 'media_previous',
  'Remote Media Rewind': 'media_rewind',
  'Remote Media Fast Forward': 'media_fast_forward',
  'Remote System Navigation Up': 'system_navigation_up',
  'Remote System Navigation Down': 'system_navigation_down',
  'Remote Button A': 'button_a',
  'Remote Button B': 'button_b',
  'Remote Menu': 'menu',
  'TV Input': 'tv_input',
  'TV Input HDMI 1': 'tv_input_hdmi_1',
  'TV Input HDMI 2': 'tv_input_hdmi_2',
  'TV Input HDMI 3': 'tv_input_hdmi_3',
} as const satisfies Record<string, Key>;

export const OPPOSITE: Record<Direction, Direction> = { up: 'down', down: 'up', left: 'right', right: 'left' };

const direction = named<Direction>({ UP: 'up', DOWN: 'down', LEFT: 'left', RIGHT: 'right' });
const timeout = whole(0, 3_600_000).optional();
const lookupMs = (optional?: boolean): number => (optional ? OPTIONAL_LOOKUP_MS : LOOKUP_MS);

function refuse(context: z.RefinementCtx, message: string): never {
  context.addIssue({ code: 'custom', message });
  return z.NEVER;
}

function tap(press: Press): z.ZodType<Command> {
  return tapTarget.transform(({ point, repeat = 1, delay = -1, retryTapIfNoChange, optional, ...named }, context) => {
    const selector = namesSomething(named) ? named : undefined;
    if (!point && !selector) return refuse(context, `${NAMES_NOTHING}, or else a point`);
    return {
      kind: 'tap',
      press,
      selector,
      point,
      times: { tap: Math.max(1, repeat), double: 2, long: 1 }[press],
      delayMs: delay < 0 ? TAP_DELAY_MS : delay,
      retry: retryTapIfNoChange ?? false,
      timeoutMs: lookupMs(optional),
      optional,
    };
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

function random(what: Random): z.ZodType<Command> {
  const length = what === 'text' || what === 'number' ? whole(-1000, 1000) : z.never('is not supported');
  return shorthand('length', options({ length: length.optional() })).transform(({ length = 0, optional }) => ({
    kind: 'type-random',
    what,
    length: length > 0 ? length : RANDOM_LENGTH,
    optional,
  }));
}

const swipe = options({
  direction: direction.optional(),
  from: target.optional(),
  start: place.optional(),
  end: place.optional(),
  duration: whole(0, 60_000).optional(),
  waitToSettleTimeoutMs: settling,
}).transform(({ direction, from, start, end, duration: moveMs, optional = from?.optional }, context): Command => {
  if (start && end && !direction && !from) return { kind: 'stroke', start, end, moveMs, optional };
  if (!direction || start || end) return refuse(context, 'needs a direction, or else a start and an end');
  const timeoutMs = lookupMs(optional);
  return { kind: 'swipe', direction, selector: from, point: from?.point, moveMs, timeoutMs, optional };
});

const scrollUntilVisible = options({
  element: target,
  direction: direction.optional(),
  timeout,
  centerElement: flag.optional(),
  speed: whole(0, 100_000).optional(),
  // A phone reports only the part of a node that shows, so any part counts.
  visibilityPercentage: whole(0, 100).optional(),
  waitToSettleTimeoutMs: settling,
}).transform(
  ({ element, direction = 'down', timeout, centerElement, speed, optional = element.optional }): Command => ({
    kind: 'scroll-to',
    direction: OPPOSITE[direction],
    selector: element,
    moveMs: speed === undefined ? undefined : speed > 100 ? 40 : 10 * (100 - speed) + 1,
    timeoutMs: timeout ?? SCROLL_MS,
    centre: centerElement ?? false,
    optional,
  }),
);

const extendedWaitUntil = options({ visible: target.optional(), notVisible: target.optional(), timeout }).transform(
  ({ visible, notVisible, timeout = LOOKUP_MS, optional }, context): Command => {
    const selector = visible ?? notVisible;
    if (!selector) return refuse(context, 'needs visible or notVisible');
    return {
      kind: 'expect',
      visible: visible !== undefined,
      selector,
      gone: visible && notVisible,
      timeoutMs: timeout,
      optional: optional ?? selector.optional,
    };
  },
);

const picture = { path: template(4000), cropOn: target.optional() };

/** These can also be written as `action: back`. */
const ACTIONS = {
  back: { kind: 'key', key: 'back' },
  hideKeyboard: { kind: 'key', key: 'hide_keyboard' },
  scroll: { kind: 'swipe', direction: 'up', timeoutMs: LOOKUP_MS },
  pasteText: { kind: 'paste' },
  clearKeychain: { kind: 'clear-keychain' },
} satisfies Record<string, Action>;

/** Every single command that a flow may hold, by Maestro's name for it. */
export const COMMANDS = new Map<string, z.ZodType<Command>>(
  Object.entries<z.ZodType<Command>>({
    tapOn: tap('tap'),
    doubleTapOn: tap('double'),
    longPressOn: tap('long'),
    // Maestro passes over any other key here, and types into the field that has the focus.
    inputText: z
      .preprocess(
        (text) => (typeof text === 'string' ? { text } : text),
        options({ text: template(10_000, 0) }).strip(),
      )
      .transform(({ text, optional }) => ({ kind: 'type', text, optional })),
    inputRandomText: random('text'),
    inputRandomNumber: random('number'),
    inputRandomEmail: random('email'),
    inputRandomPersonName: random('name'),
    inputRandomCityName: random('city'),
    inputRandomCountryName: random('country'),
    inputRandomColorName: random('colour'),
    eraseText: shorthand('charactersToErase', options({ charactersToErase: whole(0, 10_000).optional() })).transform(
      ({ charactersToErase: count = ERASED_CHARACTERS, optional }) => ({ kind: 'erase', count, optional }),
    ),
    copyTextFrom: target.transform(({ optional, ...selector }) => ({
      kind: 'copy',
      selector,
      timeoutMs: lookupMs(optional),
      optional,
    })),
    setClipboard: shorthand('text', options({ text: template(10_000, 0) })).transform(({ text }) => ({
      kind: 'set-copied',
      text,
    })),
    pasteText: bare(ACTIONS.pasteText),
    pressKey: shorthand('key', options({ key: named<Key>(KEY_NAMES) })).transform(({ key, optional }) => ({
      kind: 'key',
      key,
      optional,
    })),
    back: bare(ACTIONS.back),
    hideKeyboard: bare(ACTIONS.hideKeyboard),
    action: named<Command>(ACTIONS),
    swipe,
    scroll: bare(ACTIONS.scroll),
    scrollUntilVisible,
    assertVisible: assertion(true),
    assertNotVisible: assertion(false),
    extendedWaitUntil,
    waitForAnimationToEnd: shorthand('timeout', options({ timeout })).transform(({ timeout = ANIMATION_MS }) => ({
      kind: 'settle',
      timeoutMs: timeout,
    })),
    takeScreenshot: shorthand('path', options(picture)).transform(({ path: name, cropOn: selector, optional }) => ({
      kind: 'screenshot',
      name,
      selector,
      timeoutMs: lookupMs(optional),
      optional,
    })),
    assertScreenshot: shorthand(
      'path',
      options({ ...picture, thresholdPercentage: decimal(0, 100).optional() }),
    ).transform(({ path: name, cropOn: selector, thresholdPercentage: percent = SAME_PIXELS_PERCENT, optional }) => ({
      kind: 'expect-screenshot',
      name,
      percent,
      selector,
      timeoutMs: lookupMs(optional),
      optional,
    })),
    ...PHONE_COMMANDS,
  }),
);
