import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { z } from 'zod';
import type { Money } from '../../shared/money';
import { moneySchema } from '../../shared/money-schemas';
import { logError } from '../system/log';
import { replaceFile } from '../system/whole-file';

const fileSchema = z.array(z.object({ flow: z.string(), sums: z.array(moneySchema) }));

/** What one run of a flow pays, beside what the last run paid. The nth payment of one is compared with that of the other. */
export class FlowSums {
  readonly #file: string;
  readonly #flow: string;
  readonly #paid: Money[] = [];

  constructor(home: string, flow: string) {
    this.#file = join(home, 'flow-sums.json');
    this.#flow = flow;
  }

  /** What was paid last time where this run now stands. */
  get last(): Money | undefined {
    return this.#read().find(({ flow }) => flow === this.#flow)?.sums[this.#paid.length];
  }

  /** The sums only inform a card, so a failure to keep them stops no payment. */
  add(sum: Money): void {
    this.#paid.push(sum);
    const all = this.#read();
    const later = all.find(({ flow }) => flow === this.#flow)?.sums.slice(this.#paid.length) ?? [];
    const others = all.filter(({ flow }) => flow !== this.#flow);
    try {
      replaceFile(this.#file, JSON.stringify([...others, { flow: this.#flow, sums: [...this.#paid, ...later] }]));
    } catch (error) {
      logError("A flow's sum was not kept", error);
    }
  }

  #read(): z.infer<typeof fileSchema> {
    try {
      return existsSync(this.#file) ? fileSchema.parse(JSON.parse(readFileSync(this.#file, 'utf8'))) : [];
    } catch (error) {
      logError("The flows' last sums could not be read", error);
      return [];
    }
  }
}
