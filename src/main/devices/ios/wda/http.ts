import { type IncomingMessage, request } from 'node:http';
import type { Socket } from 'node:net';
import { z } from 'zod';
import { messageOf } from '../../../../shared/errors';
import { withDeadline } from '../../deadline';
import type { Endpoint } from './endpoint';

export interface Request {
  method: 'GET' | 'POST' | 'DELETE';
  path: string;
  body?: unknown;
  seconds: number;
}

/** No connection was made, so nothing was sent. */
export class Unreachable extends Error {}

/** WebDriverAgent's own answer that a request failed. */
export class WdaFailure extends Error {
  constructor(
    readonly code: string,
    message: string,
  ) {
    super(message);
  }
}

const LARGEST_REPLY = 64 * 2 ** 20;
const LONGEST_MESSAGE = 300;
const replySchema = z.object({ value: z.unknown() });
const failureSchema = z.object({ error: z.string(), message: z.string().catch('') });

/** One request on a connection of its own, so that a failure to connect proves that it was never sent. */
export async function send(endpoint: Endpoint, message: Request, signal: AbortSignal): Promise<unknown> {
  let connected = false;
  try {
    return await withDeadline(message.seconds * 1000, signal, async (scope) => {
      const socket = await endpoint.control(scope);
      connected = true;
      return valueIn(await exchange(socket, endpoint, message));
    });
  } catch (error) {
    throw connected ? error : new Unreachable(messageOf(error) || 'no connection');
  }
}

function exchange(
  socket: Socket,
  { host, prefix }: Endpoint,
  { method, path, body }: Request,
): Promise<IncomingMessage> {
  return new Promise((resolve, reject) => {
    const headers = { host, connection: 'close', 'content-type': 'application/json; charset=utf-8' };
    request({ createConnection: () => socket, method, path: prefix + path, headers }, resolve)
      .on('error', reject)
      .end(method === 'POST' ? JSON.stringify(body ?? {}) : undefined);
  });
}

async function valueIn(response: IncomingMessage): Promise<unknown> {
  const chunks: Buffer[] = [];
  let bytes = 0;
  for await (const chunk of response) {
    bytes += chunk.length;
    if (bytes > LARGEST_REPLY) throw new Error(`a reply of over ${LARGEST_REPLY / 2 ** 20} MB`);
    chunks.push(chunk);
  }
  const stranger = new Error(`a reply that is not WebDriverAgent's, with status ${response.statusCode}`);
  const { value } = await new Response(Buffer.concat(chunks))
    .json()
    .then(replySchema.parse)
    .catch(() => {
      throw stranger;
    });
  if (response.statusCode === 200) return value;
  const { data } = failureSchema.safeParse(value);
  throw data ? new WdaFailure(data.error, `${data.error}: ${data.message.slice(0, LONGEST_MESSAGE)}`) : stranger;
}
