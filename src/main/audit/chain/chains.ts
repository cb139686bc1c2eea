import type { ChainRow, EventRow, Store } from '../store';
import { advance, CHECKPOINT_TYPE, type Checkpoint, emptyCheckpoint, parseCheckpoint } from './checkpoint';
import { signatureHolds, signatureOf } from './dsse';
import { type Content, canonical, FORMAT, INDEX_CHAIN, type Link, type Metadata, PARTS, salted, sha256 } from './event';
import type { Signer } from './signer';

export interface NewEvent {
  meta: Metadata;
  step?: number;
  content?: Content;
  screen?: string;
  serial?: string;
}

/** The checkpoint in this row, if the signer signed it for this chain. */
export function signedCheckpoint(row: ChainRow | undefined, signer: Signer): Checkpoint | undefined {
  if (!row || !signatureHolds(signer.publicKey, CHECKPOINT_TYPE, row.checkpoint, row.signature)) return undefined;
  const checkpoint = parseCheckpoint(row.checkpoint);
  return checkpoint?.chain === row.id ? checkpoint : undefined;
}

/** Appends to chains. Every call belongs inside `store.write`, since other processes append too. */
export class Chains {
  /** What this process last signed for each open session, which spares checking its own signature. */
  readonly #signed = new Map<string, { text: string; checkpoint: Checkpoint }>();

  constructor(
    readonly store: Store,
    readonly signer: Signer,
  ) {}

  head(chain: string): Checkpoint {
    const row = this.store.chain(chain);
    const known = this.#signed.get(chain);
    if (known && known.text === row?.checkpoint) return known.checkpoint;
    return signedCheckpoint(row, this.signer) ?? this.#brokenHead(chain);
  }

  /** For a chain with no valid checkpoint. Recording goes on, and `brokenAt` keeps the break visible to verification. */
  #brokenHead(chain: string): Checkpoint {
    const last = this.store.sql<EventRow>('SELECT * FROM events WHERE chain = ? ORDER BY seq DESC LIMIT 1').get(chain);
    const seq = last?.seq ?? 0;
    const hash = last ? sha256(last.link) : null;
    return { ...emptyCheckpoint(chain, this.signer.fingerprint), seq, hash, brokenAt: seq + 1 };
  }

  /** Returns the event's `seq`. */
  append(chain: string, event: NewEvent): number {
    const { kind } = event.meta;
    const begins = kind === 'start' || kind === 'created';
    const head = this.#insert(begins ? emptyCheckpoint(chain, this.signer.fingerprint) : this.head(chain), event);
    // The index keeps the hash of a session's start, its end and every later event, so removing one is detected.
    if (kind === 'start' || head.ended) {
      this.append(INDEX_CHAIN, { meta: { kind: 'anchor', session: chain, seq: head.seq, hash: head.hash as string } });
    }
    return head.seq;
  }

  #insert(before: Checkpoint, { meta, step, content, screen, serial }: NewEvent): Checkpoint {
    const { chain } = before;
    const texts = { content: content && canonical(content), screen, serial };
    const link: Link = {
      v: FORMAT,
      chain,
      seq: before.seq + 1,
      at: Date.now(),
      prev: before.hash,
      step,
      meta,
      digests: {},
    };
    const parts = PARTS.map((name) => {
      const text = texts[name];
      if (text === undefined) return null;
      const part = salted(text);
      link.digests[name] = sha256(part);
      return part;
    });
    const text = canonical(link);
    const row = this.store.lastRow() + 1;
    this.store
      .sql('INSERT INTO events VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)')
      .run(row, chain, link.seq, step ?? null, text, this.signer.tag(row, text), ...parts);
    const head = advance(before, link, sha256(text));
    this.#sign(head);
    return head;
  }

  #sign(checkpoint: Checkpoint): void {
    const { chain } = checkpoint;
    const text = canonical(checkpoint);
    const signature = signatureOf(this.signer, CHECKPOINT_TYPE, text);
    const open = chain !== INDEX_CHAIN && !checkpoint.ended;
    // Leaving `open` alone while it stays true keeps its index out of each action's commit.
    const update = this.store.sql('UPDATE chains SET checkpoint = ?, signature = ? WHERE id = ?');
    if (!open || update.run(text, signature, chain).changes === 0) {
      this.store.sql('REPLACE INTO chains VALUES (?, ?, ?, ?)').run(chain, Number(open), text, signature);
    }
    if (open) this.#signed.set(chain, { text, checkpoint });
    else this.#signed.delete(chain);
  }
}
