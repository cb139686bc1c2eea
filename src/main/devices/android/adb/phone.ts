import { randomBytes } from 'node:crypto';
import { EventEmitter, once, setMaxListeners } from 'node:events';
import type { Socket } from 'node:net';
import { Readable } from 'node:stream';
import type { DeviceClient } from '@devicefarmer/adbkit';
import { anyOf, Overdue, pause, withDeadline } from '../../deadline';
import { DeviceError, DoubtError } from '../../device';
import type { ServerAddress } from './address';
import { type PhoneFacts, readFacts } from './properties';
import type { Command } from './quote';
import { ScopedClient, serverWords } from './server';
import { openService, UnreachableError } from './service';
import { type Listeners, runShell, type ShellOptions, type ShellResult, streamShell, TooMuchOutput } from './shell';

export interface CallOptions extends ShellOptions {
  seconds?: number;
}

/** Gives another serial under which adb lists this phone. */
type Locate = (phone: Phone) => Promise<string | undefined>;

const DEFAULT_SECONDS = 8;
const PROBE_MS = 4000;
const RETRY_MS = 400;
const SILENT = 'The phone is not answering. Check its cable or its Wi-Fi, and that it has not frozen.';
const OTHER_PHONE = 'Another phone is now attached under this name. Reconnect the first one, or start a new session.';

/** A fresh path on the phone, in a folder that apps cannot write to. */
export function temporaryPath(extension: string): string {
  return `/data/local/tmp/chaperone-${randomBytes(6).toString('hex')}.${extension}`;
}

function causeOf(error: unknown, signal: AbortSignal): string {
  if (signal.aborted) return 'The call was cancelled.';
  if (error instanceof Overdue)
    return `The phone gave ${error.message}. Check that it is connected and has not frozen.`;
  if (error instanceof TooMuchOutput) return 'The phone sent more output than Chaperone accepts.';
  return 'The connection to the phone was lost. Check its cable or its Wi-Fi.';
}

/** The connection to one phone. After it drops, nothing is sent until the same phone has answered again. */
export class Phone {
  readonly events = new EventEmitter<{ lost: []; back: [] }>();
  /** Why the phone cannot be reached. */
  problem: string | undefined;
  #breaks = 0;
  #breaksChecked = 0;
  readonly #lifetime = new AbortController();
  #calls = new AbortController();
  readonly #server: ServerAddress;
  readonly #locate: Locate | undefined;

  constructor(
    server: ServerAddress,
    /** Changes when the phone is lost and found on another connection. */
    public serial: string,
    readonly facts: PhoneFacts,
    locate?: Locate,
    /** Its adb server is known to run on this computer. */
    readonly local = false,
  ) {
    this.#server = server;
    this.#locate = locate;
    setMaxListeners(0, this.#lifetime.signal);
  }

  /** Runs a command that changes nothing. */
  read(command: Command, signal: AbortSignal, options: CallOptions = {}): Promise<ShellResult> {
    return this.#call(options, signal, (client) => runShell(client, command, options));
  }

  /** Runs a command once. A failure after it has left this computer is a DoubtError. */
  async change(command: Command, signal: AbortSignal, options: CallOptions = {}): Promise<ShellResult> {
    let sent = false;
    const onSend = (): void => {
      sent = true;
    };
    try {
      return await this.#call(options, signal, (client) => runShell(client, command, { ...options, onSend }));
    } catch (error) {
      throw sent && error instanceof DeviceError ? new DoubtError(error.message) : error;
    }
  }

  /** Runs a program until it exits or the signal aborts, which closes its shell. */
  async stream(command: Command, signal: AbortSignal, listeners: Listeners): Promise<number> {
    return streamShell(await this.#verifiedClient(signal), command, listeners);
  }

  /** Connects to a socket on the phone, until the signal aborts. No port is forwarded. */
  async connect(name: string, signal: AbortSignal): Promise<Socket> {
    return openService(await this.#verifiedClient(signal), `localabstract:${name}`);
  }

  push(bytes: Buffer, path: string, signal: AbortSignal): Promise<void> {
    return this.#call({ seconds: DEFAULT_SECONDS + Math.ceil(bytes.length / 2 ** 20) }, signal, async (client) => {
      const source = Readable.from(slices(bytes), { objectMode: false });
      await once(await client.push(source, path, 0o644), 'end').catch((error) => {
        throw new DeviceError(`A file could not be copied to the phone: ${serverWords(error)}`);
      });
    });
  }

  lose(problem: string): void {
    this.#breaks += 1;
    if (this.#lifetime.signal.aborted || problem === this.problem) return;
    const wasUp = this.problem === undefined;
    this.problem = problem;
    this.events.emit('lost');
    if (wasUp) void this.#keepProbing();
  }

  /** Has the phone checked before its next call, when the connection may have dropped but that is not certain. */
  suspect(): void {
    this.#breaks += 1;
  }

  abandonCalls(): void {
    this.#calls.abort();
    this.#calls = new AbortController();
  }

  close(): void {
    this.#lifetime.abort();
  }

  async #call<T>(
    { seconds = DEFAULT_SECONDS }: CallOptions,
    signal: AbortSignal,
    work: (client: DeviceClient) => Promise<T>,
  ): Promise<T> {
    using either = anyOf(signal, this.#calls.signal, this.#lifetime.signal);
    try {
      return await withDeadline(seconds * 1000, either.signal, async (scope) =>
        work(await this.#verifiedClient(scope)),
      );
    } catch (error) {
      if (error instanceof UnreachableError) this.lose(error.message);
      if (error instanceof DeviceError) throw error;
      if (!either.signal.aborted) {
        this.suspect();
        void this.#probe();
      }
      throw new DeviceError(causeOf(error, either.signal));
    }
  }

  #client(signal: AbortSignal): DeviceClient {
    return new ScopedClient(this.#server, signal).getDevice(this.serial);
  }

  async #verifiedClient(signal: AbortSignal): Promise<DeviceClient> {
    if (this.problem) await this.#probe();
    while (!this.problem && this.#breaksChecked < this.#breaks) {
      this.#lifetime.signal.throwIfAborted();
      await this.#probe();
    }
    if (this.problem) throw new DeviceError(this.problem);
    return this.#client(signal);
  }

  async #keepProbing(): Promise<void> {
    while (this.problem && !this.#lifetime.signal.aborted) {
      await pause(RETRY_MS, this.#lifetime.signal);
      if (this.problem) await this.#probe();
      if (this.problem) await this.#follow();
    }
  }

  /** The new connection carries nothing until a probe has found the same phone on it. */
  async #follow(): Promise<void> {
    const serial = await this.#locate?.(this);
    if (serial === undefined || !this.problem) return;
    this.serial = serial;
    this.suspect();
    await this.#probe();
  }

  async #probe(): Promise<void> {
    const breaks = this.#breaks;
    const problem = await withDeadline(PROBE_MS, this.#lifetime.signal, (scope) => readFacts(this.#client(scope))).then(
      ({ identity }) => (identity === this.facts.identity ? undefined : OTHER_PHONE),
      (error) => (error instanceof UnreachableError ? error.message : SILENT),
    );
    // Another phone may have been attached since the last drop, so an earlier answer does not count.
    if (breaks !== this.#breaks) return;
    this.#breaksChecked = breaks;
    if (problem) this.lose(problem);
    else if (this.problem) {
      this.problem = undefined;
      this.events.emit('back');
    }
  }
}

function* slices(bytes: Buffer): Generator<Buffer> {
  const size = 2 ** 16;
  for (let at = 0; at < bytes.length; at += size) yield bytes.subarray(at, at + size);
}
