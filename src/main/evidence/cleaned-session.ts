import { type Content, canonical, parseEvent } from '../audit/chain/event';
import type { CleanedEvent, Cleaner } from '../audit/cleaning/cleaner';
import { hasGaps } from '../audit/cleaning/stored-tree';
import { entryId } from '../audit/entry';
import type { NamedFile } from '../audit/files';
import type { EntryRows } from '../audit/store';
import { type Description, Omissions } from './bundle-format';

/** The parts of an event that had to change. */
export type Copies = Omit<CleanedEvent, 'isPrivate'>;

/** What a bundle of a session that was recorded without the filter leaves out, and the copies that it has instead. */
export class CleanedSession {
  /** By `seq`. */
  readonly copies = new Map<number, Copies>();
  /** The person's choices, and all that cleaning adds to them. */
  readonly described: Pick<Description, 'withheld' | 'cleaning'>;
  readonly #privatePictures = new Set<string>();
  readonly #uncheckedPictures = new Set<string>();

  constructor(cleaner: Cleaner, entries: Iterable<EntryRows>, chosen: Description['withheld']) {
    const omitted = new Omissions(chosen);
    const steps = new Set<string>();
    const screens = new Set<number>(chosen.sameScreen);
    const changed = new Set<number>();
    const pictures = new Map<number, string>();
    let recordings = 0;
    for (const rows of entries) {
      const cleaned = cleaner.clean(rows);
      const isPrivate = cleaned.some((event) => event.isPrivate);
      for (const [index, row] of rows.entries()) {
        const { content, screen } = parseEvent(row);
        const { picture, attachment } = content ?? {};
        if (picture && isPrivate) this.#privatePictures.add(picture);
        if (picture && (!screen || hasGaps(screen))) this.#uncheckedPictures.add(picture);
        if (omitted.part(row, 'content')) continue;
        if (picture && !omitted.file(row.seq, { kind: 'picture', hash: picture })) pictures.set(row.seq, picture);
        // A file may be missing only where the content that names it is withheld.
        const losesRecording = attachment?.kind === 'recording' && !chosen.pictures;
        const clean = cleaned[index] as CleanedEvent;
        const copies: Copies = {
          content: losesRecording || differs(content, clean.content) ? clean.content : undefined,
          screen: !omitted.part(row, 'screen') && screen !== clean.screen ? clean.screen : undefined,
          log: clean.log,
        };
        if (!copies.content && !copies.screen) continue;
        this.copies.set(row.seq, copies);
        changed.add(rows[0].seq);
        if (copies.content) steps.add(entryId(row.chain, rows[0].seq));
        if (copies.screen) screens.add(row.seq);
        if (losesRecording) recordings += 1;
      }
    }
    const lost = [...pictures].filter(([, hash]) => this.leavesOut({ kind: 'picture', hash }));
    const hashes = new Set(lost.map(([, hash]) => hash));
    const privatePictures = hashes.intersection(this.#privatePictures).size;
    const uncheckedPictures = hashes.size - privatePictures;
    const sameScreen = [...new Set([...screens, ...lost.map(([seq]) => seq)])];
    const cleaning = { steps: [...steps], entries: changed.size, privatePictures, uncheckedPictures, recordings };
    this.described = {
      withheld: { ...chosen, steps: [...chosen.steps, ...steps], sameScreen },
      cleaning: changed.size + hashes.size > 0 ? cleaning : undefined,
    };
  }

  /** No tree was stored for the frames of a recording. */
  leavesOut({ kind, hash }: NamedFile): boolean {
    return kind === 'recording' || this.#privatePictures.has(hash) || this.#uncheckedPictures.has(hash);
  }
}

function differs(stored: Content | undefined, cleaned: Content | undefined): boolean {
  return canonical(stored ?? {}) !== canonical(cleaned ?? {});
}
