import { fold } from '../../shared/fold';
import type { SecretTerms } from '../policy/action';
import { simplify } from '../policy/privacy/cues';
import type { PrivateKind } from '../policy/privacy/find';
import { hidePairingLinks, holdsPairingLink } from '../policy/privacy/pairing-links';
import { findSecrets } from '../policy/privacy/spellings';
import { codeMarker, HIDDEN, handleFor, REDACTED } from '../screen/mask';
import { keepNewest } from '../system/keep-newest';

/** Anything shorter turns up in ordinary text, where hiding it would give it away. */
export const SHORTEST_SECRET = 4;
/** A group of a card number, or a short word, means something only beside the rest. */
const SHORTEST_FOUND = 6;
/** A longer value, such as an access token, is known by its start and hidden to the end of that word. */
const LONGEST_FOUND = 200;
const MOST_FOUND = 256;
/** This many boxes of one character that begin a value are what is left of it after a Delete. */
const TELLING_BOXES = 3;

export interface Secret extends SecretTerms {
  value: string;
}

/** Where a session finds the secrets that it may type and must hide. */
export interface SecretSource {
  /** Awaited before a session starts, so that `secrets` can answer at once. */
  open?(): Promise<void>;
  secrets(): Secret[];
}

/** Who a text is for. An agent whose profile allows `private` is `trusted`, and only secrets are kept from it. */
export type Reader = 'trusted' | 'agent' | 'record';

interface Found {
  marker: string;
  /** The agent typed it, and so has it already. */
  typed?: boolean;
  code?: Secret;
}

/** Without what an app may put between characters, unless there is nothing else. */
function bare(text: string): string {
  return fold(text).replace(/[\s,-]/g, '') || text.trim();
}

function keyOf(value: string): string {
  return bare(value).slice(0, LONGEST_FOUND);
}

/** A code of digits is entered in ASCII, and without the gaps that make it easy to read. */
function asTyped(code: string): string {
  return /\p{L}/u.test(code) ? code : simplify(code).replace(/\D/g, '');
}

/** The private values that one session has met. Each is known again wherever it turns up later, with no caption. */
export class KnownValues {
  /** Rises whenever one is added. */
  version = 0;

  readonly #source: SecretSource;
  /** Only grows: a secret that is removed from the vault may still be on the screen. */
  #secrets: string[] = [];
  readonly #found = new Map<string, Found>();
  #pattern: RegExp | undefined;
  #codesIssued = 0;

  constructor(source: SecretSource) {
    this.#source = source;
  }

  /** Takes in what has been added to the vault. */
  refresh(): void {
    for (const { value } of this.#source.secrets()) this.addSecret(value);
  }

  /** The stored secrets, and the one-time codes under their handles. */
  typeable(): Secret[] {
    return [...this.#source.secrets(), ...[...this.#found.values()].flatMap(({ code }) => code ?? [])];
  }

  addSecret(value: string): void {
    if (value.length < SHORTEST_SECRET || this.#secrets.includes(value)) return;
    this.#secrets = [...this.#secrets, value];
    this.version++;
  }

  addTyped(value: string): void {
    if (value.length >= SHORTEST_SECRET && !this.#found.has(keyOf(value)))
      this.#add(value, { marker: REDACTED, typed: true });
  }

  /** Gives the marker that stands in its place. A code keeps its first handle, and where it was first seen. */
  addFound(value: string, kind: PrivateKind, from: NonNullable<SecretTerms['from']>): string {
    const known = this.#found.get(keyOf(value));
    if (known && !known.typed) return known.marker;
    if (kind !== 'code') {
      const isWord = kind === 'recovery-phrase' && !value.includes(' ');
      if (value.length >= SHORTEST_FOUND && !isWord) this.#add(value, { marker: REDACTED });
      return REDACTED;
    }
    const name = handleFor(++this.#codesIssued);
    const code = { name, value: asTyped(value), apps: ['*'], anyField: true, from };
    this.#add(value, { marker: codeMarker(name), code });
    return codeMarker(name);
  }

  holdsSecret(text: string): boolean {
    return holdsPairingLink(text) || (this.#secrets.length > 0 && findSecrets(text, this.#secrets).length > 0);
  }

  hideSecrets(whole: string): string {
    const text = hidePairingLinks(whole);
    if (this.#secrets.length === 0) return text;
    return findSecrets(text, this.#secrets).reduceRight(
      (rest, { start, end }) => rest.slice(0, start) + HIDDEN + rest.slice(end),
      text,
    );
  }

  hideFound(text: string, reader: Reader): string {
    if (reader === 'trusted' || this.#found.size === 0) return text;
    this.#pattern ??= patternFor([...this.#found.keys()]);
    return text.replace(this.#pattern, (match) => this.#markerOf(keyOf(match), reader) ?? match);
  }

  /** For each text, the marker of the value that it spells together with its neighbours, as the boxes of a PIN do. */
  piecesIn(texts: string[], reader: Reader): (string | undefined)[] {
    const found = [...this.#found.keys()].map((value) => [value, this.#markerOf(value, reader)]);
    const values = [...this.#secrets.map((value) => [bare(value), HIDDEN]), ...(reader === 'trusted' ? [] : found)];
    const pieces = values.length > 0 ? texts.map(bare) : [];
    const markers: (string | undefined)[] = [];
    for (const [value = '', marker] of values.filter(([, marker]) => marker)) {
      pieces.forEach((piece, first) => {
        if (piece === '' || !value.startsWith(piece)) return;
        let [spelled, end] = [piece, first + 1];
        while (end < pieces.length && spelled !== value && value.startsWith(spelled + pieces[end]))
          spelled += pieces[end++];
        const isInBoxes = end - first >= TELLING_BOXES && end - first === spelled.length;
        if (isInBoxes || (spelled === value && end > first + 1))
          for (let at = first; at < end; at++) markers[at] = marker;
      });
    }
    return markers;
  }

  #markerOf(value: string, reader: Reader): string | undefined {
    const found = this.#found.get(value);
    return found?.typed && reader !== 'record' ? undefined : found?.marker;
  }

  #add(value: string, found: Found): void {
    keepNewest(this.#found, keyOf(value), found, MOST_FOUND);
    this.#pattern = undefined;
    this.version++;
  }
}

/** Matches each value as a whole word, however it is spaced, so that a code is not found inside an order number or a price. */
function patternFor(values: string[]): RegExp {
  const spaced = values
    .toSorted((a, b) => b.length - a.length)
    .map((value) => {
      const start = [...value].map((character) => RegExp.escape(character)).join('[\\s-]?');
      return value.length < LONGEST_FOUND ? start : `${start}[^\\s"]*`;
    });
  return new RegExp(`(?<![\\p{sc=Latin}\\p{N}\\p{Sc}])(?:${spaced.join('|')})(?![\\p{sc=Latin}\\p{N}])`, 'giu');
}
