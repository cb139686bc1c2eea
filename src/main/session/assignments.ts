import { randomUUID } from 'node:crypto';
import { PlainError } from '../../shared/errors';
import type { AgentView } from '../../shared/session';
import { Agent, type AgentKey } from '../gate/agent';
import type { Session } from './session';

/** One connected MCP client, and where it is. */
export class Seat {
  readonly id: string = randomUUID();
  agent: Agent;
  #session: Session | undefined;

  constructor(agent: Agent) {
    this.agent = agent;
  }

  get session(): Session | undefined {
    return this.#session?.stopped ? undefined : this.#session;
  }

  mayUse(session: Session): boolean {
    const ids = [session.view().device.id, session.hardwareId];
    return this.agent.key?.devices?.some((id) => ids.includes(id)) ?? true;
  }

  /** Leaves its tickets and the screen that it last saw behind, even if a step there is still winding down. */
  leave(why: string): void {
    this.session?.dismiss(this.agent, why);
    this.#session = undefined;
    this.agent = new Agent(this.agent.name, this.agent.key);
  }

  enter(session: Session, how: Parameters<Session['admit']>[1]): void {
    this.leave('The person moved the agent.');
    this.#session = session;
    session.admit(this.agent, how);
  }
}

/**
 * Which agent is in which session. An agent joins by itself only where exactly one session runs, and only as it
 * connects or as that session starts. All else is the person's choice.
 */
export class Seating {
  readonly #running: () => Session[];
  readonly #seats = new Map<string, Seat>();
  /** By identity, so that reconnecting changes nothing: whether each agent belongs in a session, or elsewhere. */
  readonly #belonging = new WeakMap<Session, Map<string, boolean>>();

  constructor(running: () => Session[]) {
    this.#running = running;
  }

  views(): AgentView[] {
    return [...this.#seats.values()].map((seat) => ({
      id: seat.id,
      name: seat.agent.name,
      key: seat.agent.key?.preview,
      session: seat.session?.id,
      barredFrom: this.#running().flatMap((session) => (seat.mayUse(session) ? [] : session.id)),
    }));
  }

  add(declaredName: string, key: AgentKey | undefined): Seat {
    const seat = new Seat(new Agent(declaredName, key));
    this.#seats.set(seat.id, seat);
    this.#joinIfOnlyOne(seat);
    return seat;
  }

  remove(seat: Seat, why: string): void {
    if (this.#seats.delete(seat.id)) seat.leave(why);
  }

  started(session: Session): void {
    const placed = this.#running().flatMap((other) => [...(this.#belonging.get(other)?.keys() ?? [])]);
    this.#belonging.set(session, new Map(placed.map((identity) => [identity, false])));
    for (const seat of this.#seats.values()) this.#joinIfOnlyOne(seat);
  }

  assign(id: string, session: Session | undefined): void {
    const seat = this.#seats.get(id);
    if (!seat) throw new PlainError('That agent has disconnected.');
    if (session && !seat.mayUse(session)) {
      throw new PlainError(`The key of ${seat.agent.name} is not for ${session.view().device.model}.`);
    }
    this.#place(seat, session);
    if (seat.session === session) return;
    if (session) seat.enter(session, 'was assigned by the person');
    else seat.leave('The person took the agent out of the session.');
  }

  #joinIfOnlyOne(seat: Seat): void {
    const [only, ...others] = this.#running();
    if (!only || others.length > 0 || !seat.mayUse(only)) return;
    if (this.#belonging.get(only)?.get(seat.agent.identity) === false) return;
    this.#place(seat, only);
    seat.enter(only, 'joined');
  }

  #place({ agent }: Seat, session: Session | undefined): void {
    for (const each of this.#running()) this.#belonging.get(each)?.set(agent.identity, each === session);
  }
}
