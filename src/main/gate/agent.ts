import type { AgentTag } from '../../shared/agent-label';
import type { Refusal } from '../../shared/errors';
import { Briefing } from '../notes/briefing';
import type { LoadedProfile } from '../policy/profiles/profile-store';
import type { Screen } from '../screen/model';
import type { Aim, Ticket } from './ticket';

const REMEMBERED_TICKETS = 32;

/** What a key that was shown stands for. */
export interface AgentKey {
  preview: string;
  name: string;
  /** The ids of the only devices that it may use. */
  devices?: string[];
  /** Reads the profile that it may never exceed. Throws if that is missing or broken. */
  ceiling?(): LoadedProfile;
}

/** One MCP client in one session. A client that is moved gets a new one, so that it takes nothing along. */
export class Agent {
  readonly name: string;
  readonly key: AgentKey | undefined;
  /** The screen that its refs come from, and that changes are told against. */
  lastSeen: Screen | undefined;
  /** The screen in the last reply that reached it. */
  aim: Aim;
  readonly briefing = new Briefing();

  readonly #tickets = new Map<string, Ticket>();

  constructor(declaredName: string, key?: AgentKey) {
    this.name = key?.name ?? declaredName;
    this.key = key;
  }

  /** The same after a reconnect. No name can equal a key's. */
  get identity(): string {
    return this.key ? `key ${this.key.preview}` : `name ${this.name}`;
  }

  get tag(): AgentTag {
    return { agent: this.name, key: this.key?.preview };
  }

  ticket(id: string): Ticket | undefined {
    return this.#tickets.get(id);
  }

  openTickets(): Ticket[] {
    return [...this.#tickets.values()].filter((ticket) => !ticket.result);
  }

  keep(ticket: Ticket): void {
    this.#tickets.set(ticket.id, ticket);
    if (this.#tickets.size <= REMEMBERED_TICKETS) return;
    const finished = [...this.#tickets.values()].filter((old) => old.result);
    const forgotten = finished.find((old) => old.delivered) ?? finished[0];
    if (forgotten) this.#tickets.delete(forgotten.id);
  }

  voidTickets(why: Refusal): void {
    for (const ticket of this.openTickets()) ticket.void(why);
  }
}
