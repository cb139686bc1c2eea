import { existsSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { z } from 'zod';
import type { Money } from '../../shared/money';
import { moneySchema } from '../../shared/money-schemas';
import { logError } from '../system/log';
import { replaceFile } from '../system/whole-file';
import { takeLock } from './chain/locks';

/** `nth` counts a run's payments from 0. */
const paidSchema = z.object({ flow: z.string(), nth: z.number(), session: z.string(), sum: moneySchema });

type Paid = z.infer<typeof paidSchema>;

const fileIn = (home: string): string => join(home, 'flow-sums.json');

function read(home: string): Paid[] {
  try {
    return existsSync(fileIn(home)) ? paidSchema.array().parse(JSON.parse(readFileSync(fileIn(home), 'utf8'))) : [];
  } catch (error) {
    logError("The flows' last sums could not be read", error);
    return [];
  }
}

function update(home: string, change: (all: Paid[]) => Paid[]): void {
  const unlock = takeLock(home, 'spending');
  try {
    const all = change(read(home));
    if (all.length > 0) replaceFile(fileIn(home), JSON.stringify(all));
    else rmSync(fileIn(home), { force: true });
  } finally {
    unlock();
  }
}

export function eraseFlowSums(home: string, session: string): void {
  if (existsSync(fileIn(home))) update(home, (all) => all.filter((paid) => paid.session !== session));
}

/** What one run of a flow pays, beside what the last run paid. The nth payment of one is compared with that of the other. */
export class FlowSums {
  readonly #home: string;
  readonly #flow: string;
  readonly #session: string;
  #payments = 0;

  constructor(home: string, flow: string, session: string) {
    this.#home = home;
    this.#flow = flow;
    this.#session = session;
  }

  /** What was paid last time where this run now stands. */
  get last(): Money | undefined {
    return read(this.#home).find((paid) => this.#standsAt(paid))?.sum;
  }

  /** The sums only inform a card, so a failure to keep them stops no payment. */
  add(sum: Money): void {
    const latest = { flow: this.#flow, nth: this.#payments, session: this.#session, sum };
    try {
      update(this.#home, (all) => [...all.filter((paid) => !this.#standsAt(paid)), latest]);
    } catch (error) {
      logError("A flow's sum was not kept", error);
    }
    this.#payments++;
  }

  #standsAt({ flow, nth }: Paid): boolean {
    return flow === this.#flow && nth === this.#payments;
  }
}
