import type { Duplex } from 'node:stream';
import { PROGRAMS } from '../commands/programs';
import type { Streams } from '../shell/call';
import { Shell } from '../shell/shell';
import { type Android, remember } from '../system/android';
import { littleEndian, readBytes } from './bytes';
import { serveSync } from './sync';

export const FEATURES = 'shell_v2';

const PACKET = { stdin: 0, stdout: 1, stderr: 2, exit: 3, closeStdin: 4 };
const LARGEST_PACKET = 256 * 1024;

/** Takes over a connection that has been accepted. */
type Service = (socket: Duplex) => void;

function packetWriter(socket: Duplex, id: number): (data: string | Buffer) => void {
  return (data) => {
    const bytes = typeof data === 'string' ? Buffer.from(data) : data;
    for (let at = 0; at < bytes.length && socket.writable; at += LARGEST_PACKET) {
      const piece = bytes.subarray(at, at + LARGEST_PACKET);
      socket.write(Buffer.concat([Buffer.of(id), littleEndian(piece.length), piece]));
    }
  };
}

/** What arrived before stdin was closed. A hangup loses it, since the shell is killed too. */
async function readStdin(socket: Duplex): Promise<Buffer> {
  const chunks: Buffer[] = [];
  for (;;) {
    const header = await readBytes(socket, 5);
    const data = await readBytes(socket, header.readUInt32LE(1));
    if (header[0] === PACKET.stdin) chunks.push(data);
    if (header[0] !== PACKET.closeStdin) continue;
    socket.resume();
    return Buffer.concat(chunks);
  }
}

function run(android: Android, socket: Duplex, command: string, streams: Streams): Promise<number> {
  remember(android.commands, command);
  const hangup = new AbortController();
  socket.once('close', () => hangup.abort()).once('end', () => hangup.abort());
  return new Shell(android, PROGRAMS, hangup.signal).run(command || 'sh', streams);
}

async function serveShell(android: Android, socket: Duplex, command: string, pty: boolean): Promise<void> {
  const stdin = readStdin(socket).catch(() => Buffer.alloc(0));
  const out = packetWriter(socket, PACKET.stdout);
  const streams = pty ? { out, err: out, terminal: out } : { out, err: packetWriter(socket, PACKET.stderr) };
  const status = await run(android, socket, command, { ...streams, read: () => stdin });
  packetWriter(socket, PACKET.exit)(Buffer.of(status));
  socket.end();
}

/** The older services have a terminal, merge the standard error into the output, and give no exit status. */
async function serveMerged(android: Android, socket: Duplex, command: string): Promise<void> {
  const out = (data: string | Buffer): void => void (socket.writable && socket.write(data));
  socket.resume();
  await run(android, socket, command, { out, err: out, terminal: out, read: async () => Buffer.alloc(0) });
  socket.end();
}

/** The service of the device daemon that has this name, if it has one. */
export function findService(android: Android, name: string): Service | undefined {
  const [head = '', rest = ''] = name.split(/:(.*)/s);
  const [kind, ...options] = head.split(',');
  const guarded =
    (serve: (socket: Duplex) => Promise<void>): Service =>
    (socket) =>
      void serve(socket).catch(() => socket.destroy());
  if (kind === 'shell' && options.includes('v2'))
    return guarded((socket) => serveShell(android, socket, rest, options.includes('pty')));
  if (kind === 'shell' || kind === 'exec') return guarded((socket) => serveMerged(android, socket, rest));
  if (kind === 'sync') return guarded((socket) => serveSync(android, socket));
  return kind === 'localabstract' ? android.sockets.get(rest) : undefined;
}
