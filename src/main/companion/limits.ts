import { HttpRefusal } from '../mcp/http-refusal';

const BURST = 100;
const PER_SECOND = 20;

/** Every request comes from loopback, so each is counted against what it proves: a token, the link, or nothing. */
export class Rates {
  readonly #buckets = new Map<string, { left: number; at: number }>();

  count(key: string): void {
    const at = performance.now();
    const last = this.#buckets.get(key) ?? { left: BURST, at };
    const left = Math.min(BURST, last.left + ((at - last.at) / 1000) * PER_SECOND);
    if (left < 1) throw new HttpRefusal(429, 'There were too many requests. Wait a moment, and try again.');
    this.#buckets.set(key, { left: left - 1, at });
  }
}

/** The one refusal for whoever has proved nothing, whatever was wrong. */
export class Unpaired extends HttpRefusal {
  constructor() {
    super(401, 'This device is not paired, or its link no longer works. Get a new link from Chaperone.');
  }
}
