import { hash, subtle } from 'node:crypto';
import canonicalize from 'canonicalize';

/** Hashes off the main thread, so that a large file does not stall the window. */
export async function sha256Of(bytes: Buffer): Promise<string> {
  return Buffer.from(await subtle.digest('SHA-256', bytes as Buffer<ArrayBuffer>)).toString('hex');
}

/** The same for equal data, in whatever order its keys were written. */
export function digestOf(value: object): string {
  return hash('sha256', canonicalize(value) as string);
}
