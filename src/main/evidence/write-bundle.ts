import { PlainError } from '../../shared/errors';
import type { BundleFacts, ReceiptScope, SessionSummary, Withholding } from '../../shared/timeline';
import { CHECKPOINT_TYPE, type Checkpoint, summarizeSession } from '../audit/chain/checkpoint';
import { envelopeOf } from '../audit/chain/dsse';
import { FORMAT, parseEvent, sha256 } from '../audit/chain/event';
import { type Signer, signerOf } from '../audit/chain/signer';
import { Cleaner } from '../audit/cleaning/cleaner';
import { entryId, parseEntryId } from '../audit/entry';
import { sessions } from '../audit/search/timeline';
import { type ChainRow, type EntryRows, type EventRow, openForReading, type Store } from '../audit/store';
import { latestSession } from '../audit/unstarted-run';
import { ChainProblem } from '../audit/verify/chain-check';
import { RecordCheck } from '../audit/verify/verify';
import { checkOutput, type OutputOptions, writeWholeFile } from '../system/whole-file';
import type { Job } from '../system/worker-calls';
import { zippedBag } from './bag-writer';
import { type Description, Omissions, omissionFacts } from './bundle-format';
import { CleanedSession } from './cleaned-session';
import { Payload } from './payload';
import { receiptPage } from './receipt-page';

export interface ExportRequest extends OutputOptions {
  home: string;
  file: string;
  /** The latest by default. */
  session?: string;
  withhold?: Withholding;
}

/** The latest session by default. */
export type ReceiptRequest = Partial<ReceiptScope> & { home: string };

/** Progress is in thousandths, of which checking the chain takes this many. */
const CHECKING = 200;

/** What tells one screen from another: the hashes of its picture and of its text. */
function screenMarks(row: EventRow): string[] {
  const { content, screen } = parseEvent(row);
  return [content?.picture, screen && sha256(screen)].filter((mark): mark is string => Boolean(mark));
}

/** The step that sent a message quotes it, so it goes with the step that typed it. */
function withSenders(store: Store, session: string, steps: string[]): string[] {
  const chosen = new Set(steps);
  const typed: string[] = [];
  for (const row of steps.length > 0 ? store.events(session) : []) {
    const { link, content } = parseEvent(row);
    const id = entryId(session, row.seq);
    const text = link.meta.kind === 'intent' && link.meta.tool === 'type' && content?.arguments?.text;
    if (typed.some((piece) => content?.consequence?.text?.includes(piece))) chosen.add(id);
    if (typeof text === 'string' && text.trim() && chosen.has(id)) typed.push(text.trim());
  }
  return [...chosen];
}

/** A flow's text and steps say what its actions typed and tapped, so they go with any action of that flow. */
function withFlowTexts(store: Store, session: string, steps: string[]): string[] {
  const chosen = new Set(steps);
  const ends = new Map<string, number>();
  const flows = new Set<number>();
  let running: number | undefined;
  for (const row of steps.length > 0 ? store.events(session) : []) {
    const { meta } = parseEvent(row).link;
    const id = entryId(session, row.seq);
    const run = meta.kind === 'happening' ? meta.run : undefined;
    if (run?.verdict) ends.set(id, run.flow);
    if (run) running = run.verdict ? undefined : run.flow;
    if (running !== undefined && chosen.has(id)) flows.add(running);
  }
  for (const [id, flow] of ends) if (flows.has(flow)) chosen.add(id);
  return [...chosen];
}

/** One step's "after" is the next one's "before", so leaving out a step must take that screen from both. */
function withheldOf(store: Store, session: string, withhold: Withholding = {}): Description['withheld'] {
  const steps = new Set<string>();
  const hidden = new Set<string>();
  for (const id of withFlowTexts(store, session, withSenders(store, session, withhold.steps ?? []))) {
    const { session: owner, seq } = parseEntryId(id);
    const first = owner === session ? store.event(session, seq) : undefined;
    if (first?.step !== null) throw new PlainError(`${id} is not a step of the session being exported.`);
    steps.add(entryId(session, seq));
    for (const mark of store.withFollowUps(first).flatMap(screenMarks)) hidden.add(mark);
  }
  const sameScreen: number[] = [];
  for (const row of hidden.size > 0 ? store.events(session) : []) {
    const shared = screenMarks(row).some((mark) => hidden.has(mark));
    if (shared && !steps.has(entryId(session, row.step ?? row.seq))) sameScreen.push(row.seq);
  }
  return {
    pictures: withhold.pictures ?? false,
    screenText: withhold.screenText ?? false,
    steps: [...steps],
    sameScreen,
  };
}

