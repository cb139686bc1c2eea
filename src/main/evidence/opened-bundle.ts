import { messageOf, PlainError } from '../../shared/errors';
import type { TaskSummary } from '../../shared/task';
import type { BundleFacts, EntryDetail, Page, Query } from '../../shared/timeline';
import type { ChainEvent } from '../audit/chain/event';
import { entryOf, pictureNamed } from '../audit/entry';
import type { NamedFile } from '../audit/files';
import { pageOf } from '../audit/search/matching';
import { numbered } from '../audit/tasks/numbering';
import { tasksOf } from '../audit/tasks/summary';
import type { Job } from '../system/worker-calls';
import { Archive } from './archive';
import { BundleError, payloadPath } from './bundle-format';
import { checkBundle } from './check-bundle';
import { SignedBag } from './signed-bag';

export interface BundleRequest {
  file: string;
  /** The fingerprints to accept. With none, any is accepted. */
  signers?: string[];
}

/** Leaves the archive open if all went well. */
async function verified(
  { file, signers }: BundleRequest,
  job: Job,
  visit?: (event: ChainEvent) => void,
): Promise<{ archive: Archive; bag: SignedBag; facts: BundleFacts }> {
  let archive: Archive | undefined;
  try {
    archive = await Archive.open(file);
    const bag = await SignedBag.open(archive, signers);
    return { archive, bag, facts: await checkBundle(bag, job, visit) };
  } catch (error) {
    archive?.close();
    if (error instanceof PlainError && !(error instanceof BundleError)) throw error;
    throw new PlainError(`${file} does not verify: ${messageOf(error)}.`);
  }
}

export async function bundleFacts(request: BundleRequest, job: Job): Promise<BundleFacts> {
  const { archive, facts } = await verified(request, job);
  archive.close();
  return facts;
}

/** A bundle that verified, with its entries in memory and its pictures still in the archive. */
export class OpenedBundle {
  /** Oldest first. */
  readonly tasks: TaskSummary[];
  readonly #archive: Archive;
  readonly #bag: SignedBag;

  private constructor(
    archive: Archive,
    bag: SignedBag,
    readonly facts: BundleFacts,
    /** Oldest first. */
    readonly entries: EntryDetail[],
  ) {
    this.tasks = tasksOf([...numbered(entries)], facts.session.state === 'live');
    this.#archive = archive;
    this.#bag = bag;
  }

  static async open(request: BundleRequest, job: Job): Promise<OpenedBundle> {
    const steps = new Map<number, [ChainEvent, ...ChainEvent[]]>();
    const { archive, bag, facts } = await verified(request, job, (event) => {
      const { seq, step } = event.link;
      if (step === undefined) steps.set(seq, [event]);
      else steps.get(step)?.push(event);
    });
    const held = (id: string | undefined): string | undefined =>
      id && bag.hashOf(`data/${payloadPath(pictureNamed(id))}`) ? id : undefined;
    const entries = [...steps.values()]
      .map((events) => entryOf(events, facts.session.state !== 'live'))
      .map((entry) => ({ ...entry, before: held(entry.before), after: held(entry.after) }));
    return new OpenedBundle(archive, bag, facts, entries);
  }

  search(query: Query): Page {
    const entries = query.task === undefined ? this.entries : [...numbered(this.entries)];
    const earlier = entries.filter(({ seq }) => seq < (query.cursor ?? Number.POSITIVE_INFINITY));
    return pageOf(
      earlier.reverse().map((entry) => [entry.seq, entry]),
      query,
    );
  }

  async file(file: NamedFile): Promise<Uint8Array | undefined> {
    return this.#bag.read(`data/${payloadPath(file)}`).catch(() => undefined);
  }

  close(): void {
    this.#archive.close();
  }
}
