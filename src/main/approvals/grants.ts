import { randomUUID } from 'node:crypto';
import { counted } from '../../shared/counted';
import type { Grant, GrantScope } from '../../shared/verdict';
import type { Agent } from '../gate/agent';
import type { Journal } from '../gate/journal';
import type { Ticket } from '../gate/ticket';

interface Terms {
  scope: GrantScope;
  summary: string;
  minutes: number;
  actions?: number;
  /** The one ticket that it covers, and not the agent's other calls. */
  ticket?: Ticket;
}

/** The standing approvals of one session. */
export class Grants {
  readonly #held = new Map<string, { grant: Grant; holder: Agent; ticket?: Ticket; expiry: NodeJS.Timeout }>();
  readonly #journal: Journal;
  readonly #changed: () => void;

  constructor(journal: Journal, changed: () => void) {
    this.#journal = journal;
    this.#changed = changed;
  }

  all(): Grant[] {
    return [...this.#held.values()].map(({ grant }) => grant);
  }

  of(agent: Agent, asking?: Ticket): Grant[] {
    // A timer does not run while the computer sleeps, so the clock has the last word.
    const now = Date.now();
    return [...this.#held.values()].flatMap(({ grant, holder, ticket = asking }) =>
      holder === agent && ticket === asking && grant.expiresAt > now ? grant : [],
    );
  }

  give(holder: Agent, { scope, summary, minutes, actions, ticket }: Terms): void {
    const bounds = [counted(minutes, 'minute'), actions && counted(actions, 'action')].filter(Boolean).join(' or ');
    if (!this.#journal.happening('grant', `Granted for ${bounds}: ${summary}`, holder.tag)) return;
    const id = randomUUID();
    const ms = minutes * 60_000;
    const grant: Grant = { id, ...holder.tag, scope, summary, expiresAt: Date.now() + ms, actionsLeft: actions };
    this.#held.set(id, { grant, holder, ticket, expiry: setTimeout(() => this.end(id, 'its time ran out'), ms) });
    this.#changed();
  }

  spend(id: string): void {
    const grant = this.#held.get(id)?.grant;
    if (grant?.actionsLeft !== undefined && --grant.actionsLeft <= 0) this.end(id, 'its actions are used up');
  }

  end(id: string, why: string): void {
    const held = this.#held.get(id);
    if (!held) return;
    clearTimeout(held.expiry);
    this.#held.delete(id);
    this.#journal.happening('grant-ended', `A grant ended because ${why}: ${held.grant.summary}`, held.holder.tag);
    this.#changed();
  }

  endFor(ticket: Ticket, why: string): void {
    for (const [id, held] of this.#held) if (held.ticket === ticket) this.end(id, why);
  }

  endAll(why: string, only?: Agent): void {
    for (const [id, { holder }] of this.#held) if (!only || holder === only) this.end(id, why);
  }
}