/** Signing a session that was tampered with would vouch for it. */
function checkedHead(store: Store, signer: Signer, session: string, job: Job): Checkpoint {
  const total = store.checkpoint(session)?.seq ?? 1;
  const check = new RecordCheck(store, signer);
  check.readAnchors(session);
  try {
    return check.session(session, ({ seq }) => job.report(Math.floor((CHECKING * seq) / total), 1000));
  } catch (error) {
    if (!(error instanceof ChainProblem)) throw error;
    throw new PlainError(`Nothing was exported, because the session does not verify. ${error.message}`);
  }
}

/** Returns nothing for a session that was filtered as it was recorded. */
function cleanedSession(
  store: Store,
  session: string,
  chosen: Description['withheld'],
  erased: number,
  job: Job,
): CleanedSession | undefined {
  const tick = (): void => job.report(CHECKING, 1000);
  const cleaner = Cleaner.of(store, session, tick);
  const entries = store.entries(session).map((rows) => {
    tick();
    return rows.map((row) => (row.seq < erased ? { ...row, content: null, screen: null } : row)) as EntryRows;
  });
  return cleaner && new CleanedSession(cleaner, entries, chosen);
}

/** The session as it may leave this computer: checked, and cleaned if it needs that. */
function payloadOf(store: Store, request: Pick<ExportRequest, 'session' | 'withhold'>, job: Job): Payload {
  const session = request.session ?? latestSession(store.home, sessions(store));
  if (!session) throw new PlainError('There is no session to export yet.');
  if (!store.chain(session)) throw new PlainError(`There is no session ${session}.`);
  const signer = signerOf(store);
  const abandoned = store.abandonedSessions().has(session);
  // One snapshot for the whole export, while a live session goes on being written.
  store.db.exec('BEGIN');
  const head = checkedHead(store, signer, session, job);
  const { checkpoint, signature } = store.chain(session) as ChainRow;
  const chosen = withheldOf(store, session, request.withhold);
  const erased = head.erased ?? 0;
  const cleaned = cleanedSession(store, session, chosen, erased, job);
  const description: Description = {
    v: FORMAT,
    session,
    exportedAt: Date.now(),
    live: !head.ended && !abandoned,
    checkpoint: envelopeOf(CHECKPOINT_TYPE, checkpoint, signer.fingerprint, signature),
    withheld: chosen,
    ...cleaned?.described,
  };
  const first = parseEvent(store.event(session, 1) as EventRow).link;
  const facts = {
    session: summarizeSession(first, head, description.live) as SessionSummary,
    fingerprint: signer.fingerprint,
    exportedAt: description.exportedAt,
    events: head.seq,
    ...omissionFacts(description),
  };
  return new Payload(store, description, facts, erased, new Omissions(chosen), cleaned);
}

async function fromRecord<Result>(home: string, work: (store: Store) => Promise<Result>): Promise<Result> {
  const store = openForReading(home);
  if (!store) throw new PlainError('There is no session to export yet.');
  try {
    return await work(store);
  } finally {
    store.close();
  }
}

export async function writeBundle(request: ExportRequest, job: Job): Promise<BundleFacts> {
  checkOutput(request.file, request);
  return fromRecord(request.home, async (store) => {
    const payload = payloadOf(store, request, job);
    const tick = (share: number): void => job.report(CHECKING + Math.floor(share * (1000 - CHECKING)), 1000);
    const { stream, files } = zippedBag(payload.files(), signerOf(store), payload.facts.session.id, tick);
    await writeWholeFile(request.file, stream, request);
    return { ...payload.facts, files };
  });
}

export function recordedReceipt({ home, ...scope }: ReceiptRequest, job: Job): Promise<string> {
  return fromRecord(home, (store) => {
    const payload = payloadOf(store, scope, job);
    return receiptPage(payload.facts, payload.entries(), async (file) => payload.picture(file), scope);
  });
}
