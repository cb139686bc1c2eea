import { randomBytes } from 'node:crypto';
import type { Happening, Intent, Outcome, Ruling } from '../../../shared/record';
import { mapTexts } from '../../system/map-texts';
import {
  type Attachment,
  type HappeningFacts,
  RecordError,
  type RecordedProfile,
  type RecordedScreen,
  type SessionRecord,
  type SessionStart,
  type StepRecord,
} from '../contract';
import { createSessionFolder, filePath, keepFile } from '../files';
import type { Chains, NewEvent } from './chains';
import { closeSession } from './closing';
import { type Content, parseEvent, type StoredEvent, sha256 } from './event';
import { installPathHider } from './folders';
import { removeLock, takeLock } from './locks';
import { maskSerial, Sanitizer } from './sanitizer';

/** Runs one write, turns its failure into a RecordError, and announces its success. */
export type Guard = <Result>(work: () => Result) => Result;

function newSessionId(): string {
  const [day, time] = new Date().toISOString().replace(/[-:]/g, '').split(/[T.]/);
  return `${day}-${time}-${randomBytes(3).toString('hex')}`;
}

export class SessionWriter implements SessionRecord {
  readonly id = newSessionId();
  readonly #chains: Chains;
  readonly #guard: Guard;
  readonly #home: string;
  readonly #sanitizer: Sanitizer;
  /** The hash of each profile as it is stored, by the hash of the profile in force. */
  readonly #profileHashes = new Map<string, string>();
  /** Held from before the first event until after the last: it is what shows the session to be alive. */
  #unlock: (() => void) | undefined;
  /** Saves hashing a picture twice: one step's "after" is usually the next step's "before". */
  #lastPicture: { jpeg: Buffer; hash: string } | undefined;

