import type { Problem, Verification } from '../../../shared/timeline';
import type { Job } from '../../system/worker-calls';
import { signedCheckpoint } from '../chain/chains';
import type { Checkpoint } from '../chain/checkpoint';
import { INDEX_CHAIN, type Link, parseEvent } from '../chain/event';
import { type Signer, signerOf } from '../chain/signer';
import { DamageError, explain } from '../faults';
import { filesNamedBy, readIntact } from '../files';
import { findTraces, lossProblem, type Traces, unknownSessions } from '../loss';
import { setAsideFolders, suspectDamage } from '../opening';
import { schemaChanges } from '../schema';
import { type EventRow, openForReading, type Store } from '../store';
import type { AnswerCheck } from './answer-check';
import { ChainCheck, ChainProblem } from './chain-check';
import { IndexCheck } from './index-check';

/** For each session, the hashes that the index pins, by `seq`. */
type Anchors = Map<string, Map<number, string>>;

/** Checks chains within one read transaction. */
export class RecordCheck {
  readonly counts = { sessions: 0, events: 0, pictures: 0 };
  readonly anchors: Anchors = new Map();
  /** The losses that the index records. */
  readonly losses: Problem[] = [];

  constructor(
    readonly store: Store,
    readonly signer: Signer,
    readonly answers?: AnswerCheck,
  ) {}

  #walk(chain: string, visit: (row: EventRow, link: Link, check: ChainCheck) => void): Checkpoint {
    const stored = this.store.chain(chain);
    const check = new ChainCheck(chain, signedCheckpoint(stored, this.signer));
    for (const row of this.store.events(chain)) {
      const link = check.next(row);
      const inPlace = row.seq === link.seq && row.step === (link.step ?? null);
      if (!inPlace || row.tag !== this.signer.tag(row.id, row.link)) check.fail('was altered, moved or inserted');
      visit(row, link, check);
    }
    const head = check.finish();
    const open = chain !== INDEX_CHAIN && !head.ended;
    if (stored?.open !== Number(open)) check.fail('is the last, but whether the session had ended was altered');
    return head;
  }

  index(): void {
    this.#walk(INDEX_CHAIN, (_, link) => {
      this.#pin(link);
      if (link.meta.kind === 'loss') this.losses.push(lossProblem(link.meta, link.at));
    });
  }

  /** Reads one session's anchors without checking the index, so that damage elsewhere does not block its export. */
  readAnchors(session: string): void {
    const sql = 'SELECT link FROM events WHERE chain = ? AND instr(link, ?)';
    for (const link of this.store.sql<string>(sql).pluck().all(INDEX_CHAIN, session)) this.#pin(JSON.parse(link));
  }

  #pin({ meta }: Link): void {
    if (meta.kind !== 'anchor') return;
    this.anchors.set(meta.session, (this.anchors.get(meta.session) ?? new Map()).set(meta.seq, meta.hash));
  }

  session(session: string, visit: (row: EventRow) => void): Checkpoint {
    const pinned = this.anchors.get(session) ?? new Map<number, string>();
    if (!this.store.chain(session) && !this.store.event(session, 1)) {
      throw new ChainProblem(session, 1, 'is missing: the whole session was removed');
    }
    const seen = new Set<string>();
    this.counts.sessions += 1;
    const head = this.#walk(session, (row, link, check) => {
      if ((pinned.get(link.seq) ?? check.hash) !== check.hash) check.fail('is not the one that the index lists');
      if (!check.isErased(link)) this.#checkFiles(row, check, seen);
      this.answers?.next(link, check.hash as string, () => parseEvent(row).content);
      this.counts.events += 1;
      visit(row);
    });
    if ([...pinned.keys()].some((seq) => seq > head.seq)) {
      throw new ChainProblem(session, head.seq + 1, 'is missing: the index lists a longer chain');
    }
    return head;
  }

  #checkFiles(row: EventRow, check: ChainCheck, seen: Set<string>): void {
    for (const file of filesNamedBy(parseEvent(row).content)) {
      if (seen.has(file.kind + file.hash)) continue;
      seen.add(file.kind + file.hash);
      const found = readIntact(this.store.home, row.chain, file);
      if (found === 'missing' && this.#erasedSince(row)) continue;
      if (found === 'missing') check.fail(`has lost its ${file.kind} ${file.hash}`);
      if (found === 'changed') check.fail(`has had its ${file.kind} ${file.hash} swapped or altered`);
      if (file.kind === 'picture') this.counts.pictures += 1;
    }
  }

  /** Files are outside the transaction, so an erasure that came after it began has already taken them. */
  #erasedSince({ chain, seq }: EventRow): boolean {
    const now = openForReading(this.store.home);
    try {
      return seq < (signedCheckpoint(now?.chain(chain), this.signer)?.erased ?? 0);
    } finally {
      now?.close();
    }
  }
}

