import { Refusal } from '../../shared/errors';
import type { Hold } from '../../shared/session';
import { toYou } from '../../shared/you';
import type { Depth } from '../observe/capture';
import type { Observation, Observer } from '../observe/observer';
import { Queue } from '../system/queue';
import type { Journal } from './journal';

type AgentHold = Exclude<Hold, 'disconnected'>;

const WORDS: Record<AgentHold, { record: string; agent: string }> = {
  paused: { record: 'The person paused the session.', agent: 'The person has paused the session.' },
  takeover: { record: 'The person took the phone.', agent: 'The person is using the phone.' },
  denials: {
    record: 'The session paused itself after repeated denials.',
    agent: 'The session is paused after repeated denials, until the person lets it go on.',
  },
};

class LeaseLost extends Refusal {
  constructor(hold: AgentHold) {
    super('failed', `${WORDS[hold].record} Take a snapshot before going on.`);
  }
}

/** For the `catch` of a reading that can simply be taken again. */
export function unlessLeaseLost(error: unknown): undefined {
  if (!(error instanceof LeaseLost)) throw error;
}

/** The right to use the phone. Once a pause or a takeover has ended it, it stays ended, however brief that was. */
export class Lease {
  readonly #lost: AbortSignal;
  readonly #handovers: number;

  constructor(lost: AbortSignal, handovers: number) {
    this.#lost = lost;
    this.#handovers = handovers;
  }

  check(): void {
    this.#lost.throwIfAborted();
  }

  /** What was being read when the lease ended may show the person's own doing, so it is thrown away. */
  async read<T>(read: () => Promise<T>): Promise<T> {
    this.check();
    const value = await read();
    this.check();
    return value;
  }

  async observe(observer: Observer, depth: Depth, signal: AbortSignal): Promise<Observation> {
    return { ...(await this.read(() => observer.look(depth, signal))), handovers: this.#handovers };
  }
}

/** Who has the phone: one agent's step at a time, or nobody during a pause, or the person. */
export class Leases {
  hold: AgentHold | undefined;
  /** The person has used the phone from the window during this takeover. */
  atDesk = false;

  readonly #journal: Journal;
  readonly #changed: () => void;
  readonly #queue = new Queue();
  #term = new AbortController();
  /** Takeovers and pauses. During a pause, the person may well pick up the phone itself. */
  #handovers = 0;
  #wasTakenOver = false;

  constructor(journal: Journal, changed: () => void) {
    this.#journal = journal;
    this.#changed = changed;
  }

  get whyHeld(): string | undefined {
    return this.hold && WORDS[this.hold].agent;
  }

  /** Runs `work` when no other step is using the phone. During a hold, its lease has already ended. */
  use<T>(work: (lease: Lease) => Promise<T>): Promise<T> {
    return this.#queue.run(() => work(new Lease(this.#term.signal, this.#handovers)));
  }

  /** Takes the phone for the person, and runs `work` once no step is using it. */
  takeOver<T>(work: () => Promise<T>): Promise<T> {
    this.takeAtDesk();
    return this.#queue.run(work);
  }

  takeAtDesk(): void {
    this.atDesk = true;
    this.begin('takeover');
  }

  /** With no observation, it says whether there has been a takeover in this session. */
  personHadPhoneSince(observation: Observation | undefined): boolean {
    return observation ? observation.handovers !== this.#handovers : this.#wasTakenOver;
  }

  /** `said` follows the sentence in the record. */
  begin(hold: AgentHold, said = ''): void {
    if (this.hold === hold || this.hold === 'takeover') return;
    this.hold = hold;
    this.#term.abort(new LeaseLost(hold));
    this.#handovers++;
    this.#wasTakenOver ||= hold === 'takeover';
    this.#journal.happening(hold === 'takeover' ? 'takeover' : 'pause', toYou(WORDS[hold].record) + said);
    this.#changed();
  }

  /** `said` follows the sentence in the record. */
  end(said = ''): void {
    if (!this.hold) return;
    if (this.hold === 'takeover') this.#journal.happening('hand-back', `You handed the phone back.${said}`);
    else this.#journal.happening('continue', `You let the session go on.${said}`);
    this.hold = undefined;
    this.atDesk = false;
    this.#term = new AbortController();
    this.#changed();
  }
}
