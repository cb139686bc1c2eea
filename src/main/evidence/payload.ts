import { deflateRawSync } from 'node:zlib';
import { PlainError } from '../../shared/errors';
import type { RecordedRun } from '../../shared/flow-record';
import type { BundleFacts, EntryDetail } from '../../shared/timeline';
import { type ChainEvent, canonical, parseEvent, SALT_LENGTH, sha256, unsalted } from '../audit/chain/event';
import { entryOf } from '../audit/entry';
import { filesNamedBy, type NamedFile, readIntact } from '../audit/files';
import type { EventRow, Store } from '../audit/store';
import type { BagFile } from './bag-writer';
import { type Description, LIMITS, type Omissions, PATHS, payloadPath, profilePath, treePath } from './bundle-format';
import type { CleanedSession, Copies } from './cleaned-session';
import { reportPieces } from './report';
import { addRun } from './verdict';

/** A shorter text is outweighed by what each event adds to the archive, however well it compresses. */
const LONG_TEXT = 20_000;

function isRepetitive(text: string): boolean {
  return text.length > LONG_TEXT && deflateRawSync(text).length * LIMITS.ratio < Buffer.byteLength(text);
}

/** An event's row with only the parts that the chain vouches for, and the cleaned copies of others. */
type Shown = EventRow & { copies?: Copies };

function eventOf(row: Shown): ChainEvent {
  const { link, content, screen } = parseEvent(row);
  const { copies } = row;
  return { link, content: copies?.content ?? content, screen: copies?.screen ?? screen, cleaned: copies && true };
}

/** A session's events as one bundle shows them. Nothing reaches the bundle but through `#shown`. */
export class Payload {
  constructor(
    readonly store: Store,
    readonly description: Description,
    readonly facts: Omit<BundleFacts, 'files'>,
    /** The `seq` of the latest erasure. Content before it is left out even if the erasure is still under way. */
    readonly erased: number,
    /** What the person chose to leave out. */
    readonly omissions: Omissions,
    readonly cleaned: CleanedSession | undefined,
  ) {
    const flows: RecordedRun[] = [];
    const sql = `SELECT * FROM events WHERE chain = ? AND link ->> '$.meta.run' IS NOT NULL ORDER BY seq`;
    for (const row of store.sql<EventRow>(sql).all(description.session)) addRun(flows, eventOf(this.#shown(row)));
    if (flows.length > 0) this.facts = { ...facts, flows };
  }

  #shown(row: EventRow): Shown {
    const copies = this.cleaned?.copies.get(row.seq);
    const part = (name: 'content' | 'screen'): string | null =>
      row.seq < this.erased || this.omissions.part(row, name) || copies?.[name] ? null : row[name];
    return { ...row, content: part('content'), screen: part('screen'), serial: null, copies };
  }

  #events(): Iterable<Shown> {
    return this.store.events(this.description.session).map((row) => this.#shown(row));
  }

  *entries(): Generator<EntryDetail> {
    for (const rows of this.store.entries(this.description.session)) {
      const events = rows.map((row) => eventOf(this.#shown(row)));
      yield entryOf(events as [ChainEvent, ...ChainEvent[]], !this.description.live);
    }
  }

  *#lines(): Generator<string> {
    for (const { link, content, screen, copies } of this.#events()) {
      const salts = JSON.stringify({ content: content?.slice(0, SALT_LENGTH), screen: screen?.slice(0, SALT_LENGTH) });
      const shown = content === null ? '' : `"content":${unsalted(content)},`;
      const cleaned = copies
        ? `"cleaned":${canonical({ content: copies.content, screen: copies.screen && true })},`
        : '';
      yield `{"link":${link},"hash":"${sha256(link)}",${shown}${cleaned}"salts":${salts}}\n`;
    }
  }

  #read(file: NamedFile): Buffer {
    const found = readIntact(this.store.home, this.description.session, file);
    if (typeof found === 'string') throw new PlainError(`The ${file.kind} ${file.hash} went during the export.`);
    return found;
  }

  #tree({ seq, screen, copies }: Shown): BagFile {
    const copy = copies?.screen;
    const body = (): string[] => [copy ?? unsalted(this.store.event(this.description.session, seq)?.screen ?? '')];
    return { path: treePath(seq, copy !== undefined), body, repetitive: isRepetitive(copy ?? screen ?? '') };
  }

  #named(file: NamedFile, cleanedLog: string | undefined): BagFile {
    return { path: `data/${payloadPath(file)}`, body: () => [(file.kind === 'log' && cleanedLog) || this.#read(file)] };
  }

  /** Nothing if a bundle would leave it out. */
  picture(file: NamedFile): Buffer | undefined {
    return this.cleaned?.leavesOut(file) ? undefined : this.#read(file);
  }

  files(): BagFile[] {
    const files = new Map<string, BagFile>();
    const add = (file: BagFile): void => void files.set(file.path, file);
    const hasFile = (file: NamedFile): boolean => files.has(`data/${payloadPath(file)}`);
    add({ path: PATHS.description, body: () => [`${JSON.stringify(this.description, null, 2)}\n`] });
    add({ path: PATHS.events, body: () => this.#lines() });
    add({ path: PATHS.report, body: () => reportPieces(this.facts, this.entries(), hasFile) });
    for (const row of this.#events()) {
      const { seq, copies } = row;
      const { content, screen } = eventOf(row);
      const profile = content?.profile;
      if (profile) add({ path: profilePath(seq, copies?.content !== undefined), body: () => [profile] });
      if (screen !== undefined) add(this.#tree(row));
      for (const file of filesNamedBy(content)) {
        if (!this.omissions.file(seq, file) && !this.cleaned?.leavesOut(file)) add(this.#named(file, copies?.log));
      }
    }
    return [...files.values()];
  }
}
