import type { Fact } from '../../../shared/session';
import type { EntryDetail } from '../../../shared/timeline';
import { findPrivate, type Span } from '../../policy/privacy/find';
import { findSecrets } from '../../policy/privacy/spellings';
import { mapTexts } from '../../system/map-texts';
import { type ChainEvent, type Content, parseEvent, sha256 } from '../chain/event';
import { FOLDER, Folders, installPathHider } from '../chain/folders';
import { entryOf } from '../entry';
import { readIntact } from '../files';
import { leaves } from '../search/matching';
import type { EntryRows, Store } from '../store';
import { rewriteTree, textsOfTree } from './stored-tree';

const HIDDEN = '[redacted]';
/** What was stored in place of a private value. The value itself is not known any more. */
const MARK = /\[(?:redacted|secret|not stored)\]/;
/** A shorter value turns up in ordinary text, and a longer one is known by its shape wherever it stands. */
const VALUE_LENGTH = { least: 4, most: 200 };
const LIKE_A_CODE = /\b(?:\d{3}[ -]\d{3}|\d{4,8}|(?=[A-Z]*\d)[A-Z\d]{5,8})\b/g;
/** The home folder may have moved since. */
const RECORDING_FOLDER = /(?<=It is part of the record, at ).+?(?=[\\/]sessions[\\/])/g;

function hideSpans(text: string, spans: Span[]): string {
  const starts = [0, ...spans.map(({ end }) => end)];
  return starts.map((start, index) => text.slice(start, spans[index]?.start)).join(HIDDEN);
}

/** A caption in one text may speak of a value in the next. */
function hideAcross(texts: string[]): string[] {
  const findings = Map.groupBy(findPrivate(texts), ({ text }) => text);
  return texts.map((text, index) => hideSpans(text, findings.get(index) ?? []));
}

function hideInFacts(facts: Fact[]): Fact[] {
  return hideAcross(facts.map(({ value }) => value)).map((value, index) => {
    const label = facts[index]?.label ?? '';
    return { label, value: hideAcross([label, value])[1] ?? HIDDEN };
  });
}

/** An event's parts, cleaned. `log` is the text of the log that `content` now names, if that had to change. */
export interface CleanedEvent {
  content?: Content;
  screen?: string;
  log?: string;
  /** Whether it has or had something private. A folder of this computer does not count, since no phone shows it. */
  isPrivate: boolean;
}

/**
 * Cleans copies of the events of a session that was recorded without the filter. It reads the whole session first, so
 * that a value which is known to be private in one place is hidden in every other.
 */
export class Cleaner {
  readonly #store: Store;
  readonly #folders: Folders;
  readonly #values: string[];

  /** Returns nothing for a session that was filtered as it was recorded. `tick` may throw to stop it. */
  static of(store: Store, session: string, tick: () => void): Cleaner | undefined {
    const first = store.event(session, 1);
    const meta = first && parseEvent(first).link.meta;
    return meta?.kind === 'start' && meta.filtered ? undefined : new Cleaner(store, session, tick);
  }

  private constructor(store: Store, session: string, tick: () => void) {
    this.#store = store;
    this.#folders = new Folders(store.home);
    const values = new Set<string>();
    let hidSomething = false;
    for (const row of store.events(session)) {
      tick();
      const event = parseEvent(row);
      const { profile, arguments: given } = event.content ?? {};
      if (profile) this.#folders.hideInProfile(profile);
      for (const value of this.#valuesIn(event)) values.add(value);
      hidSomething ||= MARK.test(`${row.screen}${row.content}`);
      // The agent saw what the record hid, so what it then typed may be that very code.
      if (hidSomething && typeof given?.text === 'string')
        for (const code of given.text.match(LIKE_A_CODE) ?? []) values.add(code);
    }
    this.#values = [...values].filter(({ length }) => length >= VALUE_LENGTH.least && length <= VALUE_LENGTH.most);
  }

  *#valuesIn(event: ChainEvent): Generator<string> {
    const { content: { profile: _, ...content } = {}, screen = '' } = event;
    const pages = [textsOfTree(screen).map(({ text }) => text), [screen]];
    for (const text of leaves(content)) if (typeof text === 'string') pages.push([text]);
    const typed = content.arguments?.text;
    if (typeof typed === 'string') pages.push([content.target?.label ?? '', typed]);
    const log = [this.#logOf(event) ?? ''];
    for (const page of [...pages, log]) {
      const values: string[] = [];
      for (const { text, start, end, kind, continues } of findPrivate(page)) {
        // A log can hold thousands of tokens, and each is found again by its shape.
        if (page === log && kind === 'token') continue;
        values.push((continues ? (values.pop() ?? '') : '') + page[text]?.slice(start, end));
      }
      yield* values;
    }
  }

  #logOf({ link, content }: ChainEvent): string | undefined {
    if (content?.attachment?.kind !== 'log') return undefined;
    const found = readIntact(this.#store.home, link.chain, content.attachment);
    return typeof found === 'string' ? undefined : found.toString();
  }

  #hidePrivate(text: string): string {
    const redacted = hideSpans(text, findPrivate([text]));
    return hideSpans(redacted, findSecrets(redacted, this.#values));
  }

  #hideInContent({ details, card, ...rest }: Content): Content {
    const content: Content = {
      ...rest,
      details: details && hideInFacts(details),
      card: card && { ...card, binds: hideInFacts(card.binds) },
    };
    const typed = rest.arguments?.text;
    // What was typed into a field such as CVV can be too short to look for in other steps.
    const isShortValue =
      typeof typed === 'string' &&
      typed.length < VALUE_LENGTH.least &&
      findPrivate([rest.target?.label ?? '', typed]).some(({ text }) => text === 1);
    return mapTexts(content, (text) => this.#hidePrivate(isShortValue ? text.replaceAll(typed, HIDDEN) : text));
  }

  /** The entry as a CSV file shows it. */
  entry(rows: EntryRows, abandoned: boolean): EntryDetail {
    const cleaned = this.clean(rows);
    const events = rows.map((row, index) => ({ link: JSON.parse(row.link), ...cleaned[index] }));
    return entryOf(events as [ChainEvent, ...ChainEvent[]], abandoned);
  }

  /** The events of one entry, in order. */
  clean(rows: EntryRows): CleanedEvent[] {
    const events = rows.map(parseEvent);
    const { link, content } = events[0] as ChainEvent;
    const hidePath = installPathHider(link.meta.kind === 'intent' ? link.meta.tool : '', content?.arguments);
    const hideFolders = (text: string): string => this.#folders.hide(hidePath(text).replace(RECORDING_FOLDER, FOLDER));
    return events.map((event) => this.#cleanEvent(event, hideFolders));
  }

  #cleanEvent(event: ChainEvent, hideFolders: (text: string) => string): CleanedEvent {
    const { picture, attachment, profile, ...worded } = event.content ?? {};
    const tree = event.screen && this.#hidePrivate(rewriteTree(event.screen, hideAcross));
    const words = this.#hideInContent(worded);
    const storedLog = this.#logOf(event);
    const cleanLog = storedLog && hideFolders(this.#hidePrivate(storedLog));
    const log = cleanLog === storedLog ? undefined : cleanLog;
    const content = event.content && {
      ...mapTexts(words, hideFolders),
      picture,
      attachment: log ? { kind: 'log' as const, hash: sha256(log), bytes: Buffer.byteLength(log) } : attachment,
      profile: profile && hideFolders(this.#folders.hideInProfile(profile)),
    };
    return { content, screen: tree && hideFolders(tree), log, isPrivate: MARK.test(`${tree}${JSON.stringify(words)}`) };
  }
}
