import { type CallToolRequestParams, type CallToolResult, Client, ProtocolError } from '@modelcontextprotocol/client';
import { ANSWER_MS, type AppOptions, openAppSocket } from './app-socket';

const RETRY_MS = 1000;
/** The app ends each call within the hold, so the library's own timeout is put out of reach. */
const NO_TIMEOUT_MS = 2 ** 31 - 1;

const APP_CLOSED =
  'failed\nChaperone is not running. Ask the person to open the Chaperone app and start a session, then call again.';
const APP_LOST =
  'unknown\nChaperone closed during this call, so it may or may not have run. Do not repeat it: once the person has opened Chaperone again, take a snapshot.';

/** A client of the app, or the reply that a call gets for want of one. */
type Attempt = Client | string;

function toolError(text: string): CallToolResult {
  return { isError: true, content: [{ type: 'text', text }] };
}

/** Passes tool calls to the app whenever that is running. No call is sent twice. */
export class AppClient {
  readonly #options: AppOptions;
  #agentName = '';
  #attempt: Promise<Attempt> | undefined;
  #retries: NodeJS.Timeout | undefined;
  #closed = false;

  constructor(options: AppOptions) {
    this.#options = options;
  }

  /** Connects now and after each restart of the app, so that the window shows the agent before its first call. */
  stayConnected(agentName: string): void {
    if (this.#retries || this.#closed) return;
    this.#agentName = agentName;
    this.#retries = setInterval(() => this.#connect(), RETRY_MS).unref();
    void this.#connect();
  }

  async callTool({ name, arguments: args = {} }: CallToolRequestParams, signal: AbortSignal): Promise<CallToolResult> {
    let client = await this.#connect();
    // That attempt may have begun before the app was up.
    if (client === APP_CLOSED) client = await this.#connect();
    if (typeof client === 'string') return toolError(client);
    try {
      const request = { method: 'tools/call', params: { name, arguments: args } } as const;
      return await client.request(request, { signal, timeout: NO_TIMEOUT_MS });
    } catch (error) {
      // A ProtocolError is the app's own answer. After anything else, the call may have run.
      if (error instanceof ProtocolError) throw error;
      return toolError(APP_LOST);
    }
  }

  /** The app then voids whatever this agent had open. */
  close(): void {
    this.#closed = true;
    clearInterval(this.#retries);
    void this.#attempt?.then((client) => (client instanceof Client ? client.close() : undefined));
  }

  #connect(): Promise<Attempt> {
    if (this.#closed) return Promise.resolve(APP_CLOSED);
    this.#attempt ??= this.#open().then(
      (client) => {
        client.onclose = () => {
          this.#attempt = undefined;
        };
        return client;
      },
      (error: unknown) => {
        this.#attempt = undefined;
        return error instanceof ProtocolError ? `denied\n${error.message}` : APP_CLOSED;
      },
    );
    return this.#attempt;
  }

  async #open(): Promise<Client> {
    const transport = await openAppSocket(this.#options);
    // The key travels in `initialize`, which only the revisions with a handshake have.
    const client = new Client({ name: this.#agentName, version: '' }, { versionNegotiation: { mode: 'legacy' } });
    await client.connect(transport, { timeout: ANSWER_MS });
    return client;
  }
}
