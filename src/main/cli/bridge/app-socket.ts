import { randomBytes } from 'node:crypto';
import { readFile } from 'node:fs/promises';
import { connect } from 'node:net';
import { deserializeMessage, isInitializeRequest, type Transport } from '@modelcontextprotocol/client';
import { type Endpoint, type Hello, isProof, KEY_FIELD, proofOf } from '../../mcp/endpoint';
import { readLines } from '../../mcp/lines';

const LONGEST_REPLY = 2 ** 24;
/** How long the app has for each step of connecting. */
export const ANSWER_MS = 10_000;

export interface AppOptions {
  endpointFile: string;
  holdMs: number;
  key: string | undefined;
}

/** Opens the running app's socket. Fails if there is no app, or if it cannot prove that it knows the secret. */
export async function openAppSocket({ endpointFile, holdMs, key }: AppOptions): Promise<Transport> {
  const { path, secret }: Endpoint = JSON.parse(await readFile(endpointFile, 'utf8'));
  const nonce = randomBytes(16).toString('hex');
  const hello: Hello = { nonce, proof: proofOf(secret, 'bridge', nonce), holdMs };
  const socket = connect(path);
  const write = (message: object): void => void socket.write(`${JSON.stringify(message)}\n`);
  const transport: Transport = {
    start: async () => {},
    send: async (message) =>
      write(
        isInitializeRequest(message)
          ? { ...message, params: { ...message.params, _meta: { [KEY_FIELD]: key } } }
          : message,
      ),
    close: async () => void socket.destroy(),
  };

  return new Promise((resolve, reject) => {
    const deadline = setTimeout(() => socket.destroy(), ANSWER_MS);
    let take = (line: string): void => {
      if (!isProof(JSON.parse(line).proof, proofOf(secret, 'app', nonce))) throw new Error('Wrong proof');
      clearTimeout(deadline);
      take = (next) => transport.onmessage?.(deserializeMessage(next));
      resolve(transport);
    };
    const onLine = (line: string): void => {
      try {
        if (!socket.destroyed) take(line);
      } catch {
        socket.destroy();
      }
    };
    readLines(socket, LONGEST_REPLY, onLine, () => socket.destroy());
    socket.on('error', () => socket.destroy());
    socket.on('close', () => {
      clearTimeout(deadline);
      reject(new Error('The app did not prove itself.'));
      transport.onclose?.();
    });
    write(hello);
  });
}
