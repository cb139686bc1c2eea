import { deflateRawSync } from 'node:zlib';
import { PlainError } from '../../shared/errors';
import type { BundleFacts, EntryDetail } from '../../shared/timeline';
import { parseEvent, SALT_LENGTH, sha256, unsalted } from '../audit/chain/event';
import { buildEntry } from '../audit/entry';
import { filesNamedBy, type NamedFile, readIntact } from '../audit/files';
import type { EntryRows, EventRow, Store } from '../audit/store';
import type { BagFile } from './bag-writer';
import { type Description, LIMITS, Omissions, PATHS, payloadPath, treePath } from './bundle-format';
import { reportPieces } from './report';

/** A shorter text is outweighed by what each event adds to the archive, however well it compresses. */
const LONG_TEXT = 20_000;

function isRepetitive(text: string): boolean {
  return text.length > LONG_TEXT && deflateRawSync(text).length * LIMITS.ratio < Buffer.byteLength(text);
}

/** A session's events as one bundle shows them. Nothing reaches the bundle but through `#shown`. */
export class Payload {
  readonly #omissions: Omissions;

  constructor(
    readonly store: Store,
    readonly description: Description,
    readonly facts: Omit<BundleFacts, 'files'>,
    /** The `seq` of the latest erasure. Content before it is left out even if the erasure is still under way. */
    readonly erased: number,
  ) {
    this.#omissions = new Omissions(description.withheld);
  }

  #shown(row: EventRow): EventRow {
    const part = (name: 'content' | 'screen'): string | null =>
      row.seq < this.erased || this.#omissions.part(row, name) ? null : row[name];
    return { ...row, content: part('content'), screen: part('screen'), serial: null };
  }

  #events(): Iterable<EventRow> {
    return this.store.events(this.description.session).map((row) => this.#shown(row));
  }

  *#entries(): Generator<EntryDetail> {
    for (const rows of this.store.entries(this.description.session)) {
      yield buildEntry(rows.map((row) => this.#shown(row)) as EntryRows, !this.description.live);
    }
  }

  *#lines(): Generator<string> {
    for (const { link, content, screen } of this.#events()) {
      const salts = JSON.stringify({ content: content?.slice(0, SALT_LENGTH), screen: screen?.slice(0, SALT_LENGTH) });
      const shown = content === null ? '' : `"content":${unsalted(content)},`;
      yield `{"link":${link},"hash":"${sha256(link)}",${shown}"salts":${salts}}\n`;
    }
  }

  #read(file: NamedFile): Buffer {
    const found = readIntact(this.store.home, this.description.session, file);
    if (typeof found === 'string') throw new PlainError(`The ${file.kind} ${file.hash} went during the export.`);
    return found;
  }

  #tree({ seq, screen }: EventRow): BagFile {
    const body = (): string[] => [unsalted(this.store.event(this.description.session, seq)?.screen ?? '')];
    return { path: treePath(seq), body, repetitive: isRepetitive(screen ?? '') };
  }

  #named(file: NamedFile): BagFile {
    return { path: `data/${payloadPath(file)}`, body: () => [this.#read(file)] };
  }

  files(): BagFile[] {
    const files = new Map<string, BagFile>();
    const add = (file: BagFile): void => void files.set(file.path, file);
    const hasFile = (file: NamedFile): boolean => files.has(`data/${payloadPath(file)}`);
    add({ path: PATHS.description, body: () => [`${JSON.stringify(this.description, null, 2)}\n`] });
    add({ path: PATHS.events, body: () => this.#lines() });
    add({ path: PATHS.report, body: () => reportPieces(this.facts, () => this.#entries(), hasFile) });
    for (const row of this.#events()) {
      const { content } = parseEvent(row);
      const profile = content?.profile;
      if (profile)
        add({ path: row.seq === 1 ? PATHS.profile : `data/profiles/${row.seq}.json`, body: () => [profile] });
      if (row.screen !== null) add(this.#tree(row));
      for (const file of filesNamedBy(content)) if (!this.#omissions.file(row.seq, file)) add(this.#named(file));
    }
    return [...files.values()];
  }
}
