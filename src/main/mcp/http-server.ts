import { once } from 'node:events';
import { createServer, type IncomingMessage, type Server, type ServerResponse } from 'node:http';
import { messageOf } from '../../shared/errors';
import { Queue } from '../system/queue';
import type { Services } from './connection';
import { HttpRefusal } from './http-refusal';
import { HttpSessions } from './http-sessions';
import { MOST_CONNECTIONS } from './traffic';

const PATH = '/mcp';
const LOOPBACK_HOST = /^(127\.0\.0\.1|localhost|\[::1\])(:\d{1,5})?$/i;
/** Each open call takes a socket. This also bounds the replies that wait to be read. */
const MOST_REQUESTS = 4 * MOST_CONNECTIONS;
/** Longer than the gap between the keep-alive comments of a waiting call. */
const SILENCE_MS = 30_000;

interface Listening {
  server: Server;
  sessions: HttpSessions;
  port: number;
}

/** Streamable HTTP on loopback, for clients that cannot start the bridge. It always needs a key. */
export class HttpServer {
  /** Why it is not listening although it is switched on. */
  problem: string | undefined;

  readonly #services: Services;
  readonly #changes = new Queue();
  #listening: Listening | undefined;
  #openRequests = 0;

  constructor(services: Services) {
    this.#services = services;
  }

  get url(): string | undefined {
    return this.#listening && `http://127.0.0.1:${this.#listening.port}${PATH}`;
  }

  /** Starts, moves or stops, as the settings now say. A failure becomes `problem`. */
  followSettings(): Promise<void> {
    return this.#changes.run(async () => {
      this.problem = undefined;
      try {
        const { http, port } = this.#services.keys.settings();
        if (http && this.#listening?.port === port) return;
        await this.#stop();
        if (http) await this.#start(port);
      } catch (error) {
        const inUse = (error as NodeJS.ErrnoException).code === 'EADDRINUSE';
        this.problem = inUse ? 'Another program is using that port. Choose another.' : messageOf(error);
      }
    });
  }

  close(): Promise<void> {
    return this.#changes.run(() => this.#stop());
  }

  async #start(port: number): Promise<void> {
    const sessions = new HttpSessions(this.#services);
    const server = createServer({ headersTimeout: 5000, requestTimeout: SILENCE_MS }, (request, response) => {
      this.#answer(request, response, sessions).catch((error: unknown) => refuse(response, error));
    });
    server.maxConnections = MOST_REQUESTS;
    server.timeout = SILENCE_MS;
    await once(server.listen(port, '127.0.0.1'), 'listening');
    this.#listening = { server, sessions, port };
  }

  async #stop(): Promise<void> {
    if (!this.#listening) return;
    const { server, sessions } = this.#listening;
    this.#listening = undefined;
    await sessions.closeAll();
    const closed = once(server.close(), 'close');
    server.closeAllConnections();
    await closed;
  }

  async #answer(request: IncomingMessage, response: ServerResponse, sessions: HttpSessions): Promise<void> {
    checkAddress(request);
    if (this.#openRequests >= MOST_REQUESTS) throw new HttpRefusal(429, 'Too many requests are open. Slow down.');
    const closed = new AbortController();
    response.once('close', () => closed.abort());
    this.#openRequests++;
    closed.signal.addEventListener('abort', () => this.#openRequests--);
    await this.#services.traffic.turn();
    if (closed.signal.aborted) return;
    const secret = this.#checkKey(request);
    // Chaperone sends nothing unasked, so it offers no stream to GET.
    if (request.method !== 'POST' && request.method !== 'DELETE') throw new HttpRefusal(405, 'Use POST or DELETE.');
    await sessions.handle({ request, response, secret, closed: closed.signal });
  }

  #checkKey({ headers }: IncomingMessage): string {
    const secret = /^Bearer +(\S+)$/i.exec(headers.authorization ?? '')?.[1];
    if (!secret) throw new HttpRefusal(401, 'Send an agent key, in the header "Authorization: Bearer KEY".');
    try {
      this.#services.keys.identify(secret);
      return secret;
    } catch (error) {
      throw new HttpRefusal(401, messageOf(error));
    }
  }
}

/** A web page can reach loopback, also by DNS rebinding, but it cannot set Host or Origin. */
function checkAddress({ headers: { host = '', origin }, url = '' }: IncomingMessage): void {
  if (!LOOPBACK_HOST.test(host)) throw new HttpRefusal(403, 'The Host header must name 127.0.0.1 or localhost.');
  if (origin !== undefined && origin !== `http://${host}`) throw new HttpRefusal(403, 'That Origin may not connect.');
  if (url.split('?')[0] !== PATH) throw new HttpRefusal(404, `The only path is ${PATH}.`);
}

function refuse(response: ServerResponse, error: unknown): void {
  if (response.headersSent) {
    response.destroy();
    return;
  }
  const status = error instanceof HttpRefusal ? error.status : 500;
  if (status === 401) response.setHeader('WWW-Authenticate', 'Bearer');
  if (status === 405) response.setHeader('Allow', 'POST, DELETE');
  response.writeHead(status, { 'Content-Type': 'application/json', Connection: 'close' });
  response.end(JSON.stringify({ jsonrpc: '2.0', id: null, error: { code: -32_000, message: messageOf(error) } }));
}
