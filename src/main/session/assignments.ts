import { randomUUID } from 'node:crypto';
import { PlainError } from '../../shared/errors';
import type { AgentView } from '../../shared/session';
import { Agent, type AgentKey } from '../gate/agent';
import type { Session } from './session';

/** One connected MCP client, and where it is. */
export class Assignment {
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
    const ids = [session.entry.id, session.hardwareId];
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
export class Assignments {
  readonly #running: () => Session[];
  readonly #all = new Map<string, Assignment>();
  /** By identity, so that reconnecting changes nothing: whether each agent belongs in a session, or elsewhere. */
  readonly #belonging = new WeakMap<Session, Map<string, boolean>>();

  constructor(running: () => Session[]) {
    this.#running = running;
  }

  views(): AgentView[] {
    return [...this.#all.values()].map((assignment) => ({
      id: assignment.id,
      name: assignment.agent.name,
      key: assignment.agent.key?.preview,
      session: assignment.session?.id,
      barredFrom: this.#running().flatMap((session) => (assignment.mayUse(session) ? [] : session.id)),
    }));
  }

  add(declaredName: string, key: AgentKey | undefined): Assignment {
    const assignment = new Assignment(new Agent(declaredName, key));
    this.#all.set(assignment.id, assignment);
    this.#joinIfOnlyOne(assignment);
    return assignment;
  }

  remove(assignment: Assignment, why: string): void {
    if (this.#all.delete(assignment.id)) assignment.leave(why);
  }

  started(session: Session): void {
    const placed = this.#running().flatMap((other) => [...(this.#belonging.get(other)?.keys() ?? [])]);
    this.#belonging.set(session, new Map(placed.map((identity) => [identity, false])));
    for (const assignment of this.#all.values()) this.#joinIfOnlyOne(assignment);
  }

  assign(id: string, session: Session | undefined): void {
    const assignment = this.#all.get(id);
    if (!assignment) throw new PlainError('That agent has disconnected.');
    if (session && !assignment.mayUse(session)) {
      throw new PlainError(`The key of ${assignment.agent.name} is not for ${session.entry.model}.`);
    }
    this.#place(assignment, session);
    if (assignment.session === session) return;
    if (session) assignment.enter(session, 'was assigned by you');
    else assignment.leave('The person took the agent out of the session.');
  }

  #joinIfOnlyOne(assignment: Assignment): void {
    const [only, ...others] = this.#running();
    if (!only || others.length > 0 || !assignment.mayUse(only)) return;
    if (this.#belonging.get(only)?.get(assignment.agent.identity) === false) return;
    this.#place(assignment, only);
    assignment.enter(only, 'joined');
  }

  #place({ agent }: Assignment, session: Session | undefined): void {
    for (const each of this.#running()) this.#belonging.get(each)?.set(agent.identity, each === session);
  }
}
