import { once } from 'node:events';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { Socket } from 'node:net';
import { extname, join } from 'node:path';
import { PlainError } from '../../shared/errors';
import { HttpRefusal } from '../mcp/http-refusal';
import { builtFile } from '../paths';
import { codeOf } from '../system/error-code';
import { logError } from '../system/log';
import type { Api } from './api';

const LARGEST_BODY = 96 * 1024;
const MOST_UNPAIRED_SOCKETS = 256;
/** Browsers and proxies wait for each reply. Node would hold thousands for a connection that asks and never reads. */
const MOST_UNSENT_REPLIES = 4;
const LOOPBACK = ['127.0.0.1', 'localhost', '[::1]'];

const HEADERS = {
  'Content-Security-Policy':
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' blob: data:; connect-src 'self'; " +
    "manifest-src 'self'; worker-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
  'X-Frame-Options': 'DENY',
  'X-Content-Type-Options': 'nosniff',
  'Cross-Origin-Opener-Policy': 'same-origin',
  'Cross-Origin-Resource-Policy': 'same-origin',
  'Referrer-Policy': 'no-referrer',
  'Cache-Control': 'no-store',
};

const TYPES: Record<string, string> = {
  '.html': 'text/html; charset=utf-8',
  '.js': 'text/javascript; charset=utf-8',
  '.css': 'text/css; charset=utf-8',
  '.json': 'application/json',
  '.webmanifest': 'application/manifest+json',
  '.svg': 'image/svg+xml',
  '.png': 'image/png',
};

interface Content {
  type: string | undefined;
  body: Buffer | string;
}

/** By URL path. They are read once, so no request names a file. */
function pageFiles(): Map<string, Content> {
  const folder = builtFile('companion');
  const names = existsSync(folder) ? readdirSync(folder).filter((name) => extname(name) in TYPES) : [];
  return new Map(
    names.map((name) => [
      name === 'index.html' ? '/' : `/${name}`,
      { type: TYPES[extname(name)], body: readFileSync(join(folder, name)) },
    ]),
  );
}

/**
 * A proxy keeps Host, perhaps without its port, or puts the loopback address there. A page that reaches loopback by DNS
 * rebinding can add X-Forwarded-Host, but its own name stays in Host.
 */
function checkAddress({ method, headers }: IncomingMessage, origin: string): void {
  const nameIn = (host = ''): string => host.trim().toLowerCase().replace(/:\d+$/, '');
  const { hostname } = new URL(origin);
  const [host, forwarded] = [nameIn(headers.host), headers['x-forwarded-host']?.toString().split(',')[0]];
  const isOurHost = host === hostname || (LOOPBACK.includes(host) && nameIn(forwarded ?? hostname) === hostname);
  const isOurOrigin = headers.origin === undefined ? method !== 'POST' : headers.origin === origin;
  if (!isOurHost || !isOurOrigin) throw new HttpRefusal(403, 'This is not the address that is set in Chaperone.');
}

async function readJson(request: IncomingMessage): Promise<unknown> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of request.iterator({ destroyOnReturn: false })) {
    size += chunk.length;
    if (size > LARGEST_BODY) throw new HttpRefusal(413, 'The request is too large.');
    chunks.push(chunk);
  }
  try {
    return JSON.parse(Buffer.concat(chunks).toString());
  } catch {
    return undefined;
  }
}

function json(value: object): Content {
  return { type: TYPES['.json'], body: JSON.stringify(value) };
}

function refusalOf(error: unknown): HttpRefusal {
  if (error instanceof HttpRefusal) return error;
  if (error instanceof PlainError) return new HttpRefusal(400, error.message);
  if (codeOf(error) !== 'ECONNRESET') logError('companion', error);
  return new HttpRefusal(500, 'Chaperone could not do that. Its log says where it failed.');
}

/** Serves the page and its calls on loopback. Returns the way to stop. */
export async function listen(port: number, origin: string, api: Api): Promise<() => Promise<void>> {
  const files = pageFiles();
  /** Oldest first. A flat limit on connections would let a stranger use them all, so the oldest gives way. */
  const unpaired = new Set<Socket>();
  const unsent = new WeakMap<Socket, number>();

  async function answer(request: IncomingMessage, response: ServerResponse): Promise<Content> {
    checkAddress(request, origin);
    const { method, socket, headers, url = '' } = request;
    const path = url.replace(/\?.*/, '');
    const file = method === 'GET' || method === 'HEAD' ? files.get(path) : undefined;
    if (file) return file;
    if (method !== 'POST' || !path.startsWith('/api/')) throw new HttpRefusal(404, 'There is nothing here.');
    const closed = new AbortController();
    response.once('close', () => {
      closed.abort();
      if (!socket.destroyed) unpaired.add(socket);
    });
    const reply = await api.call({
      name: path.slice('/api/'.length),
      token: /^Bearer +(\S+)$/i.exec(headers.authorization ?? '')?.[1] ?? '',
      read: () => readJson(request),
      onPaired: () => unpaired.delete(socket),
      closed: closed.signal,
    });
    return json(reply);
  }

  const timeouts = { headersTimeout: 10_000, requestTimeout: 20_000, connectionsCheckingInterval: 5000 };
  // Proxies keep an idle connection for up to two minutes, and a POST fails if it closes just as they use it.
  const server = createServer({ ...timeouts, keepAliveTimeout: 130_000 }, (request, response) => {
    const { socket } = request;
    const count = (by: number): unknown => unsent.set(socket, (unsent.get(socket) ?? 0) + by);
    if (unsent.get(socket) === MOST_UNSENT_REPLIES) return void socket.destroy();
    count(1);
    response.once('finish', () => count(-1));
    const send = (status: number, { type, body }: Content): void => {
      if (status !== 200 && !request.complete) response.setHeader('Connection', 'close');
      response.writeHead(status, { ...HEADERS, 'Content-Type': type }).end(body);
    };
    answer(request, response).then(
      (content) => send(200, content),
      (error: unknown) => {
        const { status, message } = refusalOf(error);
        send(status, json({ error: message }));
      },
    );
  });
  server.on('connection', (socket) => {
    unpaired.add(socket.once('close', () => unpaired.delete(socket)));
    const [oldest] = unpaired;
    if (oldest && unpaired.size > MOST_UNPAIRED_SOCKETS) unpaired.delete(oldest.destroy());
  });
  await once(server.listen(port, '127.0.0.1'), 'listening');
  return async () => {
    const closed = once(server.close(), 'close');
    server.closeAllConnections();
    await closed;
  };
}
