import type { Leases } from './lease';

const IN_A_ROW = { person: 3, profile: 10 };

type Denier = keyof typeof IN_A_ROW;

/** Pauses a session whose agents are denied again and again. */
export class Denials {
  readonly #leases: Leases;
  readonly #counts = { person: 0, profile: 0 };

  constructor(leases: Leases) {
    this.#leases = leases;
  }

  count(by: Denier): void {
    if (++this.#counts[by] >= IN_A_ROW[by] && !this.#leases.hold) this.#leases.begin('denials');
  }

  /** Only the person resets their own count, or an agent could keep asking with a routine tap between the cards. */
  reset(...deniers: Denier[]): void {
    for (const by of deniers) this.#counts[by] = 0;
  }
}
