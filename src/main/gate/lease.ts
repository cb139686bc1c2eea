import type { Hold } from '../../shared/session';
import type { Journal } from './journal';

const DENIALS_IN_A_ROW = { person: 3, profile: 10 };

type Denier = keyof typeof DENIALS_IN_A_ROW;
type AgentHold = Exclude<Hold, 'disconnected'>;

const WORDS: Record<AgentHold, { record: string; agent: string }> = {
  paused: { record: 'The person paused the session.', agent: 'The person has paused the session.' },
  takeover: { record: 'The person took the phone.', agent: 'The person is using the phone.' },
  denials: {
    record: 'The session paused itself after repeated denials.',
    agent: 'The session is paused after repeated denials, until the person lets it go on.',
  },
};

/** Whether agents may go on. While the person has the phone, agents see nothing and nothing of the screen is kept. */
export class Holds {
  current: AgentHold | undefined;
  /** Counts holds, so that one which came and went during a slow read is still noticed. */
  begun = 0;
  takeovers = 0;

  readonly #journal: Journal;
  readonly #changed: () => void;
  readonly #denials = { person: 0, profile: 0 };

  constructor(journal: Journal, changed: () => void) {
    this.#journal = journal;
    this.#changed = changed;
  }

  get explanation(): string | undefined {
    return this.current && WORDS[this.current].agent;
  }

  begin(hold: AgentHold): void {
    if (this.current === hold || this.current === 'takeover') return;
    this.current = hold;
    this.begun++;
    if (hold === 'takeover') this.takeovers++;
    this.#journal.happening(hold === 'takeover' ? 'takeover' : 'pause', WORDS[hold].record);
    this.#changed();
  }

  end(): void {
    if (!this.current) return;
    if (this.current === 'takeover') this.#journal.happening('hand-back', 'The person handed the phone back.');
    else this.#journal.happening('continue', 'The person let the session go on.');
    if (this.current === 'denials') this.forgive('person', 'profile');
    this.current = undefined;
    this.#changed();
  }

  countDenial(by: Denier): void {
    if (++this.#denials[by] >= DENIALS_IN_A_ROW[by] && !this.current) this.begin('denials');
  }

  /** Only the person ends a run of their own denials, or an agent could nag for ever with a tap between the cards. */
  forgive(...deniers: Denier[]): void {
    for (const by of deniers) this.#denials[by] = 0;
  }
}
