import type { CallToolRequestParams, Transport } from '@modelcontextprotocol/server';
import type { AgentKey } from '../gate/agent';
import type { Result } from '../gate/result';
import type { Request } from '../gate/ticket';
import type { Assignment } from '../session/assignments';
import type { Supervisor } from '../session/supervisor';
import { dispatch, inKeyOrder, NO_SESSION } from '../tools/dispatch';
import { toReply } from '../tools/present';
import { catalog } from './catalog';
import type { Keys } from './keys';
import { createServer } from './server';
import { Rate, type Traffic } from './traffic';

const CALLS_PER_SECOND = 100;
const OPEN_CALLS = 32;
/** How long a connection that is being cut stays open, so that its voided calls can say why. */
const CLOSE_DELAY_MS = 200;

const TOO_MANY: Result = {
  status: 'failed',
  message: `Too many calls: the limits are ${CALLS_PER_SECOND} a second and ${OPEN_CALLS} at once. Slow down.`,
};

/** What the socket and the HTTP server share. */
export interface Services {
  supervisor: Supervisor;
  keys: Keys;
  traffic: Traffic;
  /** Whether there is a person who could start a session. */
  hasWindow?: boolean;
}

export interface Caller {
  /** The key that it showed. */
  secret: string | undefined;
  holdMs: number;
}

/** The client chooses its own name, so it is made safe to show and kept short. */
function displayName(declared: string): string {
  return (
    [
      ...declared
        .toWellFormed()
        .replace(/[\p{C}\s]+/gu, ' ')
        .trim(),
    ]
      .slice(0, 60)
      .join('') || 'Unnamed agent'
  );
}

/** One MCP client, served as one agent until its transport closes. */
export class Connection {
  readonly #services: Services;
  readonly #caller: Caller;
  readonly #key: AgentKey | undefined;
  readonly #server = createServer(catalog, {
    identified: (name) => {
      this.#declaredName = name;
      if (!this.#ended) this.#join();
    },
    callTool: async (params, { mcpReq: { signal }, http }) => {
      // Over HTTP, a request can be dropped while the connection lives on.
      const dropped = http?.authInfo?.extra?.dropped;
      const either = dropped instanceof AbortSignal ? AbortSignal.any([signal, dropped]) : signal;
      return toReply(await this.#call(params, either));
    },
  });
  readonly #rate = new Rate(CALLS_PER_SECOND);
  #declaredName = '';
  #openCalls = 0;
  #assignment: Assignment | undefined;
  /** Why it is no longer served. */
  #ended: string | undefined;

  /** Throws a PlainError where the caller may not connect. Otherwise `serve` must follow. */
  constructor(services: Services, caller: Caller) {
    this.#services = services;
    this.#caller = caller;
    this.#key = services.keys.identify(caller.secret);
    services.traffic.arrive();
  }

  serve(transport: Transport): Promise<void> {
    const { keys, traffic } = this.#services;
    const server = this.#server;
    const recheck = (): void => this.#recheckKey();
    keys.events.on('change', recheck);
    server.onclose = () => {
      keys.events.off('change', recheck);
      traffic.leave();
      this.#end('The agent disconnected.');
    };
    return server.connect(transport);
  }

  async #call(params: CallToolRequestParams, signal: AbortSignal): Promise<Result> {
    if (!this.#rate.allows() || this.#openCalls >= OPEN_CALLS) return TOO_MANY;
    this.#openCalls++;
    try {
      await this.#services.traffic.turn();
      signal.throwIfAborted();
      // The file may also have been changed by hand.
      this.#recheckKey();
      if (this.#ended) return { status: 'denied', message: this.#ended };
      return await this.#askForSessionIfNeeded(params, { signal, holdMs: this.#caller.holdMs });
    } finally {
      this.#openCalls--;
    }
  }

  async #askForSessionIfNeeded(
    { name, arguments: sent = {} }: CallToolRequestParams,
    request: Request,
  ): Promise<Result> {
    const {
      supervisor: { sessionRequests },
      hasWindow,
    } = this.#services;
    const assignment = this.#join();
    const call = async (attending: Request): Promise<Result> => {
      const { agent, session } = assignment;
      const result = await dispatch(session, agent, name, sent, attending);
      // An agent that was removed from the session meanwhile gets the status, but nothing from the phone.
      return assignment.agent === agent ? result : { status: result.status, message: result.message };
    };
    const key = JSON.stringify([name, sent], inKeyOrder);
    sessionRequests.replace(assignment, key);
    const resumed = name === 'resume' ? sessionRequests.resume(assignment, sent.ticket, request) : undefined;
    const result = await (resumed ?? call(request));
    if (resumed || result !== NO_SESSION || !hasWindow) return result;
    return sessionRequests.ask(assignment, key, call, request) ?? result;
  }

  #join(): Assignment {
    this.#assignment ??= this.#services.supervisor.connect(displayName(this.#declaredName), this.#key);
    return this.#assignment;
  }

  #recheckKey(): void {
    if (this.#ended) return;
    try {
      this.#services.keys.identify(this.#caller.secret);
    } catch {
      this.#end(this.#key ? 'The person revoked the key.' : 'The person now requires a key.');
      setTimeout(() => this.#server.close(), CLOSE_DELAY_MS);
    }
  }

  #end(why: string): void {
    this.#ended ??= why;
    if (this.#assignment) this.#services.supervisor.disconnect(this.#assignment, why);
  }
}
