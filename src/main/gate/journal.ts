import type { Sequel } from '../../shared/consequence';
import { messageOf } from '../../shared/errors';
import type { RunContent } from '../../shared/flow-record';
import type { Happening, Intent, Ruling } from '../../shared/record';
import type { Attachment, HappeningFacts, RecordedScreen, SessionRecord, StepRecord } from '../audit/contract';
import type { PrivacyFilter } from '../observe/filter';
import type { Observation } from '../observe/observer';
import { withoutCredentials, withoutPasswordShapes } from '../policy/privacy/entry';
import type { Screen } from '../screen/model';
import { renderWhole } from '../screen/render/text';
import { mapTexts } from '../system/map-texts';
import { joinLines, type Result } from './result';

export interface JournalEntry {
  readonly stored: Pick<StepRecord, 'hash' | 'typed'>;
  /** Throws if it cannot be written, so that an unrecorded approval approves nothing. */
  ruling(ruling: Ruling): void;
  /** Never throws: what has happened must still be told to the agent. */
  outcome(result: Result, attachment?: Attachment): void;
}

/** The session's only way into the record. Every text passes the privacy filter, and a hidden screen is left out. */
export class Journal {
  /** Why the last write failed, until one succeeds. */
  problem: string | undefined;
  /** How many actions it has recorded. */
  actions = 0;
  /** The texts that recorded actions have typed or quoted, as they were stored. */
  readonly quotations = new Set<string>();

  readonly #record: SessionRecord;
  readonly #filter: PrivacyFilter;
  readonly #changed: () => void;

  constructor(record: SessionRecord, filter: PrivacyFilter, changed: () => void) {
    this.#record = record;
    this.#filter = filter;
    this.#changed = changed;
  }

  clean(text: string): string {
    return this.#filter.forRecord(text);
  }

  /** Throws if the intent is not durable. */
  intent(intent: Intent, before?: Observation, sequelOn?: (after: Screen) => Sequel | undefined): JournalEntry {
    const { profileHash, key, tool, verdict, spend, ...worded } = intent;
    const cleaned: Intent = {
      ...this.#cleanAll(worded),
      profileHash,
      key,
      tool,
      spend: spend && { ...spend, sum: this.#cleanAll(spend.sum) },
      verdict: verdict && { ...verdict, reasons: this.#cleanAll(verdict.reasons) },
    };
    const step = this.#write(() => this.#record.intent(cleaned, this.#recordedScreen(before)));
    this.actions++;
    for (const text of [cleaned.arguments.text, ...cleaned.summary.split('"').filter((_, at) => at % 2)])
      if (typeof text === 'string') this.quotations.add(text);
    return {
      stored: step,
      ruling: ({ message, ...ruling }) =>
        this.#write(() => step.ruling({ ...ruling, message: message && withoutCredentials(this.clean(message)) })),
      outcome: ({ status, message, quoted, after, withdrawn }, attachment) => {
        // What an error quotes is from the screen as the agent may see it.
        const isStorable = status !== 'done' && !after?.storesLess;
        const said = joinLines(message, isStorable && quoted);
        const outcome = {
          status: status === 'pending' ? 'unknown' : status,
          message: this.clean(said),
          withdrawn,
          sequel: status === 'done' && after && !after.hidden ? sequelOn?.(after.stored.screen) : undefined,
        } as const;
        this.#attempt(() => step.outcome(outcome, this.#recordedScreen(after), attachment));
      },
    };
  }

  /** Returns whether it was written. Pause, Stop and the person's own input must work even when it was not. */
  happening(kind: Happening, text: string, facts: HappeningFacts = {}): boolean {
    const claim = this.#cleanAll(facts.claim && withoutPasswordShapes(facts.claim, '…'));
    const flow = facts.flow && this.#cleanFlow(facts.flow);
    return this.#attempt(() => this.#record.happening(kind, this.clean(text), { ...facts, claim, flow }));
  }

  attach(text: string, attachment: Attachment): string {
    return this.#write(() => this.#record.attach(text, attachment));
  }

  end(reason: string): void {
    this.#attempt(() => this.#record.end(reason));
  }

  #recordedScreen(observation: Observation | undefined): RecordedScreen | undefined {
    if (!observation || observation.hidden) return undefined;
    const { screen, picture } = observation.stored;
    return { jpeg: picture?.jpeg, text: screen.elements.length > 0 ? renderWhole(screen) : undefined };
  }

  /** Hashes, versions and a CI run's number would be taken for tokens or codes, and a step's state must stay a state. */
  #cleanFlow(flow: RunContent): RunContent {
    return {
      ...flow,
      ...this.#cleanAll({ name: flow.name, problem: flow.problem }),
      ...mapTexts({ apps: flow.apps, ci: flow.ci }, (text) => this.#filter.hideSecrets(text)),
      files: flow.files.map(({ hash, ...file }) => ({ ...this.#cleanAll(file), hash })),
      steps: flow.steps?.map((step) => ({ ...step, text: this.clean(step.text), file: this.clean(step.file) })),
    };
  }

  #cleanAll<T>(value: T): T {
    return mapTexts(value, (text) => this.clean(text));
  }

  #write<T>(write: () => T): T {
    try {
      const written = write();
      this.#setProblem(undefined);
      return written;
    } catch (error) {
      this.#setProblem(messageOf(error));
      throw error;
    }
  }

  #attempt(write: () => void): boolean {
    try {
      this.#write(write);
      return true;
    } catch {
      return false;
    }
  }

  #setProblem(problem: string | undefined): void {
    if (problem === this.problem) return;
    this.problem = problem;
    this.#changed();
  }
}
