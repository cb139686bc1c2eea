import type { Problem, Verification, VerifyScope } from '../../../shared/timeline';
import type { Job } from '../../system/worker-calls';
import { signedCheckpoint } from '../chain/chains';
import type { Checkpoint } from '../chain/checkpoint';
import { INDEX_CHAIN, type Link, parseEvent } from '../chain/event';
import { type Signer, signerOf } from '../chain/signer';
import { Custody } from '../custody';
import { DamageError, explain } from '../faults';
import { filesNamedBy, readIntact } from '../files';
import { findTraces, lossProblem, type Traces, unknownSessions } from '../loss';
import { setAsideFolders, suspectedDamage } from '../opening';
import { schemaChanges } from '../schema';
import { hasUsableIndex } from '../search/search-index';
import { databasePath, type EventRow, openForReading, type Store } from '../store';
import { AnswerCheck } from './answer-check';
import { ChainCheck, ChainProblem } from './chain-check';
import { IndexCheck } from './index-check';
import { type CheckedSession, recall, remember, stateOf } from './remembered';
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
      const isAuthentic = row.tag === this.signer.tag(row.id, row.link);
      const link = check.next(row, isAuthentic);
      const inPlace = row.seq === link.seq && row.step === (link.step ?? null);
      if (!inPlace || !isAuthentic) check.fail('was altered, moved or inserted');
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

type CheckedSessions = Map<string, CheckedSession>;

/** With `known`, only Chaperone has written since those sessions were checked, so only what has changed is read. */
function checkRecord(check: RecordCheck, job: Job, known?: CheckedSessions): [Problem[], CheckedSessions] {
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
  const sessions = new Set([...check.anchors.keys(), ...stored.filter((chain) => chain !== INDEX_CHAIN)]);
  // The index cannot change what an entry says, but it could hide one from a search, unless no search reads it.
  const seal =
    !known && problems.length === 0 && hasUsableIndex(store) ? new SealCheck(store, check.signer) : undefined;
  const total = store.lastRow() + (seal?.pages ?? 0);
  let pages = 0;
  const tick = (): void => job.report(Math.min(counts.events + pages, total - 1), total);
  const checked: CheckedSessions = new Map();
  for (const session of sessions) {
    tick();
    const state = stateOf(store, session);
    const earlier = known?.get(session);
    if (earlier?.state === state) {
      counts.sessions += 1;
      counts.events += earlier.events;
      counts.pictures += earlier.pictures;
      check.answers?.addSignatures(earlier.signatures);
      checked.set(session, earlier);
      continue;
    }
    attempt(() => {
      const { events, pictures } = counts;
      check.session(session, (row, link, hash) => {
        if (row.seq % 64 === 0) tick();
        seal?.add(row, link, hash);
      });
      if (problems.length === 0 && !check.anchors.has(session)) {
        throw new ChainProblem(session, 1, 'is not in the index of sessions');
      }
      const signatures = check.answers?.signaturesOf(session) ?? [];
      checked.set(session, { state, signatures, events: counts.events - events, pictures: counts.pictures - pictures });
    });
  }
  if (!seal || problems.length > 0) return [problems, checked];
  const isSealed = seal.holds(() => {
    pages += 1;
    tick();
  });
  return [isSealed || indexMatchesEvents(store, sessions, job) ? [] : [{ message: INDEX_PROBLEM }], checked];
}

/** Those that a start has recorded, and any that the next start will. */
function lossesOf({ store, losses }: RecordCheck, traces: Traces): Problem[] {
  const sessions = unknownSessions(store, traces).length;
  return sessions > 0 ? [lossProblem({ kind: 'loss', cause: 'replaced', sessions }), ...losses] : losses;
}

export function verifyRecord(home: string, job: Job, answers: AnswerCheck = new AnswerCheck(), scope: VerifyScope = 'all'): Verification {
  const result: Verification = { ok: false, sessions: 0, events: 0, pictures: 0, problems: [], setAside: [] };
  let store: Store | undefined;
  let custody: Custody | undefined;
  try {
    const traces = findTraces(home);
    store = openForReading(home);
    if (store) {
      const signer = signerOf(store);
      const check = new RecordCheck(store, signer, answers);
      result.fingerprint = signer.fingerprint;
      custody = new Custody(databasePath(home), signer);
      const period = custody.period() ?? custody.begin();
      const earlier = scope === 'new' ? recall(home, signer, period) : undefined;
      const wholeCheckAt = earlier?.wholeCheckAt ?? Date.now();
      store.read(() => {
        const [problems, checked] = checkRecord(check, job, earlier && new Map(earlier.sessions));
        if (problems.length > 0) custody?.begin();
        else remember(home, signer, { period, wholeCheckAt, sessions: [...checked] });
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
    custody?.begin();
    result.problems = [{ message: fault.message }];
  } finally {
    store?.close();
  }
  return { ...result, ok: result.problems.length === 0, setAside: setAsideFolders(home) };
}
