import type { RecordedApprover } from '../../shared/approver';
import { consequenceSchema } from '../../shared/consequence';
import { moneySchema } from '../../shared/money-schemas';
import type { Happening, Outcome } from '../../shared/record';
import type { Entry, EntryDetail, Frame } from '../../shared/timeline';
import { toolWords } from '../../shared/tool-words';
import { type ChainEvent, type Link, parseEvent, recordedSpendSchema, type StoredEvent } from './chain/event';
import type { NamedFile } from './files';

const ERASURES = {
  person: "The person erased this session's content.",
  age: "This session's content was erased: it was older than the retention limit.",
  size: "This session's content was erased to keep the record within its size limit.",
};

export function entryId(session: string, seq: number): string {
  return `${session}:${seq}`;
}

export function parseEntryId(id: string): { session: string; seq: number } {
  const [session = '', seq] = id.split(':');
  return { session, seq: Number(seq) };
}

/** The outcome of an action that its session left unfinished. Without a recorded approval, a card's action never ran. */
export function unfinishedOutcome({ decision, ruling }: EntryDetail): Outcome & { message: string } {
  if (decision === 'deny' || ruling?.choice === 'deny') {
    return { status: 'denied', message: 'It was denied, and never ran.' };
  }
  if (decision === 'ask' && ruling?.choice !== 'approve') {
    return { status: 'failed', message: 'It never ran: the session ended while it was waiting for approval.' };
  }
  return {
    status: 'unknown',
    message: 'The session ended before the outcome was recorded. It may or may not have reached the phone.',
  };
}

function pictureId({ link, content }: ChainEvent): string | undefined {
  return content?.picture && `${link.chain}/${content.picture}`;
}

export function pictureNamed(id: string): NamedFile {
  return { kind: 'picture', hash: id.split('/')[1] ?? '' };
}

function approverOf({ approver }: { approver?: RecordedApprover }): Pick<Entry, 'approver' | 'passkey'> | undefined {
  return approver && { approver: approver.name, passkey: approver.passkey && true };
}

function heading({ meta }: Link): Pick<EntryDetail, 'kind' | 'summary'> & Partial<EntryDetail> {
  switch (meta.kind) {
    case 'intent': {
      const { agent, key, task, tool, decision, effect, profileHash } = meta;
      const automatic = decision === 'allow' || decision === 'deny' ? 'profile' : undefined;
      const decider = meta.grant ? 'grant' : automatic;
      return {
        kind: 'action',
        summary: toolWords(tool),
        status: 'pending',
        agent,
        key,
        task,
        tool,
        decision,
        effect,
        decider,
        profileHash,
      };
    }
    case 'start': {
      const summary = `Session started on ${meta.device.model} with the profile ${meta.profile.name}.`;
      return { kind: 'start', summary, profileHash: meta.profile.hash };
    }
    case 'happening':
      return {
        kind: meta.what as Happening,
        summary: meta.what,
        agent: meta.agent,
        key: meta.key,
        task: meta.task,
        outcome: meta.outcome,
        profileHash: meta.profile?.hash,
        ...approverOf(meta),
      };
    case 'end':
      return { kind: 'end', summary: 'Session ended.' };
    case 'erasure':
      return { kind: 'erasure', summary: ERASURES[meta.cause] };
    case 'attachment':
      return { kind: 'attachment', summary: 'A file was kept.' };
    default:
      return { kind: 'note', summary: 'Note' };
  }
}

function opening(event: ChainEvent): EntryDetail {
  const { link, content, screen } = event;
  const head = heading(link);
  const total = content?.case?.payment?.total;
  return {
    id: entryId(link.chain, link.seq),
    session: link.chain,
    seq: link.seq,
    at: link.at,
    ...head,
    summary: content?.text ?? head.summary,
    app: content?.app,
    appName: content?.appName,
    target: content?.target,
    arguments: content?.arguments,
    claim: content?.claim,
    details: content?.details ?? [],
    reasons: content?.reasons ?? [],
    card: content?.card,
    consequence: consequenceSchema.safeParse(content?.consequence).data,
    case: content?.case,
    kinds: content?.kinds,
    amount: total && moneySchema.safeParse(total).data,
    attachment: content?.attachment,
    before: pictureId(event),
    screenBefore: screen,
    notes: [],
    contentGone: (link.digests.content !== undefined && !content) || undefined,
  };
}

function followUp(entry: EntryDetail, event: ChainEvent): void {
  const { link, content, screen } = event;
  const { meta, at } = link;
  if (meta.kind === 'note' && content?.text) entry.notes.push({ at, text: content.text });
  if (meta.kind === 'ruling') {
    entry.ruling = { choice: meta.choice, by: meta.by, message: content?.text, at };
    entry.decider = meta.by;
    entry.choice = meta.choice;
    Object.assign(entry, approverOf(meta));
  }
  if (meta.kind === 'outcome') {
    entry.status = meta.status;
    entry.withdrawn = content?.withdrawn;
    entry.sequel = content?.sequel;
    entry.message = content?.text;
    entry.finishedAt = at;
    entry.after = pictureId(event);
    entry.screenAfter = screen;
    entry.attachment = content?.attachment;
  }
}

/**
 * All that the timeline, a CSV file and a report show comes through here, straight from chained events. With
 * `abandoned`, an unfinished action reads as recovery will record it.
 */
export function entryOf([first, ...rest]: [ChainEvent, ...ChainEvent[]], abandoned: boolean): EntryDetail {
  const entry = opening(first);
  for (const event of rest) followUp(entry, event);
  if (first.cleaned || rest.some(({ cleaned }) => cleaned)) entry.cleaned = true;
  if (abandoned && entry.status === 'pending') Object.assign(entry, unfinishedOutcome(entry));
  const spend = first.content?.spend;
  if (spend && (entry.status === 'done' || entry.status === 'unknown')) {
    entry.spent = recordedSpendSchema.safeParse(spend).data;
  }
  return entry;
}

export function buildEntry([first, ...rest]: [StoredEvent, ...StoredEvent[]], abandoned = false): EntryDetail {
  return entryOf([parseEvent(first), ...rest.map(parseEvent)], abandoned);
}

export function frameOf({ id, at, summary, status, withdrawn, effect, spent, target, before, after }: Entry): Frame {
  return { id, at, summary, status, withdrawn, effect, spent, target, before, after };
}

/** Whether it did not run as asked, for a cause other than the person's own answer. */
function needsCause({ status, choice }: Entry): boolean {
  return status !== 'done' && (choice === undefined || choice === 'approve');
}

/** Drops what a row of the list does not show. */
export function rowOf(entry: EntryDetail): Entry {
  const { session, seq, kind, agent, key, tool, app, decision, decider, choice, notes, contentGone } = entry;
  return {
    ...frameOf(entry),
    session,
    seq,
    kind,
    agent,
    key,
    tool,
    app,
    decision,
    decider,
    choice,
    notes,
    contentGone,
    approver: entry.approver,
    passkey: entry.passkey,
    task: entry.task,
    claim: entry.claim,
    outcome: entry.outcome,
    appName: entry.appName,
    kinds: entry.kinds,
    amount: entry.amount,
    cleaned: entry.cleaned,
    typed: entry.details.find(({ label }) => label === 'Text' || label === 'Message')?.value,
    said: entry.ruling?.message,
    message: needsCause(entry) ? entry.message : undefined,
  };
}
