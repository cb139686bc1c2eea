import { EventEmitter, once } from 'node:events';
import type { Socket } from 'node:net';
import type { Point, Size } from '../../../../shared/geometry';
import { anyOf, waitAtMost, withDeadline } from '../../deadline';
import { DeviceError, DoubtError } from '../../device';
import { ByteReader } from '../adb/byte-reader';
import { injectionRefused, refusesInjection } from '../input/injector';
import { getClipboard, injectText, setClipboard, type TouchPhase, touch } from './messages';

/**
 * The server acknowledges no input, and reports a refusal only in its log. But it handles messages in order, and logs
 * each character that no key can type. So that line, for this non-character, is a receipt for all that came before.
 */
const RECEIPT = { message: injectText('\uffff'), line: 'Could not inject char u+ffff' };
const IDLE_MS = 1000;
const REPLY_MS = 6000;
/** How long after a receipt the reply on the other socket may still be on its way. */
const CLIPBOARD_GRACE_MS = 250;
const MAX_CLIPBOARD_BYTES = 262_130;

/** The control socket of a running scrcpy server. */
export class Control {
  /** The server has logged that the phone refuses input. It does so only once in 3 s. */
  refused = false;
  readonly #events = new EventEmitter<{ receipt: []; clipboard: [string]; ack: [] }>();
  #receipts = { asked: 0, given: 0 };
  #sequence = { sent: 0n, acknowledged: 0n };

  #fingerDown = false;
  #sentAt = Number.NEGATIVE_INFINITY;
  readonly #socket: Socket;
  readonly #running: AbortSignal;

  constructor(socket: Socket, running: AbortSignal) {
    this.#socket = socket;
    this.#running = running;
  }

  /** Reads the server's replies until the socket closes. */
  async listen(): Promise<never> {
    const reader = new ByteReader(this.#socket);
    for (;;) {
      const type = (await reader.read(1)).readUInt8();
      if (type === 1) {
        this.#sequence.acknowledged = (await reader.read(8)).readBigUInt64BE();
        this.#events.emit('ack');
        continue;
      }
      const length = (await reader.read(4)).readUInt32BE();
      if (type !== 0 || length > 2 * MAX_CLIPBOARD_BYTES) throw new Error('it sent a reply that makes no sense');
      this.#events.emit('clipboard', String(await reader.read(length)));
    }
  }

  onLog(line: string): void {
    this.refused ||= refusesInjection(line);
    if (!line.includes(RECEIPT.line)) return;
    this.#receipts.given += 1;
    this.#events.emit('receipt');
  }

  /** `point` is in the video's pixels. */
  touch(phase: TouchPhase, point: Point, video: Size, finger = 0): void {
    this.#fingerDown = phase === 'down' || phase === 'move';
    this.send(touch(phase, point, video, finger));
  }

  send(message: Uint8Array): void {
    this.#sentAt = performance.now();
    this.#socket.write(message);
  }

  /** Whether the server could stop now and leave no input in doubt. */
  get idle(): boolean {
    const answered = this.#receipts.given >= this.#receipts.asked && this.#sequence.acknowledged >= this.#sequence.sent;
    return answered && !this.#fingerDown && performance.now() - this.#sentAt > IDLE_MS;
  }

  /** Returns once the server has handled everything sent so far. */
  async confirm(signal: AbortSignal): Promise<void> {
    const number = ++this.#receipts.asked;
    this.send(RECEIPT.message);
    await this.#until('receipt', () => this.#receipts.given >= number, signal);
  }

  async confirmInput(signal: AbortSignal): Promise<void> {
    await this.confirm(signal);
    if (this.refused) throw injectionRefused();
  }

  /** The server does not reply at all when the clipboard holds no text. */
  async readClipboard(signal: AbortSignal): Promise<string> {
    const reply = Promise.withResolvers<string>();
    this.#events.once('clipboard', reply.resolve);
    try {
      this.send(getClipboard());
      await this.confirm(signal).catch(() => {
        throw new DeviceError('The phone did not answer when asked for its clipboard.');
      });
      return (await waitAtMost(CLIPBOARD_GRACE_MS, signal, reply.promise)) ?? '';
    } finally {
      this.#events.off('clipboard', reply.resolve);
    }
  }

  /** `onPrevious` gets any text that the clipboard held. The server acknowledges even a text that the phone ignored. */
  async swapClipboard(text: string, signal: AbortSignal, onPrevious: (text: string) => void): Promise<void> {
    if (Buffer.byteLength(text) > MAX_CLIPBOARD_BYTES) throw new DeviceError('The text is too long for the clipboard.');
    const sequence = ++this.#sequence.sent;
    this.#events.once('clipboard', onPrevious);
    try {
      this.send(Buffer.concat([getClipboard(), setClipboard(text, sequence)]));
      await this.#until('ack', () => this.#sequence.acknowledged >= sequence, signal);
    } finally {
      this.#events.off('clipboard', onPrevious);
    }
  }

  async #until(event: 'receipt' | 'ack', isDone: () => boolean, signal: AbortSignal): Promise<void> {
    using either = anyOf(signal, this.#running);
    try {
      await withDeadline(REPLY_MS, either.signal, async (scope) => {
        while (!isDone()) await once(this.#events, event, { signal: scope });
      });
    } catch {
      if (signal.aborted) throw new DoubtError('The call was cancelled before the phone confirmed it.');
      if (this.#running.aborted) throw new DoubtError('The connection to the phone was lost before it confirmed.');
      // What is still queued must not reach a phone that wakes up later.
      this.#socket.destroy();
      throw new DoubtError(`The phone did not confirm within ${REPLY_MS / 1000} s. It may have frozen.`);
    }
  }
}
