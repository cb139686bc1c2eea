import { hash, randomBytes } from 'node:crypto';

const LIFETIME_MS = 5 * 60_000;

export function newSecret(): string {
  return randomBytes(32).toString('base64url');
}

/** Secrets are stored and compared as hashes, so that neither the file nor a comparison's timing gives one away. */
export function hashOf(secret: string): string {
  return hash('sha256', secret, 'base64url');
}

export type Moment = [wall: number, steady: number];

export function now(): Moment {
  return [Date.now(), Math.floor(performance.now())];
}

/** The wall clock can be set back and the steady one stops during sleep, so both must say that time is left. */
export function isFresh([wall, steady]: Moment): boolean {
  return Math.abs(Date.now() - wall) < LIFETIME_MS && performance.now() - steady < LIFETIME_MS;
}
