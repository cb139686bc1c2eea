import { randomUUID } from 'node:crypto';
import { PlainError } from '../../../shared/errors';
import type { OpenBundle } from '../../../shared/requests/evidence';
import { BundleReader } from '../../evidence/bundle-reader';
import { caveats } from '../../evidence/wording';
import type { JobOptions } from '../../system/worker-calls';

/** The one bundle that the window has open. */
export class CurrentBundle {
  #open: { id: string; reader: BundleReader } | undefined;

  async open(file: string, options: JobOptions): Promise<OpenBundle> {
    const reader = await BundleReader.open(file, options);
    const id = randomUUID();
    const last = this.#open;
    this.#open = { id, reader };
    await last?.reader.close();
    return { ...reader.facts, id, file, caveats: caveats(reader.facts) };
  }

  source(id: string): BundleReader {
    if (this.#open?.id !== id) throw new PlainError('That bundle is no longer open.');
    return this.#open.reader;
  }

  async close(): Promise<void> {
    const last = this.#open;
    this.#open = undefined;
    await last?.reader.close();
  }
}
