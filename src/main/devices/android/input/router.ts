import { AndroidKeyEventMeta } from '@yume-chan/scrcpy';
import type { Route } from '../../../../shared/device';
import { messageOf } from '../../../../shared/errors';
import { isTypeable } from '../../../../shared/typeable';
import { NEVER_ABORTS } from '../../../system/never';
import { Queue } from '../../../system/queue';
import { pause } from '../../deadline';
import { DeviceError, DoubtError, type Input } from '../../device';
import type { Phone } from '../adb/phone';
import { type Avoided, FAILED_SELF_TEST } from '../avoided';
import { keyPress } from '../scrcpy/messages';
import type { Scrcpy } from '../scrcpy/scrcpy';
import type { RunningServer } from '../scrcpy/server';
import { showsScreen } from '../scrcpy/video';
import type { StateReader } from '../state/reader';
import type { PhoneClipboard } from './clipboard';
import { FastInput } from './fast';
import { type Injector, KEY_CODES, NO_PINCH } from './injector';
import { FIRST_API_WITH_MODIFIERS, StockInput } from './stock';

const MAX_TEXT_LENGTH = 10_000;
/** Web views and Flutter read the clipboard some time after they have handled the key. */
const PASTE_READ_MS = 300;
/** Stands in for waiting on the app, where `input` is not to be used. */
const UNWAITED_PASTE_MS = 1500;

/** Picks the way that an input goes before any of it is sent, and never tries a second. */
export class InputRouter {
  avoided: Avoided;
  readonly #stock: StockInput;
  readonly #queue = new Queue(DeviceError);
  readonly #phone: Phone;
  readonly #state: StateReader;
  readonly #scrcpy: Scrcpy;
  readonly #clipboard: PhoneClipboard;

  constructor(phone: Phone, state: StateReader, scrcpy: Scrcpy, clipboard: PhoneClipboard) {
    this.#phone = phone;
    this.#state = state;
    this.#scrcpy = scrcpy;
    this.#clipboard = clipboard;
    this.#stock = new StockInput(phone);
  }

  /** The server, while it can be trusted to inject. After one refusal it does not report the next. */
  get fast(): RunningServer | undefined {
    const server = this.avoided === 'fast' ? undefined : this.#scrcpy.server;
    return server && !server.control.refused && !this.#phone.problem ? server : undefined;
  }

  get route(): Route {
    if (this.fast) return { job: 'input', name: 'scrcpy', fast: true };
    if (this.avoided === 'fast')
      return { job: 'input', name: 'adb input', fast: false, reason: `scrcpy's input ${FAILED_SELF_TEST}` };
    const refused = this.#scrcpy.server?.control.refused;
    const reason = refused
      ? 'The phone refused input: turn on "USB debugging (Security settings)".'
      : this.#scrcpy.reason;
    return { job: 'input', name: 'adb input', fast: false, reason };
  }

  checkText(text: string, secret: boolean): void {
    if (text.length > MAX_TEXT_LENGTH) throw new DeviceError('Text to type can have 10,000 characters at most.');
    if (isTypeable(text)) return;
    if (secret) {
      throw new DeviceError(
        'Nothing was typed. On Android a secret or password must be printable ASCII, since it never goes through the clipboard. Call ask_human.',
      );
    }
    if (!text.isWellFormed() || /[^\P{Cc}\n\r\t]/u.test(text)) {
      throw new DeviceError('The text holds a control character or half of a character, which cannot be typed.');
    }
    if (!this.#scrcpy.server) {
      throw new DeviceError(
        `Nothing was typed. Unicode text, line breaks and tabs need scrcpy, and ${this.#scrcpy.reason} ` +
          'Only printable ASCII can be typed on this phone.',
      );
    }
  }

  checkPinch(): void {
    if (!this.fast) throw new DeviceError(`${NO_PINCH} Try a double tap, or the app's own zoom buttons.`);
  }

  send(input: Input, signal: AbortSignal): Promise<void> {
    return this.#queue.run(async () => {
      if (input.kind === 'text') this.checkText(input.text, input.secret);
      // Back hides a keyboard, but with none showing it would leave the screen.
      if (input.kind === 'key' && input.key === 'hide_keyboard' && !(await this.#showsKeyboard(signal))) return;
      return this.#inject(await this.#injector(signal), input, signal);
    }, signal);
  }

  async pressPower(signal: AbortSignal): Promise<void> {
    await (await this.#injector(signal)).key(KEY_CODES.power, signal);
  }

  async #showsKeyboard(signal: AbortSignal): Promise<boolean> {
    return (await this.#state.read(signal)).windows.some(({ kind }) => kind === 'keyboard');
  }

  async #injector(signal: AbortSignal): Promise<Injector> {
    if (!this.fast) return this.#fallback();
    const screen = await this.#state.size(signal);
    const server = this.fast;
    // Just after a rotation the video still has the old shape.
    return server && showsScreen(server.size, screen) ? new FastInput(server, screen) : this.#fallback();
  }

  #fallback(): Injector {
    if (this.avoided !== 'fallback') return this.#stock;
    throw new DeviceError(`Nothing was sent. scrcpy is not ready, and adb input ${FAILED_SELF_TEST}`);
  }

  #inject(injector: Injector, input: Input, signal: AbortSignal): Promise<void> {
    switch (input.kind) {
      case 'tap':
        return injector.tap(input.point, input.count, input.holdMs, signal);
      case 'swipe':
        return injector.swipe(input.from, input.to, input.holdMs, signal, input.moveMs);
      case 'pinch':
        return injector.pinch(input.fingers, signal);
      case 'key':
        return injector.key(KEY_CODES[input.key], signal);
      case 'clear':
        return injector.clear(input.length, signal);
      case 'text':
        return isTypeable(input.text)
          ? injector.type(input.text, input.secret, signal)
          : this.#paste(input.text, signal);
    }
  }

  /** Restoring the clipboard too early would paste the person's own text, so this part cannot be cancelled. */
  #paste(text: string, signal: AbortSignal): Promise<void> {
    return this.#clipboard.withText(text, signal, async () => {
      await this.#pressPaste(NEVER_ABORTS);
      // Ctrl+V is not waited for on either route. `input keyevent` is, and the app handles keys in order.
      try {
        if (this.avoided === 'fallback') await pause(UNWAITED_PASTE_MS, NEVER_ABORTS);
        else await this.#stock.key(KEY_CODES.control, NEVER_ABORTS);
      } catch (error) {
        throw new DoubtError(messageOf(error));
      } finally {
        await pause(PASTE_READ_MS, NEVER_ABORTS);
      }
    });
  }

  /** Flutter ignores the Paste key, so that is only for a phone on which Ctrl+V cannot be sent. */
  async #pressPaste(signal: AbortSignal): Promise<void> {
    const stockCan = this.#phone.facts.api >= FIRST_API_WITH_MODIFIERS && this.avoided !== 'fallback';
    if (stockCan) return this.#stock.keyWithControl(KEY_CODES.v, signal);
    const control = this.fast?.control;
    if (!control) return this.#fallback().key(KEY_CODES.paste, signal);
    control.send(keyPress(KEY_CODES.v, AndroidKeyEventMeta.Ctrl));
    await control.confirmInput(signal);
  }
}
