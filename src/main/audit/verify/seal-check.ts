import type { Link } from '../chain/event';
import type { Signer } from '../chain/signer';
import { eventText, IndexSums, isSameSum, sealedSum } from '../search/seal';
import { lastIndexed } from '../search/search-index';
import type { EventRow, Store } from '../store';

/** Checks that the search index is as Chaperone wrote it, and that it was written from the events that are here now. */
export class SealCheck {
  readonly #sums: IndexSums;
  readonly #sealed: bigint | undefined;
  readonly #through: number;
  #sum = 0n;
  /** The latest entry, which the next event usually follows up. */
  #open: { first: EventRow; text: string } | undefined;

  constructor(store: Store, signer: Signer) {
    this.#sums = new IndexSums(store, signer);
    this.#sealed = sealedSum(store, signer);
    this.#through = lastIndexed(store);
  }

  /** About how many times `holds` will tick. */
  get pages(): number {
    if (this.#sealed === undefined) return 0;
    return this.#sums.segments.values().reduce((sum, { firstPage, lastPage }) => sum + lastPage - firstPage + 1, 0);
  }

  /** Takes each chain's events in order, once their hashes have been checked. */
  add(row: EventRow, { digests }: Link, hash: string | null): void {
    const { id, chain, step, content, screen } = row;
    if (id > this.#through) return;
    const text = eventText(
      id,
      hash,
      content === null ? undefined : digests.content,
      screen === null ? undefined : digests.screen,
    );
    if (step === null) {
      this.#closeEntry();
      this.#open = { first: row, text };
    } else if (step === this.#open?.first.seq && chain === this.#open.first.chain) {
      this.#open.text += text;
    } else {
      this.#sum += this.#sums.entry(chain, step, id) - this.#sums.entry(chain, step, id - 1);
    }
  }

  #closeEntry(): void {
    if (this.#open) this.#sum += this.#sums.hash('entry', this.#open.text);
    this.#open = undefined;
  }

  holds(tick: () => void): boolean {
    if (this.#sealed === undefined) return false;
    this.#closeEntry();
    const { db } = this.#sums.store;
    // A search seeks through these tables' trees, which reading them in order does not try.
    const isSound = (table: string): boolean => db.pragma(`integrity_check(${table})`, { simple: true }) === 'ok';
    return isSameSum(this.#sealed, this.#sum + this.#sums.all(tick)) && ['search_data', 'search_idx'].every(isSound);
  }
}
