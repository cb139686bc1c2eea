import type { CompanionApi } from '../../shared/companion';

const TOKEN = 'token';
const REPLY_WITHIN_MS = 10_000;
const STATE_HELD_MS = 25_000;

/** Chaperone's own no. Any other error means that it was not reached. */
export class Refused extends Error {
  readonly status: number;

  constructor(status: number, message: string) {
    super(message);
    this.status = status;
  }
}

export const storedToken = (): string | null => localStorage.getItem(TOKEN);
export const storeToken = (token: string): void => localStorage.setItem(TOKEN, token);
export const forgetToken = (): void => localStorage.removeItem(TOKEN);

export async function call<Name extends keyof CompanionApi>(
  name: Name,
  input: Parameters<CompanionApi[Name]>[0],
  signal?: AbortSignal,
): Promise<ReturnType<CompanionApi[Name]>> {
  const token = storedToken();
  const isHeld = 'after' in input && input.after !== undefined;
  const deadline = AbortSignal.timeout(REPLY_WITHIN_MS + (isHeld ? STATE_HELD_MS : 0));
  try {
    const response = await fetch(`/api/${name}`, {
      method: 'POST',
      headers: { 'Content-Type': 'application/json', ...(token && { Authorization: `Bearer ${token}` }) },
      body: JSON.stringify(input),
      signal: signal ? AbortSignal.any([signal, deadline]) : deadline,
    });
    const body = await response.json();
    if (response.ok) return body;
    // A proxy's own error has no such field.
    throw typeof body.error === 'string' ? new Refused(response.status, body.error) : new Error(response.statusText);
  } catch (cause) {
    if (cause instanceof Refused) throw cause;
    throw new Error('Chaperone did not answer. Check your connection, and try again.', { cause });
  }
}
