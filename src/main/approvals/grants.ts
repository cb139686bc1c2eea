import { randomUUID } from 'node:crypto';
import type { AgentTag } from '../../shared/agent-label';
import { counted } from '../../shared/counted';
import type { Grant, GrantScope } from '../../shared/verdict';
import { Stopwatch } from '../system/stopwatch';

interface Holder {
  readonly tag: AgentTag;
}

interface Terms {
  scope: GrantScope;
  summary: string;
  minutes: number;
  actions?: number;
  /** The id of the one ticket that it covers, and not the agent's other calls. */
  ticket?: string;
  task?: Grant['task'];
}

interface Held {
  grant: Omit<Grant, 'expiresAt'>;
  holder: Holder;
  ticket?: string;
  lastsMs: number;
  stopwatch: Stopwatch;
  expiry: NodeJS.Timeout;
}

/** Writes to the session's record, and says whether that worked. */
type Recorder = (kind: 'grant' | 'grant-ended', text: string, tag: AgentTag) => boolean;

/** The standing approvals of one session. */
export class Grants {
  readonly #held = new Map<string, Held>();
  readonly #record: Recorder;
  readonly #changed: () => void;

  constructor(record: Recorder, changed: () => void) {
    this.#record = record;
    this.#changed = changed;
  }

  all(): Grant[] {
    return this.#inForce().map(grantOf);
  }

  of(agent: Holder, asking?: string): Grant[] {
    return this.#inForce()
      .filter(({ holder, ticket = asking }) => holder === agent && ticket === asking)
      .map(grantOf);
  }

  /** Returns its id, unless it could not be recorded and so was not given. */
  give(holder: Holder, { scope, summary, minutes, actions, ticket, task }: Terms): string | undefined {
    const bounds = [counted(minutes, 'minute'), actions && counted(actions, 'action')].filter(Boolean).join(' or ');
    if (!this.#record('grant', `Granted for ${bounds}: ${summary}`, holder.tag)) return undefined;
    const id = randomUUID();
    const lastsMs = minutes * 60_000;
    const grant = { id, ...holder.tag, scope, summary, actionsLeft: actions, task };
    const expiry = setTimeout(() => this.end(id, 'its time ran out'), lastsMs);
    this.#held.set(id, { grant, holder, ticket, lastsMs, stopwatch: new Stopwatch(), expiry });
    this.#changed();
    return id;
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
    this.#record('grant-ended', `A grant ended because ${why}: ${held.grant.summary}`, held.holder.tag);
    this.#changed();
  }

  endFor(ticket: string, why: string): void {
    for (const [id, held] of this.#held) if (held.ticket === ticket) this.end(id, why);
  }

  endAll(why: string, only?: Holder): void {
    for (const [id, { holder }] of this.#held) if (!only || holder === only) this.end(id, why);
  }

  /** The timer that ends a grant does not run while the computer sleeps. */
  #inForce(): Held[] {
    return [...this.#held.values()].filter(({ stopwatch, lastsMs }) => stopwatch.elapsedMs < lastsMs);
  }
}

function grantOf({ grant, stopwatch, lastsMs }: Held): Grant {
  return { ...grant, expiresAt: stopwatch.reaches(lastsMs) };
}
