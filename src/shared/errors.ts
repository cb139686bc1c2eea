/** A failure whose message is written for the person or the agent: it names the cause and what to do. */
export class PlainError extends Error {}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** Ends an agent's call early. `message` is in Chaperone's own words, and `quoted` may hold the phone's. */
export class Refusal extends Error {
  readonly status: 'denied' | 'failed';
  readonly quoted: string | undefined;

  constructor(status: 'denied' | 'failed', message: string, quoted?: string) {
    super(message);
    this.status = status;
    this.quoted = quoted;
  }

  get result(): { status: 'denied' | 'failed'; message: string; quoted?: string } {
    return { status: this.status, message: this.message, quoted: this.quoted };
  }
}
