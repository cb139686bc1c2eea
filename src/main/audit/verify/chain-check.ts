import type { Problem } from '../../../shared/timeline';
import type { Checkpoint } from '../chain/checkpoint';
import { INDEX_CHAIN, type Link, linkSchema, PARTS, type Part, type StoredEvent, sha256 } from '../chain/event';

const PART_NAMES = { content: 'content', screen: 'screen text', serial: 'device serial' };

export class ChainProblem extends Error {
  readonly problem: Problem;

  constructor(chain: string, seq: number, what: string) {
    const session = chain === INDEX_CHAIN ? undefined : chain;
    super(`Event ${seq} of ${session ? `session ${session}` : 'the index of sessions'} ${what}.`);
    this.problem = { message: this.message, session, seq };
  }
}

function parseLink(text: string): Link | undefined {
  try {
    return linkSchema.parse(JSON.parse(text));
  } catch {
    return undefined;
  }
}

/** Follows one chain, in the database or in a bundle, and throws a ChainProblem at its first bad event. */
export class ChainCheck {
  #seq = 0;
  #hash: string | null = null;

  constructor(
    readonly chain: string,
    /** Absent if the chain has no checkpoint with a good signature. */
    readonly head: Checkpoint | undefined,
    readonly mayLack: (link: Link, part: Part) => boolean = () => false,
  ) {}

  /** The hash of the event last checked. */
  get hash(): string | null {
    return this.#hash;
  }

  /** Blames the event last checked. */
  fail(what: string): never {
    throw new ChainProblem(this.chain, this.#seq, what);
  }

  isErased(link: Link): boolean {
    return link.seq < (this.head?.erased ?? 0);
  }

  next(event: StoredEvent): Link {
    this.#seq += 1;
    const link = parseLink(event.link) ?? this.fail('was altered: it is not a valid event');
    if (link.chain !== this.chain) this.fail('was inserted from another session');
    if (link.seq !== this.#seq) this.fail(`is missing or was moved: event ${link.seq} stands in its place`);
    if (this.head && link.seq > this.head.seq) this.fail('was inserted: the signed checkpoint ends before it');
    if (link.prev !== this.#hash) this.fail('does not follow from the event before it');
    if (link.seq === this.head?.brokenAt) this.fail('was added after the checkpoint had been altered or removed');
    this.#hash = sha256(event.link);
    for (const name of PARTS) this.#checkPart(link, name, event[name]);
    return link;
  }

  #checkPart(link: Link, name: Part, part: string | null): void {
    const digest = link.digests[name];
    if (part !== null && sha256(part) !== digest) this.fail(`was altered: its ${PART_NAMES[name]} has changed`);
    // With no checkpoint to say what was erased, the checkpoint is the thing to report.
    if (part === null && digest && this.head && !this.isErased(link) && !this.mayLack(link, name)) {
      this.fail(`has lost its ${PART_NAMES[name]}, and no erasure is recorded`);
    }
  }

  finish(): Checkpoint {
    const { head } = this;
    if (!head || this.#seq < head.seq) {
      const what = head
        ? `is missing: the chain was cut short, and its signed checkpoint reaches event ${head.seq}`
        : 'and any after it may have been cut off: the checkpoint is missing, or its signature is wrong';
      throw new ChainProblem(this.chain, this.#seq + 1, what);
    }
    if (head.hash !== this.#hash) this.fail('is not the one that the checkpoint signed');
    return head;
  }
}
