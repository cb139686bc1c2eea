import { randomUUID } from 'node:crypto';
import type { IncomingMessage, ServerResponse } from 'node:http';
import { NodeStreamableHTTPServerTransport } from '@modelcontextprotocol/node';
import { isSpecType } from '@modelcontextprotocol/server';
import { messageOf } from '../../shared/errors';
import { Connection, type Services } from './connection';
import { DEFAULT_HOLD_SECONDS, LONGEST_MESSAGE } from './endpoint';
import { HttpRefusal } from './http-refusal';

const IDLE_MS = 30 * 60_000;
const SESSIONS_PER_KEY = 8;

interface Exchange {
  request: IncomingMessage;
  response: ServerResponse;
  /** A key that is known to be good. */
  secret: string;
  /** Fires when the response ends, or when the client drops it. */
  closed: AbortSignal;
}

interface McpSession {
  transport: NodeStreamableHTTPServerTransport;
  secret: string;
  openRequests: number;
  idle?: NodeJS.Timeout;
}

/** The MCP sessions of the HTTP server. Each is one agent, and answers only to the key that began it. */
export class HttpSessions {
  readonly #services: Services;
  /** The one used longest ago comes first. */
  readonly #sessions = new Set<McpSession>();

  constructor(services: Services) {
    this.#services = services;
  }

  async handle({ request, response, secret, closed }: Exchange): Promise<void> {
    const id = request.headers['mcp-session-id'];
    const session = id === undefined ? await this.#open(secret) : this.#find(String(id), secret);
    this.#holdOpen(session, closed);
    const auth = { token: secret, clientId: '', scopes: [], extra: { dropped: closed } };
    await session.transport.handleRequest(Object.assign(request, { auth }), response);
  }

  async closeAll(): Promise<void> {
    await Promise.all([...this.#sessions].map(({ transport }) => transport.close()));
  }

  #of(secret: string): McpSession[] {
    return [...this.#sessions].filter((session) => session.secret === secret);
  }

  #find(id: string, secret: string): McpSession {
    const session = this.#of(secret).find(({ transport }) => transport.sessionId === id);
    if (!session) throw new HttpRefusal(404, 'That MCP session has ended. Initialize a new one.');
    return session;
  }

  async #open(secret: string): Promise<McpSession> {
    const connection = this.#admit(secret);
    const transport = new NodeStreamableHTTPServerTransport({
      sessionIdGenerator: randomUUID,
      maxRequestBodySize: LONGEST_MESSAGE,
    });
    const session: McpSession = { transport, secret, openRequests: 0 };
    this.#sessions.add(session);
    transport.onclose = () => {
      clearTimeout(session.idle);
      this.#sessions.delete(session);
    };
    // A cancelled call gets no reply, so nothing else would end its stream.
    transport.onmessage = (message) => {
      const cancelled = isSpecType.CancelledNotification(message) ? message.params.requestId : undefined;
      if (cancelled !== undefined) transport.closeSSEStream(cancelled);
    };
    await connection.serve(transport);
    return session;
  }

  /** Many clients never end their session, so at the limit a key's longest-idle session is closed. */
  #admit(secret: string): Connection {
    const own = this.#of(secret);
    if (own.length >= SESSIONS_PER_KEY) {
      const stalest = own.find(({ openRequests }) => openRequests === 0);
      if (!stalest) throw new HttpRefusal(429, `This key has ${SESSIONS_PER_KEY} busy sessions, which is the limit.`);
      void stalest.transport.close();
    }
    try {
      return new Connection(this.#services, { secret, holdMs: DEFAULT_HOLD_SECONDS * 1000 });
    } catch (error) {
      throw new HttpRefusal(429, messageOf(error));
    }
  }

  #holdOpen(session: McpSession, until: AbortSignal): void {
    const { transport } = session;
    clearTimeout(session.idle);
    session.openRequests++;
    this.#sessions.delete(session);
    this.#sessions.add(session);
    const release = (): void => {
      if (--session.openRequests > 0 || !this.#sessions.has(session)) return;
      // With no id, its first request was not a good `initialize`.
      session.idle = setTimeout(() => transport.close(), transport.sessionId ? IDLE_MS : 0);
    };
    if (until.aborted) release();
    else until.addEventListener('abort', release);
  }
}
