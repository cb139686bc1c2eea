import type { Agent } from './agent';
import { resultOfError } from './failure';
import { joinLines, type Refusal, type Result } from './result';
import { type Request, Ticket } from './ticket';

const OPEN_TICKETS_PER_AGENT = 8;
const OPEN_TICKETS_PER_SESSION = 32;
const OWED_RESULTS = 64;
const REPEAT_NOTE =
  'This is the result of your earlier, identical call. Nothing was done again; a further call would be.';

export interface Job {
  /** Equal for identical calls. */
  key: string;
  /** Whether doing it twice could matter. A look is simply taken again. */
  acts: boolean;
  work(ticket: Ticket): Promise<Result>;
}

interface Open {
  ticket: Ticket;
  agent: Agent;
  /** The job's key under the agent's identity, so that a client that reconnects and retries is known again. */
  key: string;
  ended: Promise<void>;
}

/** A session's tickets. It sees to it that a retried call never does its work a second time. */
export class Tickets {
  readonly #open = new Map<Ticket, Open>();
  /** Results that an identical call gets in place of a second try. */
  readonly #owed = new Map<string, { ticket: Ticket; result: Result; despiteDelivery: boolean }>();

  submit(agent: Agent, job: Job, call: Request): Promise<Result> {
    const key = JSON.stringify([agent.identity, job.key]);
    const twins = [...this.#open.values()].filter((open) => open.key === key);
    const joinable = twins.find((twin) => twin.agent === agent && !twin.ticket.signal.aborted);
    if (joinable) return joinable.ticket.attend(call);
    if (agent.openTickets().length >= OPEN_TICKETS_PER_AGENT) {
      const message = `You have ${OPEN_TICKETS_PER_AGENT} calls open, which is the limit. Resume those first.`;
      return Promise.resolve({ status: 'failed', message });
    }
    if (this.#open.size >= OPEN_TICKETS_PER_SESSION) {
      const message = `The session has ${OPEN_TICKETS_PER_SESSION} calls open, which is the limit. Try again shortly.`;
      return Promise.resolve({ status: 'failed', message });
    }
    const ticket = new Ticket();
    agent.keep(ticket);
    const reply = ticket.attend(call);
    // A voided twin may still have an input on its way, and this call is then its retry.
    const windingDown = Promise.all(twins.flatMap((twin) => (twin.ticket.signal.aborted ? twin.ended : [])));
    this.#open.set(ticket, { ticket, agent, key, ended: windingDown.then(() => this.#run(ticket, agent, key, job)) });
    return reply;
  }

  /** Has every waiting ticket look again at whether it may go on. */
  nudge(): void {
    for (const ticket of this.#open.keys()) ticket.nudge();
  }

  /** Resolves when each ticket has recorded how it ended. */
  async voidAll(why: Refusal): Promise<void> {
    for (const ticket of this.#open.keys()) ticket.void(why);
    await Promise.all([...this.#open.values()].map(({ ended }) => ended));
  }

  async #run(ticket: Ticket, agent: Agent, key: string, job: Job): Promise<void> {
    const earlier = this.#takeOwed(key);
    const result = earlier ?? (await job.work(ticket).catch(resultOfError));
    this.#open.delete(ticket);
    ticket.finish(earlier ? { ...earlier, message: joinLines(earlier.message, REPEAT_NOTE) } : result);
    if (!ticket.delivered) agent.lastSeen = undefined;
    const nothingHappened = !earlier && ticket.signal.aborted && !ticket.touched;
    const despiteDelivery = !earlier && result.status === 'unknown';
    if (!job.acts || nothingHappened || (ticket.delivered && !despiteDelivery)) return;
    this.#owed.set(key, { ticket, result, despiteDelivery });
    const [oldest] = this.#owed.keys();
    if (oldest && this.#owed.size > OWED_RESULTS) this.#owed.delete(oldest);
  }

  #takeOwed(key: string): Result | undefined {
    const owed = this.#owed.get(key);
    this.#owed.delete(key);
    return owed && (owed.despiteDelivery || !owed.ticket.delivered) ? owed.result : undefined;
  }
}
