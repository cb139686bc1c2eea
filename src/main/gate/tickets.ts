import { hash } from 'node:crypto';
import type { Refusal } from '../../shared/errors';
import type { Observation } from '../observe/observer';
import type { Agent } from './agent';
import { resultOfError } from './failure';
import type { InFlight } from './in-flight';
import { joinLines, type Result } from './result';
import { type Request, Ticket } from './ticket';

const OPEN_TICKETS_PER_AGENT = 8;
const OPEN_TICKETS_PER_SESSION = 32;
const OWED_RESULTS = 64;
const REPEAT_NOTE =
  'This is the result of your earlier, identical call. Nothing was done again; a further call would be.';
const RESULT_LOST: Result = {
  status: 'unknown',
  message: 'It may or may not have reached the phone before Chaperone stopped. Take a snapshot and see.',
};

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
  /** Its name among the calls in flight. */
  digest: string;
  ended?: Promise<void>;
}

/** A result that an identical call gets in place of a second try. `unknown` is owed even if it was delivered. */
interface Owed extends Pick<Open, 'ticket' | 'digest'> {
  result: Result;
  despiteDelivery: boolean;
}

const isDue = ({ ticket, despiteDelivery }: Owed): boolean => despiteDelivery || !ticket.delivered;

/** A session's tickets. It sees to it that a retried call never does its work a second time, even after a restart. */
export class Tickets {
  readonly #phone: string;
  readonly #inFlight: InFlight;
  readonly #open = new Map<Ticket, Open>();
  readonly #owed = new Map<string, Owed>();
  /** Calls that were in flight and whose results are gone, as those of an earlier session are. */
  readonly #lost: Set<string>;

  constructor(hardwareId: string, inFlight: InFlight) {
    this.#phone = hardwareId;
    this.#inFlight = inFlight;
    this.#lost = new Set(inFlight);
  }

  submit(agent: Agent, job: Job, request: Request): Promise<Result> {
    const key = JSON.stringify([agent.identity, job.key]);
    const twins = [...this.#open.values()].filter((open) => open.key === key);
    const joinable = twins.find((twin) => twin.agent === agent && !twin.ticket.signal.aborted);
    if (joinable) return joinable.ticket.attend(request);
    if (agent.openTickets().length >= OPEN_TICKETS_PER_AGENT) {
      const message = `You have ${OPEN_TICKETS_PER_AGENT} calls open, which is the limit. Resume those first.`;
      return Promise.resolve({ status: 'failed', message });
    }
    if (this.#open.size >= OPEN_TICKETS_PER_SESSION) {
      const message = `The session has ${OPEN_TICKETS_PER_SESSION} calls open, which is the limit. Try again shortly.`;
      return Promise.resolve({ status: 'failed', message });
    }
    // The call may hold a password. 32 bits tell calls apart, and fit far too many passwords to name one.
    const digest = hash('sha256', this.#phone + key).slice(0, 8);
    const ticket = new Ticket(agent.aim, {
      touching: () => this.#inFlight.add(digest),
      delivered: (shown) => this.#delivered(open, shown),
    });
    const open: Open = { ticket, agent, key, digest };
    agent.keep(ticket);
    const reply = ticket.attend(request);
    // A voided twin may still have an input on its way, and this call is then its retry.
    const windingDown = Promise.all(twins.map((twin) => twin.ticket.signal.aborted && twin.ended));
    open.ended = windingDown.then(() => this.#run(open, job));
    this.#open.set(ticket, open);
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

  async #run({ ticket, agent, key, digest }: Open, job: Job): Promise<void> {
    const earlier = this.#takeOwed(key) ?? (this.#lost.delete(digest) ? RESULT_LOST : undefined);
    const result = earlier ?? (await job.work(ticket).catch(resultOfError));
    this.#open.delete(ticket);
    ticket.finish(earlier ? { ...earlier, message: joinLines(earlier.message, REPEAT_NOTE) } : result);
    if (!ticket.delivered) agent.lastSeen = undefined;
    const nothingHappened = !earlier && ticket.signal.aborted && !ticket.touched;
    const owed = { ticket, digest, result, despiteDelivery: !earlier && result.status === 'unknown' };
    if (!job.acts || nothingHappened || !isDue(owed)) return;
    this.#owed.set(key, owed);
    const [oldest] = this.#owed;
    if (!oldest || this.#owed.size <= OWED_RESULTS) return;
    this.#owed.delete(oldest[0]);
    if (isDue(oldest[1]) && oldest[1].ticket.touched) this.#lost.add(oldest[1].digest);
  }

  #takeOwed(key: string): Result | undefined {
    const owed = this.#owed.get(key);
    this.#owed.delete(key);
    return owed && isDue(owed) ? owed.result : undefined;
  }

  #delivered({ agent, digest }: Open, shown: Observation | undefined): void {
    agent.aim = shown ?? agent.aim;
    // By then the reply has been written to the agent's connection.
    setImmediate(() => {
      const touched = [...this.#open.values()].filter(({ ticket }) => ticket.touched);
      const unsettled = [...touched, ...[...this.#owed.values()].filter(isDue)];
      if (!this.#lost.has(digest) && !unsettled.some((other) => other.digest === digest)) this.#inFlight.delete(digest);
    });
  }
}