  constructor(chains: Chains, guard: Guard, { device, hardwareId = '', profile, mode, filtered }: SessionStart) {
    this.#chains = chains;
    this.#guard = guard;
    this.#home = chains.store.home;
    this.#sanitizer = new Sanitizer(this.#home, [device.id, hardwareId]);
    const { json, ...named } = this.#stored(profile);
    this.#unlock = takeLock(this.#home, this.id);
    const { model, platform, detail, simulated } = device;
    const shown = { model, platform, detail, simulated, serial: maskSerial(device.id) };
    try {
      this.#append({
        meta: { kind: 'start', mode, device: shown, profile: named, filtered },
        content: { profile: json },
        serial: device.id.toWellFormed(),
      });
      // Only now, because a folder whose session is not in the database counts as a loss.
      createSessionFolder(this.#home, this.id);
    } catch (error) {
      this.#release();
      throw error;
    }
  }

  get ended(): boolean {
    return this.#unlock === undefined;
  }

  intent(
    { agent, key, task, tool, asks, profileHash, verdict, summary, ...rest }: Intent,
    before?: RecordedScreen,
  ): StepRecord {
    const hidePath = installPathHider(tool, rest.arguments);
    const step = this.#guard(() => {
      this.#requireOpen();
      const { decision, effect, grant, kinds, reasons } = verdict ?? {};
      const storedHash = this.#profileHashes.get(profileHash) ?? profileHash;
      return this.#append({
        meta: { kind: 'intent', agent, key, task, tool, asks, profileHash: storedHash, decision, effect, grant },
        content: {
          ...mapTexts({ ...rest, text: summary, kinds, reasons }, hidePath),
          picture: this.#keepPicture(before),
        },
        screen: before?.text,
      });
    });
    const stored = (): StoredEvent => this.#chains.store.event(this.id, step) as StoredEvent;
    return {
      get hash() {
        return sha256(stored().link);
      },
      get typed() {
        return parseEvent(stored()).content?.arguments?.text;
      },
      ruling: ({ message, ...ruling }) => this.#ruling(step, { ...ruling, message: message && hidePath(message) }),
      outcome: (outcome, after, attachment) => this.#outcome(step, mapTexts(outcome, hidePath), after, attachment),
    };
  }

  #ruling(step: number, { choice, by, message, approver, salt }: Ruling): void {
    this.#guard(() => {
      // The end has already recorded that this step never ran.
      if (choice === 'approve') this.#requireOpen();
      const content = message || salt ? { text: message, salt } : undefined;
      this.#append({ meta: { kind: 'ruling', choice, by }, step, content }, approver);
    });
  }

  /** An action that was under way at the end may still report back. Its outcome then replaces `unknown`. */
  #outcome(step: number, { status, message, ...rest }: Outcome, after?: RecordedScreen, attachment?: Attachment): void {
    this.#guard(() => {
      const picture = this.#keepPicture(after);
      const content = { ...rest, text: message, picture, attachment: attachment && this.#keepAttachment(attachment) };
      this.#append({ meta: { kind: 'outcome', status }, step, content, screen: after?.text });
    });
  }

  happening(what: Happening, text: string, facts: HappeningFacts = {}): void {
    const { agent, key, task, outcome, claim, run, flow, answer } = facts;
    const profile = facts.profile && this.#stored(facts.profile);
    this.#guard(() =>
      this.#append(
        {
          meta: {
            kind: 'happening',
            what,
            agent,
            key,
            task,
            outcome,
            run,
            choice: answer?.choice,
            profile: profile && { name: profile.name, hash: profile.hash },
          },
          content: { text, claim, flow, profile: profile?.json, app: answer?.app, salt: answer?.salt },
        },
        answer?.approver,
      ),
    );
  }

  attach(text: string, attachment: Attachment): string {
    return this.#guard(() => {
      const kept = this.#keepAttachment(attachment);
      this.#append({ meta: { kind: 'attachment' }, content: { text, attachment: kept } });
      return filePath(this.#home, this.id, kept);
    });
  }

  end(reason: string): void {
    if (this.ended) return;
    this.#guard(() => {
      try {
        this.#chains.store.write(() => closeSession(this.#chains, this.id, this.#sanitizer.text(reason), false));
      } finally {
        // If the end could not be written, the session now reads as interrupted, and the next start closes it.
        this.#release();
      }
    });
  }

  #stored(profile: RecordedProfile): RecordedProfile {
    const stored = this.#sanitizer.profile(profile, this.#chains.signer);
    this.#profileHashes.set(profile.hash, stored.hash);
    return stored;
  }

  #requireOpen(): void {
    if (this.ended) throw new RecordError('The session has ended, so no more actions can be recorded in it.');
  }

  #release(): void {
    this.#unlock?.();
    this.#unlock = undefined;
    this.#lastPicture = undefined;
    removeLock(this.#home, this.id);
  }

  /** An approver is written as it was signed. */
  #append({ meta, step, content, screen, serial }: NewEvent, approver?: Ruling['approver']): number {
    const event = { ...this.#sanitizer.value({ meta, content, screen }), step, serial };
    if (approver) Object.assign(event.meta, { approver });
    return this.#chains.store.write(() => this.#chains.append(this.id, event));
  }

  /** A file reaches the disk before the event that names it. */
  #keepPicture(screen?: RecordedScreen): string | undefined {
    const jpeg = screen?.jpeg;
    if (!jpeg) return undefined;
    const known = this.#lastPicture?.jpeg.equals(jpeg) ? this.#lastPicture.hash : undefined;
    this.#lastPicture = { jpeg, hash: keepFile(this.#home, this.id, 'picture', jpeg, known) };
    return this.#lastPicture.hash;
  }

  #keepAttachment({ kind, data }: Attachment): NonNullable<Content['attachment']> {
    const kept = kind === 'log' ? Buffer.from(this.#sanitizer.text(data.toString())) : data;
    return { kind, hash: keepFile(this.#home, this.id, kind, kept), bytes: kept.length };
  }
}
