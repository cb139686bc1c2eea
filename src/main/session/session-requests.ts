import { Refusal } from '../../shared/errors';
import type { SessionRequest } from '../../shared/session';
import { resultOfError } from '../gate/failure';
import type { Result } from '../gate/result';
import { type Request, Ticket } from '../gate/ticket';
import { Stopwatch } from '../system/stopwatch';
import type { Assignment } from './assignments';

/** An agent that is turned down cannot ask again for so long, even by connecting anew. */
const QUIET_MS = 5 * 60_000;
const CALLS_PER_AGENT = 8;
const MOST_AGENTS = 10;
const DECLINED = new Refusal('denied', 'The person did not start a session. Do not ask again unless they tell you to.');

type Call = (request: Request) => Promise<Result>;

interface Waiting {
  assignment: Assignment;
  /** Equal for identical calls. */
  key: string;
  call: Call;
  ticket: Ticket;
  createdAt: number;
}

/** The calls that wait for the person to start a session. Nothing of them runs until one has started. */
export class SessionRequests {
  readonly #waiting = new Set<Waiting>();
  readonly #declined = new Map<string, Stopwatch>();
  readonly #isRunning: () => boolean;
  readonly #changed: () => void;

  constructor(isRunning: () => boolean, changed: () => void) {
    this.#isRunning = isRunning;
    this.#changed = changed;
  }

  /** One for each agent, oldest first. */
  views(): SessionRequest[] {
    const open = [...this.#waiting].filter(({ ticket }) => !ticket.result);
    return [...Map.groupBy(open, ({ assignment }) => assignment)].map(([{ id, agent }, calls]) => ({
      id,
      ...agent.tag,
      createdAt: Math.min(...calls.map(({ createdAt }) => createdAt)),
    }));
  }

  /** Gives nothing if the person is not to be asked: a session runs that they have not given this agent, or too many wait. */
  ask(assignment: Assignment, key: string, call: Call, request: Request): Promise<Result> | undefined {
    if (this.#isRunning()) return undefined;
    if ((this.#declined.get(assignment.agent.identity)?.elapsedMs ?? QUIET_MS) < QUIET_MS) {
      return Promise.resolve(DECLINED.result);
    }
    for (const waiting of this.#of(assignment)) if (waiting.ticket.result) this.#waiting.delete(waiting);
    const own = this.#of(assignment);
    const twin = own.find((waiting) => waiting.key === key);
    const isFull = own.length >= CALLS_PER_AGENT || (own.length === 0 && this.views().length >= MOST_AGENTS);
    if (!twin && isFull) return undefined;
    return this.#attend(twin ?? this.#open({ assignment, key, call }), request);
  }

  /** Gives nothing if the ticket is not one of these. */
  resume(assignment: Assignment, ticketId: unknown, request: Request): Promise<Result> | undefined {
    const waiting = this.#of(assignment).find(({ ticket }) => ticket.id === ticketId);
    return waiting && this.#attend(waiting, request);
  }

  /** A call that is sent again once its session has started takes the place of the one that waited. */
  replace(assignment: Assignment, key: string): void {
    if (!assignment.session) return;
    for (const waiting of this.#of(assignment)) if (waiting.key === key) this.#waiting.delete(waiting);
  }

  started(): void {
    this.#declined.clear();
    for (const { ticket } of this.#waiting) ticket.nudge();
  }

  decline(agentId: string): void {
    for (const { assignment, ticket } of [...this.#waiting].filter(({ assignment }) => assignment.id === agentId)) {
      this.#declined.set(assignment.agent.identity, new Stopwatch());
      ticket.void(DECLINED);
    }
  }

  forget(assignment: Assignment, why: string): void {
    for (const waiting of this.#of(assignment)) {
      waiting.ticket.void(new Refusal('failed', why));
      this.#waiting.delete(waiting);
    }
  }

  #of(assignment: Assignment): Waiting[] {
    return [...this.#waiting].filter((waiting) => waiting.assignment === assignment);
  }

  #open(terms: Pick<Waiting, 'assignment' | 'key' | 'call'>): Waiting {
    const ticket = new Ticket(undefined, { touching() {}, delivered() {} });
    ticket.waitingFor = 'You have no session, and the person has been asked to start one.';
    const waiting = { ...terms, ticket, createdAt: Date.now() };
    this.#waiting.add(waiting);
    void ticket
      .until(this.#isRunning)
      .then((): Result => ({ status: 'done', message: '' }), resultOfError)
      .then((result) => {
        ticket.finish(result);
        this.#changed();
      });
    this.#changed();
    return waiting;
  }

  /** Once a session runs, the call is made with what is left of the request's time, and only the first time. */
  async #attend(waiting: Waiting, { signal, holdMs }: Request): Promise<Result> {
    const waited = new Stopwatch();
    const result = await waiting.ticket.attend({ signal, holdMs });
    if (result.status !== 'done') return result;
    const isFirst = this.#waiting.delete(waiting);
    if (!isFirst)
      return { status: 'failed', message: 'The session has started, and your other request has this call.' };
    return waiting.call({ signal, holdMs: Math.max(0, holdMs - waited.elapsedMs) });
  }
}
