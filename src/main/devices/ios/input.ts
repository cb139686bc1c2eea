import type { Key } from '../../../shared/device';
import { messageOf } from '../../../shared/errors';
import type { Point } from '../../../shared/geometry';
import { DeviceError, DoubtError, type Input } from '../device';
import type { ScreenReader } from './screen/reader';
import type { Focus } from './screen/tree';
import type { Change, Wda } from './wda/client';

type Touch = Extract<Input, { kind: 'tap' | 'swipe' }>;
type Pinch = Extract<Input, { kind: 'pinch' }>;

export interface Pace {
  moveMs: number;
  /** How long the finger rests before it lifts. With no rest, a list glides on. */
  restMs: number;
}

const STEADY: Pace = { moveMs: 400, restMs: 150 };
const TAP_MS = 60;
const TAP_GAP_MS = 80;
/** WebDriverAgent types 60 characters a second and cannot be stopped, so Stop takes effect between pieces. */
const PIECE = 120;
/** XCTest presses these as keys: a line break is Return, and the private ranges are WebDriver's keys and Apple's. */
const KEY_CHARACTER = /[\p{Cc}\u2028\u2029\ue000-\ue05d\uf700-\uf7ff]/u;

const BUTTONS: Partial<Record<Key, string>> = { home: 'home', volume_up: 'volumeUp', volume_down: 'volumeDown' };
const CHARACTERS: Partial<Record<Key, string>> = { enter: '\n', tab: '\t', delete: '\b' };
const MISSING_KEYS: Partial<Record<Key, string>> = {
  back: "iOS has no Back key. Tap the app's own back button, which is usually at the top left.",
  recents: 'iOS has no Recents key. Use launch_app.',
  hide_keyboard:
    "An iPhone's keyboard has no key that hides it. Tap the app's Done or Cancel button, or swipe the list.",
};

const pause = (duration: number): object => ({ type: 'pause', duration: Math.round(duration) });
const DOWN = { type: 'pointerDown', button: 0 };
const UP = { type: 'pointerUp', button: 0 };

export function checkText(text: string): void {
  if (!KEY_CHARACTER.test(text)) return;
  throw new DeviceError(
    'iOS would press a line break, tab or other control character as a key, which may send the form. Type one line at a time.',
  );
}

function piecesOf(text: string): string[] {
  const pieces = [''];
  for (const { segment } of new Intl.Segmenter().segment(text)) {
    if ((pieces.at(-1) ?? '').length >= PIECE) pieces.push('');
    pieces[pieces.length - 1] += segment;
  }
  return pieces;
}

function typing(text: string): Change {
  return { path: '/wda/keys', body: { value: [text] } };
}

/** Key actions are slower, but only they have XCTest leave the text out of its logs. */
function typingUnlogged(text: string): Change {
  const actions = [...text].flatMap((value) => ['keyDown', 'keyUp'].map((type) => ({ type, value })));
  return { path: '/actions', body: { actions: [{ type: 'key', id: 'keyboard', actions }] }, secret: true };
}

/** Touches, keys and text. */
export class Inputs {
  readonly #wda: Wda;
  readonly #screen: ScreenReader;

  constructor(wda: Wda, screen: ScreenReader) {
    this.#wda = wda;
    this.#screen = screen;
  }

  /** An agent's input. */
  async send(input: Input, signal: AbortSignal): Promise<void> {
    if (input.kind === 'key') return this.press(input.key, signal);
    if (input.kind === 'clear') return this.#clear(signal);
    if (input.kind !== 'text') {
      this.#screen.checkFillsScreen();
      const moveMs = input.kind === 'swipe' ? input.moveMs : undefined;
      return this.touch(input, moveMs === undefined ? STEADY : { moveMs, restMs: 0 }, signal);
    }
    checkText(input.text);
    const focus = await this.#focus(signal);
    if (focus?.type === 'SecureTextField' ? !input.secret : !focus && input.secret) {
      throw new DeviceError(
        `${focus ? 'A password field' : 'No field'} has the keyboard's focus, so nothing was typed.`,
      );
    }
    return this.#type(input.text, input.secret ? typingUnlogged : typing, signal);
  }

