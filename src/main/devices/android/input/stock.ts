import { messageOf } from '../../../../shared/errors';
import type { Point } from '../../../../shared/geometry';
import { DeviceError, DoubtError } from '../../device';
import type { CallOptions, Phone } from '../adb/phone';
import { type Command, chain, sh } from '../adb/quote';
import { errorTextOf } from '../adb/shell';
import { type Injector, injectionRefused, KEY_CODES, NO_PINCH, refusesInjection, SWIPE_MS } from './injector';

const BASE_SECONDS = 10;
const CHARACTERS_PER_CALL = 200;
export const FIRST_API_WITH_MODIFIERS = 33;
const MAX_DELETIONS = 1000;
/** On older versions each `input` starts a Java runtime, which can outlast the 300 ms that a double tap allows. */
const FIRST_API_WITH_QUICK_INPUT = 31;
/** Android takes a second tap that comes sooner as a new one. */
const DOUBLE_TAP_GAP = sh`sleep 0.04`;
/** `draganddrop` rests for the phone's own long-press time, 1.5 s at most, and counts that in its duration. */
const DRAG_MS = 2000;

/** `input text` turns `%s` into a space and has no escape for it, so a call never holds one. */
export function textPieces(text: string): string[] {
  const sized = new RegExp(`.{1,${CHARACTERS_PER_CALL}}`, 'gs');
  return text.split(/(?<=%)(?=s)/).flatMap((piece) => piece.match(sized) ?? []);
}

function xy({ x, y }: Point): number[] {
  return [Math.round(x), Math.round(y)];
}

/** Input through the `input` command that every phone has. */
export class StockInput implements Injector {
  readonly #phone: Phone;

  constructor(phone: Phone) {
    this.#phone = phone;
  }

  async tap(point: Point, count: number, holdMs: number, signal: AbortSignal): Promise<void> {
    if (count > 1 && this.#phone.facts.api < FIRST_API_WITH_QUICK_INPUT) {
      throw new DeviceError('A double tap needs scrcpy or Android 12. This phone would take it as two single taps.');
    }
    const once =
      holdMs > 0 ? sh`input swipe ${xy(point)} ${xy(point)} ${Math.round(holdMs)}` : sh`input tap ${xy(point)}`;
    const seconds = BASE_SECONDS + Math.ceil((count * holdMs) / 1000);
    const taps = Array.from({ length: count }, () => [DOUBLE_TAP_GAP, once]).flat();
    return this.#send(chain(taps.slice(1), '&&'), signal, { seconds });
  }

  swipe(from: Point, to: Point, holdMs: number, signal: AbortSignal, moveMs?: number): Promise<void> {
    const [verb, milliseconds] = holdMs > 0 ? ['draganddrop', DRAG_MS] : ['swipe', moveMs ?? SWIPE_MS];
    const limit = moveMs ? { seconds: BASE_SECONDS + Math.ceil(moveMs / 1000) } : undefined;
    return this.#send(sh`input ${verb} ${xy(from)} ${xy(to)} ${milliseconds}`, signal, limit);
  }

  async pinch(): Promise<void> {
    throw new DeviceError(NO_PINCH);
  }

  key(code: number, signal: AbortSignal): Promise<void> {
    return this.#send(sh`input keyevent ${code}`, signal);
  }

  /** Needs Android 13. */
  keyWithControl(code: number, signal: AbortSignal): Promise<void> {
    return this.#send(sh`input keycombination ${KEY_CODES.control} ${code}`, signal);
  }

  async type(text: string, secret: boolean, signal: AbortSignal): Promise<void> {
    for (const [index, piece] of textPieces(text).entries()) {
      await this.#send(sh`input text ${piece}`, signal, { hidden: secret, seconds: 2 * BASE_SECONDS }).catch(
        (error) => {
          throw index > 0 ? new DoubtError(`Only part of the text was typed. ${messageOf(error)}`) : error;
        },
      );
    }
  }

  async clear(length: number, signal: AbortSignal): Promise<void> {
    const { control, a, delete: backspace, forward_delete, move_end } = KEY_CODES;
    if (this.#phone.facts.api >= FIRST_API_WITH_MODIFIERS) {
      return this.#send(sh`input keycombination ${control} ${a} && input keyevent ${backspace}`, signal);
    }
    if (length > MAX_DELETIONS) {
      throw new DeviceError(`This phone can clear a field of ${MAX_DELETIONS} characters at most.`);
    }
    // MOVE_END goes to the end of the line, and more lines may follow.
    const keys = [move_end, ...new Array(length).fill(backspace), ...new Array(length).fill(forward_delete)];
    return this.#send(sh`input keyevent ${keys}`, signal, { seconds: 3 * BASE_SECONDS });
  }

  async #send(command: Command, signal: AbortSignal, options: CallOptions = {}): Promise<void> {
    const result = await this.#phone.change(command, signal, { seconds: BASE_SECONDS, ...options });
    const output = result.stderr + result.stdout;
    if (refusesInjection(output)) throw injectionRefused();
    if (result.code === 0 && !/^Error:|Exception\b/m.test(output)) return;
    const cause = options.hidden ? `exit code ${result.code}` : errorTextOf(result);
    throw new DoubtError(`The phone's input command failed: ${cause}`);
  }
}
