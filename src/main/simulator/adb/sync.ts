import type { Duplex } from 'node:stream';
import { absolute, isFolder, isWritable } from '../shell/files';
import type { Android } from '../system/android';
import { Hangup, littleEndian, readBytes } from './bytes';

const LARGEST_CHUNK = 64 * 1024;
const STORAGE_BYTES = 2 ** 30;
const FILE_MODE = 0o100644;
const FOLDER_MODE = 0o40771;

async function readHeader(socket: Duplex): Promise<{ id: string; length: number }> {
  const header = await readBytes(socket, 8);
  return { id: header.toString('latin1', 0, 4), length: header.readUInt32LE(4) };
}

function packet(id: string, data: Buffer = Buffer.alloc(0)): Buffer {
  return Buffer.concat([Buffer.from(id), littleEndian(data.length), data]);
}

async function receive(android: Android, socket: Duplex, pathAndMode: string): Promise<Buffer> {
  const path = pathAndMode.replace(/,\d+$/, '');
  const chunks: Buffer[] = [];
  let used = [...android.files.values()].reduce((total, file) => total + file.length, 0);
  for (let next = await readHeader(socket); next.id !== 'DONE'; next = await readHeader(socket)) {
    if (next.id !== 'DATA' || next.length > LARGEST_CHUNK) throw new Hangup();
    used += next.length;
    if (used > STORAGE_BYTES) return packet('FAIL', Buffer.from('write failed: No space left on device'));
    chunks.push(await readBytes(socket, next.length));
  }
  if (!isWritable(path)) return packet('FAIL', Buffer.from("couldn't create file: Read-only file system"));
  android.files.set(absolute(path), Buffer.concat(chunks));
  return packet('OKAY');
}

function send(android: Android, path: string): Buffer {
  const file = android.files.get(absolute(path));
  if (!file) return packet('FAIL', Buffer.from('open failed: No such file or directory'));
  const chunks = Array.from({ length: Math.ceil(file.length / LARGEST_CHUNK) }, (_, index) =>
    packet('DATA', file.subarray(index * LARGEST_CHUNK, (index + 1) * LARGEST_CHUNK)),
  );
  return Buffer.concat([...chunks, packet('DONE')]);
}

function stat(android: Android, path: string): Buffer {
  const file = android.files.get(absolute(path));
  const mode = file ? FILE_MODE : isFolder(path) ? FOLDER_MODE : 0;
  return Buffer.concat([Buffer.from('STAT'), littleEndian(mode, file?.length ?? 0, 0)]);
}

/** The first version of adb's file transfer protocol. */
export async function serveSync(android: Android, socket: Duplex): Promise<void> {
  for (let next = await readHeader(socket); next.id !== 'QUIT'; next = await readHeader(socket)) {
    const path = String(await readBytes(socket, next.length));
    if (android.faults.has('hang')) return void socket.resume();
    if (next.id === 'SEND') socket.write(await receive(android, socket, path));
    else if (next.id === 'RECV') socket.write(send(android, path));
    else if (next.id === 'STAT') socket.write(stat(android, path));
    else throw new Hangup();
  }
  socket.end();
}
