import { subtle } from 'node:crypto';

/** Hashes off the main thread, so that a large file does not stall the window. */
export async function sha256Of(bytes: Buffer): Promise<string> {
  return Buffer.from(await subtle.digest('SHA-256', bytes as Buffer<ArrayBuffer>)).toString('hex');
}