  checkKey(key: Key): void {
    this.#requestFor(key);
  }

  async press(key: Key, signal: AbortSignal): Promise<void> {
    const request = this.#requestFor(key);
    if (key === 'enter' || key === 'delete') await this.#focus(signal);
    this.#screen.shownFocus = undefined;
    await this.#wda.change(request, signal);
  }

  touch(input: Touch | Pinch, pace: Pace, signal: AbortSignal): Promise<void> {
    const touches: Touch[] =
      input.kind === 'pinch' ? input.fingers.map((stroke) => ({ kind: 'swipe', ...stroke, holdMs: 0 })) : [input];
    const actions = touches.map((touch, at) => ({
      type: 'pointer',
      id: `finger${at + 1}`,
      parameters: { pointerType: 'touch' },
      actions: this.#steps(touch, pace),
    }));
    this.#screen.shownFocus = undefined;
    const seconds = 15 + (input.kind === 'pinch' ? 0 : (input.holdMs + pace.moveMs) / 1000);
    return this.#wda.change({ path: '/actions', body: { actions }, seconds }, signal);
  }

  /** The person's own typing, which may be a passcode. */
  typeByHand(text: string, signal: AbortSignal): Promise<void> {
    checkText(text);
    return this.#type(text, (piece) => ({ ...typing(piece), secret: true }), signal);
  }

  async #type(text: string, requestFor: (piece: string) => Change, signal: AbortSignal): Promise<void> {
    for (const [index, piece] of piecesOf(text).entries()) {
      await this.#wda.change(requestFor(piece), signal).catch((error) => {
        throw index === 0 ? error : new DoubtError(`Only part of the text was typed. ${messageOf(error)}`);
      });
    }
  }

  /** Keys name no target, so just before they are sent the focus must be where the last tree showed it. */
  async #focus(signal: AbortSignal): Promise<Focus | undefined> {
    const shown = this.#screen.shownFocus;
    const focus = await this.#screen.focus(signal);
    if (shown && shown.id !== focus?.id) throw new DeviceError("The keyboard's focus has moved, so nothing was sent.");
    return focus;
  }

  async #clear(signal: AbortSignal): Promise<void> {
    const focus = await this.#focus(signal);
    if (!focus) throw new DeviceError("No field has the keyboard's focus, so nothing was cleared.");
    const { subject } = this.#screen;
    await this.#wda.change({ path: `/element/${focus.id}/clear`, subject, secret: true, seconds: 30 }, signal);
  }

  #requestFor(key: Key): Change {
    if (BUTTONS[key]) return { path: '/wda/pressButton', body: { name: BUTTONS[key] } };
    if (CHARACTERS[key]) return typing(CHARACTERS[key]);
    if (key === 'hide_keyboard' && this.#wda.facts.tablet) return { path: '/wda/keyboard/dismiss' };
    throw new DeviceError(MISSING_KEYS[key] ?? `The iOS keyboard has no ${key} key. Tap or swipe instead.`);
  }

  #steps(input: Touch, { moveMs, restMs }: Pace): object[] {
    const move = (point: Point, duration = 0): object => ({
      type: 'pointerMove',
      duration,
      ...this.#screen.scale.inPoints(point),
    });
    if (input.kind === 'swipe') {
      return [move(input.from), DOWN, pause(input.holdMs), move(input.to, moveMs), pause(restMs), UP];
    }
    const tap = [DOWN, pause(input.holdMs || TAP_MS), UP];
    const later = Array.from({ length: input.count - 1 }, () => [pause(TAP_GAP_MS), ...tap]);
    return [move(input.point), ...tap, ...later.flat()];
  }
}
