import type { Problem, Verification, VerifyScope } from '../../../shared/timeline';
import type { Job } from '../../system/worker-calls';
import { signedCheckpoint } from '../chain/chains';
import type { Checkpoint } from '../chain/checkpoint';
import { INDEX_CHAIN, type Link, parseEvent } from '../chain/event';
import { type Signer, signerOf } from '../chain/signer';
import { DamageError, explain } from '../faults';
import { filesNamedBy, readIntact } from '../files';
import { findTraces, lossProblem, type Traces, unknownSessions } from '../loss';
import { setAsideFolders, suspectedDamage } from '../opening';
import { schemaChanges } from '../schema';
import { hasUsableIndex } from '../search/search-index';
import { type EventRow, openForReading, type Store } from '../store';
import { AnswerCheck } from './answer-check';
import { ChainCheck, ChainProblem } from './chain-check';
import { indexMatchesEvents } from './index-check';
import { type CheckedSession, type Findings, Remembered, stateOf } from './remembered';
import { SealCheck } from './seal-check';

/** Content that matches its digest is canonical JSON, so it spells its keys in one way. */
const NAMES_FILE = /"(picture|attachment)":/;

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

  session(session: string, visit: (row: EventRow, link: Link, hash: string | null) => void): Checkpoint {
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
      visit(row, link, check.hash);
    });
    if ([...pinned.keys()].some((seq) => seq > head.seq)) {
      throw new ChainProblem(session, head.seq + 1, 'is missing: the index lists a longer chain');
    }
    return head;
  }

  #checkFiles(row: EventRow, check: ChainCheck, seen: Set<string>): void {
    if (!NAMES_FILE.test(row.content ?? '')) return;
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

function structuralProblems(store: Store, tables: string[]): Problem[] {
  const { missing, foreign } = schemaChanges(store.db);
  const changed = [...missing, ...foreign];
  if (changed.length > 0) return [{ message: `The database's structure was altered: ${changed.join(', ')}.` }];
  for (const table of tables) {
    const health = store.db.pragma(`integrity_check(${table})`, { simple: true });
    if (health !== 'ok') throw new DamageError(String(health));
  }
  return [];
}

const INDEX_PROBLEM =
  'The search index does not match the events, so a search could miss some. The events are intact: `chaperone audit reindex` rebuilds it.';

type Sessions = Findings['sessions'];

/** With `known`, only Chaperone has written since those sessions were checked, so only what has changed is read. */
function checkRecord(check: RecordCheck, job: Job, known?: Sessions): { problems: Problem[]; sessions: Sessions } {
  const { store, counts } = check;
  const problems = structuralProblems(store, known ? [] : ['events', 'chains']);
  const attempt = (work: () => void): void => {
    try {
      work();
    } catch (error) {
      if (!(error instanceof ChainProblem)) throw error;
      problems.push(error.problem);
    }
  };
  attempt(() => check.index());
  const sql = known ? 'SELECT id FROM chains' : 'SELECT id FROM chains UNION SELECT DISTINCT chain FROM events';
  const stored = store.sql<string>(sql).pluck().all();
  const ids = new Set([...check.anchors.keys(), ...stored.filter((chain) => chain !== INDEX_CHAIN)]);

  // The search index cannot change what an entry says, but it could hide one from a search.
  const checksSearch = !known && problems.length === 0 && hasUsableIndex(store);
  const seal = checksSearch ? new SealCheck(store, check.signer) : undefined;
  const total = store.lastRow() + (seal?.pages ?? 0);
  let done = 0;
  const advance = (by = 1): void => {
    done = Math.min(done + by, total - 1);
    job.report(done, total);
  };

  const read = (id: string, state: string): CheckedSession => {
    const { events, pictures } = counts;
    check.session(id, (row, link, hash) => {
      advance();
      seal?.add(row, link, hash);
    });
    if (problems.length === 0 && !check.anchors.has(id)) {
      throw new ChainProblem(id, 1, 'is not in the index of sessions');
    }
    const signatures = check.answers?.signaturesOf(id) ?? [];
    return { state, signatures, events: counts.events - events, pictures: counts.pictures - pictures };
  };
  const skip = (earlier: CheckedSession): CheckedSession => {
    advance(earlier.events);
    counts.sessions += 1;
    counts.events += earlier.events;
    counts.pictures += earlier.pictures;
    check.answers?.addSignatures(earlier.signatures);
    return earlier;
  };
  const sessions: Sessions = {};
  for (const id of ids) {
    attempt(() => {
      const [state, earlier] = [stateOf(store, id), known?.[id]];
      sessions[id] = earlier?.state === state ? skip(earlier) : read(id, state);
    });
  }
  if (seal && problems.length === 0 && !seal.holds(advance) && !indexMatchesEvents(store, ids, job)) {
    problems.push({ message: INDEX_PROBLEM });
  }
  return { problems, sessions };
}

/** Those that a start has recorded, and any that the next start will. */
function lossesOf({ store, losses }: RecordCheck, traces: Traces): Problem[] {
  const sessions = unknownSessions(store, traces).length;
  return sessions > 0 ? [lossProblem({ kind: 'loss', cause: 'replaced', sessions }), ...losses] : losses;
}

export function verifyRecord(
  home: string,
  job: Job,
  answers: AnswerCheck = new AnswerCheck(),
  scope: VerifyScope = 'all',
): Verification {
  const result: Verification = { ok: false, sessions: 0, events: 0, pictures: 0, problems: [], setAside: [] };
  let store: Store | undefined;
  let remembered: Remembered | undefined;
  try {
    const traces = findTraces(home);
    store = openForReading(home);
    if (store) {
      const signer = signerOf(store);
      const check = new RecordCheck(store, signer, answers);
      result.fingerprint = signer.fingerprint;
      remembered = new Remembered(home, signer);
      const earlier = scope === 'new' ? remembered.recall() : undefined;
      const wholeCheckAt = earlier?.wholeCheckAt ?? Date.now();
      store.read(() => {
        const { problems, sessions } = checkRecord(check, job, earlier?.sessions);
        if (problems.length > 0) remembered?.forget();
        else remembered?.keep({ wholeCheckAt, sessions });
        // Losses come last, so that an old one does not hide a new problem where only the first is shown.
        result.problems = [...problems, ...lossesOf(check, traces)];
      });
      Object.assign(result, check.counts, earlier && { wholeCheckAt });
    } else if (traces.hadDatabase) {
      result.problems = [lossProblem({ kind: 'loss', cause: 'emptied', sessions: traces.sessions.length })];
    }
  } catch (error) {
    const fault = explain(error, 'read');
    if (fault instanceof DamageError) suspectedDamage.trySet(home);
    // Rethrows a cancellation, which says nothing of the record.
    job.report(0, 1);
    remembered?.forget();
    result.problems = [{ message: fault.message }];
  } finally {
    store?.close();
  }
  return { ...result, ok: result.problems.length === 0, setAside: setAsideFolders(home) };
}
