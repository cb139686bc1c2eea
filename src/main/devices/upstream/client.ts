import { EventEmitter, setMaxListeners } from 'node:events';
import { messageOf } from '../../../shared/errors';
import { anyOf, Overdue, pause, withDeadline } from '../deadline';
import { DeviceError, DoubtError } from '../device';
import { Connection, type Reply } from './connection';
import { type Call, placeholderIn, type UpstreamMap } from './map';
import type { Launch } from './process';
import type { Tool } from './tools';

const CALL_MS = 20_000;
const RETRY_MS = 500;
const SLOWEST_RETRY_MS = 30_000;
const STOPPED = 'The upstream server stopped. Chaperone is starting it again.';
const TOOLS_CHANGED =
  "The upstream server's tools have changed. Nothing is sent to it until the person has reviewed them, under Settings.";

export type Values = Record<string, string | number | undefined>;

export interface ClientOptions {
  launch: Launch;
  map: UpstreamMap;
  device: string | undefined;
  /** Whether the person has accepted exactly these tools. */
  accepts(tools: Tool[]): boolean;
}

/** Calls one server, and restarts it when it stops. Nothing is sent while its tools differ from those accepted. */
export class UpstreamClient {
  readonly events = new EventEmitter<{ change: [] }>();
  /** Why the server cannot be used. */
  problem: string | undefined;

  readonly #options: ClientOptions;
  readonly #lifetime = new AbortController();
  #connection: Connection;
  #reconnecting: Promise<void> | undefined;

  constructor(options: ClientOptions) {
    setMaxListeners(0, this.#lifetime.signal);
    this.#options = options;
    this.#connection = this.#connect();
  }

  async open(): Promise<void> {
    if (!this.#options.accepts(await this.#connection.open(this.#lifetime.signal)))
      throw new DeviceError(TOOLS_CHANGED);
  }

  /** Calls a tool that changes nothing. */
  async read(call: Call, signal: AbortSignal): Promise<Reply> {
    const reply = await this.#within(signal, 0, (scope) => this.#call(call, {}, scope));
    if (this.#failed(reply)) throw new DeviceError(errorTextOf(reply));
    return reply;
  }

  /** Calls a tool once. Only a refusal that the map knows proves that nothing happened. */
  async change(call: Call, values: Values, signal: AbortSignal, extraMs = 0): Promise<void> {
    // A server need not announce a change to its tools.
    await this.#checkTools(signal);
    let sent = false;
    const reply = await this.#within(signal, extraMs, (scope) => {
      sent = true;
      return this.#call(call, values, scope);
    }).catch((error: Error) => {
      if (!sent) throw error;
      // What is still queued in the server must not reach the phone later.
      void this.#connection.close();
      this.#lose(STOPPED);
      throw new DoubtError(error.message);
    });
    if (!this.#failed(reply)) return;
    throw matches(this.#options.map.refusal, reply.text)
      ? new DeviceError(errorTextOf(reply))
      : new DoubtError(errorTextOf(reply));
  }

  async close(): Promise<void> {
    this.#lifetime.abort();
    await this.#reconnecting;
    await this.#connection.close();
  }

  #connect(): Connection {
    const connection = new Connection(this.#options.launch);
    connection.events.on('closed', () => this.#lose(STOPPED));
    connection.events.on('tools', () => void this.#checkTools(this.#lifetime.signal).catch(() => {}));
    return connection;
  }

  #call({ tool, arguments: template = {} }: Call, values: Values, signal: AbortSignal): Promise<Reply> {
    const known: Values = { ...values, device: this.#options.device };
    const args = Object.entries(template).map(([name, value]) => {
      const placeholder = placeholderIn(value);
      return [name, placeholder ? known[placeholder] : value];
    });
    return this.#connection.call(tool, Object.fromEntries(args), signal);
  }

  async #within<T>(signal: AbortSignal, extraMs: number, work: (scope: AbortSignal) => Promise<T>): Promise<T> {
    if (this.problem) throw new DeviceError(this.problem);
    if (this.#connection.closed) throw new DeviceError(STOPPED);
    using either = anyOf(signal, this.#lifetime.signal);
    return await withDeadline(CALL_MS + extraMs, either.signal, work).catch((error) => {
      if (either.signal.aborted) throw new DeviceError('The call was cancelled.');
      throw new DeviceError(
        `The upstream server ${error instanceof Overdue ? 'gave' : 'failed:'} ${messageOf(error).slice(0, 300)}.`,
      );
    });
  }

  #failed({ isError, text }: Reply): boolean {
    return isError || matches(this.#options.map.failure, text);
  }

  async #checkTools(signal: AbortSignal): Promise<void> {
    const tools = await this.#within(signal, 0, (scope) => this.#connection.tools(scope));
    if (this.#options.accepts(tools)) return;
    this.#lose(TOOLS_CHANGED);
    throw new DeviceError(TOOLS_CHANGED);
  }

  #lose(problem: string): void {
    if (this.#lifetime.signal.aborted || this.problem) return;
    this.#report(problem);
    this.#reconnecting = this.#reconnect();
  }

  #report(problem: string | undefined): void {
    if (problem === this.problem) return;
    this.problem = problem;
    this.events.emit('change');
  }

  async #reconnect(): Promise<void> {
    const { signal } = this.#lifetime;
    for (let wait = RETRY_MS; this.problem; ) {
      await pause(wait, signal);
      if (signal.aborted) return;
      const problem = await this.#probe(signal).catch(messageOf);
      wait = problem === TOOLS_CHANGED ? 2 * RETRY_MS : Math.min(2 * wait, SLOWEST_RETRY_MS);
      if (!signal.aborted) this.#report(problem);
    }
  }

  async #probe(signal: AbortSignal): Promise<string | undefined> {
    const check = (tools: Tool[]): string | undefined => (this.#options.accepts(tools) ? undefined : TOOLS_CHANGED);
    if (!this.#connection.closed)
      return check(await withDeadline(CALL_MS, signal, (scope) => this.#connection.tools(scope)));
    await this.#connection.close();
    this.#connection = this.#connect();
    return check(await this.#connection.open(signal));
  }
}

function matches(pattern: string | undefined, text: string): boolean {
  return pattern !== undefined && new RegExp(pattern, 'u').test(text);
}

function errorTextOf({ text }: Reply): string {
  return `The upstream server said: ${text.trim().slice(0, 300) || 'nothing but that it failed.'}`;
}
