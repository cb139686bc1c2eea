import { randomInt } from 'node:crypto';
import type { Job } from '../../system/worker-calls';
import { BLOCK_ROWS } from '../search/seal';
import { indexedEntry, lastIndexed } from '../search/search-index';
import { filterTokensOf, gramsOf, perWord, termsIn } from '../search/tokens';
import type { EventRow, Store } from '../store';

const PRIME = 16_777_213;

interface Tally {
  sum: number;
  lastRow?: number;
}

/**
 * The slow check of an index whose seal does not hold, which says whether a search would be wrong. It works out which
 * rows each token should list, and compares a sum over them, keyed at random so that no two changes can cancel.
 */
class IndexCheck {
  readonly #tallies = new Map<string, Tally>();
  readonly #talliesOf = perWord((word) => Array.from(gramsOf(word), (gram) => this.#tally(gram)));
  readonly #key = randomInt(1, PRIME);
  readonly #through: number;
  #spansHold = true;

  constructor(readonly store: Store) {
    this.#through = lastIndexed(store);
  }

  #tally(token: string): Tally {
    const tally = this.#tallies.get(token) ?? { sum: 0, lastRow: undefined };
    this.#tallies.set(token, tally);
    return tally;
  }

  expect(first: EventRow): void {
    if (first.id > this.#through) return;
    const entry = indexedEntry(this.store, first, this.#through);
    const shifted = (first.id + this.#key) % PRIME;
    const weight = ((((shifted * shifted) % PRIME) * shifted) % PRIME) + 1;
    const { words, phraseTokens } = termsIn(entry);
    for (const token of [...filterTokensOf(entry), ...phraseTokens]) this.#tally(token).sum += weight;
    for (const word of words) {
      for (const tally of this.#talliesOf(word)) {
        if (tally.lastRow !== first.id) tally.sum += weight;
        tally.lastRow = first.id;
      }
    }
    const span = this.store.sql('SELECT 1 FROM spans WHERE block = ? AND ? BETWEEN earliest AND latest');
    this.#spansHold &&= span.get(Math.floor(first.id / BLOCK_ROWS), entry.at) !== undefined;
  }

  /** `tick` is called between tokens. */
  holds(tick: () => void): boolean {
    const { store } = this;
    if (!this.#spansHold || this.#through > store.lastRow()) return false;
    // A search seeks through FTS5's own directory of pages, which the walk below does not use.
    if (store.db.pragma('integrity_check(search)', { simple: true }) !== 'ok') return false;
    store.db.exec("CREATE VIRTUAL TABLE temp.postings USING fts5vocab (main, search, 'instance')");
    const shifted = `((doc + ${this.#key}) % ${PRIME})`;
    const weight = `${shifted} * ${shifted} % ${PRIME} * ${shifted} % ${PRIME} + 1`;
    const listed = store.sql<[string, number]>(`SELECT term, sum(${weight}) FROM postings GROUP BY term`).raw();
    for (const [token, sum] of listed.iterate()) {
      tick();
      if (this.#tallies.get(token)?.sum !== sum) return false;
      this.#tallies.delete(token);
    }
    return this.#tallies.size === 0;
  }
}

export function indexMatchesEvents(store: Store, sessions: Iterable<string>, job: Job): boolean {
  const search = new IndexCheck(store);
  const total = store.lastRow();
  let done = 0;
  for (const session of sessions) {
    for (const row of store.events(session)) {
      job.report(done++, total);
      if (row.step === null) search.expect(row);
    }
  }
  return search.holds(() => job.report(done, total));
}
