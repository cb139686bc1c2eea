import type { Socket } from 'node:net';
import { isSpecType, ProtocolErrorCode, type Transport } from '@modelcontextprotocol/server';
import { z } from 'zod';
import { messageOf } from '../../shared/errors';
import { Connection, type Services } from './connection';
import {
  type Endpoint,
  isProof,
  KEY_FIELD,
  LONGEST_HOLD_SECONDS,
  LONGEST_MESSAGE,
  MOST_UNREAD_BYTES,
  proofOf,
} from './endpoint';
import { readLines } from './lines';
import type { Traffic } from './traffic';

const HELLO_MS = 5000;

const helloSchema = z.object({
  nonce: z.string().max(100),
  proof: z.string(),
  holdMs: z
    .number()
    .min(0)
    .max(LONGEST_HOLD_SECONDS * 1000),
});

const initializeSchema = z.object({
  id: z.union([z.string(), z.number()]),
  params: z.object({ _meta: z.object({ [KEY_FIELD]: z.string().optional() }).optional() }),
});

/** Says nothing until the first line proves the secret. Every later line is MCP, starting with `initialize`. */
export function serveSocket(socket: Socket, { secret }: Endpoint, services: Services): void {
  const write = (message: object): void => {
    if (socket.writableLength > MOST_UNREAD_BYTES) socket.destroy();
    else if (socket.writable) socket.write(`${JSON.stringify(message)}\n`);
  };
  const transport: Transport = {
    start: async () => undefined,
    send: async (message) => write(message),
    close: async () => void socket.destroy(),
  };
  const deadline = setTimeout(() => socket.destroy(), HELLO_MS);

  const takeMessage = (message: unknown): void => {
    if (isSpecType.JSONRPCMessage(message)) transport.onmessage?.(message);
  };
  const takeInitialize = (message: unknown, holdMs: number): void => {
    const { id, params } = initializeSchema.parse(message);
    try {
      void new Connection(services, { secret: params._meta?.[KEY_FIELD], holdMs }).serve(transport);
    } catch (error) {
      write({ jsonrpc: '2.0', id, error: { code: ProtocolErrorCode.InvalidRequest, message: messageOf(error) } });
      take = () => undefined;
      socket.destroySoon();
      return;
    }
    clearTimeout(deadline);
    take = takeMessage;
    take(message);
  };
  let take = (message: unknown): void => {
    const hello = helloSchema.parse(message);
    if (!isProof(hello.proof, proofOf(secret, 'bridge', hello.nonce))) throw new Error('Wrong proof');
    write({ proof: proofOf(secret, 'app', hello.nonce) });
    take = (next) => takeInitialize(next, hello.holdMs);
  };

  socket.on('close', () => {
    clearTimeout(deadline);
    transport.onclose?.();
  });
  readInTurns(socket, services.traffic, (message) => take(message));
}

/** Reads one chunk each time that the socket's turn comes. A line that is too long or cannot be taken ends it. */
function readInTurns(socket: Socket, traffic: Traffic, take: (message: unknown) => void): void {
  const onLine = (line: string): void => {
    try {
      if (!socket.destroyed) take(JSON.parse(line));
    } catch {
      socket.destroy();
    }
  };
  readLines(socket, LONGEST_MESSAGE, onLine, () => socket.destroy());
  socket.on('data', () => {
    socket.pause();
    void traffic.turn().then(() => socket.resume());
  });
}
