import { createHmac, timingSafeEqual } from 'node:crypto';
import { join } from 'node:path';

/**
 * Where a running Chaperone listens, kept in a file that only this user can read. Both ends prove that they know
 * the secret before anything else is sent, because a Windows pipe cannot be limited to one user.
 */
export interface Endpoint {
  path: string;
  secret: string;
}

/** The bridge's first line. */
export interface Hello {
  nonce: string;
  proof: string;
  holdMs: number;
}

/** The key's field in the `_meta` of `initialize`. The bridge sends that only after it has checked the app's proof. */
export const KEY_FIELD = 'chaperone/key';

export const DEFAULT_HOLD_SECONDS = 45;
export const LONGEST_HOLD_SECONDS = 86_400;

/** The longest message that an agent may send. */
export const LONGEST_MESSAGE = 2 ** 20;

/** A client that lets more replies than this pile up is cut off. */
export const MOST_UNREAD_BYTES = 16 * 2 ** 20;

export function endpointFile(home: string): string {
  return join(home, 'endpoint.json');
}

export function proofOf(secret: string, side: 'app' | 'bridge', nonce: string): string {
  return createHmac('sha256', secret).update(`${side} ${nonce}`).digest('hex');
}

export function isProof(offered: unknown, expected: string): boolean {
  return (
    typeof offered === 'string' &&
    /^[0-9a-f]{64}$/.test(offered) &&
    timingSafeEqual(Buffer.from(offered), Buffer.from(expected))
  );
}
