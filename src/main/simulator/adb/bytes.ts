import type { Readable } from 'node:stream';

const LONGEST_READ = 1 << 20;

/** The other side closed, or broke the protocol. Either way the connection ends. */
export class Hangup extends Error {}

/** Reads exactly so many bytes, and leaves the rest in the stream. */
export async function readBytes(stream: Readable, length: number): Promise<Buffer> {
  if (length === 0) return Buffer.alloc(0);
  if (!(length > 0 && length <= LONGEST_READ)) throw new Hangup();
  const chunks: Buffer[] = [];
  for (let missing = length; missing > 0; ) {
    const chunk: Buffer | null = stream.read(Math.min(missing, stream.readableLength) || undefined);
    if (chunk) {
      if (chunk.length > missing) stream.unshift(chunk.subarray(missing));
      chunks.push(chunk.subarray(0, missing));
      missing -= chunk.length;
    } else if (stream.readableEnded || stream.destroyed) {
      throw new Hangup();
    } else {
      await untilMoreOrEnd(stream);
    }
  }
  return Buffer.concat(chunks);
}

function untilMoreOrEnd(stream: Readable): Promise<void> {
  const events = ['readable', 'end', 'close'];
  return new Promise((resolve) => {
    const done = (): void => {
      for (const event of events) stream.off(event, done);
      resolve();
    };
    for (const event of events) stream.on(event, done);
  });
}

export function littleEndian(...words: number[]): Buffer {
  const bytes = Buffer.alloc(words.length * 4);
  for (const [index, word] of words.entries()) bytes.writeUInt32LE(word >>> 0, index * 4);
  return bytes;
}
