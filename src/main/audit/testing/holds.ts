import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';

/** Hashes, ids and times in milliseconds. Among thousands of them, a code of six digits turns up by chance. */
const NOISE = /[\da-f]{24,64}|[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}|(?<!\d)1\d{12}(?!\d)/g;

export function holds(bytes: Buffer | string, text: string): boolean {
  return /^\d+$/.test(text) ? bytes.toString().replace(NOISE, ' ').includes(text) : bytes.includes(text);
}

/** The files under `home` that hold this text. */
export function filesHolding(home: string, text: string): string[] {
  return readdirSync(home, { recursive: true, encoding: 'utf8' }).filter(
    (name) => statSync(join(home, name)).isFile() && holds(readFileSync(join(home, name)), text),
  );
}