function structuralProblems(store: Store): Problem[] {
  const { missing, foreign } = schemaChanges(store.db);
  const changed = [...missing, ...foreign];
  if (changed.length > 0) return [{ message: `The database's structure was altered: ${changed.join(', ')}.` }];
  for (const table of ['events', 'chains']) {
    const health = store.db.pragma(`integrity_check(${table})`, { simple: true });
    if (health !== 'ok') throw new DamageError(String(health));
  }
  return [];
}

function checkRecord(check: RecordCheck, job: Job): Problem[] {
  const { store } = check;
  const problems = structuralProblems(store);
  const attempt = (work: () => void): void => {
    try {
      work();
    } catch (error) {
      if (!(error instanceof ChainProblem)) throw error;
      problems.push(error.problem);
    }
  };
  attempt(() => check.index());
  const stored = store.sql<string>('SELECT id FROM chains UNION SELECT DISTINCT chain FROM events').pluck().all();
  const sessions = new Set([...check.anchors.keys(), ...stored.filter((chain) => chain !== INDEX_CHAIN)]);
  const search = new IndexCheck(store);
  const total = store.lastRow();
  const tick = (): void => job.report(check.counts.events, total);
  for (const session of sessions) {
    attempt(() => {
      check.session(session, tick);
      if (problems.length > 0) return;
      if (!check.anchors.has(session)) throw new ChainProblem(session, 1, 'is not in the index of sessions');
      for (const row of store.events(session)) {
        tick();
        if (row.step === null) search.expect(row);
      }
    });
  }
  if (problems.length > 0 || search.holds(tick)) return problems;
  const message =
    'The search index does not match the events, so a search could miss some. The events are intact: `chaperone audit reindex` rebuilds it.';
  return [{ message }];
}

/** Those that a start has recorded, and any that the next start will. */
function lossesOf({ store, losses }: RecordCheck, traces: Traces): Problem[] {
  const sessions = unknownSessions(store, traces).length;
  return sessions > 0 ? [lossProblem({ kind: 'loss', cause: 'replaced', sessions }), ...losses] : losses;
}

export function verifyRecord(home: string, job: Job, answers?: AnswerCheck): Verification {
  const result: Verification = { ok: false, sessions: 0, events: 0, pictures: 0, problems: [], setAside: [] };
  let store: Store | undefined;
  try {
    const traces = findTraces(home);
    store = openForReading(home);
    if (store) {
      const check = new RecordCheck(store, signerOf(store), answers);
      result.fingerprint = check.signer.fingerprint;
      // Losses come last, so that an old one does not hide a new problem where only the first is shown.
      result.problems = store.read(() => [...checkRecord(check, job), ...lossesOf(check, traces)]);
      Object.assign(result, check.counts);
    } else if (traces.hadDatabase) {
      result.problems = [lossProblem({ kind: 'loss', cause: 'emptied', sessions: traces.sessions.length })];
    }
  } catch (error) {
    const fault = explain(error, 'read');
    if (fault instanceof DamageError) suspectDamage(home);
    // Rethrows a cancellation, which says nothing of the record.
    job.report(0, 1);
    result.problems = [{ message: fault.message }];
  } finally {
    store?.close();
  }
  return { ...result, ok: result.problems.length === 0, setAside: setAsideFolders(home) };
}
