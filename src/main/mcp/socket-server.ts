import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { chmodSync, mkdtempSync, rmSync } from 'node:fs';
import { connect, createServer, type Socket } from 'node:net';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { z } from 'zod';
import { PlainError } from '../../shared/errors';
import { readJsonFile, writeJsonFile } from '../system/json-file';
import type { Services } from './connection';
import type { Endpoint } from './endpoint';
import { serveSocket } from './socket-link';
import { MOST_CONNECTIONS } from './traffic';

/** macOS allows 104 bytes and Linux 108. */
const LONGEST_SOCKET_PATH = 100;

export interface SocketServer {
  close(): Promise<void>;
}

/** Fails if another Chaperone is already serving agents through this endpoint file. */
export async function checkNotServed(file: string): Promise<void> {
  let path: string | undefined;
  try {
    path = readJsonFile(file, z.object({ path: z.string() }))?.path;
  } catch {
    // It holds nothing worth keeping, and is about to be replaced.
  }
  if (!path) return;
  const probe = connect(path);
  const answered = await once(probe, 'connect').then(
    () => true,
    () => false,
  );
  probe.destroy();
  if (answered)
    throw new PlainError(
      `Chaperone is already running on ${dirname(file)}. Close it, or set CHAPERONE_HOME to another folder.`,
    );
}

/** Listens for bridges, and writes where into `file`, whose folder must be private. */
export async function listenForAgents(file: string, services: Services): Promise<SocketServer> {
  const { path, temporaryFolder } = chooseSocket(dirname(file));
  const endpoint: Endpoint = { path, secret: randomBytes(32).toString('hex') };
  const sockets = new Set<Socket>();
  const server = createServer((socket) => {
    sockets.add(socket.on('close', () => sockets.delete(socket)));
    socket.on('error', () => socket.destroy());
    serveSocket(socket, endpoint, services);
  });
  // With room to tell those past the limit why they are refused.
  server.maxConnections = 2 * MOST_CONNECTIONS;
  const stop = (): void => {
    for (const socket of sockets) socket.destroySoon();
    server.close();
    if (temporaryFolder) rmSync(temporaryFolder, { recursive: true, force: true });
  };
  try {
    await once(server.listen(path), 'listening');
    if (process.platform !== 'win32') chmodSync(path, 0o600);
    writeJsonFile(file, endpoint);
  } catch (error) {
    stop();
    throw error;
  }
  return {
    async close() {
      rmSync(file, { force: true });
      stop();
    },
  };
}

function chooseSocket(folder: string): { path: string; temporaryFolder?: string } {
  if (process.platform === 'win32') return { path: `\\\\.\\pipe\\chaperone-${randomBytes(16).toString('hex')}` };
  const path = join(folder, 'mcp.sock');
  if (Buffer.byteLength(path) <= LONGEST_SOCKET_PATH) {
    rmSync(path, { force: true });
    return { path };
  }
  const temporaryFolder = mkdtempSync(join(tmpdir(), 'chaperone-'));
  return { path: join(temporaryFolder, 'mcp.sock'), temporaryFolder };
}
